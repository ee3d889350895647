#include "core/jobs/reports/CaptureReports.h"

#include "core/jobs/reports/JsonWriting.h"

namespace kp {
namespace {

Json axesToJson(const Extent& extent)
{
    return std::vector(extent.axes.begin(), extent.axes.begin() + extent.dimensions);
}

SavedPad padOf(const CaptureReport& report, std::uint64_t number)
{
    const auto found = report.pads.find(number);
    return found == report.pads.end() ? SavedPad() : found->second;
}

} // namespace

Json captureToJson(const CaptureReport& report)
{
    const LaunchList& list = report.list;
    Json json{{"exit_code", nullUnless(report.exitCode.has_value(), report.exitCode.value_or(0))},
              {"unlisted_launches", list.count() - list.launches().size()}};
    json["launches"] = jsonArray(list.launches(), [&](const LaunchList::Launch& launch) {
        const SavedPad pad = padOf(report, launch.number);
        Json entry{{"number", launch.number},
                   {"kernel", list.kernelName(launch.kernel)},
                   {"global", axesToJson(launch.global)},
                   {"local", nullUnless(launch.local.count() > 0, axesToJson(launch.local))},
                   {"time_ns", nullUnless(launch.timeNs.has_value(), launch.timeNs.value_or(0))},
                   {"pad", nullUnless(!pad.path.isEmpty(), pad.path)}};
        if (!pad.remark.isEmpty())
            entry[pad.path.isEmpty() ? "reason" : "remark"] = pad.remark;
        if (!pad.replayName().isEmpty())
            entry["replay"] = pad.replayName();
        return entry;
    });
    json["summary"] = jsonArray(list.totals(), [&](const LaunchList::Total& total) {
        return Json{{"kernel", list.kernelName(total.kernel)},
                    {"count", total.count},
                    {"timed", total.timed},
                    {"total_ns", nullUnless(total.timed > 0, total.timeNs)}};
    });
    return json;
}

std::int64_t timeOfAll(const std::vector<LaunchList::Total>& totals)
{
    std::int64_t sum = 0;
    for (const LaunchList::Total& total : totals)
        sum += total.timeNs;
    return sum;
}

QStringList totalCells(const LaunchList& list, const LaunchList::Total& total, std::int64_t allNs)
{
    const QStringList cells{list.kernelName(total.kernel), amountText(static_cast<double>(total.count))};
    if (total.timed == 0 || allNs == 0)
        return cells + QStringList(3, "–");
    const auto time = static_cast<double>(total.timeNs);
    return cells + QStringList{durationText(time), durationText(time / static_cast<double>(total.timed)),
                               percentText(time / static_cast<double>(allNs))};
}

QStringList launchCells(const LaunchList& list, const LaunchList::Launch& launch)
{
    return {toText(launch.number), list.kernelName(launch.kernel), toText(launch.global),
            launch.local.count() > 0 ? toText(launch.local) : "any",
            launch.timeNs ? durationText(static_cast<double>(*launch.timeNs)) : "–"};
}

QString captureToText(const CaptureReport& report)
{
    constexpr qsizetype mostShown = 100;
    const LaunchList& list = report.list;
    if (list.count() == 0)
        return {};
    QList<QStringList> rows{{"launch", "kernel", "global", "local", "time"}};
    for (const LaunchList::Launch& launch : list.launches()) {
        if (rows.size() <= mostShown || report.pads.contains(launch.number))
            rows.append(launchCells(list, launch));
    }
    QString text = alignedRows(rows);
    if (const std::uint64_t more = list.count() - (rows.size() - 1); more > 0)
        text += phrase("And %1 more; --json lists the first %2.\n\n", amountText(static_cast<double>(more)),
                       amountText(LaunchList::mostListed));

    const std::vector<LaunchList::Total> totals = list.totals();
    rows = {{"kernel", "launches", "in all", "each", "share"}};
    for (const LaunchList::Total& total : totals)
        rows.append(totalCells(list, total, timeOfAll(totals)));
    text += alignedRows(rows);
    for (const auto& [number, pad] : report.pads) {
        if (pad.path.isEmpty())
            text += phrase("Launch %1 was not saved: %2\n", number, pad.remark);
        else
            text += phrase("Wrote %1%2%3\n", pad.path,
                           pad.replay == SavedPad::Replay::Same ? ", which replays exactly" : "",
                           pad.remark.isEmpty() ? "" : "; " + pad.remark);
    }
    return text;
}

} // namespace kp
