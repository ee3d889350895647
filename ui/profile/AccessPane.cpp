#include "ui/profile/AccessPane.h"

#include "core/jobs/debug/Debug.h"

#include <bit>

namespace kp {
namespace {

constexpr const char* noAccessHint = "Choose an access in a profile to see where its lanes go.";

const ProfiledLaunch& launchOf(const ProfiledAccess& access, const ProfileReport& report)
{
    return *std::ranges::find(report.launches, access.launch, &ProfiledLaunch::index);
}

} // namespace

AccessPane::AccessPane(Workbench& workbench) : m_workbench(workbench)
{
    m_title->setObjectName("accessTitle");
    m_caption->setObjectName("accessCaption");
    m_touched->setObjectName("touchedSummary");
    for (QLabel* label : {m_title, m_caption, m_touched})
        label->setContentsMargins(8, 4, 8, 4);
    QToolButton* item = textButton("Its elements", "Shows which elements this work-item reads and writes");
    QToolButton* group = textButton("Its group's", "The same for all of its work-group");
    QWidget* question = rowOf({new QLabel(" Work-item"), m_item, item, group}, 1, 4);
    m_pane = new Pane(columnOf({m_title, m_picture, m_caption, question, m_map, m_touched}, 1), noAccessHint);
    fillWith(this, m_pane);
    connect(m_item, &QLineEdit::returnPressed, this, [this] { findElements(false); });
    connect(item, &QToolButton::clicked, this, [this] { findElements(false); });
    connect(group, &QToolButton::clicked, this, [this] { findElements(true); });
}

void AccessPane::showAccess(const std::shared_ptr<const ShownProfile>& profile, int access)
{
    m_profile = profile;
    m_access = access;
    m_map->hide();
    m_touched->hide();
    if (!profile || access < 0)
        return m_pane->showHint(noAccessHint);
    const ProfiledAccess& chosen = profile->report.accesses[access];
    const ProfiledLaunch& launch = launchOf(chosen, profile->report);
    QStringList id;
    for (int axis = 0; axis < launch.counted.global.dimensions; ++axis)
        id.append(toText(chosen.sample.firstItem[axis]));
    m_item->setText(id.join(", "));
    const QString lanes = chosen.sample.offsets.empty() ? QString()
                                                        : phrase(": one request, with work-item (%1) of '%2' in lane 0",
                                                                 m_item->text(), launch.name);
    m_title->setText(phrase("The %1 in line %2%3.", chosen.title(), chosen.place.line, lanes));
    m_picture->showAccess(chosen);
    m_caption->setText(m_picture->caption());
    m_pane->showContent();
}

/// The object's own, or else that of a launch in two dimensions, or else that of a square.
std::uint64_t AccessPane::rowLengthOf(const Touches& touches) const
{
    const CheckedObject& object = touches.object;
    if (object.dimensions.size() > 1)
        return object.space == MemorySpace::Image ? object.dimensions.front() : object.dimensions.back();
    const std::uint64_t count = touches.marks.count();
    const auto& result = m_workbench.results().result();
    const MemoryResult* memory = result ? findNamed(result->memories, object.name) : nullptr;
    if (memory && memory->extent.height() > 1 && memory->extent.count() == count)
        return memory->extent.width();
    const Extent& global = launchOf(m_profile->report.accesses[m_access], m_profile->report).counted.global;
    if (global.height() > 1 && count % global.width() == 0 && object.space != MemorySpace::Local)
        return global.width();
    return std::min(count, std::max<std::uint64_t>(std::bit_ceil<std::uint64_t>(std::llround(std::sqrt(count))), 32));
}

void AccessPane::findElements(bool isWholeGroup)
{
    const std::vector<std::uint64_t> id = coordinatesIn(m_item->text());
    m_map->hide();
    m_touched->show();
    m_touched->setText(id.empty() ? "A work-item is one to three whole numbers, as in 3, 4." : "Running…");
    if (id.empty())
        return;
    const ProfiledAccess& access = m_profile->report.accesses[m_access];
    TouchQuery query{access.launch, access.objectNumber, {}, isWholeGroup};
    std::ranges::copy(id, query.item.begin());
    const auto touches = std::make_shared<Touches>();
    const auto work = [profile = m_profile, query, touches](Runner& runner, const Task&, const JobControl& control) {
        const Outcome outcome =
            findTouches(runner, profile->task, {.lanes = profile->report.lanes}, query, control, *touches);
        // Only the status, as the rest may be of an older text than the editor's.
        const bool isFound = !touches->marks.isNull();
        return Outcome{isFound ? Status::Ok : outcome.status, isFound ? touches->summary() : outcome.message};
    };
    m_workbench.useTool(
        work, [this, touches, isWholeGroup, asked = std::pair(m_profile, m_access)](const Outcome& outcome) {
            if (asked != std::pair(m_profile, m_access))
                return;
            if (touches->marks.isNull())
                return m_touched->setText(asSentence(outcome.message) + '.');
            m_map->showTouches(*touches, std::max<std::uint64_t>(rowLengthOf(*touches), 1));
            m_map->show();
            m_touched->setText(phrase("Of %1, the %2 %3. Blue is read, amber written, and green both.",
                                      touches->object.name, isWholeGroup ? "group" : "work-item", outcome.message));
        });
}

} // namespace kp
