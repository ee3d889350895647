#include "ui/measure/ToolPane.h"

#include "core/data/Phrase.h"

namespace kp {

ToolPane::ToolPane(Workbench& workbench, const QString& name) : m_workbench(workbench)
{
    m_summary->setObjectName(name + "Summary");
}

void ToolPane::compose(const QList<QWidget*>& tools, QWidget* content, const QString& hint)
{
    m_emptyHint = hint;
    m_pane = new Pane(content, hint);
    m_stale = new StaleNote(m_summary->objectName().remove("Summary"), content);
    fillWith(this, columnOf({rowOf(QList<QWidget*>{m_summary} + tools, 0, 2), m_stale, m_pane}, 2));
    connect(&m_workbench.results(), &ShownResults::resultStale, this, &ToolPane::showAge);
    connect(&m_workbench.activePad(), &ActivePad::changed, this, &ToolPane::showAge);
}

void ToolPane::showAge()
{
    m_stale->say(m_summary->text().isEmpty() || m_edits == m_workbench.results().edits() ? ""
                 : isOfActivePad() ? "From before your last change"
                                   : "From another pad");
}

void ToolPane::begin(const Workbench::Work& work, const std::function<void()>& done)
{
    m_pad = m_workbench.activePad().settled();
    m_padName = m_pad ? m_pad->name().section('.', 0, 0) : QString();
    m_edits = m_workbench.results().edits();
    m_summary->setLine({});
    showAge();
    m_pane->showHint("No result yet. The status bar shows the progress, and Shift+F5 stops it.");
    const auto withoutData = [work](Runner& runner, const Task& task, const JobControl& control) {
        Outcome outcome = work(runner, task, control);
        outcome.result.reset();
        return outcome;
    };
    m_workbench.useTool(withoutData, [this, done](const Outcome& outcome) {
        if (m_summary->text().isEmpty())
            m_pane->showHint("No result: " + outcome.message);
        done();
    });
}

void ToolPane::showSummary(const QString& text)
{
    m_summary->setLine(phrase("%1: %2", m_padName, text));
    m_pane->showContent();
    showAge();
}

void ToolPane::showEmpty()
{
    m_summary->setLine({});
    m_pane->showHint(m_emptyHint);
    showAge();
}

bool ToolPane::isOfActivePad() const
{
    return m_pad && m_pad == m_workbench.activePad().document();
}

void fillList(QTreeWidget* list, const QList<QStringList>& rows)
{
    list->clear();
    list->setColumnCount(static_cast<int>(rows.front().size()));
    list->setHeaderLabels(rows.front());
    for (const QStringList& row : rows.mid(1))
        new QTreeWidgetItem(list, row);
    fitColumns(list, 260);
}

} // namespace kp
