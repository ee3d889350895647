#include "core/jobs/profile/Profiling.h"

#include "core/client/SourceMirror.h"
#include "core/jobs/debug/Debug.h"
#include "core/jobs/profile/Hints.h"

#include <set>

namespace kp {
namespace {

using SiteKind = ProfileSite::Kind;

int lanesOf(const DeviceDescription& device)
{
    const std::uint64_t own = std::max(device.properties.number("CL_DEVICE_WARP_SIZE_NV"),
                                       device.properties.number("CL_DEVICE_WAVEFRONT_WIDTH_AMD"));
    return own > 0 && own <= 128 ? static_cast<int>(own) : 32;
}

auto orderOf(const Place& place, const QStringList& files)
{
    return std::tuple(files.indexOf(place.file), place.file, place.line, place.column);
}

void addLines(const std::vector<LaunchCosts>& launches, const ProfileTable& table, ProfileReport& report)
{
    std::vector<Counts> counts(table.counters.size());
    for (const LaunchCosts& launch : launches) {
        for (std::size_t counter = 0; counter < counts.size(); ++counter)
            counts[counter].add(launch.byCounter[counter]);
    }
    std::set<int> entered;
    for (const ProfileSite& site : table.sites) {
        if (counts[site.counter].visits > 0)
            entered.insert(site.function);
    }

    // What goes on from an earlier line has only its accesses and operands to tell how often it ran.
    std::map<decltype(orderOf({}, {})), std::pair<ProfiledLine, std::pair<bool, double>>> lines;
    for (std::size_t index = 0; index < table.sites.size(); ++index) {
        const ProfileSite& site = table.sites[index];
        if (!entered.contains(site.function) || !site.place.isKnown() ||
            (site.kind != SiteKind::Statement && site.kind != SiteKind::Operand && site.kind != SiteKind::Access))
            continue;
        const Place place{site.place.file, site.place.line};
        auto& [line, leader] = lines[orderOf(place, report.files)];
        const Counts& own = counts[site.counter];
        if (const std::pair claim(site.kind == SiteKind::Statement, own.visits); claim >= leader) {
            leader = claim;
            line = {place, {}, own.visits, report.activeShareOf(own), line.flops, line.cost};
        }
        line.flops += own.visits * site.work.flops;
        for (const LaunchCosts& launch : launches)
            line.cost += launch.bySite[index];
    }
    QMap<QString, QByteArrayList> texts;
    for (const auto& [file, text] : report.texts.asKeyValueRange())
        texts[file] = text.split('\n');
    for (auto& [order, entry] : lines) {
        ProfiledLine& line = report.lines.emplace_back(entry.first);
        line.text = QString::fromUtf8(texts[line.place.file].value(line.place.line - 1)).simplified();
    }
}

void addAccesses(const std::vector<LaunchCosts>& launches, ProfileReport& report)
{
    std::vector<ProfiledAccess> all;
    for (const LaunchCosts& launch : launches)
        all.insert(all.end(), launch.accesses.begin(), launch.accesses.end());
    const auto keyOf = [&](const ProfiledAccess& access) {
        return std::tuple(orderOf(access.place, report.files), access.counter.isWrite, access.object.name,
                          access.counter.kind, access.counter.space, access.counter.bytes);
    };
    std::ranges::stable_sort(all, std::greater(), &ProfiledAccess::cost);
    std::ranges::stable_sort(all, {}, keyOf);
    for (const ProfiledAccess& access : all) {
        if (report.accesses.empty() || keyOf(report.accesses.back()) != keyOf(access)) {
            report.accesses.push_back(access);
        } else {
            report.accesses.back().counts.add(access.counts);
            report.accesses.back().cost += access.cost;
        }
    }
}

void addNotes(ProfileReport& report)
{
    report.notes.append(
        phrase("This is a model of a GPU with %1 lanes, sectors of 32 bytes and 32 banks, made from the "
               "source's own accesses, not read from hardware counters.",
               report.lanes));
    report.notes.append("Counted bytes include those that a cache would serve.");
    for (const ProfiledLaunch& launch : report.launches) {
        const LaunchProfile& seen = launch.counted;
        if (seen.isLocalAssumed)
            report.notes.append(phrase("The launch '%1' leaves its local size to the driver; the model takes %2.",
                                       launch.name, seen.local));
        if (!launch.isSampled())
            continue;
        const QString runs = seen.countedRuns < seen.runs ? phrase(" in %1 of its %2 runs", seen.countedRuns,
                                                                   amountText(static_cast<double>(seen.runs)))
                                                          : QString();
        const QString error =
            seen.error >= 0.001
                ? phrase(" They differ, so its total has a standard error of %1, and a rare line's has more.",
                         percentText(seen.error))
                : QString();
        report.notes.append(phrase("Of the launch '%1', %2 of %3 groups were counted%4, and scaled up.%5", launch.name,
                                   amountText(static_cast<double>(seen.countedGroups)),
                                   amountText(static_cast<double>(seen.groups)), runs, error));
        if (!runs.isEmpty())
            report.notes.back() += " A rare run that does far more than the others can be missed.";
    }
}

/// Takes the result out of the outcome: it has no buffers, and its times and its printed lines mean nothing.
std::shared_ptr<const RunResult> runProfiled(Runner& runner, const Task& task, RunOptions options,
                                             const ProfiledRun& mode, const JobControl& control, Outcome& outcome)
{
    options.mode = mode;
    const QString rewound = rewindIfKeeping(task.pad.read(), options);
    outcome = runner.run(task, options, control);
    outcome.warn(rewound);
    outcome.printed.clear();
    return std::exchange(outcome.result, nullptr);
}

} // namespace

Outcome profile(Runner& runner, const Task& task, const ProfileOptions& options, const JobControl& control,
                ProfileReport& report)
{
    const DeviceDescription device = runner.deviceFor(task, control).description;
    report = {.lanes = options.lanes > 0 ? options.lanes : lanesOf(device), .isOnCpu = !device.isGpu()};
    Outcome outcome;
    const auto result = runProfiled(runner, task, options.run, {report.lanes}, control, outcome);
    if (!result)
        return outcome;
    const SourceMirror& mirror = *outcome.program->mirror;
    report.files = mirror.files();
    report.texts = mirror.texts();
    ProfileTable table = std::move(outcome.profileTable);
    for (ProfileSite& site : table.sites)
        site.place = mirror.realPlace(site.place);

    const Pad pad = task.pad.read();
    std::vector<LaunchCosts> launches;
    for (std::uint32_t index = 0; index < pad.launches.size(); ++index) {
        const LaunchProfile& seen = result->profile.launches[index];
        if (seen.runs == 0 || pad.launches[index].isReference)
            continue;
        launches.emplace_back(table, result->faults.objects, ProfiledLaunch{pad.launches[index].name, index, seen},
                              report.lanes);
        report.launches.push_back(launches.back().launch);
    }
    if (launches.empty())
        throw InputError("the pad runs no launch, references aside, so there is nothing to profile", {pad.path});
    addLines(launches, table, report);
    addAccesses(launches, report);
    report.hints = hintsFor(launches, pad);
    for (Hint& hint : report.hints)
        hint.place = task.guessedFrom.isKnown() && hint.place.file == pad.path ? task.guessedFrom : hint.place;
    addNotes(report);
    if (outcome.status == Status::Ok)
        outcome.message = report.summary();
    return outcome;
}

std::vector<Touches::Range> Touches::rangesWith(std::uint8_t bits) const
{
    std::vector<Range> ranges;
    for (std::uint64_t element = 0; !marks.isNull() && element < marks.count(); ++element) {
        if ((std::to_integer<int>(marks.data()[element]) & bits) != bits)
            continue;
        if (ranges.empty() || ranges.back().first + ranges.back().count != element)
            ranges.push_back({element});
        ++ranges.back().count;
    }
    return ranges;
}

QString Touches::summary() const
{
    const auto describe = [&](std::uint8_t bit) {
        constexpr qsizetype mostNamed = 4;
        std::uint64_t count = 0;
        QStringList named;
        for (const auto& [first, length] : rangesWith(bit)) {
            count += length;
            if (named.size() <= mostNamed)
                named.append(named.size() == mostNamed ? "…"
                             : length == 1             ? toText(first)
                                                       : phrase("%1 to %2", first, first + length - 1));
        }
        return count == 0 ? QString("none") : phrase("%1 (%2)", counted(count, "element"), named.join(", "));
    };
    return phrase("reads %1 and writes %2", describe(Profile::isRead), describe(Profile::isWritten));
}

Outcome findTouches(Runner& runner, const Task& task, const ProfileOptions& options, const TouchQuery& query,
                    const JobControl& control, Touches& touches)
{
    const int lanes = options.lanes > 0 ? options.lanes : lanesOf(runner.deviceFor(task, control).description);
    Outcome outcome;
    const auto result = runProfiled(runner, task, options.run, {lanes, query}, control, outcome);
    if (result && query.object < result->faults.objects.size())
        touches = {result->faults.objects[query.object], result->profile.touches};
    return outcome;
}

} // namespace kp
