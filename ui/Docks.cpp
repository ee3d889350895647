#include "ui/Docks.h"

#include "ui/Widgets.h"

#include <QDockWidget>
#include <QMenu>

namespace kp {

Docks::~Docks()
{
    qDeleteAll(m_docks);
}

void Docks::add(Id id, const QString& title, QWidget* panel)
{
    QDockWidget* dock = m_docks[id] = new QDockWidget(title, &m_window);
    dock->setObjectName(title);
    dock->setWidget(panel);
    retainSizeWhenHidden(panel);
    panel->hide();
    // Those from Timeline on need more room than a log, and get it once.
    const auto follow = [this, dock, wantsRoom = id >= Timeline && id <= Compare && id != Findings && id != Compiled](
                            bool isInFront) mutable {
        dock->widget()->setVisible(isInFront);
        if (isInFront && m_window.isActiveWindow() && std::exchange(wantsRoom, false))
            QTimer::singleShot(0, dock, [this, dock] {
                m_window.resizeDocks({dock}, {std::max(dock->height(), std::min(m_window.height() * 2 / 5, 340))},
                                     Qt::Vertical);
            });
    };
    QObject::connect(dock, &QDockWidget::visibilityChanged, panel, follow);
}

void Docks::resetLayout()
{
    m_window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    m_window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    m_window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    for (int id = 0; id < Count; ++id) {
        m_docks[id]->setFloating(false);
        const Id first = id < Data || id == Debug                            ? Launch
                         : id == Data || id == Compiled || id >= LocalMemory ? Data
                                                                             : Log;
        m_window.addDockWidget(first == Launch ? Qt::LeftDockWidgetArea
                               : first == Data ? Qt::RightDockWidgetArea
                                               : Qt::BottomDockWidgetArea,
                               m_docks[id]);
        if (id != first)
            m_window.tabifyDockWidget(m_docks[first], m_docks[id]);
        m_docks[id]->show();
    }
    for (QDockWidget* dock : std::span(m_docks).subspan(Compiled))
        dock->hide();
    bringUp(Launch);
    bringUp(Log);
    m_window.resizeDocks({m_docks[Launch], m_docks[Data]}, {300, m_window.width() * 3 / 10}, Qt::Horizontal);
    m_window.resizeDocks({m_docks[Log]}, {m_window.height() / 5}, Qt::Vertical);
}

void Docks::addCommands(QMenu* menu)
{
    for (int id = 0; id < Count; ++id) {
        menu->addAction(m_docks[id]->windowTitle(), QKeySequence(id < 9 ? phrase("Alt+%1", id + 1) : QString()),
                        m_docks[id], [this, id] {
                            bringUp(static_cast<Id>(id));
                            QWidget* panel = m_docks[id]->widget();
                            QWidget* first = panel->nextInFocusChain();
                            while (first != panel && !(panel->isAncestorOf(first) && first->isVisible() &&
                                                       first->isEnabled() && (first->focusPolicy() & Qt::TabFocus)))
                                first = first->nextInFocusChain();
                            first->setFocus(Qt::TabFocusReason);
                        });
    }
}

void Docks::bringUp(Id id)
{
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
