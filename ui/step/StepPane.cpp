#include "ui/step/StepPane.h"

#include "core/client/trace/Inspection.h"
#include "core/jobs/reports/DebugReport.h"
#include "ui/Theme.h"

#include <QComboBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <QSpinBox>

namespace kp {
namespace {

constexpr const char* noRecordingHint =
    "Step through one work-item, forwards and backwards.\n\nType its global id above, or right-click a pixel or a cell "
    "in the Data panel, or a finding.\n\nOr click in the margin for a breakpoint, and press Ctrl+F10.";

void setTextColour(QLabel& label, const std::optional<QColor>& colour)
{
    QPalette palette;
    if (colour)
        palette.setColor(QPalette::WindowText, *colour);
    label.setPalette(palette);
}

} // namespace

StepPane::StepPane(Stepper& stepper, Workbench& workbench)
    : m_stepper(stepper), m_workbench(workbench), m_item(searchField("workItem", "x, or x, y, z")),
      m_launch(narrowComboBox("debuggedLaunch", "The launch")), m_run(new QSpinBox),
      m_variables(new VariableTree(stepper))
{
    m_run->setObjectName("debuggedRun");
    m_run->setPrefix("run ");
    m_run->setRange(1, 999'999);
    m_run->setToolTip("Which run of that launch, if a script repeats it");
    m_launch->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QToolButton* start = textButton("Record", "Record this work-item on the device");
    start->setAutoRaise(false);
    for (const Direction direction : {Direction::Backwards, Direction::Forwards}) {
        const bool isNext = direction == Direction::Forwards;
        m_neighbours.append(iconButton(isNext ? "down" : "up",
                                       phrase("The %1 work-item, at the same place", isNext ? "next" : "previous")));
        connect(m_neighbours.back(), &QToolButton::clicked, this,
                [&stepper, direction] { stepper.switchToNeighbour(direction); });
    }
    m_group->setObjectName("groupOfItem");
    m_warnings->setObjectName("recordingWarnings");
    m_calls->setObjectName("calls");
    m_calls->header()->hide();
    m_calls->header()->resizeSection(0, 140);
    m_next->setObjectName("nextStep");
    m_next->setAlignment(Qt::AlignTop);
    m_next->setFixedHeight(3 * fontMetrics().lineSpacing() + 8); // the variables stand still below it
    for (QLabel* label : {m_warnings, m_next})
        label->setContentsMargins(6, 3, 6, 3);
    m_pane = new Pane(columnOf({rowOf({m_group}, 0, 3), m_warnings, m_calls, m_next, m_variables}, 4), noRecordingHint);
    fillWith(this, columnOf({rowOf({new QLabel("Work-item"), m_item, m_neighbours[0], m_neighbours[1]}, 1, 3),
                             rowOf({m_launch, m_run, start}, 0, 3), m_pane},
                            2));

    connect(m_item, &QLineEdit::returnPressed, this, &StepPane::debugTyped);
    connect(start, &QToolButton::clicked, this, &StepPane::debugTyped);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
        connect(m_calls, signal, this,
                [this](QTreeWidgetItem* item) { m_stepper.showFrame(m_calls->indexOfTopLevelItem(item)); });
    connect(&workbench, &Workbench::padTextChanged, this, [this] { isVisible() ? listLaunches() : void(); });
    connect(&stepper, &Stepper::recordingChanged, this, &StepPane::showRecording);
    connect(&stepper, &Stepper::moved, this, &StepPane::showStep);
    showRecording();
}

void StepPane::showEvent(QShowEvent*)
{
    listLaunches();
}

void StepPane::listLaunches()
{
    const Document* pad = m_workbench.activePad().document();
    Outcome ignored; // the build tells what is wrong with the pad
    recordFailure(ignored, [&] {
        setChoices(m_launch, pad ? namesOf(PadSource{pad->path(), QString::fromUtf8(pad->bytes())}.read().launches)
                                 : QStringList());
    });
}

void StepPane::askForWorkItem()
{
    m_item->setFocus(Qt::ShortcutFocusReason);
}

void StepPane::debugTyped()
{
    const std::vector<std::uint64_t> numbers = coordinatesIn(m_item->text());
    if (numbers.empty())
        return emit m_stepper.refused("type a work-item's global id, such as 7 or 412, 96");
    ItemOfRun item{.launch = m_launch->currentIndex(), .occurrence = static_cast<std::uint64_t>(m_run->value())};
    std::ranges::copy(numbers, item.item.begin());
    m_stepper.debugItem(item);
}

void StepPane::showRecording()
{
    for (QToolButton* button : m_neighbours)
        button->setEnabled(m_stepper.canStep());
    const Recording* recording = m_stepper.recording();
    if (!recording)
        return m_pane->showHint(noRecordingHint);
    m_pane->showContent();
    m_calls->setEnabled(m_stepper.canStep());
    m_next->setEnabled(m_stepper.canStep());
    const Trace& trace = recording->trace();
    const int dimensions = trace.global.dimensions;
    listLaunches();
    m_item->setText(coordinatesText(trace.item->item, dimensions));
    m_launch->setCurrentIndex(trace.item->launch);
    m_run->setValue(static_cast<int>(trace.item->occurrence));
    m_group->setLine(phrase("Local id %1 in group %2", coordinatesText(recording->localId(), dimensions),
                            coordinatesText(recording->groupId(), dimensions)));

    QStringList sentences;
    for (const QString& warning : m_stepper.warnings())
        sentences.append(asSentence(warning) + '.');
    m_warnings->setText(sentences.join('\n'));
    m_warnings->setVisible(!sentences.isEmpty());
    setTextColour(*m_warnings, Theme::current().warning);

    // As high as its deepest stack, so that nothing moves while the user steps.
    const std::uint32_t deepest =
        recording->size() ? std::ranges::max(recording->steps(), {}, &Recording::Step::depth).depth : 0;
    m_calls->clear();
    for (std::uint32_t depth = 0; depth <= deepest; ++depth)
        new QTreeWidgetItem(m_calls, {"kernel"});
    fitHeight(m_calls);
}

void StepPane::showStep()
{
    const Recording* recording = m_stepper.recording();
    if (!recording)
        return;
    const std::size_t position = m_stepper.position();
    const std::vector<std::size_t> stack = callStackAt(*recording, position);
    while (m_calls->topLevelItemCount() > std::ssize(stack))
        delete m_calls->topLevelItem(0);
    for (int row = 0; row < std::ssize(stack); ++row) {
        const StepSite& site = recording->siteOf(stack[row]);
        QTreeWidgetItem* item =
            row < m_calls->topLevelItemCount() ? m_calls->topLevelItem(row) : new QTreeWidgetItem(m_calls);
        item->setText(0, recording->table().functions[site.function]);
        item->setText(1, phrase("%1:%2", QFileInfo(site.place.file).fileName(), site.place.line));
    }
    m_calls->setCurrentItem(m_calls->topLevelItem(static_cast<int>(m_stepper.frame())));

    const bool isEnd = position == recording->size();
    const std::vector<StepFault> faults = isEnd ? std::vector<StepFault>() : faultsOf(*recording, position);
    const QString assigned = isEnd ? QString() : assignedText(*recording, position).left(300);
    m_next->setText(!faults.empty()      ? "In this step, " + faults.front().message
                    : isEnd              ? "The recording ends here"
                    : assigned.isEmpty() ? "This step sets nothing"
                                         : "This step sets " + assigned);
    m_next->setToolTip(plainToolTip(m_next->text()));
    setTextColour(*m_next, !faults.empty() ? std::optional(Theme::current().error) : std::nullopt);
}

} // namespace kp
