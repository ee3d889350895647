#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QStackedWidget>
#include <QToolButton>
#include <QTreeWidget>

class QComboBox;
class QLineEdit;

namespace kp {

// The small parts that give the panels one look. Users' text is always plain text in them.

/// One line that shortens itself rather than widen its panel. The whole text is its tooltip.
class LineLabel : public QLabel {
public:
    explicit LineLabel(const QString& text = {}, QPalette::ColorRole role = QPalette::WindowText);
    void setLine(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// Shows its content, or else a sentence on what would fill it.
class Pane : public QStackedWidget {
public:
    Pane(QWidget* content, const QString& hint);
    void showContent() { setCurrentIndex(1); }
    void showHint(const QString& hint);

private:
    QLabel* m_hint;
};

QLabel* wrappedLabel(const QString& text);
QString plainToolTip(const QString& text);
/// A message with its first letter as a capital.
QString asSentence(const QString& message);
QToolButton* iconButton(const QString& icon, const QString& toolTip);
/// A flat button with a word on it.
QToolButton* textButton(const QString& text, const QString& toolTip);
/// A flat button for each, close together. `adjust` may change them.
QWidget* buttonsFor(const QList<QAction*>& actions, void (*adjust)(QToolButton&) = nullptr);
QToolButton* menuButton(const QString& text, QMenu* menu);
/// A checkable entry. `changed` is called when the user chooses it.
QAction* addSwitch(QMenu* menu, const QString& title, bool isOn, const std::function<void()>& changed);
/// A field in a row of tools, which takes what room there is.
QLineEdit* searchField(const QString& name, const QString& placeholder);
/// The same for a choice.
QComboBox* narrowComboBox(const QString& name, const QString& toolTip);
/// Keeps the choice if it is among the new ones.
void setChoices(QComboBox* box, const QStringList& choices);

/// A flat list with these columns, whose selected rows Ctrl+C copies.
QTreeWidget* listWidget(const QStringList& columns, QTreeWidget* tree = new QTreeWidget);
void fitColumns(QTreeWidget* tree, int widest = 420);
/// Makes it as high as its rows, up to four of them.
void fitHeight(QTreeWidget* tree);
void copySelection(const QTreeWidget* tree);

/// Side by side, or one above the other. The widget at `stretched` takes the spare room; a null one is a gap that does.
QWidget* boxOf(QBoxLayout::Direction direction, const QList<QWidget*>& widgets, int stretched = -1, int margin = 0);
inline QWidget* rowOf(const QList<QWidget*>& widgets, int stretched = -1, int margin = 0)
{
    return boxOf(QBoxLayout::LeftToRight, widgets, stretched, margin);
}
inline QWidget* columnOf(const QList<QWidget*>& widgets, int stretched = -1)
{
    return boxOf(QBoxLayout::TopToBottom, widgets, stretched);
}
/// Gives each control in it that has no name for a screen reader one: its tooltip, or else the title.
void nameControls(QWidget* panel, const QString& title);
void retainSizeWhenHidden(QWidget* widget);
/// Makes the child the whole of the parent.
void fillWith(QWidget* parent, QWidget* child);

} // namespace kp
