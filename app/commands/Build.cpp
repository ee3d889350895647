#include "app/Command.h"
#include "core/data/Files.h"
#include "core/jobs/reports/CompiledReport.h"
#include "core/jobs/reports/RunReport.h"

namespace kp {
namespace {

void emitCode(Invocation& call)
{
    if (call.parser.isSet("binary"))
        throw InputError("--emit and --binary do not go together");
    const QString target = call.parser.value("target");
    Compiled compiled;
    call.outcome = inspectCompiled(call.runner, *call.task(false), target, call.progress(), compiled);
    if (call.outcome.status != Status::Ok)
        return;
    QStringList changes;
    if (call.parser.isSet("against")) {
        Compiled before;
        const Outcome theirs = inspectCompiled(call.runner, *call.task(false, call.parser.value("against")), target,
                                               call.progress(), before);
        if (theirs.status != Status::Ok)
            throw Failure{theirs.status, "the program to compare with: " + placedMessage(theirs)};
        changes = changesBetween(before, compiled);
        compiled.listing = comparedListing(before.listing, compiled.listing);
        call.extraJson["changes"] = jsonArray(changes, std::identity());
    }
    if (call.outcome.program)
        call.extraJson["kernels"] = kernelsToJson(*call.outcome.program);
    call.extraJson["compiled"] = compiledToJson(compiled);
    call.text = compiledToText(compiled) + changes.join('\n') + (changes.isEmpty() ? "" : "\n");
}

void buildProgram(Invocation& call)
{
    if (call.parser.isSet("emit"))
        return emitCode(call);
    if (call.parser.isSet("target") || call.parser.isSet("against"))
        throw InputError("--target and --against need --emit");
    const bool wantsBinary = call.parser.isSet("binary");
    call.outcome = call.runner.build(*call.task(false), call.progress(), wantsBinary);
    if (call.outcome.status != Status::Ok)
        return;
    call.extraJson["kernels"] = kernelsToJson(*call.outcome.program);
    call.text = kernelsToText(*call.outcome.program);
    if (wantsBinary)
        writeFile(call.parser.value("binary"), call.outcome.program->binary);
}

} // namespace

Command buildCommand()
{
    return {"build", "FILE", "Compiles, and lists the messages, kernels and arguments.",
            Invocation::programOptions() +
                QList<QCommandLineOption>{
                    {"set", "Replaces a param by an expression.", "NAME=VALUE"},
                    {"binary", "Saves the built program.", "OUT"},
                    {"emit", "Lists the compiled code, with its lines, registers and memory."},
                    {"target", "That code for an AMD or Intel GPU that need not be there: gfx1030, dg2.", "GPU"},
                    {"against", "Marks what differs from the code of this pad or source.", "OTHER"}},
            buildProgram};
}

} // namespace kp
