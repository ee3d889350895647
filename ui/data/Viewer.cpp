#include "ui/data/Viewer.h"

#include "core/jobs/reports/RunReport.h"
#include "ui/data/PicturePage.h"
#include "ui/data/PlotPage.h"
#include "ui/data/PointsPage.h"
#include "ui/data/StatisticsPage.h"
#include "ui/data/TablePage.h"

#include <QComboBox>
#include <QContextMenuEvent>
#include <QFormLayout>
#include <QMenu>
#include <QSpinBox>
#include <QWidgetAction>

namespace kp {
namespace {

const QString againstNothing = "by itself";
const QString againstPrefix = "vs ";

const QStringList versionNames{versions::result, versions::initial, versions::previous, versions::expected};

QString againstText(const QString& version)
{
    return againstPrefix + (versionNames.contains(version) ? version.toLower() : version);
}

} // namespace

Viewer::Page Viewer::firstPageFor(const MemoryResult& memory)
{
    if (memory.show == "image")
        return PictureView;
    static const QRegularExpression particles("^(pos|particle|bod(y|ies)|point|star)",
                                              QRegularExpression::CaseInsensitiveOption);
    const bool looksLikePoints =
        memory.name.contains(particles) && memory.extent.dimensions == 1 && memory.extent.count() > 32;
    if (memory.show == "points" || (memory.show.isEmpty() && looksLikePoints))
        return CloudView;
    if (!memory.show.isEmpty())
        return memory.show == "plot" ? PlotView : TableView;
    const bool looksLikePicture = memory.extent.dimensions > 1 && memory.type->leaves.size() <= 4 &&
                                  (memory.isImage || memory.extent.count() > 64 * 64);
    return looksLikePicture ? PictureView : TableView;
}

Viewer::Viewer(Subject subject)
    : m_subject(subject), m_version(narrowComboBox("version", "Which contents to show")),
      m_against(narrowComboBox("against", "What to compare them with")), m_slice(new QSpinBox),
      m_readAs(readingButton())
{
    m_tabs->setObjectName("views");
    m_tabs->setAccessibleName("How to show it");
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    for (const char* title : {"Image", "Table", "Plot", "Statistics", "Points"})
        m_tabs->addTab(title);
    m_slice->setObjectName("slice");
    m_slice->setPrefix("z ");
    m_slice->setToolTip("The slice of a volume, or the layer of an array");
    m_slice->setAccessibleName(m_slice->toolTip());
    m_probe->setObjectName("probe");
    m_summary->setObjectName("summary");
    fillWith(this, columnOf({rowOf({m_version, m_against, nullptr, m_readAs}, -1, 3),
                             rowOf({m_tabs, nullptr, m_slice}, -1, 0), m_stack, rowOf({m_probe}, 0, 2),
                             rowOf({m_summary}, 0, 2)},
                            2));

    if (subject == Subject::Snapshots) {
        m_version->parentWidget()->hide();
        connect(this, &Viewer::selected, this, &Viewer::select);
    }

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        m_choices[m_name].page = static_cast<Page>(index);
        presentPage();
    });
    for (QComboBox* box : {m_version, m_against})
        connect(box, &QComboBox::activated, this, &Viewer::refresh);
    connect(m_against, &QComboBox::activated, this, &Viewer::needsChanged);
    connect(m_slice, &QSpinBox::valueChanged, this, [this](int slice) { page()->setSlice(slice); });
    m_analysisPause.setSingleShot(true);
    connect(&m_analysisPause, &QTimer::timeout, this, &Viewer::analyse);
}

QToolButton* Viewer::readingButton()
{
    QComboBox* type = narrowComboBox("readType", "Reads the same bytes as this type");
    type->addItems(QStringList{"its own"} + ElementType::builtInNames());
    auto* width = new QSpinBox;
    width->setObjectName("readWidth");
    width->setRange(0, 1 << 30);
    width->setSpecialValueText("its own");
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->addRow("Type", type);
    form->addRow("Width", width);
    auto* menu = new QMenu(this);
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(fields);
    menu->addAction(action);

    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        const Reading reading = m_choices[m_name].reading;
        const QSignalBlocker quiet(width);
        type->setCurrentIndex(reading.type ? type->findText(reading.type->name) : 0);
        width->setValue(static_cast<int>(reading.width));
        width->setFocus();
        width->selectAll();
    });
    const auto apply = [=, this] {
        const Reading reading{ElementType::builtIn(type->currentText()), static_cast<std::uint64_t>(width->value())};
        if (reading.applyTo(m_results.version(m_name, versions::result)).isNull())
            return say(phrase("'%1' is smaller than one %2", m_name, type->currentText()));
        m_choices[m_name].reading = reading;
        m_selection.reset();
        refresh();
    };
    connect(type, &QComboBox::activated, this, apply);
    connect(width, &QSpinBox::valueChanged, this, apply);
    QToolButton* button = menuButton("Read as", menu);
    button->setToolTip("Read the same bytes as another type, or give them a width");
    return button;
}

ViewerPage* Viewer::page()
{
    const int index = m_tabs->currentIndex();
    ViewerPage*& page = m_pages[index];
    if (page)
        return page;
    if (index == PictureView) {
        auto* picture = new PicturePage;
        connect(&picture->view(), &ImageView::pointerMoved, this, &Viewer::pointerMoved);
        page = picture;
        setFeedsPointer(m_feedsPointer);
    } else {
        page = index == TableView   ? static_cast<ViewerPage*>(new TablePage)
               : index == PlotView  ? static_cast<ViewerPage*>(new PlotPage)
               : index == CloudView ? static_cast<ViewerPage*>(new PointsPage)
                                    : new StatisticsPage;
    }
    nameControls(page, m_tabs->tabText(index));
    connect(page, &ViewerPage::selected, this, &Viewer::selected);
    connect(page, &ViewerPage::probed, this,
            [this](const QString& text) { text.isEmpty() ? saySelection() : say(text); });
    m_stack->addWidget(page);
    return page;
}

void Viewer::say(const QString& text)
{
    m_saysSelection = false;
    m_probe->setLine(text);
}

void Viewer::saySelection()
{
    const bool exists = m_selection && m_selection->index < m_contents.array.count();
    say(exists ? phrase("[%1] = %2", m_selection->index, m_contents.describe(m_selection->index)) : QString());
    m_saysSelection = true;
}

QWidget* Viewer::canvas()
{
    return m_contents.array.isNull() ? nullptr : page()->canvas();
}

std::function<QImage(const Array&)> Viewer::framePainter()
{
    if (!canvas())
        return {};
    return [paint = page()->framePainter(), reading = m_choices[m_name].reading](const Array& frame) {
        const Array read = reading.applyTo(frame);
        return paint(read.isNull() ? frame : read);
    };
}

void Viewer::setFeedsPointer(bool feeds)
{
    m_feedsPointer = feeds;
    if (m_pages[PictureView])
        static_cast<PicturePage*>(m_pages[PictureView])->view().setFeedsPointer(feeds);
}

std::function<QImage()> Viewer::picture()
{
    if (m_tabs->currentIndex() == CloudView)
        return [paint = page()->framePainter(), array = m_contents.array] { return paint(array); };
    return m_tabs->currentIndex() == PictureView ? static_cast<PicturePage*>(page())->view().wholePicture() : nullptr;
}

std::optional<std::uint64_t> Viewer::selectedElement() const
{
    const MemoryResult* memory = m_results.memory(m_name);
    if (!memory || !m_selection || m_contents.name != m_name || m_selection->index >= m_contents.array.count())
        return std::nullopt;
    const std::uint64_t index = m_selection->index * m_contents.array.type().sizeBytes / memory->type->sizeBytes;
    return index < memory->extent.count() ? std::optional(index) : std::nullopt;
}

void Viewer::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_stack->geometry().contains(m_stack->parentWidget()->mapFrom(this, event->pos())))
        emit menuRequested(event->globalPos());
}

QStringList Viewer::needs() const
{
    return {m_name, m_against->currentText().mid(againstPrefix.size())};
}

void Viewer::show(const Results& results, const QString& name)
{
    const MemoryResult* memory = results.memory(name);
    if (memory && memory->contents.isNull())
        return void(m_name = name); // it comes with an animation's next frame, or is being fetched
    m_results = results;
    m_name = name;
    if (name != m_contents.name)
        say({});
    if (!memory) { // lets go of the memory of the last result
        m_jobs.discard(0, JobThread::Running::Stop);
        m_analysisPause.stop();
        m_contents = {};
        for (ViewerPage*& page : m_pages)
            delete std::exchange(page, nullptr);
        return;
    }

    QStringList shown;
    QStringList against{againstNothing};
    for (const QString& version : versionNames + namesOf(results.present->memories)) {
        const MemoryResult* other = results.memory(version);
        if (!other && !results.version(name, version).isNull()) {
            shown.append(version);
            against += version == versions::result ? QStringList() : QStringList{againstText(version)};
        } else if (other && other != memory && other->extent.count() == memory->extent.count() &&
                   other->type->leaves.size() == memory->type->leaves.size()) {
            against.append(againstPrefix + version);
        }
    }
    setChoices(m_version, shown);
    setChoices(m_against, against);
    if (m_subject == Subject::Snapshots)
        m_against->setCurrentText(againstText(versions::previous));
    refresh();
}

void Viewer::refresh()
{
    QString against = m_against->currentIndex() > 0 ? m_against->currentText().mid(againstPrefix.size()) : QString();
    for (const QString& version : versionNames)
        against = against == version.toLower() ? version : against;
    Choices& choices = m_choices[m_name];
    if (choices.reading.applyTo(m_results.version(m_name, m_version->currentText())).isNull())
        choices.reading = {};
    const Contents before =
        std::exchange(m_contents, contentsOf(m_results, m_name, m_version->currentText(), against, choices.reading));
    if (m_subject == Subject::Snapshots) {
        m_contents.title = "now";
        m_contents.otherTitle = "before";
    }
    const Array& array = m_contents.array;
    if (array.isNull())
        return void(m_contents = before);
    m_readAs->setText(choices.reading.type || choices.reading.width
                          ? phrase("%1 %2 ▾", array.type().name, array.extent())
                          : "Read as ▾");

    // Only an animation's next frame lets the statistics of the last one finish.
    const bool isNextFrame = m_feedsPointer && before.name == m_name && array.type().hasLayoutOf(before.array.type());
    if (!isNextFrame) {
        m_jobs.discard(0, JobThread::Running::Stop);
        m_analysisPause.stop();
    }
    m_analysis.reset();
    // Later for large contents, so that the picture is painted before the cores are taken.
    const bool isLarge = array.sizeBytes() > 1 << 20;
    if (!m_analysisPause.isActive())
        m_analysisPause.start(!isLarge ? 0 : isNextFrame ? 400 : 20);

    const QSignalBlocker quietTabs(m_tabs);
    const QSignalBlocker quietSlice(m_slice);
    const bool hasComponents = array.type().leaves.size() > 1;
    const Page wanted = choices.page.value_or(firstPageFor(*m_results.memory(m_name)));
    if (m_tabs->isTabVisible(CloudView) != hasComponents) {
        m_tabs->setTabVisible(CloudView, hasComponents);
        m_tabs->updateGeometry();
    }
    m_tabs->setCurrentIndex(wanted == CloudView && !hasComponents ? TableView : wanted);
    m_slice->setMaximum(static_cast<int>(std::min<std::uint64_t>(array.extent().depth(), 1 << 30)) - 1);
    m_slice->setVisible(array.extent().depth() > 1);
    page()->present(m_contents, nullptr);
    if (m_saysSelection)
        saySelection();
    if (m_stack->currentWidget() != page() || before.name != m_name || before.array.extent() != array.extent())
        presentPage();
}

void Viewer::analyse()
{
    const auto work = [contents = m_contents](const std::stop_token& stop) { return Analysis::of(contents, stop); };
    m_jobs.submit(0, JobThread::Running::Deliver, work, [this](const Analysis& analysis) {
        m_analysis = analysis;
        page()->present(m_contents, &analysis);
        summarise();
    });
}

void Viewer::summarise()
{
    const Distance& distance = m_analysis->distance;
    const Statistics all = merged(m_analysis->statistics);
    const std::uint64_t absent =
        m_contents.array.count() - (all.finite + all.nans + all.infinities) / m_analysis->statistics.size();
    QString text = statisticsText(all);
    if (!m_contents.other.isNull())
        text = distance.elements == 0 && distance.largestError == 0
                   ? "No element differs"
                   : phrase("%1 differ%2 · largest error %3 · PSNR %4 dB", distance.elements,
                            distance.elements == 1 ? "s" : "", QString::number(distance.largestError, 'g', 4),
                            QString::number(distance.psnrDb, 'f', 1));
    if (!m_contents.other.isNull() && m_subject == Subject::Snapshots)
        text = counted(distance.elements, "element") + " changed since the barrier before";
    if (m_contents.other.isNull() && all.nans + all.infinities > 0 && m_tabs->currentIndex() == PictureView)
        text.prepend("Magenta: ");
    if (absent > 0)
        text.prepend(phrase("%1 of %2 %3 · ", absent, m_contents.array.count(), m_contents.absence));
    m_summary->setLine(text);
}

void Viewer::presentPage()
{
    if (m_contents.array.isNull())
        return;
    page()->present(m_contents, m_analysis ? &*m_analysis : nullptr);
    m_stack->setCurrentWidget(page());
    if (m_selection)
        select(*m_selection);
    page()->setSlice(m_slice->value());
    if (m_analysis)
        summarise();
    if (m_tabs->currentIndex() == PictureView && m_contents.array.extent().dimensions == 1)
        say("Give it a width under 'Read as' to see it as a picture");
}

void Viewer::showPage(Page wanted)
{
    if (!m_tabs->isTabVisible(wanted))
        return say("Points need two components; 'Read as' can make pairs of the numbers");
    m_tabs->setCurrentIndex(wanted);
    if (!m_contents.array.isNull())
        page()->setFocus();
}

void Viewer::showBeside(const QString& version)
{
    m_version->setCurrentIndex(0);
    m_against->setCurrentText(againstText(version));
    m_choices[m_name] = {TableView};
    refresh();
    static_cast<TablePage*>(page())->showAsList();
}

void Viewer::select(Spot spot)
{
    if (spot.index >= m_contents.array.count())
        return;
    m_selection = spot;
    const Extent& extent = m_contents.array.extent();
    m_slice->setValue(static_cast<int>(spot.index / extent.width() / extent.height()));
    page()->select(spot);
    emit page()->probed({});
}

} // namespace kp
