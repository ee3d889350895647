#include "ui/debug/DebugTools.h"

#include "core/jobs/debug/Sanitize.h"
#include "core/jobs/debug/Unwritten.h"

namespace kp {

DebugTools::DebugTools(Workbench& workbench, EditorArea& area, DataPanel& data) : m_workbench(workbench), m_data(data)
{
    area.addBar(m_notice, true);
    m_slow.setSingleShot(true);
    connect(&m_slow, &QTimer::timeout, this, [this] {
        m_notice->offer(
            "Oclgrind simulates each work-item, which takes long for a big launch. Most bugs show at the edges.",
            {{"First and last work-group", [this] { sanitize(true); }}, {"Stop", [this] { m_workbench.stop(); }}});
    });
    const auto withdraw = [this] {
        m_slow.stop();
        m_notice->hide();
    };
    connect(&workbench.activePad(), &ActivePad::changed, this, withdraw);
    connect(&workbench, &Workbench::finished, this,
            [=, this](const Outcome& outcome, bool wasRun, Workbench::Cause cause) {
                if (!wasRun && cause != Workbench::Cause::Tool)
                    return;
                withdraw();
                if (cause != Workbench::Cause::Tool &&
                    (outcome.status == Status::Crashed || outcome.status == Status::Findings ||
                     outcome.status == Status::RunFailed)) {
                    m_notice->offer(phrase("%1 Sanitize can find the line and the work-item.",
                                           outcome.status == Status::Findings ? "A kernel wrote outside a buffer."
                                                                              : "The run did not end well."),
                                    {{"Sanitize", [this] { sanitize(false); }}});
                }
            });
}

void DebugTools::sanitize(bool isQuick)
{
    m_notice->hide();
    const auto work = [this, isQuick](Runner& runner, const Task& task, const Waiting& waiting) {
        m_workbench.post([this, isQuick] { isQuick ? m_slow.stop() : m_slow.start(2000); });
        const Waiting marked{waiting.stop, waiting.deadline,
                             [&](const QString& activity) { waiting.announce("Sanitize: " + activity); }};
        Outcome outcome = kp::sanitize(runner, task, {.wanted = QStringList()}, isQuick, marked);
        outcome.result.reset(); // the device's own stays up
        outcome.program.reset();
        return outcome;
    };
    m_workbench.useTool(work, {});
}

void DebugTools::mapUnwritten()
{
    const QString name = m_data.chosen();
    if (name.isEmpty())
        return emit m_workbench.failed("run first, and choose a buffer or an image in the Data panel");
    const auto work = [name](Runner& runner, const Task& task, const Waiting& waiting) {
        Outcome outcome = kp::mapUnwritten(runner, task, name, waiting);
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
