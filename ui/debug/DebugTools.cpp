#include "ui/debug/DebugTools.h"

#include "core/jobs/debug/Unwritten.h"

namespace kp {

DebugTools::DebugTools(Workbench& workbench, Checking& checking, EditorArea& area, DataPanel& data)
    : m_workbench(workbench), m_checking(checking), m_data(data)
{
    area.addBar(m_notice, true);
    m_slow.setSingleShot(true);
    connect(&m_slow, &QTimer::timeout, this, [this] {
        m_notice->offer(
            "Sanitize takes long for this launch. Many bugs show at its edges.",
            {{"First and last work-group", [this] { sanitize(true); }}, {"Stop", [this] { m_workbench.stop(); }}});
    });
    const auto withdraw = [this] {
        m_slow.stop();
        m_notice->hide();
    };
    connect(&workbench.activePad(), &ActivePad::changed, this, withdraw);
    connect(&workbench, &Workbench::finished, this, [=, this](const Outcome& outcome, bool wasRun, Cause cause) {
        if (!wasRun && cause != Cause::Tool)
            return;
        withdraw();
        const bool hasGoneWrong = outcome.status == Status::Crashed || outcome.status == Status::Findings ||
                                  outcome.status == Status::RunFailed;
        if (cause != Cause::Tool && hasGoneWrong) {
            m_notice->offer(outcome.status == Status::Findings ? "A kernel wrote outside a buffer."
                                                               : "The run did not end well.",
                            {{"Find the line", [this] { m_checking.check({}); }}});
        }
    });
    connect(&checking, &Checking::checkedUnasked, this, [this](const Outcome& outcome) {
        if (outcome.status == Status::Findings)
            m_notice->hide();
    });
}

void DebugTools::sanitize(bool isQuick)
{
    m_notice->hide();
    m_checking.check({.sanitizes = true, .isQuick = isQuick});
    if (!isQuick && m_workbench.isBusy())
        m_slow.start(5000);
    else
        m_slow.stop();
}

void DebugTools::mapUnwritten()
{
    const QString name = m_data.chosen();
    if (name.isEmpty())
        return emit m_workbench.failed("run first, and choose a buffer or an image in the Data panel");
    const auto work = [name](Runner& runner, const Task& task, const JobControl& control) {
        Outcome outcome = kp::mapUnwritten(runner, task, name, control);
        if (outcome.result && (outcome.status == Status::Ok || outcome.status == Status::CheckFailed)) {
            outcome.status = Status::Ok; // a failed check is the usual reason to ask
            const Array& presence = findNamed(outcome.result->memories, name)->presence;
            const std::uint64_t missed = countAbsent(presence);
            outcome.message = missed == 0 ? phrase("every element of '%1' was written", name)
                                          : phrase("never written: %1 of the %2 of '%3', shown in orange", missed,
                                                   counted(presence.count(), "element"), name);
        }
        return outcome;
    };
    m_workbench.useTool(work, [this, name](const Outcome& outcome) {
        if (outcome.result)
            m_data.choose(name);
    });
}

} // namespace kp
