#include "app/Command.h"
#include "core/jobs/reports/ProfileReports.h"
#include "core/jobs/reports/RunReport.h"

namespace kp {
namespace {

constexpr std::uint64_t mostLanes = 128;

void showTouches(Invocation& call, const Task& task, const ProfileOptions& options, const ProfileReport& report)
{
    const QString name = call.parser.value("touches");
    const ItemOfRun item = call.item(task.pad.read());
    QStringList names;
    std::optional<TouchQuery> query;
    for (const ProfiledLaunch& launch : report.launches) {
        if (call.parser.isSet("launch") && std::cmp_not_equal(launch.index, item.launch))
            continue;
        for (const auto& [object, number] : launch.objects.asKeyValueRange()) {
            names.append(object);
            if (object == name && !query)
                query = {launch.index, number, item.item, call.parser.isSet("whole-group")};
        }
    }
    names.removeDuplicates();
    if (!query)
        throw InputError(phrase("--touches: no access to '%1' was counted%2", name, suggestion(name, names)));
    Touches touches;
    call.outcome = findTouches(call.runner, task, options, *query, call.progress(), touches);
    if (touches.marks.isNull())
        return;
    call.extraJson["touches"] = touchesToJson(touches);
    call.text = phrase("Of %1, %2work-item %3 %4.\n", name, query->isWholeGroup ? "the group of " : "",
                       call.parser.value("item"), touches.summary());
}

void profilePad(Invocation& call)
{
    const QCommandLineParser& parser = call.parser;
    const ProfileOptions options{call.runOptions(), static_cast<int>(call.wholeNumber("lanes", 1, 0))};
    if (std::cmp_greater(options.lanes, mostLanes))
        throw InputError(phrase("--lanes takes at most %1", mostLanes));
    if (parser.isSet("touches") != parser.isSet("item"))
        throw InputError("--touches and --item need each other");
    if (!parser.isSet("touches") && (parser.isSet("launch") || parser.isSet("whole-group")))
        throw InputError("--launch and --whole-group need --touches");
    if (parser.isSet("touches") && parser.isSet("against"))
        throw InputError("--touches and --against do not go together");
    const auto task = call.task(true);
    const auto other = task && parser.isSet("against") ? call.task(true, parser.value("against")) : task;
    if (!other)
        return;

    ProfileReport report;
    call.outcome = profile(call.runner, *task, options, call.progress(), report);
    if (report.launches.empty())
        return;
    if (parser.isSet("touches"))
        return showTouches(call, *task, options, report);
    std::optional<ProfileChange> change;
    if (parser.isSet("against")) {
        ProfileReport before;
        const Outcome theirs = profile(call.runner, *other, {options.run, report.lanes}, call.progress(), before);
        if (before.launches.empty())
            throw Failure{theirs.status, "the pad to compare with: " + placedMessage(theirs)};
        change.emplace(before, report);
    }
    call.extraJson = profileToJson(report, change ? &*change : nullptr);
    call.text = profileToText(report, change ? &*change : nullptr);
}

} // namespace

Command profileCommand()
{
    return {"profile", "FILE", "Counts what each line does, and says why a kernel is slow.",
            Invocation::runningOptions() +
                QList<QCommandLineOption>{
                    {"lanes", "The work-items that run in step (default: the GPU's own number, or 32).", "N"},
                    {"against", "Also says what has changed from this pad or source.", "OTHER"},
                    {"touches", "In place of the profile: the elements of this memory that --item touches.", "NAME"},
                    {"item", "That work-item, by its global id.", "X[,Y[,Z]]"},
                    {"whole-group", "All of that work-item's group."},
                    {"launch", "Its launch (default: the first that uses the memory).", "NAME"}},
            profilePad};
}

} // namespace kp
