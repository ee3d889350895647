#include "ui/Widgets.h"

#include "ui/Theme.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QPainter>

namespace kp {

LineLabel::LineLabel(const QString& text, QPalette::ColorRole role)
{
    setTextFormat(Qt::PlainText);
    setForegroundRole(role);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setLine(text);
}

void LineLabel::setLine(const QString& text)
{
    setText(QString(text).replace('\n', ' '));
    setToolTip(plainToolTip(text));
}

void LineLabel::paintEvent(QPaintEvent*)
{
    QPainter(this).drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

Pane::Pane(QWidget* content, const QString& hint) : m_hint(wrappedLabel(hint))
{
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setMargin(12);
    m_hint->setForegroundRole(QPalette::PlaceholderText);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    addWidget(m_hint);
    addWidget(content);
}

void Pane::showHint(const QString& hint)
{
    m_hint->setText(hint);
    setCurrentIndex(0);
}

QLabel* wrappedLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

QToolButton* iconButton(const QString& icon, const QString& toolTip)
{
    auto* button = new QToolButton;
    button->setIcon(themedIcon(icon));
    button->setToolTip(toolTip);
    button->setAccessibleName(toolTip);
    button->setAutoRaise(true);
    return button;
}

QTreeWidget* listWidget(const QStringList& columns)
{
    auto* tree = new QTreeWidget;
    tree->setHeaderLabels(columns);
    tree->setRootIsDecorated(false);
    tree->setUniformRowHeights(true);
    tree->setFrameShape(QFrame::NoFrame);
    tree->setContextMenuPolicy(Qt::ActionsContextMenu);
    tree->addAction("Copy", QKeySequence::Copy, tree, [tree] { copySelection(tree); })
        ->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(tree, &QTreeWidget::itemEntered, tree, [](QTreeWidgetItem* item, int column) {
        item->setToolTip(column, plainToolTip(item->text(column)));
    });
    tree->setMouseTracking(true);
    return tree;
}

void fitColumns(QTreeWidget* tree, int widest)
{
    for (int column = 0; column + 1 < tree->columnCount(); ++column) {
        tree->resizeColumnToContents(column);
        tree->setColumnWidth(column, std::min(tree->columnWidth(column) + 12, widest));
    }
}

void copySelection(const QTreeWidget* tree)
{
    QStringList lines;
    for (QTreeWidgetItemIterator item(const_cast<QTreeWidget*>(tree),
                                      QTreeWidgetItemIterator::Selected | QTreeWidgetItemIterator::NotHidden);
         *item; ++item) {
        QStringList cells;
        for (int column = 0; column < (*item)->columnCount(); ++column)
            cells.append((*item)->text(column));
        lines.append(cells.join('\t'));
    }
    QApplication::clipboard()->setText(lines.join('\n'));
}

QWidget* boxOf(QBoxLayout::Direction direction, const QList<QWidget*>& widgets, int stretched, int margin)
{
    auto* box = new QWidget;
    auto* layout = new QBoxLayout(direction, box);
    layout->setContentsMargins(margin * 2, margin, margin * 2, margin);
    layout->setSpacing(direction == QBoxLayout::LeftToRight ? 4 : 0);
    for (qsizetype index = 0; index < widgets.size(); ++index) {
        if (widgets[index])
            layout->addWidget(widgets[index], index == stretched ? 1 : 0);
        else
            layout->addStretch(1);
    }
    return box;
}

void fillWith(QWidget* parent, QWidget* child)
{
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->addWidget(child);
}

} // namespace kp
