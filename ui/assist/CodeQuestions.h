#pragma once

#include "core/client/CodeAssistant.h"
#include "ui/session/Workbench.h"

namespace kp {

/// Asks the analyzer about the active pad as it stands, on a thread of its own.
class CodeQuestions {
public:
    using Topic = CodeRequest::Topic;

    explicit CodeQuestions(Workbench& workbench) : m_workbench(workbench) {}

    /// It replaces the last question on that topic. Without a pad or a device, there is no answer.
    void ask(Topic topic, const Place& place, const QString& name,
             const std::function<void(const CodeAssistant::Answer&)>& done)
    {
        const std::optional<Task> task = m_workbench.task();
        const std::optional<Device> device = m_workbench.devices().chosen();
        if (!task || !device)
            return;
        const CodeRequest request{.topic = topic, .device = device->description, .place = place, .name = name};
        const auto work = [this, task, request](const std::stop_token& stop) {
            return m_assistant.ask(*task, request, stop);
        };
        m_jobs.submit(static_cast<int>(topic), JobThread::Running::StopIfSlow, work, done);
    }

    void withdraw(Topic topic) { m_jobs.discard(static_cast<int>(topic), JobThread::Running::Drop); }

private:
    Workbench& m_workbench;
    CodeAssistant m_assistant;
    JobThread m_jobs;
};

} // namespace kp
