#include "ui/form/LaunchFlows.h"

namespace kp {

LaunchFlows::LaunchFlows(Workbench& workbench, CodeQuestions& questions) : m_workbench(workbench)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(100);
    connect(&m_pause, &QTimer::timeout, this, [this, &questions] {
        questions.askForGuesses(m_kernels, [this](const QMap<QString, LaunchGuess>& guesses) {
            m_guesses = guesses;
            m_isWaiting = m_pause.isActive();
            emit changed();
        });
    });
    connect(&workbench.activePad(), &ActivePad::changed, this, [this] { m_guesses.clear(); });
}

std::vector<LaunchFlow> LaunchFlows::of(const Value& root)
{
    const auto& program = m_workbench.results().program();
    if (!program)
        return {};
    QStringList kernels;
    for (const Value& launch : root["launch"].items)
        kernels.append(launch["kernel"].text);
    kernels.removeDuplicates();
    if (program != m_program || kernels != m_kernels) {
        m_program = program;
        m_kernels = kernels;
        m_isWaiting = program->text.binary.isEmpty();
        m_pause.start();
    }
    return flowsOf(root, *program, m_guesses);
}

} // namespace kp
