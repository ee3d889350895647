#pragma once

#include "ui/Theme.h"

#include <QWidget>

#include <functional>

namespace kp {

/// A sentence with things to do about it, which stays out of the way of typing. It hides when one is chosen.
class NoticeBar : public QWidget {
public:
    struct Choice {
        QString title;
        std::function<void()> action;
    };

    explicit NoticeBar(const QString& name, QColor Theme::*tint = &Theme::warning);

    void offer(const QString& text, const std::vector<Choice>& choices = {});

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor Theme::*m_tint;
};

} // namespace kp
