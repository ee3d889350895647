#include "ui/StatusLine.h"

#include "core/jobs/reports/RunReport.h"
#include "ui/Theme.h"

namespace kp {

StatusLine::StatusLine(Workbench& workbench)
{
    m_text->setObjectName("status");
    m_icon->setFixedWidth(18);
    m_busy->setRange(0, 0);
    m_busy->setFixedSize(90, 8);
    m_busy->hide();
    fillWith(this, rowOf({m_icon, m_text, m_busy}, 1, 2));

    // Work that is over in a moment shows only its result, so that the line does not flicker.
    m_slow.setSingleShot(true);

    connect(&m_slow, &QTimer::timeout, this, [this] {
        m_busy->show();
        showActivity();
        m_slow.start(1000);
    });
    connect(&workbench, &Workbench::activity, this, [this, &workbench](const QString& text) {
        m_activity = text;
        if (m_busy->isVisible()) {
            showActivity();
        } else if (workbench.isBusy() && !m_slow.isActive()) {
            m_sinceStart.start();
            m_slow.start(150);
        }
    });
    connect(&workbench, &Workbench::busyChanged, this, [this, &workbench] {
        if (!workbench.isBusy()) {
            m_slow.stop();
            m_busy->hide();
            if (m_text->text().endsWith(u'…'))
                showText({}, {});
        }
    });
    connect(&workbench, &Workbench::finished, this, [this](const Outcome& outcome, bool wasRun) {
        m_slow.stop();
        m_busy->hide();
        showOutcome(outcome, wasRun);
    });
}

void StatusLine::showActivity()
{
    const qint64 seconds = m_sinceStart.elapsed() / 1000;
    showText(m_activity + (seconds > 1 ? phrase(" · %1 s…", seconds) : "…"), {});
}

void StatusLine::showText(const QString& text, const QIcon& icon)
{
    m_icon->setPixmap(icon.pixmap(QSize(16, 16), devicePixelRatio()));
    m_text->setLine(asSentence(text));
}

void StatusLine::showError(const QString& message)
{
    showText(message, themedIcon("error", &Theme::error));
}

void StatusLine::showOutcome(const Outcome& outcome, bool wasRun)
{
    const auto& program = outcome.program;
    const QString built =
        !program || program->wasCached ? "Built" : "Built in " + durationText(static_cast<double>(program->buildNs));
    if (outcome.status == Status::Ok && !outcome.message.isEmpty())
        showText(outcome.message, themedIcon("passed", &Theme::success));
    else if (!outcome.result && !outcome.findings.empty())
        showError(phrase("%1; the first: %2", counted(outcome.findings.size(), "finding"), outcome.message));
    else if (outcome.result)
        showText(built + " · " + resultInBrief(*outcome.result), outcome.status == Status::Ok
                                                                     ? themedIcon("passed", &Theme::success)
                                                                     : themedIcon("error", &Theme::error));
    else if (outcome.status == Status::Stopped)
        showText(outcome.message, themedIcon("stop", &Theme::muted));
    else if (outcome.status != Status::Ok)
        showError((outcome.status == Status::BuildFailed ? "The build failed: " : "") + outcome.message);
    else if (!wasRun && program)
        showText(built + (program->kernels.empty() ? " · no kernel yet" : " · F5 runs it"),
                 themedIcon("build", &Theme::muted));
}

} // namespace kp
