#pragma once

#include "core/jobs/export/HostProgram.h"
#include "ui/Docks.h"
#include "ui/session/FileActions.h"
#include "ui/session/Workbench.h"

#include <QMainWindow>

namespace kp {

class Alerts;
class Animator;
class Assistance;
class CaptureWindow;
class Checking;
class ChecksPane;
class Debugger;
class DebugTools;
class EditorArea;
class FindingsPane;
class History;
class KnobActions;
class LaunchFlows;
class ManualWindow;
class SessionStore;
class BuildLogPane;
class DataPanel;
class DeviceExplorer;
class StatusLine;

/// Composes the panels. MainMenus.cpp has its menus and its toolbar, and MainTools.cpp the debugging and measuring
/// tools.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Without files, it shows the tabs of the last window, or else the example.
    explicit MainWindow(const QStringList& files = {});
    ~MainWindow() override;

    Workbench& workbench() { return *m_workbench; }
    EditorTabs& tabs() { return *m_tabs; }
    FileActions& files() { return *m_files; }
    const Checking& checking() const { return *m_checking; }
    Debugger& debugger() { return *m_debugger; }
    DeviceExplorer* showExplorer();

protected:
    void paintEvent(QPaintEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPanels();

    void openFirstFiles(const QStringList& files);
    /// Also a folder of the Intercept Layer.
    void openPath(const QString& path);
    CaptureWindow* showCapture();

    void showOutcome(const Outcome& outcome, Cause cause);
    void showError(const QString& message);
    void stepThroughProblems(int direction);
    void updateTitle();
    void askAndExport(HostLanguage language);

    void addFileMenu();
    void addEditMenu();
    void addRunMenuAndToolBar();
    void addAnimationActions(QMenu* menu, QToolBar* bar);
    void addOtherMenus();
    void addViewMenu();
    void addHelpMenu();
    void addChecking(QMenu* menu);
    void addDebuggingTools(QMenu* menu);
    void addDebugger(QMenu* menu);
    void addProfiling(QMenu* menu);
    void addMeasuringTools(QMenu* menu);
    QAction* addTool(QMenu* menu, const QString& icon, const QString& title, const QString& key, const QString& toolTip,
                     const std::function<void()>& action);

    EditorArea* m_area;
    EditorTabs* m_tabs;
    std::unique_ptr<Workbench> m_workbench;
    std::unique_ptr<FileActions> m_files;
    std::unique_ptr<Animator> m_animator;
    std::unique_ptr<Checking> m_checking;
    std::unique_ptr<Assistance> m_assistance;
    std::unique_ptr<LaunchFlows> m_flows;
    std::unique_ptr<KnobActions> m_knobs;
    std::unique_ptr<DebugTools> m_debugTools;
    std::unique_ptr<Debugger> m_debugger;
    std::unique_ptr<History> m_history;
    std::unique_ptr<SessionStore> m_session;
    Alerts* m_alerts = nullptr;
    QToolBar* m_toolBar = nullptr;
    Docks m_docks{*this}; // after all that the panels refer to, so that they end first
    BuildLogPane* m_log = nullptr;
    ChecksPane* m_checks = nullptr;
    FindingsPane* m_findings = nullptr;
    DataPanel* m_data = nullptr;
    StatusLine* m_status = nullptr;
    DeviceExplorer* m_explorer = nullptr;
    CaptureWindow* m_capture = nullptr;
    ManualWindow* m_manual = nullptr;
    bool m_wasPainted = false;
};

} // namespace kp
