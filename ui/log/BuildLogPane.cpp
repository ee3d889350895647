#include "ui/log/BuildLogPane.h"

#include "ui/Theme.h"

namespace kp {

BuildLogPane::BuildLogPane() : m_pane(new Pane(m_list, m_emptyHint))
{
    m_raw->setObjectName("rawLog");
    m_raw->setReadOnly(true);
    m_raw->setFont(codeFont());
    m_raw->setFrameShape(QFrame::NoFrame);
    m_raw->setPlaceholderText("The driver's log is empty.");
    m_showsRaw->setObjectName("showRawLog");
    m_showsRaw->setText("Raw log");
    m_showsRaw->setCheckable(true);

    auto* stack = new QStackedWidget;
    stack->addWidget(m_pane);
    stack->addWidget(m_raw);
    fillWith(this, rowOf({stack, columnOf({rowOf({m_showsRaw}, -1, 2), nullptr})}, 0));
    connect(m_showsRaw, &QToolButton::toggled, stack, &QStackedWidget::setCurrentIndex);
    connect(m_list, &ProblemList::chosen, this, [this](std::size_t, const Place& place) { emit placeChosen(place); });
}

void BuildLogPane::showOutcome(const Outcome& outcome)
{
    const std::vector<Diagnostic> problems = outcome.buildAndRunProblems();
    if (outcome.status == Status::Ok && !outcome.message.isEmpty())
        m_emptyHint = asSentence(outcome.message) + '.';
    else if (outcome.program && problems.empty())
        m_emptyHint = phrase("Built %1 for %2, with no errors or warnings.",
                             counted(outcome.program->kernels.size(), "kernel"), outcome.device);
    m_raw->setPlainText(outcome.rawLog + outcome.driverErrors);
    showProblems(problems);
}

void BuildLogPane::addError(const QString& message)
{
    std::vector<Diagnostic> problems = m_list->problems();
    problems.insert(problems.begin(), {Diagnostic::Severity::Error, {}, message});
    m_showsRaw->setChecked(false);
    showProblems(problems);
}

void BuildLogPane::showProblems(const std::vector<Diagnostic>& problems)
{
    m_list->setProblems(problems);
    problems.empty() ? m_pane->showHint(m_emptyHint) : m_pane->showContent();
}

} // namespace kp
