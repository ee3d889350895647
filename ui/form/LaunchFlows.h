#pragma once

#include "core/jobs/pads/Pipeline.h"
#include "ui/assist/CodeQuestions.h"

namespace kp {

/// What the active pad's launches read and write. Their signatures tell that until the analyzer has read their code.
class LaunchFlows : public QObject {
    Q_OBJECT

public:
    LaunchFlows(Workbench& workbench, CodeQuestions& questions);

    /// None while no program is built.
    std::vector<LaunchFlow> of(const Value& root);
    /// Whether the last answer came from the code.
    bool areKnown() const { return !m_isWaiting; }

signals:
    void changed();

private:
    Workbench& m_workbench;
    std::shared_ptr<const ProgramInfo> m_program; // that the guesses are asked for
    QStringList m_kernels;
    QMap<QString, LaunchGuess> m_guesses;
    bool m_isWaiting = false;
    QTimer m_pause;
};

} // namespace kp
