#include "app/Command.h"
#include "core/data/Files.h"
#include "core/jobs/reports/RunReport.h"

namespace kp {
namespace {

void buildProgram(Invocation& call)
{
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
    return {
        "build", "FILE", "Compiles, and lists the messages, kernels and arguments.",
        Invocation::programOptions() << QCommandLineOption("set", "Replaces a param by an expression.", "NAME=VALUE")
                                     << QCommandLineOption("binary", "Saves the built program.", "OUT"),
        buildProgram};
}

} // namespace kp
