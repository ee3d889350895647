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

    /// What the code of the last program's launched kernels suggests for each of them, by their names.
    void askForGuesses(const QStringList& kernels, const std::function<void(const QMap<QString, LaunchGuess>&)>& done)
    {
        const auto program = m_workbench.results().program();
        const std::optional<Device> device = m_workbench.devices().chosen();
        if (!program || !device || !program->text.binary.isEmpty())
            return;
        const auto work = [=, this](const std::stop_token& stop) {
            QMap<QString, LaunchGuess> guesses;
            for (const KernelSignature& kernel : program->kernels) {
                if (!kernels.contains(kernel.name))
                    continue;
                if (const auto guess =
                        m_assistant.guess({program->text, device->description, kernel, program->types}, stop))
                    guesses[kernel.name] = *guess;
            }
            return guesses;
        };
        m_jobs.submit(guessJob, JobThread::Running::StopIfSlow, work, done);
    }

    QStringList kernelNames() const
    {
        return m_workbench.results().program() ? namesOf(m_workbench.results().program()->kernels) : QStringList();
    }

    void withdraw(Topic topic) { m_jobs.discard(static_cast<int>(topic), JobThread::Running::Drop); }

private:
    static constexpr int guessJob = 100; // the topics have the first numbers

    Workbench& m_workbench;
    CodeAssistant m_assistant;
    JobThread m_jobs;
};

} // namespace kp
