#pragma once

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

    explicit NoticeBar(const QString& name);

    void offer(const QString& text, const std::vector<Choice>& choices = {});

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace kp
