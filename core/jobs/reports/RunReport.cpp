#include "core/jobs/reports/RunReport.h"

#include "core/jobs/reports/JsonWriting.h"

namespace kp {
namespace {

Json mismatchToJson(const std::optional<Mismatch>& mismatch)
{
    if (!mismatch)
        return {};
    return Json{
        {"index", toJson(mismatch->index)}, {"got", toJson(mismatch->got)}, {"expected", toJson(mismatch->expected)}};
}

Json checkToJson(const CheckResult& check)
{
    return {{"name", check.name},
            {"passed", check.passed},
            {"message", check.message},
            {"mismatches", toJson(check.memory.isEmpty() ? std::uint64_t{!check.passed} : check.comparison.mismatches)},
            {"first", mismatchToJson(check.comparison.first)},
            {"worst", mismatchToJson(check.comparison.worst)},
            {"first_component", check.comparison.first ? toJson(check.comparison.first->leaf) : Json()},
            {"worst_error", toJson(check.comparison.worstError)}};
}

Json findingToJson(const Finding& finding)
{
    return withPlace({{"kind", kindName(finding.kind)},
                      {"message", finding.message},
                      {"buffer", nullUnless(!finding.buffer.isEmpty(), finding.buffer)},
                      {"element", finding.element ? toJson(*finding.element) : Json()},
                      {"repeats", toJson(finding.repeats)},
                      {"work_item", finding.workItem ? Json(finding.workItem->item) : Json()},
                      {"access", nullUnless(finding.access != Finding::Access::None,
                                            finding.access == Finding::Access::Read ? "read" : "write")}},
                     finding.place);
}

Json eventToJson(const CommandEvent& event)
{
    Json object{{"name", event.name}, {"command", commandName(event.command)}};
    const std::array keys{"queued_ns", "submit_ns", "start_ns", "end_ns"};
    for (std::size_t index = 0; index < keys.size(); ++index)
        object[keys[index]] = event.timesNs ? toJson((*event.timesNs)[index]) : Json();
    return object;
}

QString memorySummary(const MemoryResult& memory)
{
    const Array& elements = memory.isLeftBehind() ? memory.firstElements : memory.contents;
    if (elements.isNull())
        return {};
    const QString text = statisticsText(memory.isLeftBehind() ? memory.statistics : merged(statistics(elements)));
    QStringList first;
    for (std::uint64_t index = 0; index < elements.count() && first.join(", ").size() < 32; ++index)
        first.append(elements.elementText(index));
    return phrase("%1  [%2%3]", text, first.join(", "),
                  std::cmp_less(first.size(), memory.extent.count()) ? ", …" : "");
}

} // namespace

QString placedMessage(const Outcome& outcome)
{
    return outcome.place.isKnown() ? phrase("%1: %2", outcome.place, outcome.message) : outcome.message;
}

Json outcomeToJson(const Outcome& outcome)
{
    Json report{{"format", 1}, {"status", statusName(outcome.status)}};
    if (outcome.status != Status::Ok)
        report["message"] = placedMessage(outcome);
    if (outcome.place.isKnown())
        report["place"] = withPlace({}, outcome.place);
    if (!outcome.machine.isEmpty())
        report["machine"] = outcome.machine;
    if (!outcome.device.isEmpty())
        report["device"] = outcome.device;
    if (!outcome.device.isEmpty() || !outcome.diagnostics.empty()) {
        std::vector<Diagnostic> diagnostics = outcome.diagnostics;
        std::ranges::copy(outcome.checkWarnings, std::back_inserter(diagnostics));
        report["diagnostics"] = jsonArray(diagnostics, [](const Diagnostic& diagnostic) {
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

Json kernelsToJson(const ProgramInfo& program)
{
    const auto argumentToJson = [&](const Argument& argument) {
        const TypePtr type = findType(argument.elementTypeName(), program.types);
        const Json size = type ? Json(type->sizeBytes) : nullUnless(argument.isVoidPointer(), 1);
        return Json{
            {"name", argument.name}, {"type", argument.typeName}, {"address", argument.address}, {"size", size}};
    };
    return jsonArray(program.kernels, [&](const KernelSignature& kernel) {
        return Json{{"name", kernel.name},
                    {"args", jsonArray(kernel.args, argumentToJson)},
                    {"work_group_size", toJson(kernel.workGroupSize)},
                    {"local_memory_bytes", toJson(kernel.localMemoryBytes)},
                    {"private_memory_bytes", toJson(kernel.privateMemoryBytes)}};
    });
}

Json scalarsToJson(const Array& array)
{
    Json scalars = Json::array();
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf)
            scalars.push_back(toJson(array.at(index, leaf)));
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
        memories.push_back({memory.name, memory.type->name, toText(memory.extent), memorySummary(memory)});
    for (const LaunchTotal& launch : result.launches) {
        QString time = result.hasDeviceTimes ? durationText(static_cast<double>(launch.deviceNs)) : QString();
        if (launch.isReference)
            time = "reference";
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
