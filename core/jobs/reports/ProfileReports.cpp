#include "core/jobs/reports/ProfileReports.h"

#include "core/jobs/reports/JsonWriting.h"

#include <QFileInfo>

namespace kp {
namespace {

Json whole(double count)
{
    return std::llround(count);
}

/// Without the noise of sums that were scaled.
Json rounded(double mean)
{
    return std::round(mean * 1e4) / 1e4;
}

Json lineToJson(const ProfiledLine& line, const ProfileReport& report)
{
    return {{"file", line.place.file},
            {"line", line.place.line},
            {"executions", whole(line.executions)},
            {"active_share", rounded(line.activeShare)},
            {"flops", whole(line.flops)},
            {"cost_share", rounded(report.shareOf(line.cost))}};
}

Json accessToJson(const ProfiledAccess& access, const ProfileReport& report)
{
    const auto offsetToJson = [](std::int64_t offset) { return nullUnless(offset != SampleRequest::inactive, offset); };
    const Json sample{{"work_item", access.sample.firstItem},
                      {"offsets", jsonArray(access.sample.offsets, offsetToJson)}};
    return withPlace({{"buffer", access.object.name},
                      {"space", access.spaceName()},
                      {"access", access.direction()},
                      {"atomic", access.counter.kind == Counter::Kind::Atomic},
                      {"bytes", access.counter.bytes},
                      {"count", whole(access.counts.visits)},
                      {"requests", whole(access.counts.requests)},
                      {"active_share", rounded(report.activeShareOf(access.counts))},
                      {"sectors_per_request", nullUnless(access.hasSectors(), rounded(access.sectors()))},
                      {"ideal_sectors", nullUnless(access.hasSectors(), rounded(access.idealSectors()))},
                      {"bank_ways", nullUnless(access.hasBanks(), rounded(access.bankWays()))},
                      {"cost_share", rounded(report.shareOf(access.cost))},
                      {"sample", nullUnless(!access.sample.offsets.empty(), sample)}},
                     access.place);
}

Json launchToJson(const ProfiledLaunch& launch)
{
    const LaunchProfile& seen = launch.counted;
    return {{"name", launch.name},
            {"bytes_read", whole(launch.bytesRead)},
            {"bytes_written", whole(launch.bytesWritten)},
            {"flops", whole(launch.flops)},
            {"runs", seen.runs},
            {"local", std::vector(seen.local.axes.begin(), seen.local.axes.begin() + seen.local.dimensions)},
            {"groups", seen.groups},
            {"counted_groups", seen.countedGroups},
            {"standard_error", rounded(seen.error)}};
}

Json hintsToJson(const std::vector<Hint>& hints, const ProfileReport& report)
{
    return jsonArray(hints, [&](const Hint& hint) {
        return withPlace(
            {{"kind", hint.kindName()}, {"message", report.textOf(hint)}, {"about_gpus", hint.isAboutGpus()}},
            hint.place);
    });
}

QString briefly(const Place& place)
{
    return toText(Place{QFileInfo(place.file).fileName(), place.line, place.column});
}

QString linesToText(const ProfileReport& report)
{
    constexpr qsizetype widest = 60;
    QList<QStringList> rows{{"Line", "Executions", "Active lanes", "Cost", "Source"}};
    for (const ProfiledLine& line : report.lines)
        rows.append({briefly(line.place), amountText(line.executions),
                     line.executions > 0 ? percentText(line.activeShare) : "–", percentText(report.shareOf(line.cost)),
                     line.text.size() > widest ? line.text.left(widest - 1) + "…" : line.text});
    return alignedRows(rows);
}

QString accessesToText(const ProfileReport& report)
{
    QList<QStringList> rows{{"Place", "Access", "Space", "Count", "Sectors per request", "Bank ways", "Cost"}};
    for (const ProfiledAccess& access : report.accesses)
        rows.append({briefly(access.place), access.title(), access.spaceName(), amountText(access.counts.visits),
                     sectorsText(access), bankWaysText(access), percentText(report.shareOf(access.cost))});
    return report.accesses.empty() ? QString() : alignedRows(rows);
}

} // namespace

QString workText(const ProfiledLaunch& launch)
{
    return phrase("%1 reads %2, writes %3 and does %4 flops", launch.name, bytesText(std::llround(launch.bytesRead)),
                  bytesText(std::llround(launch.bytesWritten)), amountText(launch.flops));
}

QString sectorsText(const ProfiledAccess& access)
{
    const QString sectors = amountText(access.sectors());
    const QString ideal = amountText(access.idealSectors());
    return !access.hasSectors() ? "–" : sectors == ideal ? sectors : phrase("%1 (%2 would do)", sectors, ideal);
}

QString bankWaysText(const ProfiledAccess& access)
{
    return access.hasBanks() ? amountText(access.bankWays()) : "–";
}

Json profileToJson(const ProfileReport& report, const ProfileChange* change)
{
    Json json{
        {"lanes", report.lanes},
        {"lines", jsonArray(report.lines, [&](const auto& line) { return lineToJson(line, report); })},
        {"accesses", jsonArray(report.accesses, [&](const auto& access) { return accessToJson(access, report); })},
        {"launches", jsonArray(report.launches, launchToJson)},
        {"hints", hintsToJson(report.hints, report)},
        {"notes", jsonArray(report.notes, std::identity())}};
    if (!change)
        return json;
    for (std::size_t index = 0; index < change->lines.size(); ++index) {
        const auto& old = change->lines[index];
        json["lines"][index]["before"] = old ? lineToJson(*old, change->before) : Json();
    }
    for (std::size_t index = 0; index < change->accesses.size(); ++index) {
        const auto& old = change->accesses[index];
        json["accesses"][index]["before"] = old ? accessToJson(*old, change->before) : Json();
    }
    json["other"] = {{"launches", jsonArray(change->before.launches, launchToJson)},
                     {"hints", hintsToJson(change->before.hints, change->before)}};
    json["changes"] = jsonArray(change->sentences, std::identity());
    return json;
}

QString profileToText(const ProfileReport& report, const ProfileChange* change)
{
    QString text = linesToText(report) + accessesToText(report);
    for (const ProfiledLaunch& launch : report.launches)
        text += workText(launch) + ".\n";
    text += report.notes.join('\n') + "\n\n";
    if (change)
        text += "Against the other:\n  " + change->sentences.join("\n  ") + "\n\n";
    for (const Hint& hint : report.hints)
        text += phrase("%1: hint: %2\n", briefly(hint.place), report.textOf(hint));
    return text + (report.hints.empty() ? "No hints.\n" : "");
}

Json touchesToJson(const Touches& touches)
{
    const auto ranges = [&](std::uint8_t bit) {
        return jsonArray(touches.rangesWith(bit), [](const Touches::Range& range) {
            return Json{{"first", range.first}, {"count", range.count}};
        });
    };
    return {
        {"buffer", touches.object.name}, {"read", ranges(Profile::isRead)}, {"written", ranges(Profile::isWritten)}};
}

} // namespace kp
