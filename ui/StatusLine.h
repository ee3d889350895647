#pragma once

#include "ui/Widgets.h"
#include "ui/session/Workbench.h"

#include <QElapsedTimer>
#include <QProgressBar>

namespace kp {

/// What is being done, or how the last build or run ended.
class StatusLine : public QWidget {
public:
    explicit StatusLine(Workbench& workbench);

    void showError(const QString& message);

private:
    void showActivity();
    void showOutcome(const Outcome& outcome, bool wasRun);
    void showText(const QString& text, const QIcon& icon);

    QLabel* m_icon = new QLabel;
    LineLabel* m_text = new LineLabel;
    QProgressBar* m_busy = new QProgressBar;
    QTimer m_slow;
    QElapsedTimer m_sinceStart;
    QString m_activity;
};

} // namespace kp
