#include "core/client/trace/Stepping.h"

namespace kp {
namespace {

std::uint32_t depthAt(const Recording& recording, std::size_t position)
{
    return position < recording.size() ? recording.steps()[position].depth : 0;
}

/// The step itself, or the call among its callers that is no deeper than that.
std::size_t callerWithin(const Recording& recording, std::size_t step, std::uint32_t depth)
{
    while (recording.steps()[step].depth > depth && recording.steps()[step].caller != Recording::none)
        step = recording.steps()[step].caller;
    return step;
}

/// The nearest position that is no deeper than that. The steps of a call stand together, so it need not pass them all.
std::size_t nextWithin(const Recording& recording, std::size_t position, Direction direction, std::uint32_t depth)
{
    if (direction == Direction::Backwards)
        return position == 0 ? 0 : callerWithin(recording, position - 1, depth);
    if (position >= recording.size())
        return recording.size();
    const Recording::Step* first = recording.steps().data();
    const auto isPassed = [&](const Recording::Step& step) {
        return callerWithin(recording, &step - first, depth) <= position;
    };
    return std::partition_point(first + position + 1, first + recording.size(), isPassed) - first;
}

/// Follows a recording, and gives each step a key that grows as the work-item goes on. For each function under way, it
/// has the loops with their passes, and then the site.
class ProgressKeys {
public:
    using Key = std::vector<std::uint64_t>;

    explicit ProgressKeys(const TraceTable& table) : m_loops(table.loops), m_around(table.steps.size())
    {
        for (std::uint32_t loop = 0; loop < m_loops.size(); ++loop) {
            for (std::uint32_t site = m_loops[loop].first; site < m_loops[loop].end; ++site)
                m_around[site].push_back(loop);
        }
    }

    const Key& after(const Recording::Step& step)
    {
        if (step.depth < m_frames.size() && m_frames[step.depth].caller != step.caller)
            m_frames.resize(step.depth);
        m_frames.resize(step.depth + 1);
        Frame& frame = m_frames.back();
        const std::vector<std::uint32_t>& loops = m_around[step.site];
        const std::size_t kept =
            frame.site ? std::ranges::mismatch(loops, m_around[*frame.site]).in1 - loops.begin() : 0;
        frame.passes.resize(kept);
        if (kept > 0 && step.site <= *frame.site)
            ++frame.passes.back();
        frame.passes.resize(loops.size());
        frame.site = step.site;
        frame.caller = step.caller;

        m_key.clear();
        for (const Frame& each : m_frames) {
            for (std::size_t level = 0; level < each.passes.size(); ++level)
                m_key.insert(m_key.end(), {m_loops[m_around[*each.site][level]].first, each.passes[level]});
            m_key.push_back(each.site.value_or(0));
        }
        return m_key;
    }

private:
    struct Frame {
        std::optional<std::uint32_t> site;
        std::uint32_t caller = Recording::none;
        std::vector<std::uint64_t> passes;
    };

    const std::vector<SiteRange>& m_loops;
    std::vector<std::vector<std::uint32_t>> m_around; // by site, outermost first
    std::vector<Frame> m_frames;
    Key m_key;
};

} // namespace

std::size_t stepInto(const Recording& recording, std::size_t position, Direction direction)
{
    return direction == Direction::Forwards ? std::min(position + 1, recording.size())
                                            : std::max<std::size_t>(position, 1) - 1;
}

std::size_t stepOver(const Recording& recording, std::size_t position, Direction direction)
{
    return nextWithin(recording, position, direction, depthAt(recording, position));
}

std::size_t stepOut(const Recording& recording, std::size_t position, Direction direction)
{
    if (depthAt(recording, position) == 0)
        return direction == Direction::Forwards ? recording.size() : 0;
    return nextWithin(recording, position, direction, depthAt(recording, position) - 1);
}

std::optional<std::size_t> nextAmong(const std::vector<std::uint32_t>& steps, std::size_t position, Direction direction)
{
    if (direction == Direction::Forwards) {
        const auto later = std::ranges::upper_bound(steps, position);
        return later == steps.end() ? std::nullopt : std::optional<std::size_t>(*later);
    }
    const auto here = std::ranges::lower_bound(steps, position);
    return here == steps.begin() ? std::nullopt : std::optional<std::size_t>(*std::prev(here));
}

std::optional<std::uint32_t> siteForLine(const Recording& recording, const Place& line)
{
    const TraceTable& table = recording.table();
    std::optional<std::uint32_t> best;
    for (std::uint32_t site = 0; site < table.steps.size(); ++site) {
        const Place& place = table.steps[site].place;
        if (place.file == line.file && place.line >= line.line && (!best || place.line < table.steps[*best].place.line))
            best = site;
    }
    if (!best)
        return best;
    const StepSite& found = table.steps[*best];
    // The functions that no launch reaches have no steps, so a line above this function belongs to one of those.
    const bool beginsFunction = *best == 0 || table.steps[*best - 1].function != found.function;
    if (beginsFunction && line.line < table.functionPlaces.at(found.function).line)
        return std::nullopt;
    const bool setsUpLoop =
        found.setsUpLoop && *best + 1 < table.steps.size() && table.steps[*best + 1].place.line == found.place.line;
    return setsUpLoop ? *best + 1 : *best;
}

std::optional<std::uint32_t> siteAround(const Recording& recording, const Place& place)
{
    const auto spot = [](const Place& each) { return std::pair(each.line, each.column); };
    const std::vector<StepSite>& sites = recording.table().steps;
    std::optional<std::uint32_t> best;
    for (std::uint32_t site = 0; site < sites.size(); ++site) {
        const Place& start = sites[site].place;
        if (start.file == place.file && spot(start) <= spot(place) && (!best || spot(start) > spot(sites[*best].place)))
            best = site;
    }
    return best;
}

std::vector<std::size_t> callStackAt(const Recording& recording, std::size_t position)
{
    std::vector<std::size_t> stack;
    if (recording.size() == 0)
        return stack;
    for (std::size_t step = std::min(position, recording.size() - 1); step != Recording::none;
         step = recording.steps()[step].caller)
        stack.push_back(step);
    if (position == recording.size() && !recording.isCut())
        stack.erase(stack.begin(), stack.end() - 1);
    return stack;
}

std::size_t samePlaceIn(const Recording& other, const Recording& recording, std::size_t position)
{
    if (position >= recording.size())
        return other.size();
    ProgressKeys own(recording.table());
    for (std::size_t step = 0; step < position; ++step)
        own.after(recording.steps()[step]);
    const ProgressKeys::Key wanted = own.after(recording.steps()[position]);
    ProgressKeys theirs(other.table());
    std::size_t step = 0;
    while (step < other.size() && theirs.after(other.steps()[step]) < wanted)
        ++step;
    return step;
}

} // namespace kp
