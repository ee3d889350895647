#pragma once

#include "ui/Widgets.h"
#include "ui/session/Workbench.h"

#include <QProgressBar>

namespace kp {

/// What is being done, or how the last build or run ended.
class StatusLine : public QWidget {
public:
    explicit StatusLine(Workbench& workbench);

    void showError(const QString& message);

private:
    void showOutcome(const Outcome& outcome, bool wasRun);
    void showText(const QString& text, const QIcon& icon);

    QLabel* m_icon = new QLabel;
    LineLabel* m_text = new LineLabel;
    QProgressBar* m_busy = new QProgressBar;
    QTimer m_slow;
    QString m_activity;
};

} // namespace kp
