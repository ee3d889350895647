#include "core/jobs/reports/MeasureReports.h"

#include "core/jobs/devices/PeakStore.h"
#include "core/jobs/reports/JsonWriting.h"
#include "core/jobs/reports/RunReport.h"

namespace kp {
namespace {

Json positiveOrNull(double number)
{
    return nullUnless(number > 0 && std::isfinite(number), number);
}

Json withTiming(Json object, const Timing& timing)
{
    const bool isTimed = !timing.samplesNs.empty();
    object["median_ns"] = nullUnless(isTimed, timing.medianNs());
    object["min_ns"] = nullUnless(isTimed, timing.minNs());
    object["noise"] = nullUnless(isTimed, timing.noise());
    object["samples"] = toJson(timing.samplesNs.size());
    return object;
}

QString rateText(double rate, double peak)
{
    if (!(rate > 0 && std::isfinite(rate)))
        return "–";
    return (rate >= 100 ? QString::number(rate, 'f', 0) : QString::number(rate, 'g', 3)) +
           (peak > 0 ? phrase(" (%1 of peak)", percentText(rate / peak)) : QString());
}

QStringList timingCells(const Timing& timing)
{
    if (timing.samplesNs.empty())
        return {"–", "–", "–", "0"};
    return {durationText(timing.medianNs()), durationText(timing.minNs()), percentText(timing.noise()),
            toText(timing.samplesNs.size())};
}

QString rankName(const Variant& variant)
{
    return std::array{"failed", "dropped", "slower", "tie", "best"}[static_cast<int>(variant.rank)];
}

} // namespace

Json benchToJson(const BenchReport& report)
{
    const Peaks peaks = report.peaks.value_or(Peaks());
    const auto launchToJson = [&](const BenchReport::Launch& launch) {
        return withTiming({{"name", launch.total.name},
                           {"runs", toJson(launch.total.runs)},
                           {"bytes_counted", launch.areBytesCounted},
                           {"flops_counted", launch.areFlopsCounted},
                           {"gb_per_s", positiveOrNull(launch.gbPerS())},
                           {"gflop_per_s", positiveOrNull(launch.gflopPerS())},
                           {"share_of_memory_peak", positiveOrNull(launch.gbPerS() / peaks.memoryGbPerS)},
                           {"share_of_float_peak", positiveOrNull(launch.gflopPerS() / peaks.floatGflopPerS)}},
                          launch.timing);
    };
    Json json{{"launches", jsonArray(report.launches, launchToJson)},
              {"total", withTiming({{"stable", report.timing.isStable()}, {"wall_ns", report.wallTiming.medianNs()}},
                                   report.timing)},
              {"timer", report.hasDeviceTimes ? "device" : "wall"}};
    if (!report.countingNote.isEmpty())
        json["notes"] = Json::array({report.countingNote});
    if (report.speedup) {
        json["verdict"] = report.speedup->verdictName();
        json["speedup"] = report.speedup->ratio;
        json["speedup_interval"] =
            Json{positiveOrNull(report.speedup->interval.low), positiveOrNull(report.speedup->interval.high)};
        json["same_output"] = report.difference.isSame();
        json["other"] = withTiming({}, report.otherTiming);
    }
    return json;
}

QList<QStringList> benchTable(const BenchReport& report)
{
    const Peaks peaks = report.peaks.value_or(Peaks());
    QList<QStringList> rows{{"Launch", "Median", "Minimum", "Noise", "Samples", "GB/s", "GFLOP/s"}};
    for (const BenchReport::Launch& launch : report.launches) {
        rows.append(
            QStringList{launch.total.name + (launch.total.runs > 1 ? phrase(" ×%1", launch.total.runs) : QString())} +
            timingCells(launch.timing) +
            QStringList{rateText(launch.gbPerS(), peaks.memoryGbPerS),
                        rateText(launch.gflopPerS(), peaks.floatGflopPerS)});
    }
    if (report.launches.size() > 1)
        rows.append(QStringList{"(all)"} + timingCells(report.timing) + QStringList{"", ""});
    if (report.hasDeviceTimes)
        rows.append(QStringList{"(by the clock)"} + timingCells(report.wallTiming) + QStringList{"", ""});
    if (report.speedup)
        rows.append(QStringList{"(the other)"} + timingCells(report.otherTiming) + QStringList{"", ""});
    return rows;
}

Json tuneToJson(const TuneReport& report)
{
    const auto variantToJson = [](const Variant& variant) {
        return withTiming({{"params", toJson(variant.params)},
                           {"status", statusName(variant.status)},
                           {"message", variant.message},
                           {"rank", rankName(variant)}},
                          variant.timing);
    };
    return {{"variants", jsonArray(report.variants, variantToJson)},
            {"best", report.best() ? toJson(report.best()->params) : Json()},
            {"speedup", report.gain ? Json(report.gain->ratio) : Json()},
            {"space", toJson(report.spaceSize)},
            {"excluded", toJson(report.excluded)},
            {"timer", report.hasDeviceTimes ? "device" : "wall"}};
}

QList<QStringList> tuneTable(const TuneReport& report)
{
    std::vector<Variant> variants = report.variants;
    std::ranges::stable_sort(variants, {}, [](const Variant& variant) {
        if (variant.rank == Variant::Rank::Failed)
            return HUGE_VAL;
        return variant.rank == Variant::Rank::Best ? 0 : variant.timing.medianNs();
    });
    QList<QStringList> rows{namesOf(report.axes) + QStringList{"Median", "Noise", "Result"}};
    for (const Variant& variant : variants) {
        QStringList& row = rows.emplace_back();
        for (const Value& value : variant.params.items)
            row.append(tunedValueText(value));
        row += {timingCells(variant.timing)[0], timingCells(variant.timing)[2], variant.text()};
    }
    return rows;
}

QByteArray tuneToCsv(const TuneReport& report)
{
    // The apostrophe keeps a spreadsheet from taking the text for a formula.
    const auto quoted = [](QString text) {
        return (text.contains(QRegularExpression("^[-+=@]")) ? "\"'" : "\"") + text.replace('"', "\"\"") + '"';
    };
    QString text =
        (namesOf(report.axes) + QStringList{"status", "rank", "median_ns", "min_ns", "noise", "samples", "message"})
            .join(',') +
        '\n';
    for (const Variant& variant : report.variants) {
        QStringList cells;
        for (const Value& value : variant.params.items)
            cells.append(value.isNumeric() ? tunedValueText(value) : quoted(tunedValueText(value)));
        cells += {statusName(variant.status), rankName(variant)};
        for (const double figure : {variant.timing.medianNs(), variant.timing.minNs(), variant.timing.noise()})
            cells.append(variant.timing.samplesNs.empty() ? QString() : QString::number(figure, 'g', 12));
        text += (cells << toText(variant.timing.samplesNs.size()) << quoted(variant.message)).join(',') + '\n';
    }
    return text.toUtf8();
}

Json deviceRunToJson(const DeviceRun& run)
{
    return withTiming({{"id", run.device.id},
                       {"name", run.device.description.name()},
                       {"status", statusName(run.outcome.status)},
                       {"message", run.text()},
                       {"diagnostics", outcomeToJson(run.outcome)["diagnostics"]},
                       {"same_output", run.difference ? Json(run.difference->isSame()) : Json()},
                       {"timer", run.hasDeviceTimes ? "device" : "wall"}},
                      run.timing);
}

QList<QStringList> compareTable(const std::vector<DeviceRun>& runs)
{
    QList<QStringList> rows{{"Device", "Build", "Median", "Result"}};
    bool hasReference = false;
    for (const DeviceRun& run : runs) {
        const auto warnings =
            std::ranges::count(run.outcome.diagnostics, Diagnostic::Severity::Warning, &Diagnostic::severity);
        const bool isReference = run.difference && !std::exchange(hasReference, true);
        const QString build = warnings ? counted(warnings, "warning") : "clean";
        QString result = run.text();
        if (isReference && run.outcome.status == Status::Ok)
            result = runs.size() > 1 ? "the others are compared with this" : "ran well";
        rows.append({run.device.id + ' ' + run.device.description.title(), run.outcome.program ? build : "failed",
                     timingCells(run.timing).front() + (run.hasDeviceTimes ? "" : " by the clock"), result});
    }
    return rows;
}

QByteArray chromeTrace(const RunResult& result)
{
    const QStringList tracks{"kernel", "write", "fill", "copy", "read"};
    const auto title = [](const char* of, qsizetype track, const QString& name) {
        return Json{{"ph", "M"}, {"name", of}, {"pid", 1}, {"tid", track + 1}, {"args", Json{{"name", name}}}};
    };
    const auto span = [&](const QString& name, const QString& command, std::int64_t startNs, std::int64_t durationNs,
                          const Json& details) {
        return Json{{"ph", "X"},
                    {"name", name},
                    {"cat", command},
                    {"pid", 1},
                    {"tid", tracks.indexOf(command) + 1},
                    {"ts", static_cast<double>(startNs) / 1000},
                    {"dur", static_cast<double>(durationNs) / 1000},
                    {"args", details}};
    };
    Json events = Json::array({title("process_name", 0, result.device)});
    for (const QString& track : tracks)
        events.push_back(title("thread_name", tracks.indexOf(track), track));
    for (const CommandEvent& event : result.events) {
        if (event.timesNs)
            events.push_back(
                span(event.name, commandName(event.command), (*event.timesNs)[2], event.durationNs(),
                     {{"queued_ns", toJson((*event.timesNs)[0])}, {"submit_ns", toJson((*event.timesNs)[1])}}));
    }
    if (!result.hasDeviceTimes)
        events.push_back(span("all launches, by the clock: the device's timer is unusable", "kernel", 0,
                              result.launchWallNs, Json::object()));
    return jsonText({{"traceEvents", events}, {"displayTimeUnit", "ns"}});
}

} // namespace kp
