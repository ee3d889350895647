#include "ui/Docks.h"

#include "ui/Widgets.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMenu>
#include <QResizeEvent>
#include <QScreen>
#include <QSettings>

namespace kp {
namespace {

/// Panels that share one place as tabs.
struct Stack {
    Qt::DockWidgetArea area;
    QList<Docks::Id> shown;    ///< the first is in front
    QList<Docks::Id> onDemand; ///< these get a tab once they are brought up
    int widthPercent = 0;
    int heightPercent = 0;
    /// In a low window, all but its last panel are tabs of the stack before it, and that one comes on demand.
    bool needsHeight = false;
};

struct Layout {
    const char* title;
    const char* purpose;
    std::vector<Stack> stacks;
    QSize leastEditor{540, 400};
};

const Layout& layoutOf(Docks::Arrangement arrangement)
{
    using enum Docks::Id;
    constexpr auto left = Qt::LeftDockWidgetArea;
    constexpr auto right = Qt::RightDockWidgetArea;
    constexpr auto bottom = Qt::BottomDockWidgetArea;
    const QList<Docks::Id> tools{Timeline, History, Compiled, Bench, Profile, Tune, Compare};
    static const std::array layouts{Layout{"Write",
                                           "The form, the code and its result",
                                           {{left, {Launch}, {Devices, Debug}, 22},
                                            {right, {Data}, {LocalMemory, Access}, 31},
                                            {bottom, {Log, Output, Checks}, QList{Findings} + tools, 0, 20}}},
                                    Layout{"Debug",
                                           "Variables, findings and the data",
                                           {{left, {Debug, Launch}, {Devices}, 23},
                                            {right, {Data}, {LocalMemory, Access}, 29},
                                            {bottom, {Findings, Checks, Output, Log}, tools, 0, 20}}},
                                    Layout{"Optimise",
                                           "The measuring tools beside the code",
                                           {{right,
                                             {Bench, Profile, Tune, Compare, History, Timeline, Compiled},
                                             {Devices, Debug, LocalMemory},
                                             54,
                                             50},
                                            {right, {Data, Launch, Access}, {}, 54, 50, true},
                                            {bottom, {}, {Log, Output, Checks, Findings}, 0, 20}}},
                                    Layout{"Play",
                                           "A large picture, with the sliders and the code beside it",
                                           {{Qt::TopDockWidgetArea, {Launch}, {Devices, Debug}, 0, 38},
                                            {right, {Data}, {LocalMemory, Access}, 63},
                                            {bottom, {}, QList{Log, Output, Checks, Findings} + tools, 0, 15}},
                                           {480, 220}}};
    return layouts[static_cast<int>(arrangement)];
}

std::vector<Stack> stacksOf(const Layout& layout, const QWidget& window)
{
    std::vector<Stack> stacks;
    for (Stack stack : layout.stacks) {
        if (stack.needsHeight && window.height() < 960) {
            stack.onDemand = {stack.shown.takeLast()};
            stacks.back().shown += std::exchange(stack.shown, {});
        }
        stacks.push_back(stack);
    }
    return stacks;
}

/// Write has the key of the releases that had one layout.
QString settingOf(Docks::Arrangement arrangement)
{
    return arrangement == Docks::Arrangement::Write ? "window/layout"
                                                    : phrase("window/layout%1", layoutOf(arrangement).title);
}

std::optional<Docks::Arrangement> homeOf(Docks::Id id)
{
    if (id == Docks::Debug || id == Docks::LocalMemory)
        return Docks::Arrangement::Debug;
    return id >= Docks::Timeline && id != Docks::Findings ? std::optional(Docks::Arrangement::Optimise) : std::nullopt;
}

} // namespace

Docks::Docks(QMainWindow& window) : m_window(window)
{
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    for (const Qt::Corner corner : {Qt::TopLeftCorner, Qt::BottomLeftCorner})
        window.setCorner(corner, Qt::LeftDockWidgetArea);
    for (const Qt::Corner corner : {Qt::TopRightCorner, Qt::BottomRightCorner})
        window.setCorner(corner, Qt::RightDockWidgetArea);
    m_tidy.setSingleShot(true);
    connect(&m_tidy, &QTimer::timeout, this, &Docks::tidyTitles);
    window.installEventFilter(this);
}

/// When the window jumps to another width, as on maximising, the panels on the right keep their share of it.
bool Docks::eventFilter(QObject*, QEvent* event)
{
    const auto* resize = event->type() == QEvent::Resize ? static_cast<QResizeEvent*>(event) : nullptr;
    if (!resize || !m_window.isVisible() || resize->oldSize().width() <= 0 ||
        std::abs(resize->size().width() - resize->oldSize().width()) < 100)
        return false;
    const auto right = std::ranges::find_if(m_docks, [this](QDockWidget* dock) {
        return dock->widget()->isVisible() && !dock->isFloating() &&
               m_window.dockWidgetArea(dock) == Qt::RightDockWidgetArea;
    });
    if (right != m_docks.end())
        m_window.resizeDocks({*right}, {(*right)->width() * resize->size().width() / resize->oldSize().width()},
                             Qt::Horizontal);
    return false;
}

Docks::~Docks()
{
    qDeleteAll(m_docks);
}

void Docks::add(Id id, const QString& title, QWidget* panel)
{
    QDockWidget* dock = m_docks[id] = new QDockWidget(title, &m_window);
    dock->setObjectName(title);
    dock->setWidget(panel);
    panel->setMinimumHeight(80); // in place of what its layout asks for, with which the window could outgrow the screen
    nameControls(panel, title);
    retainSizeWhenHidden(panel);
    panel->hide();
    connect(dock, &QDockWidget::visibilityChanged, panel, &QWidget::setVisible);
    connect(dock, &QDockWidget::visibilityChanged, &m_tidy, qOverload<>(&QTimer::start));
    connect(dock, &QDockWidget::topLevelChanged, &m_tidy, qOverload<>(&QTimer::start));
}

/// A panel with a tab needs no title above it, unless it is to be dragged by that.
void Docks::tidyTitles()
{
    for (QDockWidget* dock : m_docks) {
        const QList<QDockWidget*> others = m_window.tabifiedDockWidgets(dock);
        const bool isBare = !m_areMovable && !dock->isFloating() && !std::ranges::all_of(others, &QWidget::isHidden);
        if (QWidget* bar = dock->titleBarWidget(); isBare != (bar != nullptr)) {
            dock->setTitleBarWidget(isBare ? rowOf({}) : nullptr);
            delete bar;
        }
    }
    for (QTabBar* bar : m_window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        bar->setElideMode(Qt::ElideNone);
        bar->setUsesScrollButtons(true);
        bar->setExpanding(false);
        bar->setAccessibleName("Panels");
    }
}

void Docks::resetLayout()
{
    const std::vector<Stack> stacks = stacksOf(layoutOf(m_arrangement), m_window);
    m_window.layout()->setEnabled(false); // or the panels that are shown on the way would enlarge the window
    for (QDockWidget* dock : m_docks) {
        dock->setFloating(false);
        m_window.removeDockWidget(dock);
    }
    for (const Stack& stack : stacks)
        m_window.addDockWidget(stack.area, m_docks[(stack.shown + stack.onDemand).front()]);
    for (const Stack& stack : stacks) {
        const QList<Id> all = stack.shown + stack.onDemand;
        QDockWidget* first = m_docks[all.front()];
        first->show();
        for (const Id id : all.mid(1))
            m_window.tabifyDockWidget(first, m_docks[id]);
        if (stack.widthPercent > 0)
            m_window.resizeDocks({first}, {m_window.width() * stack.widthPercent / 100}, Qt::Horizontal);
        if (stack.heightPercent > 0)
            m_window.resizeDocks({first}, {m_window.height() * stack.heightPercent / 100}, Qt::Vertical);
        for (const Id id : all)
            m_docks[id]->setVisible(stack.shown.contains(id));
        first->raise();
    }
    m_window.layout()->setEnabled(true);
    tidyTitles();
}

void Docks::load(Arrangement arrangement)
{
    m_arrangement = arrangement;
    m_arrangements[static_cast<int>(arrangement)]->setChecked(true);
    const QSize screen = m_window.screen()->availableSize();
    m_window.centralWidget()->setMinimumSize(layoutOf(arrangement).leastEditor.boundedTo(screen * 0.56));
    const QByteArray state = QSettings().value(settingOf(arrangement)).toByteArray();
    resetLayout();
    m_window.restoreState(state);
    tidyTitles();
    emit arranged(arrangement);
}

void Docks::restoreLayout()
{
    load(static_cast<Arrangement>(std::clamp<int>(QSettings().value("window/arrangement").toInt(), 0, 3)));
}

void Docks::saveLayout() const
{
    QSettings().setValue("window/arrangement", static_cast<int>(m_arrangement));
    QSettings().setValue(settingOf(m_arrangement), m_window.saveState());
}

void Docks::arrange(Arrangement arrangement)
{
    if (arrangement == m_arrangement)
        return;
    QSettings().setValue(settingOf(m_arrangement), m_window.saveState());
    load(arrangement);
}

void Docks::focus(Id id)
{
    bringUp(id);
    QWidget* panel = m_docks[id]->widget();
    QWidget* first = panel->focusProxy() ? panel : panel->nextInFocusChain();
    while (first != panel && !(panel->isAncestorOf(first) && first->isVisible() && first->isEnabled() &&
                               (first->focusPolicy() & Qt::TabFocus)))
        first = first->nextInFocusChain();
    first->setFocus(Qt::TabFocusReason);
}

void Docks::addCommands(QMenu* menu)
{
    auto* group = new QActionGroup(menu);
    for (const Arrangement arrangement :
         {Arrangement::Write, Arrangement::Debug, Arrangement::Optimise, Arrangement::Play}) {
        const Layout& layout = layoutOf(arrangement);
        const QString key = phrase("Ctrl+Alt+%1", m_arrangements.size() + 1);
        QAction* action = addSwitch(menu, phrase("Arrange to %1", layout.title), false,
                                    [this, arrangement] { arrange(arrangement); });
        action->setShortcut(QKeySequence(key));
        action->setIconText(layout.title);
        action->setToolTip(phrase("%1 (%2)", layout.purpose, key));
        m_arrangements.append(group->addAction(action));
    }
    menu->addSeparator();
    QMenu* panels = menu->addMenu("P&anels");
    for (int id = 0; id < Count; ++id) {
        panels->addAction(m_docks[id]->windowTitle(), QKeySequence(id < 9 ? phrase("Alt+%1", id + 1) : QString()), this,
                          [this, id] { focus(static_cast<Id>(id)); });
    }
    addSwitch(menu, "&Move or Close Panels", false, [this] {
        m_areMovable = !m_areMovable;
        tidyTitles();
    });
    menu->addAction("&Reset the Layout", this, &Docks::resetLayout);
}

QWidget* Docks::switcher() const
{
    return buttonsFor(m_arrangements, [](QToolButton& button) {
        button.setObjectName("arrange" + button.defaultAction()->iconText());
        button.setFocusPolicy(Qt::NoFocus);
    });
}

void Docks::bringUp(Id id)
{
    if (const auto home = homeOf(id); home && m_docks[id]->isHidden())
        arrange(*home);
    m_docks[id]->show();
    m_docks[id]->raise();
}

void Docks::setOffered(Id id, bool isOffered)
{
    const QList<QDockWidget*> others = m_window.tabifiedDockWidgets(m_docks[id]);
    const auto front =
        std::ranges::find_if(others, [](const QDockWidget* dock) { return dock->widget()->isVisible(); });
    m_docks[id]->setVisible(isOffered);
    if (front != others.end())
        (*front)->raise();
}

void Docks::bringUpFor(const Outcome& outcome, Cause cause)
{
    if (cause == Cause::Edit || (cause != Cause::User && outcome.status == Status::Ok))
        return;
    const bool showsTool = std::ranges::any_of(std::span(m_docks).subspan(Bench, Debug - Bench),
                                               [](const QDockWidget* dock) { return dock->widget()->isVisible(); });
    if (cause == Cause::Tool && showsTool && outcome.status != Status::BuildFailed && outcome.findings.empty())
        return; // the tool's own pane tells of it
    if (!outcome.findings.empty())
        bringUp(Findings);
    else if (outcome.status == Status::CheckFailed && outcome.result)
        bringUp(Checks);
    else if (outcome.status != Status::Ok && outcome.status != Status::Stopped)
        bringUp(Log);
    else if (!outcome.printed.isEmpty())
        bringUp(Output);
}

void Docks::widen(Id id, int width)
{
    m_window.resizeDocks({m_docks[id]}, {std::max(width, m_docks[id]->width())}, Qt::Horizontal);
}

} // namespace kp
