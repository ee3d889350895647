#include "ui/MainWindow.h"

#include "ui/StatusLine.h"
#include "ui/Theme.h"
#include "ui/checks/ChecksPane.h"
#include "ui/data/DataPanel.h"
#include "ui/devices/DeviceExplorer.h"
#include "ui/devices/DevicePanel.h"
#include "ui/form/LaunchForm.h"
#include "ui/log/BuildLogPane.h"
#include "ui/log/OutputPane.h"
#include "ui/session/Animator.h"
#include "ui/timeline/EventsPane.h"

#include "ui/assist/Assistance.h"
#include "ui/debug/DebugTools.h"
#include "ui/editor/EditorArea.h"
#include "ui/measure/History.h"
#include "ui/session/SessionStore.h"
#include <QApplication>
#include <QDockWidget>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>

namespace kp {

MainWindow::MainWindow(const QStringList& files)
{
    Theme::apply(QSettings().value("darkTheme", QApplication::palette().window().color().lightness() < 128).toBool());
    setWindowIcon(QIcon(":/resources/icons/kernelpad.svg"));
    setAcceptDrops(true);
    m_area = new EditorArea;
    m_tabs = &m_area->tabs();
    setCentralWidget(m_area);
    m_workbench = std::make_unique<Workbench>(*m_tabs);
    m_files = std::make_unique<FileActions>(*m_tabs, m_workbench->activePad(), this);
    m_assistance = std::make_unique<Assistance>(*m_workbench, *m_area);
    m_session = std::make_unique<SessionStore>(*m_tabs);
    addPanels();
    addFileMenu();
    addEditMenu();
    addRunMenuAndToolBar();
    addOtherMenus();

    connect(m_workbench.get(), &Workbench::finished, this, &MainWindow::showOutcome);
    connect(m_workbench.get(), &Workbench::failed, this, &MainWindow::showError);
    connect(m_files.get(), &FileActions::failed, this, &MainWindow::showError);
    connect(m_area, &EditorArea::failed, this, &MainWindow::showError);
    connect(m_session.get(), &SessionStore::failed, this, &MainWindow::showError);
    connect(m_assistance.get(), &Assistance::placeChosen, m_files.get(), &FileActions::goTo);
    connect(m_tabs, &QTabWidget::currentChanged, m_files.get(), [this] { updateTitle(); });

    connect(qApp, &QApplication::applicationStateChanged, m_files.get(), [this] { m_tabs->reloadChangedFiles(); });

    const QSize wanted(1480, 900);
    resize(wanted.boundedTo(screen()->availableSize()));
    if (size() != wanted)
        setWindowState(Qt::WindowMaximized);
    restoreGeometry(QSettings().value("window/geometry").toByteArray());
    resetLayout();
    restoreState(QSettings().value("window/layout").toByteArray());
    openFirstFiles(files);
}

void MainWindow::openFirstFiles(const QStringList& files)
{
    if (const QStringList recovered = m_session->restore(files.isEmpty()); !recovered.isEmpty())
        m_area->notice().offer(phrase("Kernelpad has recovered the unsaved text of %1.", recovered.join(", ")));
    for (const QString& file : files)
        m_files->open(file);
    if (m_tabs->count() == 0)
        m_files->openExample("mandelbrot");
}

MainWindow::~MainWindow()
{
    // The panels refer to the workbench, and that to the tabs.

    delete m_explorer;
    delete m_status;
    qDeleteAll(m_docks);
}

void MainWindow::addPanels()
{
    auto* form = new LaunchForm(*m_workbench);
    auto* devices = new DevicePanel(*m_workbench);
    auto* checks = new ChecksPane(*m_workbench);
    m_data = new DataPanel(*m_workbench);
    m_log = new BuildLogPane;
    m_output = new OutputPane;
    m_status = new StatusLine(*m_workbench);
    statusBar()->addWidget(m_status, 1);
    const std::initializer_list<std::pair<const char*, QWidget*>> panels{{"Launch", form},
                                                                         {"Devices", devices},
                                                                         {"Data", m_data},
                                                                         {"Build log", m_log},
                                                                         {"Output", m_output},
                                                                         {"Checks", checks},
                                                                         {"Timeline", new EventsPane(*m_workbench)}};
    for (const auto& [title, panel] : panels)
        addDock(title, panel);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setDocumentMode(true);

    connect(form, &LaunchForm::placeChosen, m_files.get(), &FileActions::goTo);
    connect(form, &LaunchForm::kernelChosen, m_assistance.get(), &Assistance::revealFunction);
    connect(m_log, &BuildLogPane::findingChosen, m_data, [this](const Finding& finding) {
        const MemoryResult* memory =
            m_workbench->result() ? findNamed(m_workbench->result()->memories, finding.buffer) : nullptr;
        if (memory && finding.element && memory->contents.count() > 0)
            m_data->choose(finding.buffer, Spot{std::min<std::uint64_t>(std::max<std::int64_t>(*finding.element, 0),
                                                                        memory->contents.count() - 1)});
    });
    connect(m_log, &BuildLogPane::placeChosen, m_files.get(), &FileActions::goTo);
    connect(checks, &ChecksPane::placeChosen, m_files.get(), &FileActions::goTo);
    connect(checks, &ChecksPane::keepRequested, m_data, &DataPanel::keepAsExpected);
    connect(checks, &ChecksPane::mismatchChosen, m_data, &DataPanel::showMismatch);
    connect(m_data, &DataPanel::failed, this, &MainWindow::showError);
    connect(m_data, &DataPanel::raiseRequested, this, [this] { bringUp(DataDock); });
    connect(m_data, &DataPanel::widthWanted, this, [this](int width) {
        resizeDocks({m_docks[DataDock]}, {std::max(width, m_docks[DataDock]->width())}, Qt::Horizontal);
    });
    m_animator = std::make_unique<Animator>(*m_workbench, [this] { return m_data->needs(); });
    connect(m_data, &DataPanel::pointerMoved, m_animator.get(), &Animator::setPointer);
    connect(m_animator.get(), &Animator::changed, m_data, [this] { m_data->setAnimating(m_animator->isPlaying()); });
    connect(devices, &DevicePanel::explorerRequested, this, &MainWindow::showExplorer);
}

QDockWidget* MainWindow::addDock(const QString& title, QWidget* panel)
{
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title);
    dock->setWidget(panel);
    if (m_docks.size() >= TimelineDock) { // these need more room than a log, and get it once
        connect(dock, &QDockWidget::visibilityChanged, dock, [this, dock, hasGrown = false](bool isVisible) mutable {
            if (isVisible && isActiveWindow() && !std::exchange(hasGrown, true))
                QTimer::singleShot(0, dock, [this, dock] {
                    resizeDocks({dock}, {std::max(dock->height(), std::min(height() * 2 / 5, 340))}, Qt::Vertical);
                });
        });
    }
    return m_docks.emplace_back(dock);
}

void MainWindow::resetLayout()
{
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    for (int dock = 0; dock < m_docks.size(); ++dock) {
        m_docks[dock]->setFloating(false);
        addDockWidget(dock < DataDock    ? Qt::LeftDockWidgetArea
                      : dock == DataDock ? Qt::RightDockWidgetArea
                                         : Qt::BottomDockWidgetArea,
                      m_docks[dock]);
        if (dock == DevicesDock || dock > LogDock)
            tabifyDockWidget(m_docks[dock - 1], m_docks[dock]);
        m_docks[dock]->show();
    }
    for (QDockWidget* dock : m_docks.mid(CompiledDock))
        dock->hide();
    bringUp(LaunchDock);
    bringUp(LogDock);
    resizeDocks({m_docks[LaunchDock], m_docks[DataDock]}, {300, width() * 3 / 10}, Qt::Horizontal);
    resizeDocks({m_docks[LogDock]}, {height() / 5}, Qt::Vertical);
}

void MainWindow::bringUp(Dock dock)
{
    m_docks[dock]->show();
    m_docks[dock]->raise();
}

void MainWindow::showOutcome(const Outcome& outcome, bool wasRun, Workbench::Cause cause)
{
    if (wasRun)
        m_output->setText(outcome.printed);
    if (outcome.status != Status::Stopped)
        m_log->showOutcome(outcome);
    if (cause == Workbench::Cause::Edit || (cause != Workbench::Cause::User && outcome.status == Status::Ok))
        return;
    if (cause == Workbench::Cause::Tool &&
        std::ranges::any_of(m_docks.mid(BenchDock),
                            [](const QDockWidget* dock) { return !dock->visibleRegion().isEmpty(); }) &&
        outcome.status != Status::BuildFailed && outcome.findings.empty())
        return; // the tool's own pane tells of it
    if (outcome.status == Status::CheckFailed && outcome.result)
        bringUp(ChecksDock);
    else if (outcome.status != Status::Ok && outcome.status != Status::Stopped)
        bringUp(LogDock);
    else if (!outcome.printed.isEmpty())
        bringUp(OutputDock);
}

void MainWindow::showError(const QString& message)
{
    m_status->showError(message);
    m_log->addError(message);
    bringUp(m_workbench->devices() && m_workbench->deviceId().isEmpty() ? DevicesDock : LogDock);
}

void MainWindow::updateTitle()
{
    setWindowTitle(m_tabs->current() ? m_tabs->current()->name() + " – Kernelpad" : "Kernelpad");
}

DeviceExplorer* MainWindow::showExplorer()
{
    if (!m_explorer)
        m_explorer = new DeviceExplorer(*m_workbench, this);
    m_explorer->show();
    m_explorer->raise();
    m_explorer->activateWindow();
    return m_explorer;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->confirmClosing(m_tabs->documents()));
    if (event->isAccepted()) {
        QSettings().setValue("window/geometry", saveGeometry());
        QSettings().setValue("window/layout", saveState());
        m_session->close();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(event->mimeData()->hasUrls());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.fileName().endsWith(".json", Qt::CaseInsensitive))
            showExplorer()->openReport(url.toLocalFile());
        else if (url.isLocalFile())
            m_files->open(url.toLocalFile());
    }
}

} // namespace kp
