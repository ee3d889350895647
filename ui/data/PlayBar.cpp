#include "ui/data/PlayBar.h"

#include "ui/Widgets.h"

#include <QSlider>

namespace kp {
namespace {

constexpr int firstLength = 600; // ten seconds

} // namespace

PlayBar::PlayBar(Workbench& workbench, Animator& animator, LaunchFlows& flows, const QList<QAction*>& before,
                 const QList<QAction*>& after)
    : m_workbench(workbench), m_animator(animator), m_flows(flows), m_scrubber(new QSlider(Qt::Horizontal))
{
    m_scrubber->setObjectName("scrubber");
    m_scrubber->setAccessibleName("The time of the animation");
    m_scrubber->setToolTip("Goes to any time of the animation");
    m_scrubber->setRange(0, firstLength);
    m_scrubber->setPageStep(60);
    fillWith(this, columnOf({m_notice, rowOf({buttonsFor(before), m_scrubber, buttonsFor(after)}, 1, 2)}));
    hide();

    m_afterEdits.setSingleShot(true);
    m_afterEdits.setInterval(100);
    connect(&m_afterEdits, &QTimer::timeout, this, &PlayBar::readPad);
    connect(&workbench, &Workbench::padTextChanged, &m_afterEdits, qOverload<>(&QTimer::start));
    connect(&workbench.results(), &ShownResults::programChanged, &m_afterEdits, qOverload<>(&QTimer::start));
    connect(&workbench.activePad(), &ActivePad::changed, this, [this] {
        m_scrubber->setMaximum(firstLength);
        m_notice->hide();
    });
    connect(&animator, &Animator::changed, this, &PlayBar::followAnimation);
    connect(m_scrubber, &QSlider::actionTriggered, this, [this] {
        if (m_afterEdits.isActive())
            readPad();
        m_animator.seek(m_scrubber->sliderPosition());
    });
}

void PlayBar::readPad()
{
    m_afterEdits.stop();
    const Document* pad = m_workbench.activePad().document();
    Outcome ignored; // while it is not TOML, what was read last stands
    recordFailure(ignored, [&] { m_root = pad ? PadEditor(QString::fromUtf8(pad->bytes())).value({}) : Value(); });
    m_animator.setKeepsData(keepsData(m_root));
    m_isAnimated = keepsData(m_root) || followsTime(m_root, m_workbench.results().program().get());
    setVisible(m_isAnimated || m_animator.position() >= 0);
    if (keepsData(m_root))
        m_notice->hide();
}

void PlayBar::followAnimation()
{
    const auto position = static_cast<int>(std::min<std::int64_t>(m_animator.position(), 1 << 29));
    setVisible(m_isAnimated || position >= 0);
    while (position > m_scrubber->maximum())
        m_scrubber->setMaximum(2 * m_scrubber->maximum());
    if (!m_scrubber->isSliderDown() && !m_animator.isSeeking())
        m_scrubber->setValue(position);
    m_hasOffered &= m_animator.isPlaying();
    if (m_animator.isPlaying() && position >= 0 && !m_hasOffered && !m_afterEdits.isActive())
        offerToKeep();
}

void PlayBar::offerToKeep()
{
    const std::vector<LaunchFlow> flows = m_flows.of(m_root);
    if (!m_flows.areKnown() || !m_workbench.results().result())
        return;
    m_hasOffered = true;
    const FrameState state = FrameState::missingIn(m_root, flows, *m_workbench.results().result());
    const auto keep = [this, state] { m_workbench.editPad([&](PadEditor& pad) { state.addTo(pad); }); };
    if (!state.kept.isEmpty() && state.fedBack.isEmpty())
        m_notice->offer(phrase("Each frame starts anew with %1.", state.kept.join(" and ")),
                        {{"Keep between frames", keep}});
    else if (!m_isAnimated && !state.kept.isEmpty())
        m_notice->offer(phrase("Nothing moves unless %1 goes back into %2.", state.fedBack, state.kept.front()),
                        {{"Keep between frames", keep}});
    else if (!m_isAnimated)
        m_notice->offer("All frames are the same. Give the kernel an argument named time, frame or mouse.");
}

} // namespace kp
