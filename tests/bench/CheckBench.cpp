#include "core/jobs/measure/Timing.h"
#include "tests/support/Suite.h"

namespace kp::test {

/// Prints what checking costs, as the time of the kernels.
class CheckBench : public QObject {
    Q_OBJECT

    /// `side` is that of a matrix, or the root of a vector's length.
    static Task taskOf(const QString& kernel, int side)
    {
        const bool isMatrix = kernel == "product" || kernel == "stencil";
        QString pad =
            phrase("[program]\nsources = ['%1']\n[params]\nn = %2\n", projectFile("tests/bench/checked.cl"), side);
        for (const char* name : isMatrix ? std::vector{"a", "b", "c"} : std::vector{"x", "y"})
            pad += phrase("[buffers.%1]\ntype = 'float'\nsize = 'n * n'\nfill = 1\n", name);
        pad += phrase("[[launch]]\nkernel = '%1'\n%2\n%3\n", kernel,
                      isMatrix ? "global = ['n', 'n']\nlocal = [16, 16]" : "global = 'n * n'\nlocal = 256",
                      kernel == "saxpy" ? "args = { a = 2 }" : "");
        return {{absolutePath("a.pad.toml"), pad}};
    }

    /// The median, after a run that is not counted.
    static double kernelNs(Runner& on, const Task& task, const RunMode& mode, int runs)
    {
        std::vector<double> times;
        for (int run = 0; run <= runs; ++run) {
            const Outcome outcome = on.run(task, {.mode = mode, .wanted = QStringList()});
            if (outcome.status != Status::Ok || !outcome.checkWarnings.empty())
                qFatal("%s", qPrintable(outcome.problems().front().message));
            times.push_back(static_cast<double>(outcome.result->padTimeNs()));
        }
        return medianOf(std::vector(times.begin() + 1, times.end()));
    }

private slots:
    void againstAPlainRun()
    {
        for (const auto& [kernel, side] :
             {std::pair{"saxpy", 4096}, {"product", 512}, {"stencil", 2048}, {"reduction", 1024}}) {
            const Task task = taskOf(kernel, side);
            const double plain = kernelNs(runner(), task, PlainRun{}, 9);
            qInfo("%-10s plain %s, checked %.2f times that, sanitized %.1f times", kernel,
                  qPrintable(durationText(plain)), kernelNs(runner(), task, CheckedRun{}, 9) / plain,
                  kernelNs(runner(), task, CheckedRun{.sanitizes = true}, 5) / plain);
        }
    }

    void sanitizeAgainstOclgrind()
    {
        KP_NEEDS_OCLGRIND();
        Runner simulator(oclgrindWithItsChecks());
        for (const auto& [kernel, side] :
             {std::pair{"saxpy", 256}, {"product", 64}, {"stencil", 96}, {"reduction", 128}}) {
            const Task task = taskOf(kernel, side);
            const double ours = kernelNs(runner(), task, CheckedRun{.sanitizes = true}, 5);
            qInfo("%-10s Sanitize %s, Oclgrind %.0f times that", kernel, qPrintable(durationText(ours)),
                  kernelNs(simulator, task, PlainRun{}, 1) / ours);
        }
    }
};

KP_SUITE(CheckBench)

} // namespace kp::test

#include "CheckBench.moc"
