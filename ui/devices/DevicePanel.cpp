#include "ui/devices/DevicePanel.h"

#include "ui/Widgets.h"
#include "ui/devices/DeviceTree.h"
#include "ui/devices/MachineDialog.h"

#include <QFormLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>

namespace kp {
namespace {

QWidget* summaryOf(const DeviceTree::Entry& entry)
{
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setVerticalSpacing(3);
    for (const Property& row : entry.rows) {
        if (row.group == "Summary" || row.group == "Measured") {
            auto* label = new QLabel(row.label);
            label->setForegroundRole(QPalette::PlaceholderText);
            label->setAlignment(Qt::AlignTop);
            form->addRow(label, wrappedLabel(row.text));
        }
    }
    return page;
}

} // namespace

DevicePanel::DevicePanel(Workbench& workbench)
{
    auto* tree = new DeviceTree;
    auto* summary = new QScrollArea;
    summary->setObjectName("deviceSummary");
    summary->setWidgetResizable(true);
    summary->setFrameShape(QFrame::NoFrame);
    auto* use = new QPushButton("Use this device");
    auto* explore = new QPushButton("All properties…");
    auto* add = new QPushButton("Add a machine…");
    auto* remove = new QPushButton("Remove machine");
    add->setObjectName("addMachine");
    remove->setObjectName("removeMachine");
    auto* split = new QSplitter(Qt::Vertical);
    split->addWidget(tree);
    split->addWidget(summary);
    split->setSizes({200, 320});
    auto* pane = new Pane(columnOf({split, rowOf({use, explore}, -1, 3), rowOf({add, remove}, -1, 3)}, 0),
                          "Asking the drivers for their devices…");
    fillWith(this, pane);

    const auto showSelection = [=, &workbench] {
        const auto chosen = tree->selection();
        summary->setWidget(chosen.empty() ? new QWidget : summaryOf(chosen.front()));
        remove->setEnabled(!chosen.empty() && !chosen.front().machine.isEmpty());
        use->setEnabled(!chosen.empty() && chosen.front().device &&
                        chosen.front().device->id != workbench.devices().chosenId());
    };
    connect(tree, &QTreeWidget::itemSelectionChanged, this, showSelection);
    connect(&workbench.devices(), &Devices::choiceChanged, this, showSelection);
    const auto listDevices = [=, &workbench] {
        tree->setReports({{{}, *workbench.devices().report()}}, workbench.devices().chosenId());
        pane->showContent();
    };
    connect(&workbench.devices(), &Devices::reportChanged, this, listDevices);
    connect(&workbench.devices(), &Devices::switched, this, [=] {
        tree->clearSelection(); // so that the chosen one is selected
        listDevices();
    });
    connect(use, &QPushButton::clicked, this,
            [=, &workbench] { workbench.devices().choose(tree->selection().front().device->id); });
    connect(tree, &QTreeWidget::itemActivated, use, &QPushButton::click);
    connect(add, &QPushButton::clicked, this, [this, &workbench] { askForMachine(workbench.devices(), this); });
    connect(remove, &QPushButton::clicked, this,
            [=, &workbench] { workbench.devices().removeMachine(tree->selection().front().machine); });
    connect(explore, &QPushButton::clicked, this, &DevicePanel::explorerRequested);
}

} // namespace kp
