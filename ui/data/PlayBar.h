#pragma once

#include "ui/NoticeBar.h"
#include "ui/form/LaunchFlows.h"
#include "ui/session/Animator.h"

class QSlider;

namespace kp {

/// The scrubber of a pad that can be animated, with these buttons before and after it. Where an animation could not
/// move, it offers what the pad lacks.
class PlayBar : public QWidget {
public:
    PlayBar(Workbench& workbench, Animator& animator, LaunchFlows& flows, const QList<QAction*>& before,
            const QList<QAction*>& after);

private:
    void readPad();
    void followAnimation();
    void offerToKeep();

    Workbench& m_workbench;
    Animator& m_animator;
    LaunchFlows& m_flows;
    QSlider* m_scrubber;
    NoticeBar* m_notice = new NoticeBar("keepNotice");
    Value m_root;
    bool m_isAnimated = false;
    bool m_hasOffered = false; // since it began to play
    QTimer m_afterEdits;
};

} // namespace kp
