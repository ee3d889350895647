#include "ui/step/Debugger.h"

#include "ui/Theme.h"
#include "ui/step/LocalMemoryPane.h"
#include "ui/step/StepBar.h"

#include <QMenu>

namespace kp {

Debugger::Debugger(Workbench& workbench, EditorArea& area, DataPanel& data, Docks& docks)
    : m_area(area), m_data(data), m_docks(docks), m_breakpoints(area, workbench.activePad()),
      m_stepper(workbench, m_breakpoints), m_marks(m_stepper, m_breakpoints, area.tabs()),
      m_pane(new StepPane(m_stepper, workbench))
{
    docks.add(Docks::Debug, "Debug", m_pane);
    docks.add(Docks::LocalMemory, "Local memory", new LocalMemoryPane(m_stepper));
    connect(&data, &DataPanel::debugRequested, &m_stepper, &Stepper::debugElement);
    connect(&m_stepper, &Stepper::recordingChanged, this, [this] {
        if (m_stepper.isOld())
            return;
        const Recording* recording = m_stepper.recording();
        if (recording)
            m_docks.bringUp(Docks::Debug);
        m_docks.setOffered(Docks::LocalMemory, recording && !recording->barriers().empty());
    });
}

int Debugger::caretLine() const
{
    const Document& document = *m_area.tabs().current();
    return document.placeAt(document.caret()).line - 1;
}

QAction* Debugger::addWhileStepping(QMenu* menu, const QString& title, const QString& key,
                                    const std::function<void()>& command)
{
    QAction* action = menu->addAction(title, QKeySequence(key), this, command);
    action->setEnabled(false);
    connect(&m_stepper, &Stepper::recordingChanged, action,
            [this, action] { action->setEnabled(m_stepper.canStep()); });
    return action;
}

void Debugger::addWaysIn(QMenu* menu)
{
    menu->addAction(themedIcon("debug"), "Debug a &Work-Item…", QKeySequence("Ctrl+F6"), this, [this] {
        m_docks.bringUp(Docks::Debug);
        m_pane->askForWorkItem();
    });
    menu->addAction("Debug the Writer of the Selected &Element", QKeySequence("Ctrl+Shift+W"), &m_data,
                    &DataPanel::debugSelected);
    menu->addAction("Find the First &NaN", QKeySequence("Ctrl+F7"), &m_stepper, &Stepper::findFirstNan);
    menu->addSeparator();
    menu->addAction("Toggle a &Breakpoint", QKeySequence("Ctrl+F9"), this,
                    [this] { m_breakpoints.toggle(*m_area.tabs().current(), caretLine()); });
    menu->addAction("Breakpoint with a Con&dition…", QKeySequence("Ctrl+Shift+F9"), this,
                    [this] { m_breakpoints.askForCondition(*m_area.tabs().current(), caretLine()); });
    menu->addAction("Remove &All Breakpoints", &m_breakpoints, &Breakpoints::removeAll);
}

QList<QAction*> Debugger::addMoves(QMenu* menu, Direction direction)
{
    const bool isBack = direction == Direction::Backwards;
    const auto title = [isBack](const char* name) { return isBack ? phrase("%1 Backwards", name).remove('&') : name; };
    const auto key = [isBack](const char* keys) { return (isBack ? "Shift+" : "") + QString(keys); };
    QList<QAction*> buttons;
    const auto withIcon = [&](QAction* action, const char* icon) {
        action->setIcon(themedIcon(phrase(isBack ? "%1-back" : "%1", icon)));
        action->setToolTip(
            phrase("%1 (%2)", action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
        buttons.insert(isBack ? 0 : buttons.size(), action);
    };
    const auto moving = [this, direction](Move move) {
        return
            [this, direction, move] { m_stepper.goTo(move(*m_stepper.recording(), m_stepper.position(), direction)); };
    };
    menu->addSeparator();
    withIcon(addWhileStepping(menu, title("Step &Over"), key("F10"), moving(stepOver)), "over");
    withIcon(addWhileStepping(menu, title("Step &Into"), key("F11"), moving(stepInto)), "into");
    withIcon(addWhileStepping(menu, title("Step O&ut"), key("Ctrl+F11"), moving(stepOut)), "out");
    // Forwards, these two also find a work-item.
    const auto add = [&](const char* name, const char* keys, const std::function<void()>& command) {
        return isBack ? addWhileStepping(menu, title(name), key(keys), command)
                      : menu->addAction(name, QKeySequence(keys), this, command);
    };
    withIcon(add("&Continue", "Ctrl+F10", [this, direction] { m_stepper.resume(direction); }), "continue");
    add("&Run to the Cursor", "Ctrl+F8", [this, direction] {
        const Document& document = *m_area.tabs().current();
        m_stepper.runTo(document.filePlaceAt(document.caret()), direction);
    });
    return buttons;
}

void Debugger::addCommands(QMenu* menu)
{
    addWaysIn(menu);
    const QList<QAction*> forwards = addMoves(menu, Direction::Forwards);
    m_area.addBar(new StepBar(m_stepper, addMoves(menu, Direction::Backwards) + forwards), false);
    addWhileStepping(menu, "To Where the Variable Was &Last Set", {}, [this] { m_pane->variables().goToLastChange(); });
    menu->addSeparator();
    addWhileStepping(menu, "Ne&xt Work-Item", "Alt+Down", [this] { m_stepper.switchToNeighbour(Direction::Forwards); });
    addWhileStepping(menu, "&Previous Work-Item", "Alt+Up",
                     [this] { m_stepper.switchToNeighbour(Direction::Backwards); });
    menu->addAction("End Debu&gging", QKeySequence("Ctrl+Shift+F6"), &m_stepper, &Stepper::end);
}

} // namespace kp
