#include "ui/form/PipelineRows.h"

#include "ui/Widgets.h"

#include <QMenu>

namespace kp {
namespace {

void listFlows(QTreeWidget& list, const Value& root, const std::vector<LaunchFlow>& flows)
{
    for (int row = 0; row < std::min<int>(list.topLevelItemCount(), static_cast<int>(flows.size())); ++row) {
        QTreeWidgetItem& item = *list.topLevelItem(row);
        item.setText(0, launchName(root["launch"].items[row]));
        item.setText(1, phrase("%1 → %2", flows[row].reads.join(", "), flows[row].writes.join(", ")).trimmed());
    }
    fitColumns(&list, 130);
}

} // namespace

void PipelineRows::addTo(QFormLayout& form, PadModel& model) const
{
    const std::vector<Value>& launches = model.root()["launch"].items;
    QStringList idle = kernels;
    for (const Value& launch : launches)
        idle.removeAll(launch["kernel"].text);
    if (launches.empty() || (launches.size() == 1 && idle.isEmpty()))
        return;

    QTreeWidget* list = listWidget({"Launch", "Reads → writes"});
    list->setObjectName("pipeline");
    list->setAccessibleName("The launches, with what each reads and writes");
    list->setFrameShape(QFrame::StyledPanel);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (const Value& launch : launches)
        new QTreeWidgetItem(list, {launchName(launch)});
    list->setCurrentItem(list->topLevelItem(shownLaunch));
    fitHeight(list);
    const auto refresh = [list, &model, &flows = flows] { listFlows(*list, model.root(), flows.of(model.root())); };
    refresh();
    QObject::connect(&flows, &LaunchFlows::changed, list, refresh);
    QObject::connect(&model, &PadModel::reloaded, list, refresh);
    QObject::connect(list, &QTreeWidget::currentItemChanged, list, [list, show = show](QTreeWidgetItem* item) {
        if (item)
            show(list->indexOfTopLevelItem(item));
    });
    form.addRow(list);
    if (idle.isEmpty())
        return;

    auto* menu = new QMenu(form.parentWidget());
    for (const QString& kernel : idle)
        menu->addAction("Then " + kernel, menu, [kernel, append = append] { append(kernel); });
    auto* note = new LineLabel("Not launched: " + idle.join(", "), QPalette::PlaceholderText);
    note->setObjectName("notLaunched");
    QToolButton* chain = menuButton("Chain", menu);
    chain->setToolTip("Adds a launch of one of them, which reads what the last launch writes");
    form.addRow(rowOf({note, chain}, 0));
}

} // namespace kp
