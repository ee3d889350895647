#include "core/jobs/export/Export.h"

#include "app/Command.h"

namespace kp {
namespace {

void exportPad(Invocation& call)
{
    const QString language = call.parser.value("to").toLower();
    if (language != "cpp" && language != "python")
        throw InputError("export needs --to cpp or --to python");
    if (call.parser.value("o").isEmpty())
        throw InputError("export needs -o with the folder to write");
    if (const auto task = call.task(true))
        call.outcome = exportRun(call.runner, *task, call.runOptions(),
                                 language == "cpp" ? HostLanguage::Cpp : HostLanguage::Python, call.parser.value("o"),
                                 call.progress());
    if (call.outcome.status == Status::Ok)
        call.text = call.outcome.message + '\n';
}

} // namespace

Command exportCommand()
{
    return {"export", "FILE", "Writes a stand-alone host program that repeats one run.",
            Invocation::runningOptions() << QCommandLineOption("to", "The language: cpp or python.", "LANGUAGE")
                                         << QCommandLineOption("o", "The folder to write.", "DIR"),
            exportPad};
}

} // namespace kp
