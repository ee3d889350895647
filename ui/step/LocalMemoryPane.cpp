#include "ui/step/LocalMemoryPane.h"

#include "core/client/trace/Inspection.h"

#include <QComboBox>

namespace kp {
namespace {

/// How many of the barriers lie before the position.
std::size_t barriersPassed(const Recording& recording, std::size_t position)
{
    return std::ranges::lower_bound(recording.barriers(), recording.timeAt(position), {}, &Recording::Barrier::time) -
           recording.barriers().begin();
}

std::shared_ptr<const RunResult> snapshotAt(const Recording& recording, std::size_t barrier)
{
    return std::make_shared<const RunResult>(RunResult{.memories = localMemoryAt(recording, barrier)});
}

} // namespace

LocalMemoryPane::LocalMemoryPane(Stepper& stepper)
    : m_stepper(stepper), m_name(narrowComboBox("localName", "The local array or argument")), m_content(columnOf({})),
      m_pane(new Pane(m_content, {}))
{
    m_title->setObjectName("barrier");
    QList<QWidget*> row{m_name, m_title};
    for (const Direction direction : {Direction::Backwards, Direction::Forwards}) {
        const bool isNext = direction == Direction::Forwards;
        QToolButton* button =
            iconButton(isNext ? "down" : "up", isNext ? "Go past the next barrier" : "Go to the barrier before");
        button->setObjectName(isNext ? "nextBarrier" : "previousBarrier");
        connect(button, &QToolButton::clicked, this, [this, direction] { goToBarrier(direction); });
        row.append(button);
    }
    fillWith(this, columnOf({rowOf(row, 1, 3), m_pane}, 1));
    connect(m_name, &QComboBox::activated, this, [this] { m_viewer->show(m_results, m_name->currentText()); });
    connect(&stepper, &Stepper::recordingChanged, this, [this] { m_barrier.reset(); });
    connect(&stepper, &Stepper::moved, this, [this] { isVisible() ? refresh() : void(); });
}

void LocalMemoryPane::showEvent(QShowEvent*)
{
    refresh();
}

void LocalMemoryPane::goToBarrier(Direction direction)
{
    if (!m_stepper.canStep())
        return;
    const std::vector<Recording::Barrier>& barriers = m_stepper.recording()->barriers();
    const std::size_t passed = barriersPassed(*m_stepper.recording(), m_stepper.position());
    const std::size_t wanted = direction == Direction::Forwards ? passed : passed - 2;
    if (wanted < barriers.size())
        m_stepper.goTo(barriers[wanted].step + 1);
}

void LocalMemoryPane::refresh()
{
    const Recording* recording = m_stepper.recording();
    const std::size_t passed = recording ? barriersPassed(*recording, m_stepper.position()) : 0;
    setEnabled(m_stepper.canStep());
    if (passed > 0 && m_barrier == passed - 1)
        return;
    m_barrier = passed > 0 ? std::optional(passed - 1) : std::nullopt;
    m_results = {passed > 0 ? snapshotAt(*recording, passed - 1) : nullptr,
                 passed > 1 ? snapshotAt(*recording, passed - 2) : nullptr};
    const bool hasSnapshot = m_results.present && !m_results.present->memories.empty();
    m_name->setVisible(hasSnapshot);
    m_title->setLine(passed == 0 ? QString()
                                 : phrase("Barrier %1 of %2, on line %3", passed, recording->barriers().size(),
                                          recording->siteOf(recording->barriers()[passed - 1].step).place.line));
    if (!hasSnapshot) {
        return m_pane->showHint(
            !recording || recording->barriers().empty()
                ? "While you step through a kernel with barriers, its group's local memory appears here."
            : passed == 0 ? "The group's local memory appears here once it has passed a barrier."
                          : "Local memory was not recorded at this barrier: a recording keeps 32 MiB of it.");
    }
    if (!m_viewer) {
        m_content->layout()->addWidget(m_viewer = new Viewer(Viewer::Subject::Snapshots));
        m_viewer->setObjectName("localViewer");
    }
    setChoices(m_name, namesOf(m_results.present->memories));
    m_viewer->show(m_results, m_name->currentText());
    m_pane->showContent();
}

} // namespace kp
