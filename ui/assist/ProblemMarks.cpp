#include "ui/assist/ProblemMarks.h"

namespace kp {

ProblemMarks::ProblemMarks(Workbench& workbench, Checking& checking, EditorTabs& tabs, CodeQuestions& questions)
    : m_checking(checking), m_tabs(tabs), m_questions(questions)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(50);
    connect(&m_pause, &QTimer::timeout, this, &ProblemMarks::ask);
    const auto askAgain = [this] {
        m_questions.withdraw(CodeQuestions::Topic::Problems);
        m_guessed.clear();
        m_pause.start();
    };
    connect(&tabs, &EditorTabs::edited, this, [=, this, &workbench](const Document* document) {
        // What the form changes is never half typed.
        if (workbench.activePad().uses(document) && (!document->isPad() || document->hasFocus())) {
            m_confirmed.reset();
            askAgain();
        }
    });
    const auto startAnew = [=, this] {
        m_falseAlarms.clear();
        m_confirmed.reset();
        askAgain();
    };
    connect(&workbench.devices(), &Devices::choiceChanged, this, startAnew);
    connect(&workbench.activePad(), &ActivePad::changed, this, startAnew);
    connect(&workbench, &Workbench::finished, this, [this, &workbench](const Outcome& outcome) {
        if (outcome.status == Status::Stopped || !workbench.results().isOutcomeCurrent())
            return;
        m_confirmed = outcome.buildAndRunProblems();
        m_hasBuilt = outcome.program && outcome.status != Status::BadInput && outcome.status != Status::BuildFailed;
        show();
    });
    connect(&checking, &Checking::findingsChanged, this, &ProblemMarks::show);
}

void ProblemMarks::ask()
{
    m_questions.ask(CodeQuestions::Topic::Problems, {}, {}, [this](const CodeAssistant::Answer& answer) {
        m_guessed = answer.problems;
        show();
    });
}

void ProblemMarks::show()
{
    std::vector<Diagnostic> problems = m_confirmed.value_or(m_guessed);
    if (!m_confirmed) {
        std::erase_if(problems, [this](const Diagnostic& problem) { return m_falseAlarms.contains(problem.message); });
        return m_tabs.showProblems(problems);
    }
    for (const Diagnostic& guess : m_guessed) {
        const auto same = std::ranges::find_if(problems, [&](const Diagnostic& problem) {
            return problem.place == guess.place && guess.message.startsWith(problem.message);
        });
        if (same != problems.end())
            same->message = guess.message; // which may go on with a suggestion
        else if (m_hasBuilt)
            m_falseAlarms.insert(guess.message);
    }
    if (!m_checking.isStale())
        std::ranges::copy(m_checking.problems(), std::back_inserter(problems));
    m_tabs.showProblems(problems);
}

} // namespace kp
