#include "ui/NoticeBar.h"

#include "ui/Widgets.h"

#include <QPainter>
#include <QPushButton>

namespace kp {

NoticeBar::NoticeBar(const QString& name, QColor Theme::*tint) : m_tint(tint)
{
    setObjectName(name);
    (new QHBoxLayout(this))->setContentsMargins(8, 4, 4, 4);
    hide();
}

void NoticeBar::offer(const QString& text, const std::vector<Choice>& choices)
{
    while (const std::unique_ptr<QLayoutItem> item{layout()->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->setObjectName({});
        item->widget()->deleteLater(); // its click may be what has led here
    }
    QLabel* label = wrappedLabel(text);
    label->setObjectName(objectName() + ".text");
    static_cast<QHBoxLayout*>(layout())->addWidget(label, 1);
    for (const Choice& choice : choices) {
        auto* button = new QPushButton(choice.title);
        button->setObjectName(objectName() + '.' + choice.title);
        connect(button, &QPushButton::clicked, this, [this, action = choice.action] {
            hide();
            action();
        });
        layout()->addWidget(button);
    }
    QToolButton* close = iconButton("close", "Hide this");
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    layout()->addWidget(close);
    show();
}

void NoticeBar::paintEvent(QPaintEvent*)
{
    QPainter(this).fillRect(rect(), translucent(Theme::current().*m_tint, 45));
}

} // namespace kp
