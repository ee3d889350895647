#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QStackedWidget>
#include <QToolButton>
#include <QTreeWidget>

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
QToolButton* iconButton(const QString& icon, const QString& toolTip);
/// A flat list with these columns, whose selected rows Ctrl+C copies.
QTreeWidget* listWidget(const QStringList& columns);
void fitColumns(QTreeWidget* tree, int widest = 420);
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
/// Makes the child the whole of the parent.
void fillWith(QWidget* parent, QWidget* child);

} // namespace kp
