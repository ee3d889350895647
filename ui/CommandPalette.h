#pragma once

#include "ui/Widgets.h"

#include <QPointer>

namespace kp {

/// Finds any command of the menus by a few of its letters.
class CommandPalette : public QFrame {
public:
    /// It shows itself, and deletes itself when it closes.
    CommandPalette(QWidget* window, const QList<QAction*>& menus);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Command {
        QPointer<QAction> action;
        QString title;
        QString menu;
    };

    void collect(const QList<QAction*>& actions, const QString& menu);
    void refresh();
    void accept();

    std::vector<Command> m_commands;
    QLineEdit* m_search = searchField("command", "Type a command");
    QTreeWidget* m_list = listWidget({"Command", "Menu", "Key"});
};

} // namespace kp
