#include "ui/Alerts.h"

#include "ui/Widgets.h"

namespace kp {

Alerts::Alerts()
{
    setObjectName("alerts");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(1);
}

void Alerts::set(const QString& subject, const QString& text)
{
    if (const auto old = m_bars.extract(subject))
        delete old.mapped();
    if (text.isEmpty())
        return;
    NoticeBar* bar = m_bars[subject] = new NoticeBar("alert", &Theme::error);
    layout()->addWidget(bar);
    bar->offer(asSentence(text));
}

} // namespace kp
