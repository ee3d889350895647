#include "app/Command.h"
#include "core/data/Files.h"
#include "core/jobs/capture/InterceptFolder.h"
#include "core/jobs/pads/OpenPad.h"

#include <QFileInfo>

namespace kp {
namespace {

void writeInterceptedPad(Invocation& call, const QString& folder)
{
    const QString target = call.parser.isSet("o") ? call.parser.value("o") : folder;
    if (isPadPath(target))
        throw InputError("for a folder of the Intercept Layer, -o names a folder, which gets the pad with its data");
    const SavedPad pad = importInterceptFolder(folder, target, call.runner, call.baseTask().device, call.progress());
    call.outcome.warn(pad.remark);
    call.extraJson["pad"] = pad.path;
    call.text = withShortPaths(phrase("Wrote %1\n", pad.path));
}

void writeGuessedPad(Invocation& call)
{
    const QString source = call.parser.positionalArguments().front();
    if (isInterceptFolder(source))
        return writeInterceptedPad(call, source);
    const QString target = call.parser.isSet("o") ? call.parser.value("o") : padPathFor(source);
    if (isPadPath(source))
        throw InputError(phrase("init takes a source, and %1 is a pad", source));
    QFile readable(source);
    openForReading(readable);
    if (QFileInfo::exists(target))
        throw InputError(phrase("%1 exists already; remove it, or name another file with -o", target));

    Task task = call.baseTask();
    task.pad = programOnlyPad(source, target, task.pad.overrides);
    task.guessedFrom = {absolutePath(source)};
    call.outcome =
        addGuessedLaunch(call.runner, task, {.kernel = call.parser.value("kernel"), .purpose = Guessing::Purpose::Keep},
                         call.progress());
    if (call.outcome.status != Status::Ok)
        return;
    call.outcome.diagnostics.insert(call.outcome.diagnostics.end(), task.doubts.begin(), task.doubts.end());
    writeFile(target, task.pad.text.toUtf8());
    call.extraJson["pad"] = task.pad.path;
    call.text = phrase("Wrote %1\n", target);
}

} // namespace

Command initCommand()
{
    return {"init", "FILE", "Writes a pad for a kernel of the source, or for an Intercept Layer folder.",
            Invocation::programOptions() << QCommandLineOption("o", "The pad to write (default: beside the source).",
                                                               "PAD"),
            writeGuessedPad};
}

} // namespace kp
