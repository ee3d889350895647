#include "core/jobs/export/Export.h"

#include "core/client/SourceMirror.h"
#include "core/data/Files.h"

#include <QDir>

namespace kp {

Outcome exportRun(Runner& runner, const Task& task, RunOptions options, HostLanguage language, const QString& folder,
                  const Waiting& waiting)
{
    if (const Value binary = task.pad.read().program.binary)
        throw InputError("only a pad with source can be exported, and this one has a binary", binary.place);
    options.runsChecks = false;
    if (Outcome guarded = runner.run(task, options, waiting); guarded.status != Status::Ok)
        return guarded;
    options.wantsTranscript = true;
    Outcome outcome = runner.run(task, options, waiting);
    if (outcome.status != Status::Ok)
        return outcome;

    QMap<QString, QByteArray> files = hostProgram(outcome.result->transcript, outcome.program->options, language);
    files.insert(outcome.program->mirror->mirroredHeaders());
    const QByteArray& source = outcome.program->mirror->source();
    files["program.cl"] = source.first(source.lastIndexOf("// ")); // without the hash
    const QDir target(folder);
    for (const auto& [name, bytes] : files.asKeyValueRange()) {
        if (const QFileInfo file(target, name); file.exists() && !fileHolds(file.filePath(), bytes))
            throw InputError(phrase("%1 exists with other contents; export into another folder", file.filePath()));
    }
    for (const auto& [name, bytes] : files.asKeyValueRange()) {
        QDir().mkpath(QFileInfo(target, name).path());
        writeFile(target.filePath(name), bytes);
    }
    outcome.result.reset();
    outcome.message = phrase("wrote %1, with its source and data",
                             target.filePath(language == HostLanguage::Python ? "host.py" : "host.cpp"));
    return outcome;
}

} // namespace kp
