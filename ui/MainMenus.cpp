#include "ui/CommandPalette.h"
#include "ui/MainWindow.h"
#include "ui/Theme.h"
#include "ui/assist/Assistance.h"
#include "ui/data/DataPanel.h"
#include "ui/data/PlayBar.h"
#include "ui/devices/DeviceChooser.h"
#include "ui/editor/EditorArea.h"
#include "ui/form/KnobActions.h"
#include "ui/gallery/Gallery.h"
#include "ui/help/Diagnostics.h"
#include "ui/help/ManualWindow.h"
#include "ui/log/BuildLogPane.h"
#include "ui/session/Animator.h"

#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

namespace kp {

void MainWindow::addFileMenu()
{
    FileActions* files = m_files.get();
    QMenu* menu = menuBar()->addMenu("&File");
    menu->addAction("&New Kernel", QKeySequence::New, files, &FileActions::newKernel);
    menu->addAction("&Open…", QKeySequence::Open, files, &FileActions::askAndOpen);
    QMenu* recent = menu->addMenu("Open &Recent");
    connect(menu, &QMenu::aboutToShow, recent, [recent, files] {
        recent->clear();
        for (const QString& path : files->recentFiles())
            recent->addAction(QString(path).replace('&', "&&"), files, [files, path] { files->open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    QAction* examples = menu->addAction(themedIcon("open"), "&Examples…", QKeySequence("Ctrl+E"), this, [this, files] {
        auto* gallery = new Gallery(this);
        connect(gallery, &Gallery::chosen, files, &FileActions::openExample);
        gallery->open();
    });
    examples->setObjectName("showExamples");
    examples->setToolTip("Open a copy of an example (Ctrl+E)");
    menu->addAction("Capture a &Program…", QKeySequence("Ctrl+Shift+O"), this, &MainWindow::showCapture);
    menu->addSeparator();
    menu->addAction("&Save", QKeySequence::Save, files, [files] { files->save(); });
    menu->addAction("Save &As…", QKeySequence("Ctrl+Shift+S"), files, &FileActions::saveAs);
    menu->addAction("Save A&ll", files, &FileActions::saveAll);
    QMenu* exports = menu->addMenu("E&xport a Host Program");
    for (const HostLanguage language : {HostLanguage::Cpp, HostLanguage::Python}) {
        exports->addAction(language == HostLanguage::Cpp ? "&C++…" : "&Python…", this,
                           [this, language] { askAndExport(language); });
    }

    menu->addSeparator();
    menu->addAction("&Close", QKeySequence("Ctrl+W"), files, [this] { m_files->close(m_tabs->current()); });
    menu->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu("&Edit");
    // A widget that has the focus and knows the key takes it first. From the form, Undo is for the pad.
    const auto add = [&](const char* title, QKeySequence::StandardKey key, void (QsciScintilla::*command)()) {
        const bool isUndo = key == QKeySequence::Undo || key == QKeySequence::Redo;
        QAction* action = menu->addAction(title, this, [this, command, isUndo] {
            const bool isForPad = isUndo && !m_tabs->isAncestorOf(QApplication::focusWidget());
            if (Document* document = isForPad ? m_workbench->activePad().document() : m_tabs->current())
                (document->*command)();
        });
        if (isUndo)
            action->setShortcuts(key);
        else
            action->setText(action->text() + '\t' + QKeySequence(key).toString(QKeySequence::NativeText));
    };
    add("&Undo", QKeySequence::Undo, &QsciScintilla::undo);
    add("&Redo", QKeySequence::Redo, &QsciScintilla::redo);
    menu->addSeparator();
    add("Cu&t", QKeySequence::Cut, &QsciScintilla::cut);
    add("&Copy", QKeySequence::Copy, &QsciScintilla::copy);
    add("&Paste", QKeySequence::Paste, &QsciScintilla::paste);
    m_area->addEditCommands(menu);
    QMenu* code = menuBar()->addMenu("&Code");
    m_assistance->addCommands(code);
    m_knobs->addCommands(code);
    code->addAction("&Guess the Pad Anew", m_workbench.get(), &Workbench::guessAnew);
}

void MainWindow::addRunMenuAndToolBar()
{
    Workbench* bench = m_workbench.get();
    QMenu* menu = menuBar()->addMenu("&Run");
    QAction* run = menu->addAction(themedIcon("run", &Theme::success), "&Run", bench, [bench] { bench->run(); });
    run->setShortcuts({QKeySequence("F5"), QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")});
    QAction* stop =
        menu->addAction(themedIcon("stop", &Theme::error), "&Stop", QKeySequence("Shift+F5"), bench, &Workbench::stop);
    QAction* build =
        menu->addAction(themedIcon("build"), "&Build", QKeySequence("Ctrl+B"), bench, [bench] { bench->build(); });
    QAction* live = menu->addAction(themedIcon("live"), "&Live", bench, &Workbench::setLive);
    live->setCheckable(true);
    live->setChecked(QSettings().value("live").toBool());
    bench->setLive(live->isChecked());
    connect(live, &QAction::toggled, this, [](bool isOn) { QSettings().setValue("live", isOn); });
    connect(m_knobs.get(), &KnobActions::liveRequested, bench, [bench, live] {
        if (!live->isChecked())
            live->trigger();
        bench->run();
    });
    m_data->addFullScreenActions({run, stop});
    stop->setEnabled(false);
    connect(bench, &Workbench::busyChanged, stop, [bench, stop] { stop->setEnabled(bench->isBusy()); });

    QToolBar* bar = m_toolBar = addToolBar("Toolbar");
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addAction(findChild<QAction*>("showExamples"));
    bar->addSeparator();
    for (QAction* action : {run, stop, build, live}) {
        action->setObjectName(action->iconText().toLower());
        action->setToolTip(
            phrase("%1 (%2)", action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
        bar->addAction(action);
    }
    live->setToolTip("After the first Run, run again on every change");
    addAnimationActions(menu, bar);
    menu->addSeparator();
    menu->addAction("&Next Problem", QKeySequence("F8"), this, [this] { stepThroughProblems(1); });
    menu->addAction("&Previous Problem", QKeySequence("Shift+F8"), this, [this] { stepThroughProblems(-1); });
    bar->addSeparator();
    auto* chooser = new DeviceChooser(bench->devices());
    bar->addWidget(rowOf({new QLabel("Device"), chooser}, -1, 2));
    bar->addAction(themedIcon("device"), "Explore", this, &MainWindow::showExplorer)
        ->setToolTip("Every property of the devices (F4)");
    menu->addAction("Choose the &Device", chooser, &QComboBox::showPopup);
}

void MainWindow::addAnimationActions(QMenu* menu, QToolBar* bar)
{
    Animator* animator = m_animator.get();
    menu->addSeparator();
    QAction* play =
        menu->addAction(themedIcon("animate"), "&Animate", QKeySequence("F6"), animator, &Animator::setPlaying);
    QAction* step = menu->addAction(themedIcon("step"), "One &Frame", QKeySequence("F7"), animator, &Animator::step);
    QAction* restart =
        menu->addAction(themedIcon("restart"), "R&estart", QKeySequence("Shift+F6"), animator, &Animator::restart);
    play->setCheckable(true);
    play->setToolTip("Run frame after frame, or pause (F6)");
    step->setToolTip("One frame (F7)");
    restart->setToolTip("Back to the first frame (Shift+F6)");
    bar->addAction(play);
    m_data->addBar(
        new PlayBar(*m_workbench, *animator, *m_flows, {restart, play, step}, {m_data->recordMenu()->menuAction()}));
    m_data->addFullScreenActions({play, step, restart});

    auto* readOut = new QLabel;
    readOut->setObjectName("frames");
    statusBar()->addPermanentWidget(readOut);
    connect(animator, &Animator::changed, readOut, [=] {
        if (play->property("showsPause").toBool() != animator->isPlaying())
            play->setIcon(themedIcon(animator->isPlaying() ? "pause" : "animate"));
        play->setProperty("showsPause", animator->isPlaying());
        play->setChecked(animator->isPlaying());
        readOut->setText(animator->readOut());
    });
}

void MainWindow::addOtherMenus()
{
    menuBar()->addMenu(m_data->menu());
    QMenu* debugging = menuBar()->addMenu("De&bug");
    QMenu* tools = menuBar()->addMenu("&Tools");
    m_toolBar->addSeparator();
    addDebuggingTools(tools);
    addDebugger(debugging);
    addMeasuringTools(tools);
    tools->addAction("&Device Explorer", QKeySequence("F4"), this, &MainWindow::showExplorer);
    addViewMenu();
    addHelpMenu();
}

void MainWindow::addViewMenu()
{
    QMenu* view = menuBar()->addMenu("&View");
    view->addAction("Find a &Command…", QKeySequence("Ctrl+J"), this,
                    [this] { new CommandPalette(this, menuBar()->actions()); });
    view->addSeparator();
    m_docks.addCommands(view);
    menuBar()->setCornerWidget(m_docks.switcher());
    view->addSeparator();
    m_area->addViewCommands(view);
    QAction* dark = view->addAction("&Dark Theme", this, [](bool isDark) {
        QSettings().setValue("darkTheme", isDark);
        Theme::apply(isDark);
    });
    dark->setCheckable(true);
    dark->setChecked(Theme::current().isDark);
}

void MainWindow::addHelpMenu()
{
    QMenu* help = menuBar()->addMenu("&Help");
    const auto addPage = [this, help](const char* title, const char* key, const char* page) {
        help->addAction(title, QKeySequence(key), this, [this, page] {
            if (!m_manual)
                m_manual = new ManualWindow(this);
            m_manual->showPage(page);
        });
    };
    addPage("&Manual", "Shift+F1", "README.md");
    addPage("A &Tour", "", "docs/tour.md");
    addPage("The Keys of a &Pad", "", "docs/pads.md");
    addPage("&Keyboard", "", "docs/window.md#keys");
    help->addSeparator();
    help->addAction("Copy &Diagnostics", this, [this] {
        QApplication::clipboard()->setText(diagnosticsText(m_workbench->devices()));
        m_area->notice().offer("The versions, the devices and the recent log are on the clipboard, for a bug report.");
    });
    help->addAction("&About Kernelpad", this, [this] {
        QMessageBox::about(
            this, "About Kernelpad",
            phrase("Kernelpad %1\nAn OpenCL kernel playground and device explorer.\n\n"
                   "Built with Qt, QScintilla and QCustomPlot, and so distributed under the GPL, version 3.",
                   QApplication::applicationVersion()));
    });
}

} // namespace kp
