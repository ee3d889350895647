#include "ui/CommandPalette.h"

#include "ui/Theme.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QTimer>

namespace kp {

CommandPalette::CommandPalette(QWidget* window, const QList<QAction*>& menus) : QFrame(window, Qt::Popup)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setFrameShape(QFrame::StyledPanel);
    m_list->setObjectName("commands");
    m_list->setHeaderHidden(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setColumnWidth(0, 340);
    m_list->setColumnWidth(1, 160);
    fillWith(this, columnOf({rowOf({m_search}, 0, 3), m_list}, 1));
    connect(m_search, &QLineEdit::textChanged, this, &CommandPalette::refresh);
    connect(m_search, &QLineEdit::returnPressed, this, &CommandPalette::accept);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::accept);
    collect(menus, {});
    refresh();
    resize(640, 380);
    move(window->mapToGlobal(QPoint((window->width() - width()) / 2, 60)));
    show();
    m_search->setFocus();
}

void CommandPalette::collect(const QList<QAction*>& actions, const QString& menu)
{
    static const QRegularExpression mnemonic("&(.)");
    for (QAction* action : actions) {
        const QString title = action->text().section('\t', 0, 0).replace(mnemonic, "\\1");
        if (QMenu* inner = action->menu()) {
            emit inner->aboutToShow(); // some are filled only then
            collect(inner->actions(), menu.isEmpty() ? title : menu + " ▸ " + title);
        } else if (!action->isSeparator() && action->isEnabled()) {
            m_commands.push_back({action, title, menu});
        }
    }
}

void CommandPalette::refresh()
{
    const QString typed = m_search->text().simplified();
    const auto hasAllWords = [&](const QString& text) {
        return std::ranges::all_of(typed.split(' '),
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    const auto closeness = [&](const Command& command) {
        return command.title.compare(typed, Qt::CaseInsensitive) == 0 ? -1
               : command.title.startsWith(typed, Qt::CaseInsensitive) ? 0
               : hasAllWords(command.title)                           ? 1
               : hasAllWords(command.menu + ' ' + command.title)      ? 2
                                                                      : 3;
    };
    m_list->clear();
    for (int wanted = -1; wanted < 3; ++wanted) {
        for (const Command& command : m_commands) {
            if (!command.action || closeness(command) != wanted)
                continue;
            const QString key = command.action->shortcut().toString(QKeySequence::NativeText);
            auto* item = new QTreeWidgetItem(m_list, {command.title, command.menu, key});
            item->setData(0, Qt::UserRole, static_cast<int>(&command - m_commands.data()));
            for (const int column : {1, 2})
                item->setForeground(column, Theme::current().muted);
        }
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

void CommandPalette::accept()
{
    if (!m_list->currentItem())
        return;
    // Later, when the focus is back where it was.
    if (QAction* action = m_commands[m_list->currentItem()->data(0, Qt::UserRole).toInt()].action)
        QTimer::singleShot(0, action, &QAction::trigger);
    close();
}

void CommandPalette::keyPressEvent(QKeyEvent* event)
{
    const int step =
        QMap<int, int>{{Qt::Key_Up, -1}, {Qt::Key_Down, 1}, {Qt::Key_PageUp, -10}, {Qt::Key_PageDown, 10}}.value(
            event->key());
    if (step == 0 || !m_list->currentItem())
        return QFrame::keyPressEvent(event);
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem()) + step;
    m_list->setCurrentItem(m_list->topLevelItem(std::clamp(row, 0, m_list->topLevelItemCount() - 1)));
}

} // namespace kp
