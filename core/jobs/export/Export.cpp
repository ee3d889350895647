#include "core/jobs/export/Export.h"

#include "core/client/SourceMirror.h"
#include "core/data/Files.h"

#include <QDir>

namespace kp {

Outcome exportRun(Runner& runner, const Task& task, RunOptions options, HostLanguage language, const QString& folder,
                  const JobControl& control)
{
    if (const Value binary = task.pad.read().program.binary)
        throw InputError("only a pad with source can be exported, and this one has a binary", binary.place);
    options.runsChecks = false;
    options.sending.allWritten = false;
    if (Outcome guarded = runner.run(task, options, control); guarded.status != Status::Ok)
        return guarded;
    options.mode = TranscribedRun{};
    Outcome outcome = runner.run(task, options, control);
    if (outcome.status != Status::Ok)
        return outcome;

    QMap<QString, QByteArray> files = hostProgram(outcome.result->transcript, outcome.program->text.options, language);
    files.insert(outcome.program->text.headers);
    files["program.cl"] = outcome.program->mirror->joinedText();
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
