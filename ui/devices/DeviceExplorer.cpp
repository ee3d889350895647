#include "ui/devices/DeviceExplorer.h"

#include "core/data/Files.h"
#include "ui/FileDialogs.h"
#include "ui/devices/PropertyTree.h"

#include <QFileInfo>
#include <QMenu>
#include <QSplitter>

namespace kp {
namespace {

constexpr const char* explorerHint = "Ctrl+click several devices to set them side by side.";

} // namespace

DeviceExplorer::DeviceExplorer(Workbench& workbench, QWidget* parent)
    : QWidget(parent, Qt::Window), m_workbench(workbench)
{
    setWindowTitle("Device Explorer");
    resize(1240, 700);
    m_devices->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_properties->setObjectName("properties");
    m_properties->setRootIsDecorated(true);
    m_properties->setIndentation(14);
    m_properties->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_status->setObjectName("explorerStatus");
    m_status->setLine(explorerHint);

    auto* pages = new QTabWidget;
    pages->setDocumentMode(true);
    pages->addTab(m_properties, "Properties");
    pages->addTab(m_formats, "Image formats");
    auto* split = new QSplitter;
    split->addWidget(m_devices);
    split->addWidget(pages);
    split->setStretchFactor(1, 1);
    split->setSizes({250, 990});
    fillWith(this, columnOf({makeToolRow(), split, rowOf({m_status}, 0, 4)}, 1));
    addAction("Search", QKeySequence::Find, m_search, qOverload<>(&QWidget::setFocus));
    addAction("Close", QKeySequence::Close, this, &QWidget::close);
    m_search->setAccessibleName(m_search->placeholderText());
    nameControls(this, "Devices and their properties");
    m_search->setFocus();

    connect(m_search, &QLineEdit::textChanged, pages, [pages] { pages->setCurrentIndex(0); });
    connect(m_search, &QLineEdit::textChanged, this, &DeviceExplorer::showSelection);
    connect(m_onlyDifferences, &QCheckBox::toggled, this, &DeviceExplorer::showSelection);
    connect(m_devices, &QTreeWidget::itemSelectionChanged, this, &DeviceExplorer::showSelection);
    connect(&workbench.devices(), &Devices::reportChanged, this, &DeviceExplorer::listDevices);
    const auto report = [this](const QString& text) {
        if (m_isMeasuring)
            m_status->setLine(asSentence(text));
    };
    connect(&workbench, &Workbench::activity, this, [report](const QString& text) { report(text + "…"); });
    connect(&workbench, &Workbench::failed, this, report);
    connect(&workbench.devices(), &Devices::measuringEnded, this, [this] {
        m_isMeasuring = false;
        m_measure->setText("Measure");
        showSelection();
    });
    listDevices();
}

QWidget* DeviceExplorer::makeToolRow()
{
    m_search->setObjectName("search");
    m_search->setPlaceholderText("Search names and values");
    m_search->setClearButtonEnabled(true);
    m_onlyDifferences->setObjectName("onlyDifferences");
    m_measure->setObjectName("measure");
    m_measure->setToolTip("Measures the bandwidth, the arithmetic and transfer rates and the launch latency");
    auto* copy = new QPushButton("Copy");
    auto* open = new QPushButton("Open a report…");
    auto* save = new QPushButton("Export");
    auto* again = new QPushButton("Look again");
    copy->setToolTip("Copies the selected rows, or all that are shown");
    save->setMenu(new QMenu(save));
    save->menu()->addAction("As JSON…", this, [this] { askAndExport("devices.json"); });
    save->menu()->addAction("As Markdown…", this, [this] { askAndExport("devices.md"); });

    connect(again, &QPushButton::clicked, &m_workbench.devices(), &Devices::probe);
    connect(copy, &QPushButton::clicked, this, [this] {
        if (m_properties->selectedItems().isEmpty())
            m_properties->selectAll();
        copySelection(m_properties);
    });
    connect(open, &QPushButton::clicked, this, [this] {
        for (const QString& path :
             askWhichFiles(this, "Open a device report", {"Device reports (*.json)", "All files (*)"}))
            openReport(path);
    });
    connect(m_measure, &QPushButton::clicked, this, [this] {
        if (std::exchange(m_isMeasuring, true))
            return m_workbench.stop();
        m_measure->setText("Stop");
        m_workbench.devices().measure(*m_devices->selection().front().device);
    });
    return rowOf({m_search, m_onlyDifferences, m_measure, copy, save, open, again}, 0, 4);
}

void DeviceExplorer::listDevices()
{
    if (!m_workbench.devices().report())
        return;
    auto reports = m_opened;
    reports.insert(reports.begin(), {{}, *m_workbench.devices().report()});
    m_devices->setReports(reports, m_workbench.devices().chosenId());
    m_status->setLine(explorerHint);
}

void DeviceExplorer::showSelection()
{
    const std::vector<DeviceTree::Entry> chosen = m_devices->selection();
    m_onlyDifferences->setEnabled(chosen.size() > 1);
    m_measure->setEnabled(m_isMeasuring || (chosen.size() == 1 && chosen.front().isUsable && chosen.front().device));
    showProperties(*m_properties, chosen, m_search->text(), m_onlyDifferences->isChecked());
    m_formats->setEntries(chosen, m_onlyDifferences->isChecked());
}

void DeviceExplorer::openReport(const QString& path)
{
    try {
        m_opened.emplace_back(QFileInfo(path).fileName(), DeviceReport::read(path));
        listDevices();
        m_devices->selectLastReport();
    } catch (const InputError& error) {
        m_status->setLine(error.message());
    }
}

void DeviceExplorer::askAndExport(const QString& proposed)
{
    if (const QString path = askWhereToSave(this, "Export the devices", proposed); !path.isEmpty())
        exportReport(path);
}

void DeviceExplorer::exportReport(const QString& path)
{
    try {
        const DeviceReport report = m_workbench.devices().report() ? *m_workbench.devices().report() : DeviceReport();
        writeFile(path, path.endsWith(".md", Qt::CaseInsensitive) ? report.toMarkdown().toUtf8() : report.toJsonText());
        m_status->setLine("Wrote " + path);
    } catch (const InputError& error) {
        m_status->setLine(error.message());
    }
}

} // namespace kp
