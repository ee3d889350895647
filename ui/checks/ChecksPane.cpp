#include "ui/checks/ChecksPane.h"

#include "ui/Theme.h"
#include "ui/session/StaleNote.h"

namespace kp {
namespace {

constexpr int worstErrorColumn = 2;

bool hasMismatch(const CheckResult& check)
{
    return !check.passed && check.comparison.first;
}

} // namespace

ChecksPane::ChecksPane(Workbench& workbench) : m_workbench(workbench)
{
    m_list->setObjectName("checks");
    m_keep->setText("Keep this result\nas expected");
    m_keep->setToolTip("Adds a check that the buffer shown in the Data panel keeps these contents");
    auto* stale = new StaleNote("checks", m_list);
    stale->follow(workbench.results());
    fillWith(
        this,
        rowOf({columnOf({stale, m_pane}, 1), columnOf({rowOf({m_keep}, -1, 2), rowOf({m_debug}, 0, 2), nullptr})}, 0));
    m_debug->setAutoRaise(false);
    m_debug->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(m_debug, &QToolButton::clicked, this, &ChecksPane::debugMismatch);
    m_list->addAction("Debug the Work-Item That Wrote the First Mismatch", this, &ChecksPane::debugMismatch);
    connect(m_keep, &QToolButton::clicked, this, &ChecksPane::keepRequested);
    connect(m_list, &QTreeWidget::itemClicked, this, &ChecksPane::choose);
    connect(m_list, &QTreeWidget::itemActivated, this, &ChecksPane::choose);
    connect(&workbench.results(), &ShownResults::resultChanged, this, &ChecksPane::refresh);
    refresh();
}

void ChecksPane::refresh()
{
    const auto& result = m_workbench.results().result();
    m_keep->setEnabled(result && !result->memories.empty());
    m_debug->setVisible(result && std::ranges::any_of(result->checks, hasMismatch));
    m_list->clear();
    if (!result || result->checks.empty())
        return m_pane->showHint("A check says what a result must be. Run, and keep a result that is right, or add a "
                                "check at the end of the form.");
    m_pane->showContent();
    for (const CheckResult& check : result->checks) {
        const bool comparesData = !check.memory.isEmpty();
        auto* item = new QTreeWidgetItem(
            m_list,
            {check.name, comparesData ? phrase("%1 of %2", check.comparison.mismatches, check.count) : QString(),
             comparesData ? toText(check.comparison.worstError) : QString(),
             (check.passed ? "Passed: " : "Failed: ") + check.message});
        item->setIcon(0, check.passed ? themedIcon("passed", &Theme::success) : themedIcon("error", &Theme::error));
    }
    fitColumns(m_list, 260);
}

/// Of the selected check, or else of the first that has one.
void ChecksPane::debugMismatch()
{
    const auto result = m_workbench.results().result();
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
    const auto check = row >= 0 && hasMismatch(result->checks[row]) ? result->checks.begin() + row
                                                                    : std::ranges::find_if(result->checks, hasMismatch);
    if (check == result->checks.end())
        return emit m_workbench.failed("no check has a mismatch");
    emit mismatchChosen(static_cast<int>(check - result->checks.begin()), *check->comparison.first);
    emit debugRequested(check->memory, check->comparison.first->index);
}

void ChecksPane::choose(QTreeWidgetItem* item, int column)
{
    const int index = m_list->indexOfTopLevelItem(item);
    const CheckResult check = m_workbench.results().result()->checks[index];
    const auto& chosen = column == worstErrorColumn || check.passed ? check.comparison.worst : check.comparison.first;
    if (check.memory.isEmpty())
        emit placeChosen(check.place);
    else
        emit mismatchChosen(index, chosen.value_or(Mismatch{check.start}));
}

} // namespace kp
