#include "core/jobs/measure/Bench.h"
#include "core/jobs/profile/Profiling.h"
#include "core/jobs/test/TestSuite.h"
#include "tests/support/Processes.h"
#include "tests/support/Suite.h"

#include <QElapsedTimer>
#include <QRandomGenerator>

namespace kp::test {

/// Prints what following each hint gains, and what a profile takes.
class ProfileBench : public QObject {
    Q_OBJECT

    static Task taskOf(const QString& path, const QString& param, int value)
    {
        Task task{{path, decodeText(readFile(path, 1 << 20))}};
        task.pad.overrides.params[param] = toText(value);
        return task;
    }

    static QString hintsOf(const Task& task)
    {
        ProfileReport report;
        require(profile(runner(), task, {}, {}, report));
        QStringList kinds;
        std::ranges::transform(report.hints, std::back_inserter(kinds), &Hint::kindName);
        return kinds.isEmpty() ? "none" : kinds.join(", ");
    }

    static void require(const Outcome& outcome)
    {
        if (outcome.status != Status::Ok)
            qFatal("%s", qPrintable(outcome.message));
    }

    static double peakOfHelpers()
    {
        double peak = 0;
        for (const qint64 child : childrenOf(QCoreApplication::applicationPid()))
            peak = std::max(peak, mebibytesIn(processFile(child, "status"), "VmHWM"));
        return peak;
    }

private slots:
    /// Each edit gives a source that no cache has seen.
    void timeAndMemory()
    {
        const QByteArray code =
            "kernel void transpose(global const float *a, global float *o, int n) { int x = get_global_id(0), y = "
            "get_global_id(1);"
            " o[x * n + y] = a[y * n + x]; }\nkernel void product(global const float *a, global float *o, int n) {"
            " int x = get_global_id(0), y = get_global_id(1); float s = 0; for (int j = 0; j < n; j++) s += a[y * n + "
            "j] * a[j * n + x];"
            " o[y * n + x] = s; }\n";
        for (const auto& [kernel, side] : {std::pair("transpose", 1024),
                                           {"transpose", 4096},
                                           {"transpose", 8192},
                                           {"product", 1024},
                                           {"product", 4096}}) {
            QString pad =
                phrase("[params]\nn = %1\n[buffers.a]\nsize = 'n * n'\nfill = 1\n[buffers.o]\nsize = 'n * n'\n"
                       "[[launch]]\nkernel = '%2'\nglobal = ['n', 'n']\nlocal = [16, 16]",
                       side, kernel);
            const auto edited = [&] {
                return taskFor(
                    code + phrase("constant int unseen = %1;", QRandomGenerator::global()->bounded(1 << 30)).toUtf8(),
                    pad);
            };
            std::optional<Runner> fresh(std::in_place);
            ProfileReport report;
            const auto secondsFor = [&](const Task& task) {
                QElapsedTimer timer;
                timer.start();
                require(profile(*fresh, task, {}, {}, report));
                return static_cast<double>(timer.elapsed()) / 1000;
            };
            const double first = secondsFor(edited());
            const Task task = edited();
            const double afterEdit = secondsFor(task);
            const double again = secondsFor(task);
            const double profiled = peakOfHelpers();
            fresh.emplace();
            pad.replace("global = ['n', 'n']", "global = [16, 16]");
            require(fresh->run(edited(), {.wanted = QStringList()}));
            qInfo("%-10s %4d: %.1f s from a new engine, %.1f s after an edit, %.1f s again; the engine's peak is %.0f "
                  "MiB "
                  "above that of a run",
                  kernel, side, first, afterEdit, again, profiled - peakOfHelpers());
        }
    }

    void hintsHold()
    {
        for (const QString& path : findPads({projectFile("docs/hints")})) {
            const Task before = taskOf(path, "after", 0);
            const Task after = taskOf(path, "after", 1);
            BenchReport report;
            require(benchAgainst(runner(), after, before, {}, {}, report));
            qInfo("%-18s hints: %s, then %s; %s, then %s; %s", qPrintable(QFileInfo(path).baseName()),
                  qPrintable(hintsOf(before)), qPrintable(hintsOf(after)),
                  qPrintable(durationText(report.otherTiming.medianNs())),
                  qPrintable(durationText(report.timing.medianNs())), qPrintable(report.summary()));
        }
    }
};

KP_SUITE(ProfileBench)

} // namespace kp::test

#include "ProfileBench.moc"
