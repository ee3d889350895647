#include "ui/debug/FindingsPane.h"

namespace kp {

FindingsPane::FindingsPane(Checking& checking) : m_checking(checking)
{
    m_debug->setAutoRaise(false);
    fillWith(this, columnOf({m_stale, rowOf({m_pane, columnOf({rowOf({m_debug}, -1, 2), nullptr})}, 0)}, 1));
    connect(m_debug, &QToolButton::clicked, this, &FindingsPane::debugSelected);
    m_list->addAction("Debug This Work-Item", this, &FindingsPane::debugSelected);
    connect(&checking, &Checking::changed, this, &FindingsPane::refresh);
    connect(m_list, &ProblemList::chosen, this, [this](std::size_t row, const Place& place) {
        if (row < m_checking.findings().size())
            emit findingChosen(Finding(m_checking.findings()[row]));
        emit placeChosen(place);
    });
    refresh();
}

/// Without a selection, it is the first.
void FindingsPane::debugSelected()
{
    const std::size_t row = std::max(m_list->indexOfTopLevelItem(m_list->currentItem()), 0);
    if (row < m_checking.findings().size())
        emit debugRequested(Finding(m_checking.findings()[row]));
}

void FindingsPane::refresh()
{
    m_debug->setVisible(!m_checking.findings().empty());
    const std::vector<Diagnostic> rows = m_checking.problems();
    m_list->setProblems(rows);
    m_stale->say(m_checking.isStale() && (!rows.empty() || m_checking.state() != Checking::State::NoResult)
                     ? "From before your last change; F5 runs it again"
                     : "");
    if (!rows.empty())
        return m_pane->showContent();
    switch (m_checking.state()) {
    case Checking::State::NoResult:
        return m_pane->showHint(
            "Bad accesses appear here after a run. Sanitize also looks for races and uninitialised values.");
    case Checking::State::UnderWay:
        return m_pane->showHint("The run is being checked…");
    case Checking::State::NotChecked:
        return m_pane->showHint(phrase("Not checked: %1.", m_checking.explanation()));
    case Checking::State::Checked:
    case Checking::State::Sanitized:
        return m_pane->showHint(asSentence(m_checking.explanation()) + '.');
    }
}

} // namespace kp
