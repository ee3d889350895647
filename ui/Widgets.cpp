#include "ui/Widgets.h"

#include "ui/Theme.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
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
    QPainter(this).drawText(contentsRect(), Qt::AlignVCenter,
                            fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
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

QString asSentence(const QString& message)
{
    return message.left(1).toUpper() + message.mid(1);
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

QToolButton* textButton(const QString& text, const QString& toolTip)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setObjectName(text);
    button->setToolTip(toolTip);
    button->setAutoRaise(true);
    return button;
}

QWidget* buttonsFor(const QList<QAction*>& actions, void (*adjust)(QToolButton&))
{
    QList<QWidget*> buttons;
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        button->setPopupMode(QToolButton::InstantPopup);
        if (adjust)
            adjust(*button);
        buttons.append(button);
    }
    QWidget* row = rowOf(buttons);
    row->layout()->setSpacing(0);
    return row;
}

QToolButton* menuButton(const QString& text, QMenu* menu)
{
    QToolButton* button = textButton(text + " ▾", {});
    button->setObjectName(text);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QAction* addSwitch(QMenu* menu, const QString& title, bool isOn, const std::function<void()>& changed)
{
    QAction* action = menu->addAction(title, menu, changed);
    action->setCheckable(true);
    action->setChecked(isOn);
    return action;
}

QLineEdit* searchField(const QString& name, const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    field->setMinimumWidth(44);
    return field;
}

QComboBox* narrowComboBox(const QString& name, const QString& toolTip)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setToolTip(toolTip);
    box->setAccessibleName(toolTip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMinimumWidth(56);
    return box;
}

void setChoices(QComboBox* box, const QStringList& choices)
{
    bool isSame = box->count() == choices.size();
    for (int index = 0; isSame && index < box->count(); ++index)
        isSame = box->itemText(index) == choices[index];
    if (isSame) // its list may be open
        return;
    const QString chosen = box->currentText();
    box->clear();
    box->addItems(choices);
    box->setCurrentIndex(std::max(box->findText(chosen), 0));
}

QTreeWidget* listWidget(const QStringList& columns, QTreeWidget* tree)
{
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

void fitHeight(QTreeWidget* tree)
{
    tree->setFixedHeight((tree->isHeaderHidden() ? 0 : tree->header()->sizeHint().height()) +
                         std::max(tree->sizeHintForRow(0), 18) * std::min(tree->topLevelItemCount(), 4) + 4);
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

void nameControls(QWidget* panel, const QString& title)
{
    for (QWidget* control : panel->findChildren<QWidget*>()) {
        const auto* button = qobject_cast<QAbstractButton*>(control);
        if (control->accessibleName().isEmpty() &&
            (button ? button->text().isEmpty() : control->focusPolicy() != Qt::NoFocus))
            control->setAccessibleName(control->toolTip().isEmpty() ? title : control->toolTip());
    }
}

void retainSizeWhenHidden(QWidget* widget)
{
    QSizePolicy policy = widget->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    widget->setSizePolicy(policy);
}

void fillWith(QWidget* parent, QWidget* child)
{
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->addWidget(child);
}

} // namespace kp
