#include "core/jobs/test/TestSuite.h"

#include "core/jobs/pads/OpenPad.h"

#include <QDirIterator>
#include <QElapsedTimer>

namespace kp {

QStringList findPads(const QStringList& paths)
{
    QStringList pads;
    for (const QString& path : paths) {
        if (!QFileInfo::exists(path))
            throw InputError(phrase("%1 does not exist", path));
        if (!QFileInfo(path).isDir()) {
            pads.append(
                QDir::cleanPath(!isPadPath(path) && QFileInfo::exists(padPathFor(path)) ? padPathFor(path) : path));
            continue;
        }
        QStringList found;
        for (QDirIterator files(path, {'*' + padEnding}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            found.append(QDir::cleanPath(files.next()));
        found.sort();
        pads += found;
    }
    pads.removeDuplicates();
    if (pads.isEmpty())
        throw InputError(phrase("there is no pad (*%1) in %2", padEnding, paths.join(", ")));
    return pads;
}

TestResult runTest(Runner& runner, const QString& file, const QString& kernel, const Task& model,
                   const RunOptions& options)
{
    constexpr qsizetype keptOutput = 1 << 20;
    QElapsedTimer timer;
    timer.start();
    TestResult test{file};
    recordFailure(test.outcome, [&] {
        Task task = model;
        task.files = {}; // or the suite would hold the data of all its pads
        test.outcome = openPad(runner, task, file,
                               {.kernel = isPadPath(file) ? QString() : kernel, .purpose = Guessing::Purpose::Test});
        if (test.outcome.status != Status::Ok)
            return;
        RunOptions withoutContents = options;
        withoutContents.wanted = QStringList();
        test.outcome = runner.run(task, withoutContents);
    });
    test.outcome.program.reset();
    test.outcome.printed.truncate(keptOutput);
    test.seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    return test;
}

} // namespace kp
