#include "core/jobs/measure/Timing.h"
#include "tests/support/Processes.h"
#include "tests/support/Suite.h"

#include <kernelpad/program.hpp>

#include <QElapsedTimer>
#include <QProcess>

#include <unistd.h>

namespace kp::test {

/// Prints what listing costs a program. That program is this one, with the function `client`.
class CaptureBench : public QObject {
    Q_OBJECT

    struct Figures {
        double launchNs = 0;
        double clientMebibytes = 0;
        double kernelpadMebibytes = 0;
    };

    static Figures measure(int launches, bool isCaptured, bool hasOwnEvents = false)
    {
        QStringList command{QCoreApplication::applicationFilePath(), "CaptureBench", "client"};
        if (isCaptured)
            command = QStringList{QCoreApplication::applicationDirPath() + "/kernelpad", "capture", "--"} + command;
        QProcess process;
        process.setEnvironment(QProcess::systemEnvironment() << phrase("BENCH_LAUNCHES=%1", launches)
                                                             << phrase("BENCH_EVENTS=%1", int(hasOwnEvents)));
        process.start(command.front(), command.mid(1));
        process.waitForFinished(-1);
        const QStringList words =
            QString(process.readAllStandardOutput()).section("figures ", 1).simplified().split(' ');
        if (process.exitCode() != 0 || words.size() < 3)
            qFatal("%s", process.readAllStandardError().constData());
        return {words[0].toDouble(), words[1].toDouble(), words[2].toDouble()};
    }

private slots:
    void client()
    {
        const int launches = qEnvironmentVariableIntValue("BENCH_LAUNCHES");
        if (launches == 0)
            QSKIP("the other functions start this one");
        const bool hasEvents = qEnvironmentVariableIntValue("BENCH_EVENTS");
        const cl::Context context(CL_DEVICE_TYPE_ALL);
        const cl::CommandQueue queue(context, hasEvents ? CL_QUEUE_PROFILING_ENABLE : 0);
        cl::Kernel kernel(kernelpad::buildProgram(context, {"kernel void k(global int *x) { x[0] += 1; }"}), "k");
        const cl::Buffer buffer(context, CL_MEM_READ_WRITE, 4);
        QElapsedTimer timer;
        for (int launch = -1000; launch < launches; ++launch) {
            if (launch % 1000 == 0)
                queue.finish();
            if (launch == 0)
                timer.start();
            cl::Event event;
            kernel.setArg(0, buffer);
            queue.enqueueNDRangeKernel(kernel, cl::NullRange, {1}, {1}, nullptr, hasEvents ? &event : nullptr);
        }
        queue.finish();
        const double launchNs = static_cast<double>(timer.nsecsElapsed()) / launches;
        qInfo("figures %f %f %f", launchNs, mebibytesIn(processFile(getpid(), "status"), "VmHWM"),
              mebibytesIn(processFile(getppid(), "status"), "VmHWM"));
    }

    void timeOfALaunch()
    {
        std::array<std::vector<double>, 3> times;
        for (int round = 0; round < 15; ++round) {
            for (std::size_t kind = 0; kind < times.size(); ++kind)
                times[kind].push_back(measure(20'000, kind == 1, kind == 2).launchNs / 1000);
        }
        qInfo("alone %.2f us, listed %.2f us, alone with profiling events %.2f us", medianOf(times[0]),
              medianOf(times[1]), medianOf(times[2]));
    }

    void memoryOverManyLaunches()
    {
        for (const int launches : {250'000, 1'000'000}) {
            const Figures listed = measure(launches, true);
            qInfo("%d launches: the program %.0f MiB, alone %.0f MiB; Kernelpad %.0f MiB", launches,
                  listed.clientMebibytes, measure(launches, false).clientMebibytes, listed.kernelpadMebibytes);
        }
    }
};

KP_SUITE(CaptureBench)

} // namespace kp::test

#include "CaptureBench.moc"
