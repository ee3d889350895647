#include "core/jobs/export/Export.h"
#include "ui/Alerts.h"
#include "ui/FileDialogs.h"
#include "ui/MainWindow.h"
#include "ui/StatusLine.h"
#include "ui/Theme.h"
#include "ui/checks/ChecksPane.h"
#include "ui/compiled/CompiledPane.h"
#include "ui/data/DataPanel.h"
#include "ui/debug/CheckBadge.h"
#include "ui/debug/DebugTools.h"
#include "ui/debug/FindingsPane.h"
#include "ui/debug/WatchBar.h"
#include "ui/editor/EditorArea.h"
#include "ui/form/KnobActions.h"
#include "ui/measure/BenchPane.h"
#include "ui/measure/ComparePane.h"
#include "ui/measure/HistoryPane.h"
#include "ui/measure/TunePane.h"
#include "ui/profile/AccessPane.h"
#include "ui/step/Debugger.h"

#include <QMenu>
#include <QStatusBar>
#include <QToolBar>

namespace kp {

QAction* MainWindow::addTool(QMenu* menu, const QString& icon, const QString& title, const QString& key,
                             const QString& toolTip, const std::function<void()>& action)
{
    QAction* tool = menu->addAction(themedIcon(icon), title, QKeySequence(key), this, action);
    tool->setToolTip(phrase("%1 (%2)", toolTip, tool->shortcut().toString(QKeySequence::NativeText)));
    m_toolBar->addAction(tool);
    return tool;
}

void MainWindow::askAndExport(HostLanguage language)
{
    const Document* pad = m_workbench->activePad().settled();
    const QString stem = pad ? pad->name().remove(padEnding) : "host";
    const QString folder = askForNewFolder(this, "Name a new folder for the program",
                                           stem + (language == HostLanguage::Cpp ? "-cpp" : "-python"));
    if (folder.isEmpty())
        return;
    m_workbench->useTool(
        [=](Runner& runner, const Task& task, const JobControl& control) {
            return exportRun(runner, task, {}, language, folder, control);
        },
        {});
}

void MainWindow::addChecking(QMenu* menu)
{
    m_findings = new FindingsPane(*m_checking);
    m_docks.add(Docks::Findings, "Findings", m_findings);
    connect(m_findings, &FindingsPane::findingChosen, m_data, &DataPanel::showFinding);
    connect(m_findings, &FindingsPane::placeChosen, m_files.get(), &FileActions::goTo);
    connect(m_checking.get(), &Checking::checkedUnasked, this, [this](const Outcome& outcome, Cause cause) {
        if (!outcome.findings.empty())
            m_docks.bringUpFor(outcome, cause);
    });
    QToolButton* badge = checkBadge(*m_checking, [this] { m_docks.bringUp(Docks::Findings); });
    statusBar()->addPermanentWidget(badge);

    menu->addAction("Check Each &Access", QKeySequence("Ctrl+Shift+K"), this, [this] { m_checking->check({}); });
    QAction* automatic = menu->addAction("Check After Each &Run", m_checking.get(), &Checking::setAutomatic);
    automatic->setCheckable(true);
    automatic->setChecked(m_checking->isAutomatic());
}

void MainWindow::addDebuggingTools(QMenu* menu)
{
    addChecking(menu);
    m_debugTools = std::make_unique<DebugTools>(*m_workbench, *m_checking, *m_area, *m_data);
    auto* watch = new WatchBar(*m_workbench, *m_data);
    m_area->addBar(watch, false);
    addTool(menu, "sanitize", "&Sanitize", "Ctrl+F5", "Find bad accesses, races and uninitialised values",
            [this] { m_debugTools->sanitize(false); });
    menu->addAction("Sanitize the &First and Last Work-Group", QKeySequence("Ctrl+Shift+F5"), this,
                    [this] { m_debugTools->sanitize(true); });
    menu->addAction("&Watch the Selection", QKeySequence("F9"), this,
                    [this, watch] { watch->watchSelection(*m_tabs->current()); });
    menu->addAction("Map the &Unwritten Elements", QKeySequence("Shift+F9"), this,
                    [this] { m_debugTools->mapUnwritten(); });
    menu->addSeparator();
}

void MainWindow::addDebugger(QMenu* menu)
{
    m_debugger = std::make_unique<Debugger>(*m_workbench, *m_area, *m_data, m_docks);
    m_debugger->addCommands(menu);
    Stepper* stepper = &m_debugger->stepper();
    connect(m_findings, &FindingsPane::debugRequested, stepper, &Stepper::debugFinding);
    connect(m_checks, &ChecksPane::debugRequested, stepper, &Stepper::debugElement);
    connect(stepper, &Stepper::refused, m_status, &StatusLine::showError);
}

void MainWindow::addProfiling(QMenu* menu)
{
    auto* profile = new ProfilePane(*m_workbench, *m_tabs);
    auto* access = new AccessPane(*m_workbench);
    m_docks.add(Docks::Profile, "Profile", profile);
    m_docks.add(Docks::Access, "Access", access);
    connect(profile, &ProfilePane::placeChosen, m_files.get(), &FileActions::goTo);
    connect(profile, &ProfilePane::accessChosen, access,
            [this, access](const std::shared_ptr<const ShownProfile>& shown, int index, bool wantsPicture) {
                access->showAccess(shown, index);
                if (wantsPicture)
                    m_docks.bringUp(Docks::Access);
            });
    addTool(menu, "profile", "Profi&le", "Ctrl+Shift+P", "Count what each line does, and see why it is slow",
            [this, profile] {
                const PastRun* run = m_history->baseline();
                m_docks.bringUp(Docks::Profile);
                profile->start(run ? std::optional(run->task()) : std::nullopt,
                               run ? phrase("run %1", run->number) : QString());
            });
}

void MainWindow::addMeasuringTools(QMenu* menu)
{
    m_history = std::make_unique<History>(*m_workbench, *m_tabs);
    auto* history = new HistoryPane(*m_history, *m_workbench);
    auto* compiled = new CompiledPane(*m_workbench, *m_tabs, *m_history);
    auto* bench = new BenchPane(*m_workbench, *m_history);
    auto* tune = new TunePane(*m_workbench);
    auto* compare = new ComparePane(*m_workbench, *m_data);
    m_docks.add(Docks::History, "History", history);
    m_docks.add(Docks::Compiled, "Compiled", compiled);
    m_docks.add(Docks::Bench, "Bench", bench);
    m_docks.add(Docks::Tune, "Tune", tune);
    m_docks.add(Docks::Compare, "Compare", compare);
    const auto benchAgainst = [this, bench](const PastRun* run) {
        m_docks.bringUp(Docks::Bench);
        m_history->withdrawVerdict();
        bench->start(run ? std::optional(run->task()) : std::nullopt, run ? phrase("run %1", run->number) : QString());
    };
    connect(history, &HistoryPane::benchRequested, bench, [benchAgainst](const PastRun& run) { benchAgainst(&run); });
    connect(m_history.get(), &History::changed, bench, &BenchPane::withdrawVerdict);
    connect(m_history.get(), &History::alert, m_alerts, &Alerts::set);
    connect(compare, &ComparePane::placeChosen, m_files.get(), &FileActions::goTo);
    addTool(menu, "bench", "&Bench", "Ctrl+Shift+B", "Time the pad, against the baseline if one is pinned",
            [this, benchAgainst] { benchAgainst(m_history->baseline()); });
    addProfiling(menu);
    addTool(menu, "tune", "&Tune", "Ctrl+Shift+T", "Search the tune lists, or else the local sizes",
            [this] { m_knobs->tuneOrAdvise(); });
    connect(m_knobs.get(), &KnobActions::tuneRequested, tune, [this, tune] {
        m_docks.bringUp(Docks::Tune);
        tune->start();
    });
    addTool(menu, "compare", "&Compare Devices", "Ctrl+Shift+D", "Run the pad on every device", [this, compare] {
        m_docks.bringUp(Docks::Compare);
        compare->start();
    })->setIconText("Compare");
    menu->addAction(themedIcon("pin"), "&Pin the Last Run as the Baseline", QKeySequence("Ctrl+P"), m_history.get(),
                    &History::pinLast);
    menu->addSeparator();

    auto* verdict = new QLabel;
    verdict->setObjectName("verdict");
    verdict->setTextFormat(Qt::PlainText);
    verdict->setContentsMargins(4, 0, 4, 0);
    statusBar()->addPermanentWidget(verdict);
    connect(m_history.get(), &History::verdictChanged, verdict, [this, verdict](const QString& text) {
        verdict->setText(verdict->fontMetrics().elidedText(text, Qt::ElideRight, width() / 2));
        verdict->setToolTip(plainToolTip(text));
    });
}

} // namespace kp
