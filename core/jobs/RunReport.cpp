#include "core/jobs/RunReport.h"

namespace kp {
namespace {

QJsonObject withPlace(QJsonObject object, const Place& place)
{
    object["file"] = place.isKnown() ? place.file : QJsonValue();
    object["line"] = place.line > 0 ? place.line : QJsonValue();
    object["column"] = place.column > 0 ? place.column : QJsonValue();
    return object;
}

QJsonValue mismatchToJson(const std::optional<Mismatch>& mismatch)
{
    if (!mismatch)
        return {};
    return QJsonObject{
        {"index", toJson(mismatch->index)}, {"got", toJson(mismatch->got)}, {"expected", toJson(mismatch->expected)}};
}

QJsonObject checkToJson(const CheckResult& check)
{
    return {{"name", check.name},
            {"passed", check.passed},
            {"message", check.message},
            {"mismatches", toJson(check.memory.isEmpty() ? std::uint64_t{!check.passed} : check.comparison.mismatches)},
            {"first", mismatchToJson(check.comparison.first)},
            {"worst", mismatchToJson(check.comparison.worst)},
            {"first_component", check.comparison.first ? toJson(check.comparison.first->leaf) : QJsonValue()},
            {"worst_error", toJson(check.comparison.worstError)}};
}

QJsonObject findingToJson(const Finding& finding)
{
    return withPlace({{"kind", finding.kind},
                      {"message", finding.message},
                      {"buffer", finding.buffer.isEmpty() ? QJsonValue() : finding.buffer},
                      {"element", finding.element ? toJson(*finding.element) : QJsonValue()},
                      {"repeats", toJson(finding.repeats)}},
                     finding.place);
}

QJsonObject eventToJson(const CommandEvent& event)
{
    QJsonObject object{{"name", event.name}, {"command", event.command}};
    const std::array keys{"queued_ns", "submit_ns", "start_ns", "end_ns"};
    for (std::size_t index = 0; index < keys.size(); ++index)
        object[keys[index]] = event.timesNs ? toJson((*event.timesNs)[index]) : QJsonValue();
    return object;
}

QString memorySummary(const MemoryResult& memory)
{
    const QString text = statisticsText(merged(statistics(memory.contents)));
    QStringList first;
    for (std::uint64_t index = 0; index < memory.contents.count() && first.join(", ").size() < 32; ++index)
        first.append(memory.contents.elementText(index));
    return phrase("%1  [%2%3]", text, first.join(", "),
                  std::cmp_less(first.size(), memory.contents.count()) ? ", …" : "");
}

} // namespace

QString placedMessage(const Outcome& outcome)
{
    return outcome.place.isKnown() ? phrase("%1: %2", outcome.place, outcome.message) : outcome.message;
}

QJsonObject outcomeToJson(const Outcome& outcome)
{
    QJsonObject report{{"format", 1}, {"status", statusName(outcome.status)}};
    if (outcome.status != Status::Ok)
        report["message"] = placedMessage(outcome);
    if (outcome.place.isKnown())
        report["place"] = withPlace({}, outcome.place);
    if (!outcome.device.isEmpty()) {
        report["device"] = outcome.device;
        report["diagnostics"] = jsonArray(outcome.diagnostics, [](const Diagnostic& diagnostic) {
            return withPlace({{"severity", diagnostic.severityName()}, {"message", diagnostic.message}},
                             diagnostic.place);
        });
    }
    if (const auto& result = outcome.result) {
        report["checks"] = jsonArray(result->checks, checkToJson);
        report["events"] = jsonArray(result->events, eventToJson);
        report["dropped_events"] = toJson(result->droppedEvents);
        report["time_ns"] = toJson(result->padTimeNs());
    }
    if (outcome.result || !outcome.findings.empty())
        report["findings"] = jsonArray(outcome.findings, findingToJson);
    if (outcome.result || !outcome.printed.isEmpty())
        report["printf"] = outcome.printed;
    return report;
}

QJsonArray kernelsToJson(const ProgramInfo& program)
{
    const auto argumentToJson = [&](const Argument& argument) {
        const TypePtr type = findType(argument.elementTypeName(), program.types);
        return QJsonObject{{"name", argument.name},
                           {"type", argument.typeName},
                           {"address", argument.address},
                           {"size", type                       ? toJson(type->sizeBytes)
                                    : argument.isVoidPointer() ? 1
                                                               : QJsonValue()}};
    };
    return jsonArray(program.kernels, [&](const KernelSignature& kernel) {
        return QJsonObject{{"name", kernel.name},
                           {"args", jsonArray(kernel.args, argumentToJson)},
                           {"work_group_size", toJson(kernel.workGroupSize)},
                           {"local_memory_bytes", toJson(kernel.localMemoryBytes)},
                           {"private_memory_bytes", toJson(kernel.privateMemoryBytes)}};
    });
}

QJsonArray scalarsToJson(const Array& array)
{
    QJsonArray scalars;
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf)
            scalars.append(toJson(array.at(index, leaf)));
    }
    return scalars;
}

QString kernelsToText(const ProgramInfo& program)
{
    QString text;
    for (const KernelSignature& kernel : program.kernels) {
        QStringList arguments;
        for (const Argument& argument : kernel.args)
            arguments.append(kernel.hasArgumentInfo ? argument.declaredType() + ' ' + argument.name : "?");
        text += phrase("%1(%2)\n", kernel.name, arguments.join(", "));
    }
    return program.kernels.empty() ? "The program has no kernels.\n" : text;
}

QString statisticsText(const Statistics& all)
{
    QStringList parts; // what is wrong comes first, as a narrow panel cuts off the end
    if (all.nans)
        parts.append(phrase("%1 NaN", all.nans));
    if (all.infinities)
        parts.append(phrase("%1 infinite", all.infinities));
    parts.append(all.finite ? phrase("min %1  max %2  mean %3", all.min, all.max, all.mean) : "no finite value");
    return parts.join("  ");
}

QString ratesText(const LaunchTotal& launch)
{
    QStringList rates;
    for (const auto& [work, unit] : {std::pair{launch.bytes, "GB/s"}, {launch.flops, "GFLOP/s"}}) {
        const double rate = work / static_cast<double>(launch.deviceNs);
        if (work > 0 && launch.deviceNs > 0)
            rates.append(
                phrase("%1 %2", rate >= 100 ? QString::number(rate, 'f', 0) : QString::number(rate, 'g', 3), unit));
    }
    return rates.join(", ");
}

QString resultToText(const RunResult& result)
{
    QList<QStringList> memories;
    QList<QStringList> launches;
    QList<QStringList> checks;
    for (const MemoryResult& memory : result.memories)
        memories.push_back({memory.name, memory.type->name, toText(memory.extent),
                            memory.contents.isNull() ? QString() : memorySummary(memory)});
    for (const LaunchTotal& launch : result.launches) {
        const QString time = launch.isReference      ? "reference"
                             : result.hasDeviceTimes ? durationText(static_cast<double>(launch.deviceNs))
                                                     : QString();
        launches.push_back(
            {launch.name, counted(launch.runs, "launch"), time, launch.isReference ? QString() : ratesText(launch)});
    }
    for (const CheckResult& check : result.checks)
        checks.push_back({check.passed ? "passed" : "FAILED", check.name, check.message});
    return alignedRows(memories) + alignedRows(launches) + alignedRows(checks) + resultInBrief(result) + '\n';
}

QString resultInBrief(const RunResult& result)
{
    std::uint64_t runs = 0;
    QString name;
    for (const LaunchTotal& launch : result.launches) {
        runs += launch.isReference ? 0 : launch.runs;
        name = launch.isReference || launch.runs == 0 ? name : launch.name;
    }
    QStringList parts{phrase("%1 %2%3", runs == 1 ? name : counted(runs, "launch"),
                             durationText(static_cast<double>(result.padTimeNs())),
                             result.hasDeviceTimes ? "" : " by the clock (the device's timer is unusable)")};
    const auto failed = std::ranges::count(result.checks, false, &CheckResult::passed);
    if (!result.checks.empty())
        parts.append(failed ? phrase("%1 of %2 failed", failed, counted(result.checks.size(), "check"))
                            : counted(result.checks.size(), "check") + " passed");
    if (!result.findings.empty())
        parts.append(counted(result.findings.size(), "overrun"));
    return parts.join(" · ");
}

} // namespace kp
