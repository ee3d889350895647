#include "core/client/checks/InstrumentedBuilder.h"

#include "core/protocol/Wire.h"

#include <QRegularExpression>

namespace kp {
namespace {

QString refusalFor(const InstrumentRequest& request)
{
    return phrase("this program cannot be %1", std::holds_alternative<WatchedRun>(request.mode)    ? "watched"
                                               : std::holds_alternative<TracedRun>(request.mode)   ? "recorded"
                                               : std::holds_alternative<ProfiledRun>(request.mode) ? "profiled"
                                                                                                   : "checked");
}

/// Only what the text of the copy depends on, so that runs share it, and with the compiler's places.
RunMode modeForAnalyzer(const RunMode& mode, const SourceMirror& mirror)
{
    if (const auto* watched = std::get_if<WatchedRun>(&mode)) {
        WatchedRun wanted;
        for (const WatchedExpression& expression : watched->expressions)
            wanted.expressions.push_back({mirror.mirrorPlace(expression.place), expression.lengthBytes});
        return wanted;
    }
    if (std::holds_alternative<ProfiledRun>(mode))
        return ProfiledRun();
    const auto* traced = std::get_if<TracedRun>(&mode);
    if (!traced)
        return mode;
    TracedRun wanted{.breakpoints = traced->breakpoints, .marksNans = traced->marksNans, .checks = traced->checks};
    for (Breakpoint& breakpoint : wanted.breakpoints)
        blame(breakpoint.place, "this breakpoint", [&] { breakpoint.place = mirror.mirrorPlace(breakpoint.place); });
    return wanted;
}

/// False if the log names none that is new.
bool learnMacros(const QString& log, QMap<QString, QString>& macros)
{
    static const QRegularExpression told(R"(kernelpad_macro (\w+)(=[^;"\n]*)?;)");
    const QMap<QString, QString> known = macros;
    for (const auto& match : told.globalMatch(log))
        macros[match.captured(1)] = match.captured(2);
    return macros != known;
}

} // namespace

InstrumentReply InstrumentedBuilder::instrument(const InstrumentRequest& request, const SourceMirror& mirror,
                                                const JobControl& control)
{
    const QByteArray key = hashOf(encode<Request>(request));
    if (m_replies.contains(key))
        return *m_replies[key];
    Answer answer = m_helpers.askAnalyzer(request, control);
    if (const auto* failure = std::get_if<Failure>(&answer.reply);
        failure && (failure->place.isKnown() || answer.hasDied))
        throw InputError(
            phrase("%1: %2%3", refusalFor(request), answer.hasDied ? "the analyzer " : "", failure->message),
            mirror.realPlace(failure->place));
    auto reply = answer.take<InstrumentReply>();
    m_replies.insert(key, new InstrumentReply(reply));
    return reply;
}

std::pair<Program, InstrumentReply> InstrumentedBuilder::build(InstrumentRequest request, const SourceMirror& mirror,
                                                               const Target& target, const JobControl& control)
{
    request.device = target.device.description;
    QString options = request.program.options + " -w";
    if (request.device.isSimulator()) // the optimiser makes instructions that Oclgrind lacks
        options += " -cl-opt-disable";
    // The largest groups must still find enough registers.
    if (request.device.extensions().contains("cl_nv_compiler_options") && !options.contains("-cl-nv-maxrregcount"))
        options += " -cl-nv-maxrregcount=64";
    QMap<QString, QString>& macros = m_driverMacros[phrase("%1 %2 %3 %4", target.device.machine, target.device.library,
                                                           request.device.name(), options)];

    control.announce("building an instrumented copy");
    while (true) {
        request.driverMacros = macros;
        const InstrumentReply reply = instrument(request, mirror, control);
        const Program program{reply.macroGuards + reply.source, options};
        Answer answer = target.ask(BuildRequest{target.device.index, program}, control);
        if (answer.hasDied)
            throw InputError(phrase("%1: on the instrumented copy, the driver's compiler %2", refusalFor(request),
                                    answer.take<Failure>().message));
        const auto built = answer.take<BuildReply>();
        if (!built.isBuilt && learnMacros(built.log, macros))
            continue;
        if (!reply.parseError.isEmpty()) {
            const Diagnostic error = firstErrorIn(mirror.diagnosticsIn(reply.parseError), reply.parseError);
            throw InputError(phrase("%1, as Clang cannot read it: %2", refusalFor(request), error.message),
                             error.place);
        }
        if (!built.isBuilt)
            throw InputError(phrase("%1: of the instrumented copy, the driver's compiler says: %2", refusalFor(request),
                                    firstErrorIn(parseBuildLog(built.log), built.log).message));
        return {program, reply};
    }
}

InstrumentReply InstrumentedBuilder::apply(RunRequest& run, const Pad& pad, const SourceMirror& mirror,
                                           const Target& target, const JobControl& control)
{
    RunMode& mode = run.options.mode;
    InstrumentRequest request{.program = run.program, .mode = mode};
    if (!run.program.binary.isEmpty())
        throw InputError(refusalFor(request) + ": it is a binary, and only a source can be instrumented");
    request.mode = modeForAnalyzer(mode, mirror);
    for (const LaunchSpec& launch : pad.launches)
        request.kernels.append(launch.kernel.text);
    const auto [program, reply] = build(request, mirror, target, control);
    run.program = program;

    if (auto* watched = std::get_if<WatchedRun>(&mode)) {
        for (std::size_t index = 0; index < watched->expressions.size(); ++index) {
            WatchedExpression& expression = watched->expressions[index];
            expression.place = std::exchange(expression, reply.watched.at(index)).place;
        }
        return reply;
    }
    if (auto* traced = std::get_if<TracedRun>(&mode))
        traced->reach = reply.traceTable.reach;
    if (auto* profiled = std::get_if<ProfiledRun>(&mode)) {
        profiled->table = reply.profileTable;
        profiled->table.sites.clear();
    }
    CheckedRun& checks = *checksOf(mode);
    checks.table = reply.table;
    checks.table.sites.clear();
    return reply;
}

} // namespace kp
