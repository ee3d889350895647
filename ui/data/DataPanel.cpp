#include "ui/data/DataPanel.h"

#include "core/protocol/PartialResult.h"
#include "ui/Theme.h"
#include "ui/data/FullScreen.h"

#include <QComboBox>
#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>
#include <QSplitter>

namespace kp {
namespace {

/// Particles say more than their velocities, which usually come last.
const MemoryResult& firstToShow(const RunResult& result)
{
    const auto particles = std::ranges::find_if(result.memories, [](const MemoryResult& memory) {
        return memory.isWritten && Viewer::firstPageFor(memory) == Viewer::CloudView;
    });
    const MemoryResult& last = *result.mainOutput();
    return particles != result.memories.end() && Viewer::firstPageFor(last) == Viewer::TableView ? *particles : last;
}

constexpr const char* emptyDataHint = "Run (F5) to see the kernel's buffers and images here.";
constexpr int twoViewsWidth = 640;

} // namespace

DataPanel::DataPanel(Workbench& workbench)
    : m_workbench(workbench), m_menu(new QMenu("&Data", this)), m_splitter(new QSplitter),
      m_views(new Pane(m_splitter, {})), m_split(iconButton("split", "A second view beside this one"))
{
    m_list->setObjectName("memories");
    m_list->header()->hide();
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff); // it would cover a row
    m_splitter->setChildrenCollapsible(false);
    m_stale->setObjectName("stale");
    retainSizeWhenHidden(m_stale);
    QToolButton* keep = iconButton("passed", "Keep this result as expected");
    keep->setObjectName("keep");
    QToolButton* save = iconButton("save", "Save or copy");
    save->setPopupMode(QToolButton::InstantPopup);
    m_split->setObjectName("secondView");
    m_split->setCheckable(true);
    m_secondName->setMinimumWidth(120);
    m_secondName->hide();
    addCommands();
    save->addActions(m_menu->actions().last(4));
    QToolButton* fullScreen = iconButton("full-screen", "Full screen");
    fullScreen->setDefaultAction(m_fullScreenActions.front());
    m_pane =
        new Pane(columnOf({m_list, m_views, rowOf({m_stale, m_secondName, fullScreen, m_split, keep, save}, 0, 2)}, 1),
                 emptyDataHint);
    fillWith(this, m_pane);

    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        m_chosen = item ? item->text(0) : QString();
        m_whenFetched = {};
        showChosen();
    });
    connect(m_secondName, &QComboBox::activated, this, &DataPanel::showChosen);
    connect(keep, &QToolButton::clicked, this, &DataPanel::keepAsExpected);
    connect(m_split, &QToolButton::toggled, this, &DataPanel::setSecondView);
    connect(&workbench.results(), &ShownResults::resultChanged, this, [this] {
        const bool isCompleted = std::exchange(m_isCompleting, false);
        const std::function<void()> postponed = std::exchange(m_whenFetched, {});
        followPad();
        listMemories();
        if (isCompleted && postponed)
            postponed();
    });
    connect(&workbench.results(), &ShownResults::resultCompleted, this, [this] { m_isCompleting = true; });
    connect(&workbench.results(), &ShownResults::resultStale, this, [this] {
        QPalette warning;
        warning.setColor(QPalette::WindowText, Theme::current().warning);
        m_stale->setPalette(warning);
        m_stale->setVisible(!m_isAnimating);
    });
}

void DataPanel::addCommands()
{
    for (const char* title : {"&Image", "&Table", "&Plot", "St&atistics", "Poi&nts"}) {
        const auto page = static_cast<Viewer::Page>(m_menu->actions().size());
        m_menu->addAction(title, QKeySequence(phrase("Ctrl+%1", page == Viewer::CloudView ? 6 : page + 1)), this,
                          [this, page] {
                              if (hasResult())
                                  m_viewers.front()->showPage(page);
                          });
    }
    m_fullScreenActions = {m_menu->addAction(themedIcon("full-screen"), "&Full Screen", QKeySequence("Ctrl+Shift+F"),
                                             this, &DataPanel::toggleFullScreen)};
    m_fullScreenActions.front()->setToolTip("Fill the screen with the picture (Ctrl+Shift+F)");
    m_menu->addAction("A Second &View", QKeySequence("Ctrl+5"), this, [this] {
        if (hasResult())
            m_split->toggle();
    });
    m_menu->addSeparator();
    m_menu->addAction("&Keep This Result as Expected", this, &DataPanel::keepAsExpected);
    m_menu->addSeparator();
    m_recordMenu = m_menu->addMenu(themedIcon("record"), "&Record the Animation");
    for (const int seconds : {1, 2, 5, 10, 30, 60}) {
        m_recordMenu->addAction(phrase("Record %1…", counted(seconds, "Second")), this, [this, seconds] {
            hasResult() ? m_export.askAndRecord(*m_viewers.front(), seconds) : void();
        });
    }
    const auto add = [this](const char* title, void (DataExport::*command)(Viewer&, bool), bool asShown) {
        m_menu->addAction(title, this,
                          [=, this] { hasResult() ? (m_export.*command)(*m_viewers.front(), asShown) : void(); });
    };
    add("&Save the Exact Data…", &DataExport::askAndSave, false);
    add("Save the Picture as S&hown…", &DataExport::askAndSave, true);
    add("&Copy the Exact Data as Text", &DataExport::copy, false);
    add("C&opy the Picture as Shown", &DataExport::copy, true);
}

bool DataPanel::hasResult()
{
    if (!m_results.memory(m_chosen)) {
        emit m_workbench.failed("there is no result yet; run first, and choose a buffer in the Data panel");
        return false;
    }
    if (m_results.memory(m_chosen)->isLeftBehind()) {
        emit m_workbench.failed(phrase("'%1' has not come from %2 yet", m_chosen, m_results.present->machine));
        return false;
    }
    emit raiseRequested();
    return true;
}

Viewer* DataPanel::addViewer()
{
    auto* viewer = new Viewer;
    viewer->setFeedsPointer(m_isAnimating);
    connect(viewer, &Viewer::pointerMoved, this, &DataPanel::pointerMoved);
    connect(viewer, &Viewer::selected, this, [this](Spot spot) {
        for (Viewer* each : m_viewers)
            each->select(spot);
    });
    connect(viewer, &Viewer::needsChanged, this, &DataPanel::fetchMissing);
    connect(viewer, &Viewer::menuRequested, this,
            [this, viewer](const QPoint& where) { offerDebugging(*viewer, where); });
    m_viewers.append(viewer);
    return viewer;
}

void DataPanel::offerDebugging(const Viewer& viewer, const QPoint& globalPosition)
{
    const std::optional<std::uint64_t> index = viewer.selectedElement();
    if (!index)
        return;
    const QString name = viewer.contents().name;
    const Extent& extent = m_results.memory(name)->extent;
    auto* menu = new QMenu(this);
    menu->setObjectName("elementMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(phrase("%1[%2]", QString(name).replace('&', "&&"),
                           coordinatesText(extent.coordinatesOf(*index), extent.dimensions)))
        ->setEnabled(false);
    menu->addAction(themedIcon("debug"),
                    name.contains(':') ? "Debug the Work-Item of This Value" : "Debug the Work-Item That Wrote This",
                    this, [this, name, index] { emit debugRequested(name, *index); });
    menu->popup(globalPosition);
}

void DataPanel::debugSelected()
{
    if (!hasResult())
        return;
    if (const std::optional<std::uint64_t> index = m_viewers.front()->selectedElement())
        emit debugRequested(m_chosen, *index);
    else
        emit m_workbench.failed("select a pixel or a cell in the Data panel first");
}

void DataPanel::setSecondView(bool isOn)
{
    m_secondName->setVisible(isOn);
    if (!isOn)
        return delete m_viewers.takeLast();
    m_splitter->addWidget(addViewer());
    m_splitter->setSizes({1000, 1000});
    showChosen();
    emit widthWanted(twoViewsWidth);
}

/// Each pad has its own choice.
void DataPanel::followPad()
{
    Document* pad = m_workbench.activePad().document();
    if (pad == m_pad && pad)
        return;
    if (m_pad)
        m_chosenByPad[m_pad->path()] = m_chosen;
    m_pad = pad;
    m_chosen = pad && m_workbench.results().result() ? m_chosenByPad.value(pad->path()) : QString();
}

void DataPanel::listMemories()
{
    m_results = {m_workbench.results().result(), m_workbench.results().previousResult()};
    m_stale->hide();
    const auto& result = m_results.present;
    const QSignalBlocker quiet(m_list);
    if (!result || result->memories.empty()) {
        m_pane->showHint(result ? "This pad has no buffers or images. What it printed is in the Output pane."
                                : emptyDataHint);
        m_list->clear();
        return showChosen();
    }
    if (m_viewers.isEmpty())
        m_splitter->addWidget(addViewer());
    m_pane->showContent();

    bool hasChanged = std::cmp_not_equal(m_list->topLevelItemCount(), result->memories.size());
    while (std::cmp_greater(m_list->topLevelItemCount(), result->memories.size()))
        delete m_list->takeTopLevelItem(m_list->topLevelItemCount() - 1);
    if (!m_results.memory(m_chosen))
        m_chosen = firstToShow(*result).name;
    for (int row = 0; row < std::ssize(result->memories); ++row) {
        const MemoryResult& memory = result->memories[row];
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        const CheckResult* check = m_results.checkOf(memory.name);
        const QStringList cells{memory.name, memory.type->name, toText(memory.extent),
                                !check          ? ""
                                : check->passed ? "passed"
                                                : "failed"};
        if (item->text(3) != cells[3])
            item->setIcon(3, !check          ? QIcon()
                             : check->passed ? themedIcon("passed", &Theme::success)
                                             : themedIcon("error", &Theme::error));
        for (int column = 0; column < cells.size(); ++column) {
            hasChanged |= item->text(column) != cells[column];
            item->setText(column, cells[column]);
        }
        if (memory.name == m_chosen && m_list->currentItem() != item)
            m_list->setCurrentItem(item);
    }
    if (hasChanged) {
        fitColumns(m_list, 160);
        fitHeight(m_list);
    }
    showChosen();
}

void DataPanel::showChosen()
{
    if (m_viewers.isEmpty())
        return;
    m_viewers.front()->show(m_results, m_chosen);
    if (m_viewers.size() > 1) {
        setChoices(m_secondName, m_results.present ? namesOf(m_results.present->memories) : QStringList());
        m_viewers.back()->show(m_results, m_secondName->currentText());
    }
    fetchMissing();
}

void DataPanel::fetchMissing()
{
    const QStringList missing =
        m_results.present ? leftBehindAmong(*m_results.present, needs().value_or(QStringList())) : QStringList();
    if (missing.isEmpty())
        return m_views->showContent();
    const QString what = phrase("'%1' from %2", missing.join("' and '"), m_results.present->machine);
    m_views->showHint(phrase("Fetching %1…", what));
    m_workbench.fetch(missing, [this, what](const QString& failure) {
        m_views->showHint(phrase("Cannot fetch %1: %2", what, failure));
    });
}

void DataPanel::choose(const QString& name, std::optional<Spot> spot)
{
    if (!m_results.memory(name))
        return;
    m_list->setCurrentItem(m_list->findItems(name, Qt::MatchExactly | Qt::MatchCaseSensitive).value(0));
    if (spot && m_results.memory(name)->isLeftBehind()) {
        m_whenFetched = [this, name, spot] { choose(name, spot); };
    } else if (spot) {
        emit m_viewers.front()->selected(*spot);
    }
    emit raiseRequested();
}

void DataPanel::showFinding(const Finding& finding)
{
    const MemoryResult* memory = m_results.memory(finding.buffer);
    if (memory && finding.element)
        choose(finding.buffer,
               Spot{std::min<std::uint64_t>(std::max<std::int64_t>(*finding.element, 0), memory->extent.count() - 1)});
}

void DataPanel::showMismatch(int check, const Mismatch& mismatch)
{
    m_results.preferredCheck = check;
    showBeside(m_results.present->checks.at(check).memory, versions::expected, {mismatch.index, mismatch.leaf});
}

void DataPanel::showBeside(const QString& name, const QString& version, Spot spot)
{
    if (!m_results.memory(name))
        return;
    choose(name);
    showChosen();
    if (m_results.memory(name)->isLeftBehind()) {
        m_whenFetched = [this, name, version, spot] { showBeside(name, version, spot); };
        return;
    }
    m_viewers.front()->showBeside(version);
    choose(name, spot);
}

void DataPanel::showDifference(const RunResult& result, const RunResult& other, const QString& title,
                               const OutputDifference& difference)
{
    const MemoryResult* theirs = findNamed(other.memories, difference.memory);
    if (!theirs)
        return;
    const auto both = std::make_shared<RunResult>(result);
    const QString name = phrase("%1 (%2)", theirs->name, title);
    both->memories.push_back({.name = name,
                              .isImage = theirs->isImage,
                              .type = theirs->type,
                              .extent = theirs->extent,
                              .contents = theirs->contents});
    m_workbench.results().show(both, std::shared_ptr(m_workbench.results().previousResult()));
    showBeside(theirs->name, name, difference.first ? Spot{difference.first->index, difference.first->leaf} : Spot());
}

void DataPanel::setAnimating(bool isAnimating)
{
    m_isAnimating = isAnimating;
    for (Viewer* viewer : m_viewers)
        viewer->setFeedsPointer(isAnimating);
}

std::optional<QStringList> DataPanel::needs() const
{
    QStringList names;
    for (const Viewer* viewer : m_viewers)
        names += viewer->needs();
    return m_results.memory(m_chosen) ? std::optional(names) : std::nullopt;
}

void DataPanel::keepAsExpected()
{
    if (!hasResult() || m_results.memory(m_chosen)->contents.isNull())
        return;
    m_workbench.editPad([this](PadEditor& pad) {
        kp::keepAsExpected(pad, m_workbench.activePad().document()->path(), *m_results.memory(m_chosen));
    });
    m_viewers.front()->say(phrase("From the next run on, a check compares '%1' with this", m_chosen));
}

void DataPanel::save(const QString& path, bool asShown)
{
    m_export.save(*m_viewers.front(), path, asShown);
}

void DataPanel::addBar(QWidget* bar)
{
    layout()->setSpacing(0);
    layout()->addWidget(bar);
}

void DataPanel::toggleFullScreen()
{
    if (m_fullScreen)
        return void(m_fullScreen->close());
    if (!hasResult())
        return;
    if (!m_viewers.front()->canvas())
        m_viewers.front()->showPage(Viewer::PictureView);
    if (QWidget* canvas = m_viewers.front()->canvas())
        m_fullScreen = new FullScreen(canvas, m_fullScreenActions);
}

} // namespace kp
