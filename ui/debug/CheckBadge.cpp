#include "ui/debug/CheckBadge.h"

#include "ui/Theme.h"
#include "ui/Widgets.h"

namespace kp {
namespace {

using State = Checking::State;

void showState(QToolButton& badge, const Checking& checking)
{
    const auto show = [&](const QString& text, const QIcon& icon, const QString& toolTip) {
        badge.setText(text);
        badge.setIcon(icon);
        badge.setToolTip(plainToolTip(toolTip));
    };
    const State state = checking.state();
    const bool hasFindings = !checking.findings().empty();
    badge.setVisible(hasFindings || state != State::NoResult);
    if (state == State::UnderWay)
        show("Checking…", themedIcon("sanitize", &Theme::muted), "A second run tests each access");
    else if (hasFindings)
        show(counted(checking.findings().size(), "finding"),
             themedIcon("error", checking.isStale() ? &Theme::muted : &Theme::error), "Show the findings");
    else if (state == State::NotChecked)
        show("Not checked", themedIcon("sanitize", &Theme::muted),
             asSentence(checking.explanation()) + ". Click to check it now.");
    else if (!checking.warnings().empty())
        show("Partly checked", themedIcon("warning", &Theme::warning), asSentence(checking.warnings().front().message));
    else
        show(state == State::Sanitized ? "Sanitized" : "Checked",
             themedIcon("passed", checking.isStale() ? &Theme::muted : &Theme::success),
             asSentence(checking.explanation()));
}

} // namespace

QToolButton* checkBadge(Checking& checking, const std::function<void()>& showFindings)
{
    QToolButton* badge = textButton({}, {});
    badge->setObjectName("checkBadge");
    badge->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QObject::connect(&checking, &Checking::changed, badge, [badge, &checking] { showState(*badge, checking); });
    QObject::connect(badge, &QToolButton::clicked, &checking, [&checking, showFindings] {
        if (checking.state() == State::NotChecked && checking.findings().empty())
            checking.check({});
        else
            showFindings();
    });
    badge->hide();
    return badge;
}

} // namespace kp
