#include "ui/measure/ComparePane.h"

#include "core/data/Phrase.h"
#include "core/jobs/reports/MeasureReports.h"
#include "ui/Theme.h"
#include "ui/data/DataPanel.h"

#include <QFileInfo>

namespace kp {
namespace {

bool outputDiffers(const DeviceRun& run)
{
    return run.difference && !run.difference->isSame();
}

} // namespace

ComparePane::ComparePane(Workbench& workbench, DataPanel& data) : ToolPane(workbench, "compare"), m_data(data)
{
    m_list->setObjectName("deviceRuns");
    compose({}, m_list, "Compare runs the pad on every device, and says whether the outputs agree.");
    connect(m_list, &QTreeWidget::itemClicked, this, &ComparePane::choose);
    connect(m_list, &QTreeWidget::itemActivated, this, &ComparePane::choose);
}

void ComparePane::start()
{
    m_runs.clear();
    m_edits = workbench().results().edits();
    const auto tell = [this, comparison = ++m_comparisons, bench = &workbench()](const DeviceRun& run) {
        bench->post([this, comparison, run] {
            if (comparison == m_comparisons) {
                m_runs.push_back(run);
                showRuns();
            }
        });
    };
    begin(
        [tell, machines = workbench().devices().reachableMachines()](Runner& runner, const Task& task,
                                                                     const JobControl& control) {
            return compareDevices(runner, task, machines,
                                  {.wantsReferenceData = true, .sending = {.keepsTheRest = true}}, control, tell);
        },
        [] {});
}

void ComparePane::showRuns()
{
    fillList(m_list, compareTable(m_runs));
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const DeviceRun& run = m_runs[row];
        item->setIcon(0, run.outcome.status == Status::Ok && !outputDiffers(run) ? themedIcon("passed", &Theme::success)
                                                                                 : themedIcon("error", &Theme::error));
        for (const Diagnostic& diagnostic : run.outcome.diagnostics) {
            const Place& place = diagnostic.place;
            const QString where =
                place.isKnown() ? phrase("%1:%2: ", QFileInfo(place.file).fileName(), place.line) : QString();
            (new QTreeWidgetItem(item, {where + diagnostic.message}))->setFirstColumnSpanned(true);
        }
    }
    m_list->expandAll();
    const auto differing = std::ranges::count_if(m_runs, outputDiffers);
    showSummary(counted(m_runs.size(), "device") +
                (differing ? phrase(", %1 with another output; a click shows where", differing) : QString()));
}

void ComparePane::choose(QTreeWidgetItem* item)
{
    const DeviceRun& run = m_runs[m_list->indexOfTopLevelItem(item->parent() ? item->parent() : item)];
    if (item->parent())
        return emit placeChosen(run.outcome.diagnostics[item->parent()->indexOfChild(item)].place);
    if (!run.outcome.result)
        return emit placeChosen(run.outcome.place);
    if (!isOfActivePad())
        return;
    const DeviceRun& reference =
        *std::ranges::find_if(m_runs, [](const DeviceRun& each) { return each.outcome.result != nullptr; });
    if (outputDiffers(run))
        m_data.showDifference(*run.outcome.result, *reference.outcome.result, "device " + reference.device.id,
                              *run.difference);
    else
        workbench().results().show(run.outcome.result, reference.outcome.result);
    if (m_edits != workbench().results().edits())
        workbench().results().markStale();
}

} // namespace kp
