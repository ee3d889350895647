#include "app/Command.h"
#include "core/data/formats/DataFile.h"
#include "core/jobs/RunReport.h"
#include "core/pad/lua/LuaText.h"

namespace kp {
namespace {

QString contentsText(const QString& name, const Array& array)
{
    const std::uint64_t perLine = array.extent().dimensions > 1 ? array.extent().width() : 8;
    QString text = name + ":\n";
    for (std::uint64_t index = 0; index < array.count(); ++index)
        text += array.elementText(index) + ((index + 1) % perLine == 0 || index + 1 == array.count() ? '\n' : ' ');
    return text + '\n';
}

void runOnce(Invocation& call)
{
    RunOptions options = call.runOptions();
    const auto saved = call.pairs("save");
    const QStringList printed = call.parser.values("print");
    const auto task = call.task(true);
    if (!task)
        return;

    // A wrong name is refused now, not after a long run.
    QStringList wanted = printed;
    for (const auto& [name, file] : saved)
        wanted.append(name);
    const QStringList known = namesOf(task->pad.read().memories);
    for (QString& name : wanted) {
        name = padNameFor(name);
        if (!known.contains(name))
            throw InputError(phrase("the pad has no buffer or image '%1'%2", name, suggestion(name, known)));
    }
    if (call.wantsJson)
        options.wanted = wanted;

    call.outcome = call.runner.run(*task, options, call.progress());
    if (!call.outcome.result)
        return;
    const RunResult& result = *call.outcome.result;
    const auto contentsOf = [&](const QString& name) { return findNamed(result.memories, padNameFor(name))->contents; };
    QJsonObject data;
    for (const QString& name : printed) {
        if (call.wantsJson)
            data[name] = scalarsToJson(contentsOf(name));
        else
            call.text += contentsText(name, contentsOf(name));
    }
    call.extraJson["data"] = data;
    call.text += call.wantsJson ? QString() : resultToText(result);
    for (const auto& [name, file] : saved)
        writeDataFile(file, contentsOf(name));
}

} // namespace

Command runCommand()
{
    return {"run", "FILE", "Runs, checks, and prints a summary with the timings.",
            Invocation::runningOptions() << QCommandLineOption("save",
                                                               "Writes final contents; the ending chooses the format.",
                                                               "NAME=FILE")
                                         << QCommandLineOption("print", "Prints final contents.", "NAME"),
            runOnce};
}

} // namespace kp
