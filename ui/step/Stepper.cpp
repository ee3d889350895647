#include "ui/step/Stepper.h"

#include "core/client/trace/Inspection.h"

namespace kp {
namespace {

const TracedRun& modeOf(const Debugged& debugged)
{
    return std::get<TracedRun>(debugged.options.mode);
}

std::size_t atItsStop(Debugged& debugged)
{
    return debugged.stop.value_or(0);
}

/// Nothing if there is no further breakpoint. Each that has a condition must be among those that were recorded.
std::optional<std::size_t> nextBreakpoint(const Debugged& debugged, const std::vector<Breakpoint>& breakpoints,
                                          std::size_t position, Direction direction)
{
    const Recording& recording = *debugged.outcome.recording;
    const std::vector<Breakpoint>& recorded = modeOf(debugged).breakpoints;
    std::vector<std::uint32_t> nearest;
    for (const Breakpoint& breakpoint : breakpoints) {
        std::optional<std::size_t> next;
        if (const auto known = std::ranges::find(recorded, breakpoint); known != recorded.end())
            next = nextAmong(recording.markedWith(Trace::FirstBreakpoint + (known - recorded.begin())), position,
                             direction);
        else if (const auto site = siteForLine(recording, breakpoint.place))
            next = nextAmong(recording.visitsOf(*site), position, direction);
        if (next)
            nearest.push_back(*next);
    }
    std::ranges::sort(nearest);
    return nextAmong(nearest, position, direction);
}

/// `visit` counts from 0; the last one stands for those that do not happen. A site that is never visited stands for the
/// next that is.
std::size_t visitOf(const Recording& recording, std::optional<std::uint32_t> wanted, std::size_t visit)
{
    for (std::uint32_t site = wanted.value_or(UINT32_MAX); site < recording.table().steps.size(); ++site) {
        if (const std::vector<std::uint32_t>& visits = recording.visitsOf(site); !visits.empty())
            return visits[std::min(visit, visits.size() - 1)];
    }
    return recording.size();
}

std::vector<std::uint32_t> sitesOn(const Recording& recording, const Place& line)
{
    std::vector<std::uint32_t> sites;
    for (std::uint32_t site = 0; site < recording.table().steps.size(); ++site) {
        if (const Place& place = recording.table().steps[site].place;
            place.line == line.line && place.file == line.file)
            sites.push_back(site);
    }
    return sites;
}

/// Warns if the recording has stored another value than the one that the user has asked about.
void compareWithShown(Debugged& debugged, const MemoryResult& shown)
{
    const std::optional<PadElement>& element = modeOf(debugged).element;
    const bool isPlain =
        shown.type->shape == ElementType::Shape::Scalar || shown.type->shape == ElementType::Shape::Vector;
    if (!debugged.stop || !element || shown.isImage || shown.contents.isNull() || !isPlain || element->at.size() != 1 ||
        element->at.front() >= shown.contents.count())
        return;
    const std::vector<Assigned> stores = assignedBy(*debugged.outcome.recording, *debugged.stop);
    const auto last = std::find_if(stores.rbegin(), stores.rend(), [&](const Assigned& store) {
        return store.name == element->memory && std::cmp_equal(store.element, element->at.front()) &&
               store.member.isEmpty();
    });
    const QString value = shown.contents.elementText(element->at.front());
    if (last != stores.rend() && last->value.text(INT_MAX) != value)
        debugged.warnings.append(phrase("this run wrote %1, but the shown result has %2; a race, a bad access or the "
                                        "compiler's rounding can make runs differ",
                                        last->value.text(INT_MAX), value));
}

/// The tool's own pane tells of findings and of a crash, beside the steps that led to them.
Outcome outcomeForWindow(Debugged& debugged)
{
    Outcome& outcome = debugged.outcome;
    if (outcome.status == Status::Findings) {
        debugged.warnings.append(outcome.message);
        return {.message = debugged.summary};
    }
    if (outcome.recording && outcome.status != Status::Ok)
        debugged.warnings.append(outcome.message + "; these are the steps until then");
    Outcome shown = outcome;
    shown.program.reset();
    shown.recording.reset();
    return shown;
}

} // namespace

Stepper::Stepper(Workbench& workbench, Breakpoints& breakpoints) : m_workbench(workbench), m_breakpoints(breakpoints)
{
    connect(&workbench.activePad(), &ActivePad::changed, this, &Stepper::end);
    connect(&workbench.results(), &ShownResults::resultStale, this, [this] {
        if (isOld() && !std::exchange(m_wasOld, true)) {
            emit recordingChanged();
            emit moved();
        }
    });
    connect(&workbench, &Workbench::finished, this, [this](const Outcome& outcome, bool wasRun, Cause cause) {
        const bool hasRun = outcome.result || outcome.status == Status::Crashed;
        if (isOld() && wasRun && hasRun && cause == Cause::User)
            m_workbench.post([this] { isOld() ? recordAgainAfterEdit() : void(); });
    });
}

std::optional<std::size_t> Stepper::shownStep() const
{
    const std::vector<std::size_t> stack =
        recording() ? callStackAt(*recording(), m_position) : std::vector<std::size_t>();
    return m_frame < stack.size() ? std::optional(stack[m_frame]) : std::nullopt;
}

std::vector<int> Stepper::shownVariables() const
{
    const std::optional<std::size_t> step = shownStep();
    return step ? variablesAt(*recording(), recording()->steps()[*step].site) : std::vector<int>();
}

std::vector<Breakpoint> Stepper::conditionalBreakpoints() const
{
    std::vector<Breakpoint> breakpoints = m_breakpoints.all();
    std::erase_if(breakpoints, [](const Breakpoint& each) { return each.condition.isEmpty(); });
    return breakpoints;
}

RunOptions Stepper::optionsFor(TracedRun mode) const
{
    mode.mostSteps = mostSteps;
    const auto& shown = m_workbench.results().result();
    return {.mode = mode, .animation = shown ? shown->animation : Animation()};
}

RunOptions Stepper::optionsForRepeat() const
{
    RunOptions options = m_debugged.options;
    options.mode = TracedRun{.item = recording()->item(),
                             .breakpoints = conditionalBreakpoints(),
                             .mostSteps = mostSteps,
                             .checks = modeOf(m_debugged).checks};
    return options;
}

void Stepper::record(const RunOptions& options, const Arrival& arrive)
{
    const auto answer = std::make_shared<std::pair<Debugged, std::size_t>>();
    const auto work = [=](Runner& runner, const Task& task, const JobControl& control) {
        Debugged& debugged = answer->first = debug(runner, task, options, control);
        answer->second = debugged.outcome.recording ? arrive(debugged) : 0;
        return outcomeForWindow(debugged);
    };
    m_workbench.useTool(work, [this, answer](const Outcome& outcome) {
        if (!answer->first.outcome.recording || outcome.status == Status::Stopped)
            return;
        m_debugged = std::move(answer->first);
        m_edits = m_workbench.results().isOutcomeCurrent() ? m_workbench.results().edits() : 0;
        m_wasOld = isOld();
        m_position = std::min(answer->second, recording()->size());
        m_frame = 0;
        emit recordingChanged();
        emit moved();
    });
}

void Stepper::debugItem(const ItemOfRun& item)
{
    const bool isSameRun =
        canStep() && item.launch == recording()->item().launch && item.occurrence == recording()->item().occurrence;
    if (isSameRun)
        return switchTo(item.item);
    record(optionsFor({.item = item, .breakpoints = conditionalBreakpoints()}), [](Debugged&) { return 0; });
}

void Stepper::debugWatched(const WatchReport& watch, const QString& name, std::uint64_t index)
{
    const MemoryResult& memory = *findNamed(m_workbench.results().result()->memories, name);
    ItemOfRun item = watch.first;
    std::size_t visit = name == watch.countsName() || watch.pass == 0 ? SIZE_MAX : watch.pass - 1;
    if (name == watch.tableName()) {
        const std::uint64_t width = memory.extent.width();
        item.item = watch.itemInColumn(index % width);
        visit = 0;
        for (std::uint64_t above = index % width; above < index; above += width)
            visit += memory.presence.data()[above] != std::byte{} ? 1 : 0;
    } else {
        std::ranges::transform(item.item, memory.extent.coordinatesOf(index), item.item.begin(), std::plus());
    }
    record(optionsFor({.item = item, .breakpoints = conditionalBreakpoints()}),
           [place = watch.place, visit](Debugged& debugged) {
               const Recording& recording = *debugged.outcome.recording;
               return visitOf(recording, siteAround(recording, place), visit);
           });
}

void Stepper::debugElement(const QString& name, std::uint64_t index)
{
    const auto result = m_workbench.results().result();
    const MemoryResult* memory = result ? findNamed(result->memories, name) : nullptr;
    if (!memory)
        return emit refused("run first, and select an element in the Data panel");
    for (const WatchReport& watch : result->watches) {
        if (watch.names().contains(name))
            return debugWatched(watch, name, index);
    }
    const bool isCurrent = m_workbench.results().isResultCurrent();
    record(optionsFor({.element = PadElement{name, {index}}, .breakpoints = conditionalBreakpoints()}),
           [shown = *memory, isCurrent](Debugged& debugged) {
               if (isCurrent)
                   compareWithShown(debugged, shown);
               return atItsStop(debugged);
           });
}

void Stepper::debugFinding(const Finding& finding)
{
    if (!finding.workItem)
        return emit refused("a guard zone cannot tell the work-item; check each access first (Ctrl+Shift+K)");
    RunOptions options = optionsFor({.item = finding.workItem, .checks = {.sanitizes = needsSanitize(finding.kind)}});
    options.animation = {}; // as it was checked
    record(options, [finding](Debugged& debugged) {
        const std::optional<std::size_t> step = stepOfFinding(*debugged.outcome.recording, finding);
        if (!step)
            debugged.warnings.append("in this recording, the work-item does not get to the finding's line");
        return step.value_or(0);
    });
}

void Stepper::findFirstNan()
{
    record(optionsFor({.marksNans = true}), atItsStop);
}

void Stepper::switchTo(const WorkItem& item)
{
    if (!canStep())
        return;
    RunOptions options = m_debugged.options; // the same program, which is built already
    auto& mode = std::get<TracedRun>(options.mode);
    mode.item->item = item;
    mode.element.reset();
    record(options, [old = m_debugged.outcome.recording, position = m_position](Debugged& debugged) {
        return samePlaceIn(*debugged.outcome.recording, *old, position);
    });
}

void Stepper::switchToNeighbour(Direction direction)
{
    if (!canStep())
        return;
    const Trace& trace = recording()->trace();
    std::uint64_t index = 0;
    for (std::size_t axis = 3; axis-- > 0;)
        index = index * trace.global.axes[axis] + trace.item->item[axis] - trace.offset[axis];
    index += static_cast<int>(direction);
    if (index >= trace.global.count())
        return emit refused(
            phrase("this is the %1 work-item of its launch", direction == Direction::Forwards ? "last" : "first"));
    WorkItem item = trace.global.coordinatesOf(index);
    std::ranges::transform(item, trace.offset, item.begin(), std::plus());
    switchTo(item);
}

void Stepper::recordAgainAfterEdit()
{
    const std::optional<std::size_t> step = shownStep();
    if (!step || m_position == recording()->size())
        return record(optionsForRepeat(), [](Debugged&) { return SIZE_MAX; });
    const std::uint32_t site = recording()->steps()[*step].site;
    const std::vector<std::uint32_t> onLine = sitesOn(*recording(), recording()->siteOf(*step).place);
    const std::vector<std::uint32_t>& visits = recording()->visitsOf(site);
    record(optionsForRepeat(), [line = presentLine(),
                                rank = std::size_t(std::ranges::find(onLine, site) - onLine.begin()),
                                visit = std::ranges::lower_bound(visits, *step) - visits.begin()](Debugged& debugged) {
        const Recording& recording = *debugged.outcome.recording;
        const std::vector<std::uint32_t> sites = sitesOn(recording, line);
        return visitOf(recording,
                       sites.empty() ? siteForLine(recording, line) : sites[std::min(rank, sites.size() - 1)], visit);
    });
}

void Stepper::end()
{
    if (!recording())
        return;
    m_debugged = {};
    m_position = m_frame = 0;
    emit recordingChanged();
    emit moved();
}

void Stepper::goTo(std::size_t position)
{
    if (!canStep())
        return;
    m_position = std::min(position, recording()->size());
    showFrame(0);
}

void Stepper::showFrame(std::size_t frame)
{
    m_frame = frame;
    emit moved();
}

void Stepper::resume(Direction direction)
{
    const std::vector<Breakpoint> breakpoints = m_breakpoints.all();
    if (!canStep()) {
        if (breakpoints.empty())
            return emit refused("there is no breakpoint to look for; click in the margin beside a line to set one");
        return record(optionsFor({.breakpoints = breakpoints}), atItsStop);
    }
    const auto arrive = [breakpoints, direction, position = m_position](Debugged& debugged) {
        return nextBreakpoint(debugged, breakpoints, position, direction)
            .value_or(direction == Direction::Forwards ? SIZE_MAX : 0);
    };
    const std::vector<Breakpoint>& recorded = modeOf(m_debugged).breakpoints;
    const auto isRecorded = [&](const Breakpoint& each) { return std::ranges::find(recorded, each) != recorded.end(); };
    if (std::ranges::all_of(conditionalBreakpoints(), isRecorded))
        goTo(arrive(m_debugged));
    else
        record(optionsForRepeat(), arrive);
}

void Stepper::runTo(const Place& line, Direction direction)
{
    if (!canStep())
        return record(optionsFor({.breakpoints = {{{line.file, line.line}}}}), atItsStop);
    const std::optional<std::uint32_t> site = siteForLine(*recording(), line);
    const auto next = site ? nextAmong(recording()->visitsOf(*site), m_position, direction) : std::nullopt;
    if (next)
        return goTo(*next);
    emit refused(phrase("this work-item does not get to line %1 %2 this step", line.line,
                        direction == Direction::Forwards ? "after" : "before"));
}

} // namespace kp
