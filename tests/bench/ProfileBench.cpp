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
    /// From a new engine, with a source that no cache has seen.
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
            Task task = taskFor(
                code + phrase("constant int unseen = %1;", QRandomGenerator::global()->bounded(1 << 30)).toUtf8(),
                phrase("[params]\nn = %1\n[buffers.a]\nsize = 'n * n'\nfill = 1\n[buffers.o]\nsize = 'n * n'\n"
                       "[[launch]]\nkernel = '%2'\nglobal = ['n', 'n']\nlocal = [16, 16]",
                       side, kernel));
            std::optional<Runner> fresh(std::in_place);
            ProfileReport report;
            std::array<double, 2> seconds{};
            for (double& taken : seconds) {
                QElapsedTimer timer;
                timer.start();
                require(profile(*fresh, task, {}, {}, report));
                taken = static_cast<double>(timer.elapsed()) / 1000;
            }
            const double profiled = peakOfHelpers();
            Runner plain;
            task.pad.text.replace("global = ['n', 'n']", "global = [16, 16]");
            fresh.reset();
            require(plain.run(task, {.wanted = QStringList()}));
            qInfo("%-10s %4d: %.2f s, and again %.2f s; %s groups counted; the engine's peak is %.0f MiB, and %.0f in "
                  "a plain run",
                  kernel, side, seconds[0], seconds[1], qPrintable(toText(report.launches[0].counted.countedGroups)),
                  profiled, peakOfHelpers());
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
