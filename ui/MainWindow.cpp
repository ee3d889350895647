#include "ui/MainWindow.h"

#include "ui/Alerts.h"
#include "ui/StatusLine.h"
#include "ui/Theme.h"
#include "ui/assist/Assistance.h"
#include "ui/capture/CaptureWindow.h"
#include "ui/checks/ChecksPane.h"
#include "ui/data/DataPanel.h"
#include "ui/debug/DebugTools.h"
#include "ui/debug/FindingsPane.h"
#include "ui/devices/DeviceExplorer.h"
#include "ui/devices/DevicePanel.h"
#include "ui/editor/EditorArea.h"
#include "ui/form/KnobActions.h"
#include "ui/form/LaunchFlows.h"
#include "ui/form/LaunchForm.h"
#include "ui/help/Diagnostics.h"
#include "ui/log/BuildLogPane.h"
#include "ui/log/OutputPane.h"
#include "ui/measure/History.h"
#include "ui/session/Animator.h"
#include "ui/session/SessionStore.h"
#include "ui/step/Debugger.h"
#include "ui/timeline/EventsPane.h"

#include <QApplication>
#include <QFileInfo>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>

namespace kp {

MainWindow::MainWindow(const QStringList& files)
{
    collectLog();
    Theme::apply(QSettings().value("darkTheme", QApplication::palette().window().color().lightness() < 128).toBool());
    setWindowIcon(QIcon(":/resources/icons/kernelpad.svg"));
    setAcceptDrops(true);
    m_area = new EditorArea;
    m_tabs = &m_area->tabs();
    setCentralWidget(m_area);
    m_workbench = std::make_unique<Workbench>(*m_tabs);
    m_files = std::make_unique<FileActions>(*m_tabs, m_workbench->activePad(), this);
    m_checking = std::make_unique<Checking>(*m_workbench);
    m_assistance = std::make_unique<Assistance>(*m_workbench, *m_checking, *m_area);
    m_flows = std::make_unique<LaunchFlows>(*m_workbench, m_assistance->questions());
    m_knobs = std::make_unique<KnobActions>(*m_workbench, *m_area);
    m_alerts = new Alerts;
    m_area->addBar(m_alerts, true);
    m_session = std::make_unique<SessionStore>(*m_tabs);
    addPanels();
    addFileMenu();
    addEditMenu();
    addRunMenuAndToolBar();
    addOtherMenus();

    connect(m_workbench.get(), &Workbench::finished, this,
            [this](const Outcome& outcome, bool, Cause cause) { showOutcome(outcome, cause); });
    connect(m_workbench.get(), &Workbench::failed, this, &MainWindow::showError);
    connect(m_files.get(), &FileActions::failed, this, &MainWindow::showError);
    connect(m_area, &EditorArea::failed, this, &MainWindow::showError);
    JobThread::onFailure = [this](const QString& message) { showError(message); };
    connect(m_session.get(), &SessionStore::alert, m_alerts, &Alerts::set);
    connect(m_files.get(), &FileActions::alert, m_alerts, &Alerts::set);
    connect(&m_workbench->saver(), &Saver::alert, m_alerts, &Alerts::set);
    connect(&m_workbench->devices(), &Devices::alert, m_alerts, &Alerts::set);
    connect(m_assistance.get(), &Assistance::placeChosen, m_files.get(), &FileActions::goTo);
    connect(m_tabs, &QTabWidget::currentChanged, m_files.get(), [this] { updateTitle(); });
    connect(m_tabs, &EditorTabs::documentsChanged, m_files.get(), [this] { updateTitle(); });

    connect(qApp, &QApplication::applicationStateChanged, m_files.get(), [this] { m_tabs->reloadChangedFiles(); });

    const QSize wanted(1480, 900);
    const QSize frame(16, 48); // it is not known before the window is shown
    resize(wanted.boundedTo(screen()->availableSize() - frame));
    if (size() != wanted)
        setWindowState(Qt::WindowMaximized);
    restoreGeometry(QSettings().value("window/geometry").toByteArray());
    m_docks.restoreLayout();
    openFirstFiles(files);
}

void MainWindow::openFirstFiles(const QStringList& files)
{
    if (const QStringList recovered = m_session->restore(files.isEmpty()); !recovered.isEmpty())
        m_area->notice().offer(phrase("Kernelpad has recovered the unsaved text of %1.", recovered.join(", ")));
    for (const QString& file : files)
        openPath(file);
    if (m_tabs->count() == 0)
        m_files->welcome();
}

void MainWindow::openPath(const QString& path)
{
    if (QFileInfo(path).isDir())
        showCapture()->openInterceptFolder(path);
    else
        m_files->open(path);
}

MainWindow::~MainWindow()
{
    m_workbench->saver().finish();
    m_workbench->shutDown();
    JobThread::onFailure = {};
    // These refer to the workbench.
    delete findChild<QWidget*>("fullScreen");
    delete m_capture;
    delete m_explorer;
    delete m_status;
}

void MainWindow::addPanels()
{
    auto* form = new LaunchForm(*m_workbench, *m_flows, *m_knobs);
    auto* devices = new DevicePanel(*m_workbench);
    m_checks = new ChecksPane(*m_workbench);
    m_data = new DataPanel(*m_workbench);
    m_log = new BuildLogPane;
    m_status = new StatusLine(*m_workbench);
    statusBar()->addWidget(m_status, 1);
    m_docks.add(Docks::Launch, "Launch", form);
    m_docks.add(Docks::Devices, "Devices", devices);
    m_docks.add(Docks::Data, "Data", m_data);
    m_docks.add(Docks::Log, "Build log", m_log);
    m_docks.add(Docks::Output, "Output", new OutputPane(m_workbench->results()));
    m_docks.add(Docks::Checks, "Checks", m_checks);
    m_docks.add(Docks::Timeline, "Timeline", new EventsPane(*m_workbench));
    setDocumentMode(true);

    connect(form, &LaunchForm::placeChosen, m_files.get(), &FileActions::goTo);
    connect(form, &LaunchForm::kernelChosen, m_assistance.get(), &Assistance::revealFunction);
    connect(
        &m_docks, &Docks::arranged, form,
        [form](Docks::Arrangement arrangement) {
            if (arrangement == Docks::Arrangement::Play)
                form->revealFirstSlider();
        },
        Qt::QueuedConnection);
    connect(m_log, &BuildLogPane::placeChosen, m_files.get(), &FileActions::goTo);
    connect(m_checks, &ChecksPane::placeChosen, m_files.get(), &FileActions::goTo);
    connect(m_checks, &ChecksPane::keepRequested, m_data, &DataPanel::keepAsExpected);
    connect(m_checks, &ChecksPane::mismatchChosen, m_data, &DataPanel::showMismatch);
    connect(m_data, &DataPanel::raiseRequested, this, [this] { m_docks.bringUp(Docks::Data); });
    connect(m_data, &DataPanel::widthWanted, this, [this](int width) { m_docks.widen(Docks::Data, width); });
    m_workbench->lookedAt = [this] { return m_data->needs(); };
    m_animator = std::make_unique<Animator>(*m_workbench);
    connect(m_data, &DataPanel::pointerMoved, m_animator.get(), &Animator::setPointer);
    connect(m_animator.get(), &Animator::changed, m_data, [this] { m_data->setAnimating(m_animator->isPlaying()); });
    connect(devices, &DevicePanel::explorerRequested, this, &MainWindow::showExplorer);
}

void MainWindow::showOutcome(const Outcome& outcome, Cause cause)
{
    if (outcome.status != Status::Stopped)
        m_log->showOutcome(outcome);
    m_docks.bringUpFor(outcome, cause);
}

void MainWindow::showError(const QString& message)
{
    m_status->showError(message);
    m_log->addError(message);
    m_docks.bringUp(m_workbench->devices().report() && m_workbench->devices().chosenId().isEmpty() ? Docks::Devices
                                                                                                   : Docks::Log);
}

void MainWindow::stepThroughProblems(int direction)
{
    if (!m_findings->step(direction))
        m_log->step(direction);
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

CaptureWindow* MainWindow::showCapture()
{
    if (!m_capture) {
        m_capture = new CaptureWindow(*m_workbench, this);
        connect(m_capture, &CaptureWindow::padChosen, this, [this](const QString& pad) {
            m_files->open(pad);
            raise();
            activateWindow();
        });
    }
    m_capture->show();
    m_capture->raise();
    m_capture->activateWindow();
    return m_capture;
}

void MainWindow::paintEvent(QPaintEvent*)
{
    // Not earlier, since loading the drivers takes all of a small machine's cores.
    if (!std::exchange(m_wasPainted, true))
        QTimer::singleShot(0, &m_workbench->devices(), &Devices::probe);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_workbench->saver().finish());
    if (event->isAccepted() && !m_session->closeKeepingText()) {
        event->setAccepted(m_files->confirmClosing(m_tabs->documents()));
        if (event->isAccepted())
            m_session->close();
    }
    if (event->isAccepted()) {
        QSettings().setValue("window/geometry", saveGeometry());
        m_docks.saveLayout();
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
            openPath(url.toLocalFile());
    }
}

} // namespace kp
