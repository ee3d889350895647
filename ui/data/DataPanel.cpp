#include "ui/data/DataPanel.h"

#include "core/data/formats/DataFile.h"
#include "core/data/formats/Picture.h"
#include "core/jobs/RunReport.h"
#include "ui/Theme.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QScrollBar>

namespace kp {
namespace {

enum DataJob { StatisticsJob, FirstSaveJob };
constexpr const char* emptyDataHint = "Run (F5) to see the kernel's buffers and images here.";

QToolButton* textButton(QToolButton* button, const QString& text, const QString& help)
{
    button->setText(text);
    button->setToolTip(help);
    button->setAutoRaise(true);
    return button;
}

bool looksLikePicture(const MemoryResult& memory)
{
    if (!memory.show.isEmpty())
        return memory.show == "image";
    return memory.extent.dimensions > 1 && memory.type->leaves.size() <= 4 &&
           (memory.isImage || memory.extent.count() > 64 * 64);
}

} // namespace

DataPanel::DataPanel(Workbench& workbench) : m_workbench(workbench)
{
    m_list->setObjectName("memories");
    m_list->header()->hide();
    m_views->setObjectName("views");
    m_views->addTab("Image");
    m_views->addTab("Table");
    m_views->setDrawBase(false);
    m_version->addItems({"After the run", "Before the run"});
    m_version->setObjectName("version");
    m_autoRange->setCheckable(true);
    m_slice->setPrefix("z ");
    m_goTo->setPlaceholderText("Go to an index, or to x, y");
    m_goTo->setObjectName("goTo");
    QToolButton* fit = textButton(new QToolButton, "Fit", "Fit the picture to the view (0)");
    QToolButton* actual = textButton(new QToolButton, "1:1", "One pixel for each element (1)");
    QToolButton* keep = iconButton("passed", "Keep this result as expected");
    QToolButton* save = iconButton("save", "Save as a picture, .npy, text or raw bytes");
    keep->setObjectName("keep");

    auto* stack = new QStackedWidget;
    stack->addWidget(columnOf(
        {rowOf({m_channel, textButton(m_autoRange, "Auto range", "Show the smallest value black and the largest white"),
                m_slice, nullptr, fit, actual},
               -1, 3),
         m_image},
        1));
    stack->addWidget(columnOf({rowOf({m_goTo}, 0, 3), m_table}, 1));
    QSizePolicy reserved = m_stale->sizePolicy();
    reserved.setRetainSizeWhenHidden(true);
    m_stale->setSizePolicy(reserved);
    m_stale->setObjectName("stale");
    m_pane = new Pane(columnOf({m_list, rowOf({m_views, nullptr, m_version, keep, save}, -1, 3), stack,
                                rowOf({m_probe}, 0, 2), rowOf({m_summary}, 0, 2), rowOf({m_stale}, 0, 2)},
                               2),
                      emptyDataHint);
    fillWith(this, m_pane);

    connect(m_views, &QTabBar::currentChanged, stack, &QStackedWidget::setCurrentIndex);
    connect(m_views, &QTabBar::tabBarClicked, this, [this](int view) { m_viewOf[m_chosen] = view; });
    connect(m_list, &QTreeWidget::currentItemChanged, this, &DataPanel::chooseMemory);
    connect(m_version, &QComboBox::activated, this, &DataPanel::showArray);
    connect(m_channel, &QComboBox::activated, this, &DataPanel::showPicture);
    connect(m_autoRange, &QToolButton::clicked, this, &DataPanel::showPicture);
    connect(m_slice, &QSpinBox::valueChanged, this, &DataPanel::showPicture);
    connect(fit, &QToolButton::clicked, m_image, &ImageView::fit);
    connect(actual, &QToolButton::clicked, m_image, &ImageView::showActualSize);
    connect(keep, &QToolButton::clicked, this, &DataPanel::keepAsExpected);
    connect(save, &QToolButton::clicked, this, &DataPanel::askAndSave);
    connect(m_image, &ImageView::probed, m_probe, &LineLabel::setLine);
    connect(m_table, &ArrayTable::probed, m_probe, &LineLabel::setLine);
    connect(m_image, &ImageView::elementChosen, this, [this](std::uint64_t index) { m_table->goTo(index); });
    connect(m_goTo, &QLineEdit::returnPressed, this, [this] {
        const auto at = [&](int axis) { return m_goTo->text().section(',', axis, axis).trimmed().toULongLong(); };
        const Extent extent = shownArray().extent();
        m_table->goTo((at(2) * extent.height() + at(1)) * extent.width() + at(0));
        m_table->setFocus();
    });
    connect(&workbench, &Workbench::resultChanged, this, &DataPanel::listMemories);
    connect(&workbench, &Workbench::resultStale, this, [this] {
        QPalette warning;
        warning.setColor(QPalette::WindowText, Theme::current().warning);
        m_stale->setPalette(warning);
        m_stale->show();
    });
}

const MemoryResult* DataPanel::memory() const
{
    return m_result ? findNamed(m_result->memories, m_chosen) : nullptr;
}

Array DataPanel::shownArray() const
{
    return !memory() ? Array() : m_version->currentIndex() == Initial ? memory()->initial : memory()->contents;
}

std::optional<CheckResult> DataPanel::shownCheck() const
{
    std::optional<CheckResult> shown;
    for (int index = 0; m_version->currentIndex() == Final && memory() && index < std::ssize(m_result->checks);
         ++index) {
        const CheckResult& check = m_result->checks[index];
        if (check.memory == m_chosen && (index == m_preferredCheck || (!shown && !check.passed)))
            shown = check;
    }
    return shown;
}

void DataPanel::listMemories()
{
    m_result = m_workbench.result();
    m_stale->hide();
    const QSignalBlocker quiet(m_list);
    const int scrolled = m_list->verticalScrollBar()->value();
    m_list->clear();
    if (!m_result || m_result->memories.empty()) {
        m_pane->showHint(m_result ? "This pad has no buffers or images. What it printed is in the Output pane."
                                  : emptyDataHint);
        m_chosen.clear();
        return showArray();
    }
    m_pane->showContent();
    // At first, the last thing that a kernel wrote.
    QString wanted = m_result->memories.front().name;
    for (const MemoryResult& each : m_result->memories)
        wanted = each.isWritten ? each.name : wanted;
    wanted = memory() ? m_chosen : wanted;
    for (const MemoryResult& each : m_result->memories) {
        auto* item = new QTreeWidgetItem(m_list, {each.name, each.type->name, toText(each.extent)});
        for (const CheckResult& check : m_result->checks) {
            if (check.memory == each.name && item->text(3) != "failed") {
                item->setText(3, check.passed ? "passed" : "failed");
                item->setIcon(3, check.passed ? themedIcon("passed", &Theme::success)
                                              : themedIcon("error", &Theme::error));
            }
        }
        if (each.name == wanted)
            m_list->setCurrentItem(item);
    }
    fitColumns(m_list, 160);
    m_list->setFixedHeight(std::max(m_list->sizeHintForRow(0), 18) * std::min(m_list->topLevelItemCount(), 5) + 4);
    if (wanted == m_chosen)
        m_list->verticalScrollBar()->setValue(scrolled);
    chooseMemory();
}

void DataPanel::chooseMemory()
{
    const QString name = m_list->currentItem() ? m_list->currentItem()->text(0) : QString();
    const bool isOther = std::exchange(m_chosen, name) != name;
    if (!memory())
        return;
    const QStringList leaves = memory()->type->leafNames().mid(0, 64);
    if (isOther || m_channel->count() != leaves.size() + 1) {
        m_channel->clear();
        m_channel->addItems(QStringList{"All channels"} + leaves);
        m_channel->setVisible(leaves.size() > 1);
        // Only colours have a range that goes without saying.
        const Scalar scalar = memory()->type->leaves.front().scalar;
        m_autoRange->setChecked(!scalar.isNormalized() && scalar != scalars::uint8 &&
                                (leaves.size() < 3 || scalar.isInteger()));
        m_statistics.clear();
    }
    const bool hasPicture = memory()->extent.dimensions > 1 || memory()->isImage;
    m_views->setTabEnabled(PictureView, hasPicture);
    m_views->setTabToolTip(PictureView,
                           hasPicture ? "" : "Give the buffer a size of width × height to see it as a picture");
    m_views->setCurrentIndex(hasPicture ? m_viewOf.value(name, looksLikePicture(*memory()) ? PictureView : TableView)
                                        : TableView);
    showArray();
}

void DataPanel::showArray()
{
    const Array array = shownArray();
    m_probe->setLine({});
    m_table->setArray(array, shownCheck());
    m_slice->setVisible(array.extent().depth() > 1);
    m_slice->setMaximum(static_cast<int>(std::min<std::uint64_t>(array.extent().depth(), 1 << 30)) - 1);
    showPicture();
    if (array.isNull())
        return m_jobs.discard(StatisticsJob, JobThread::Running::Stop);
    m_jobs.submit(
        StatisticsJob, JobThread::Running::Stop,
        [array](const std::stop_token& stop) { return statistics(array, stop); },
        [this](const std::vector<Statistics>& perLeaf) {
            m_statistics = perLeaf;
            m_summary->setLine(statisticsText(merged(perLeaf)));
            showPicture();
        });
}

void DataPanel::showPicture()
{
    const Array array = shownArray();
    if (array.isNull())
        return m_image->setArray({}, {});
    const std::vector<Leaf>& leaves = array.type().leaves;
    PixelMapping mapping{0, leaves.front().scalar.isInteger() ? 255.0 : 1.0, m_channel->currentIndex() - 1,
                         std::min<std::uint64_t>(m_slice->value(), array.extent().depth() - 1)};
    if (m_autoRange->isChecked() && m_statistics.size() == leaves.size()) {
        Statistics range = m_statistics[std::clamp<std::size_t>(std::max(mapping.onlyLeaf, 0), 0, leaves.size() - 1)];
        if (mapping.onlyLeaf < 0 && leaves.size() <= 4) {
            range = {};
            for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf)
                range.merge(pictureChannels(array.type())[leaf] == 3 ? Statistics() : m_statistics[leaf]);
        }
        mapping.black = range.min < range.max ? range.min : std::min(range.min, 0.0);
        mapping.white = range.max > mapping.black ? range.max : mapping.black + 1;
    }
    m_image->setArray(array, mapping);
}

void DataPanel::showMismatch(int check, const Mismatch& mismatch)
{
    const QString name = m_result->checks.at(check).memory;
    m_preferredCheck = check;
    m_viewOf[name] = TableView;
    m_version->setCurrentIndex(Final);
    m_list->setCurrentItem(m_list->findItems(name, Qt::MatchExactly).value(0));
    chooseMemory();
    m_table->goTo(mismatch.index, mismatch.leaf);
}

void DataPanel::keepAsExpected()
{
    if (!memory()) {
        emit failed("there is no result to keep; run first, and choose a buffer in the Data panel");
        return;
    }
    m_workbench.editPad(
        [this](PadEditor& pad) { kp::keepAsExpected(pad, m_workbench.activePad().document()->path(), *memory()); });
    m_probe->setLine(phrase("From the next run on, a check compares '%1' with this", m_chosen));
}

void DataPanel::askAndSave()
{
    const Array array = shownArray();
    if (array.isNull()) {
        emit failed("there is no result to save; run first");
        return;
    }
    const QString proposed = m_chosen + (m_views->currentIndex() == PictureView ? ".png" : ".npy");
    const QString path = QFileDialog::getSaveFileName(
        this, "Save " + m_chosen, proposed, (QStringList{"By the name's ending (*)"} + dataFileFilters()).join(";;"));
    if (path.isEmpty())
        return;
    const auto write = [array, path](const std::stop_token&) {
        Outcome outcome;
        capture(outcome, [&] { writeDataFile(path, array); });
        return outcome;
    };
    // A kind for each file, so that no save replaces another.
    m_jobs.submit(FirstSaveJob + static_cast<int>(qHash(path) % 0xffffff), JobThread::Running::Deliver, write,
                  [this, path](const Outcome& outcome) {
                      if (outcome.status == Status::Ok)
                          m_probe->setLine("Saved " + path);
                      else
                          emit failed(outcome.message);
                  });
}

} // namespace kp
