#include "core/data/Random.h"
#include "core/data/Statistics.h"
#include "core/data/formats/DataFile.h"
#include "core/jobs/measure/Bench.h"
#include "tests/support/FarMachine.h"
#include "tests/support/Processes.h"
#include "tests/support/WindowSuite.h"
#include "ui/data/ImageView.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace kp::test {

/// Measures each row of docs/performance.md beside its peer or floor.
class PeerBench : public WindowSuite {
    Q_OBJECT

    static QString built(const QString& name) { return QCoreApplication::applicationDirPath() + '/' + name; }

    static QString outputOf(const QString& program, const QStringList& arguments)
    {
        QProcess process;
        process.start(program, arguments);
        process.waitForFinished(-1);
        if (process.error() != QProcess::UnknownError || process.exitCode() != 0)
            qFatal("%s %s: %s", qPrintable(program), qPrintable(arguments.join(' ')),
                   process.readAllStandardError().constData());
        return process.readAllStandardOutput().trimmed();
    }

    static QString peer(const char* work)
    {
        return outputOf(qEnvironmentVariable("KERNELPAD_PYTHON", "/usr/bin/python3"),
                        {projectFile("tests/bench/peers.py"), work});
    }
    static double floorMs(const char* work)
    {
        return outputOf(built("bench_floor"), {work, runner().devices().choose({}).description.name(), "a.cl"})
            .toDouble();
    }

    static double msOf(const std::function<void()>& work)
    {
        QElapsedTimer timer;
        timer.start();
        work();
        return static_cast<double>(timer.nsecsElapsed()) / 1e6;
    }

    /// Takes them in turn, after a round to warm up.
    static void printMedians(int rounds, const std::vector<std::pair<const char*, std::function<double()>>>& rivals)
    {
        std::vector<std::vector<double>> times(rivals.size());
        for (int round = -1; round < rounds; ++round) {
            for (std::size_t index = 0; index < rivals.size(); ++index)
                times[index].push_back(rivals[index].second());
        }
        for (std::size_t index = 0; index < rivals.size(); ++index)
            qInfo("%-24s %8.1f ms", rivals[index].first, medianOf({times[index].begin() + 1, times[index].end()}));
    }

    /// Counts the results that have been painted.
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::Paint && qobject_cast<ImageView*>(watched) &&
            std::exchange(m_paintedRuns, runs) != runs)
            ++m_paints;
        return false;
    }

    double msUntilPainted(const std::function<void()>& action)
    {
        return msOf([&, before = m_paints] {
            action();
            while (m_paints == before)
                QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        });
    }

    void openPicture(const QByteArray& head, const char* arguments, const char* size, const char* params = "")
    {
        open(
            head + pictureKernel(arguments),
            phrase("%2[images.picture]\nsize = %1\nformat = 'RGBA unorm_int8'\n[[launch]]\nkernel = 'k'\nglobal = %1\n",
                   size, params));
        run();
        KP_STATUS(outcome, Ok);
        QTest::qWait(300);
        find<ImageView>("image")->installEventFilter(this);
    }

    static QByteArray pictureKernel(const char* arguments)
    {
        return phrase("kernel void k(write_only image2d_t picture%1) {\n  int x = get_global_id(0), y = "
                      "get_global_id(1);\n"
                      "  write_imagef(picture, (int2)(x, y), (float4)(x / 4096.f, y / 4096.f, EDIT / 1e8f, 1));\n}\n",
                      arguments)
            .toUtf8();
    }

    static Array randomFloats(std::uint64_t count)
    {
        Array array(ElementType::of(scalars::float32), Extent(count));
        fillRandom(array, UniformRandom{0, 1}, 1);
        return array;
    }

    /// The private and file pages of a process and its helpers, and all shared memory of the system.
    static double mebibytesOf(qint64 id)
    {
        double sum = mebibytesIn(processFile(1, "../meminfo"), "Shmem");
        for (const qint64 each : childrenOf(id) + QList{id}) {
            const QByteArray status = processFile(each, "status");
            sum += mebibytesIn(status, "RssAnon") + mebibytesIn(status, "RssFile");
        }
        return sum;
    }

    int m_paints = 0;
    int m_paintedRuns = 0;

private slots:
    void initTestCase() { qInfo("on %s", qPrintable(runner().devices().choose({}).description.name())); }
    void cleanup() { window.reset(); }

    void editToPixels()
    {
        const auto head = [] {
            return phrase("#define EDIT %1\n", QRandomGenerator::global()->bounded(100'000'000)).toUtf8();
        };
        openPicture(head(), "", "[512, 512]");
        window->tabs().current()->insert("\n"); // so that it no longer follows the file
        printMedians(15, {{"Kernelpad",
                           [&] {
                               QTest::qWait(300);
                               window->tabs().current()->replaceBytes(head() + pictureKernel(""));
                               return msUntilPainted([this] { press(Qt::Key_F5); });
                           }},
                          {"floor",
                           [] {
                               put("a.cl", pictureKernel(""));
                               return floorMs("edit");
                           }},
                          {"PyOpenCL script", [&] {
                               put("a.cl", head() + pictureKernel(""));
                               return msOf([] { peer("picture"); });
                           }}});
    }

    void runAndSave()
    {
        writeDataFile("x.npy", randomFloats(1'000'000));
        put("a.cl",
            "kernel void k(global const float *x, global float *y) { int i = get_global_id(0); y[i] = x[i] * x[i]; }");
        put("s.pad.toml", "[program]\nsources = ['a.cl']\n[buffers]\nx = { file = 'x.npy' }\ny = { size = 'x.count' "
                          "}\n[[launch]]\nkernel = 'k'\nglobal = 'x.count'\n");
        printMedians(
            15, {{"Kernelpad",
                  [] {
                      return msOf([] { outputOf(built("kernelpad"), {"run", "s.pad.toml", "--save", "y=own.npy"}); });
                  }},
                 {"PyOpenCL script", [] { return msOf([] { peer("square"); }); }},
                 {"cold C++ host", [] { return msOf([] { floorMs("square"); }); }}});
        QCOMPARE(readFile("own.npy", 1 << 30), readFile("floor.npy", 1 << 30));
        QCOMPARE(readFile("own.npy", 1 << 30).right(4'000'000), readFile("peer.npy", 1 << 30).right(4'000'000));
    }

    void fillAndCheck()
    {
        const Task task = taskFor(
            "kernel void k(global const float *x, global float *y) { int i = get_global_id(0); y[i] += 2 * x[i]; }",
            "[buffers]\nx = { size = '1 << 24', fill = 'i % 1000 * 0.5' }\ny = { size = 'x.count', fill = 'sqrt(i)' }\n"
            "[[launch]]\nkernel = 'k'\nglobal = 'x.count'\n[[check]]\nof = 'y'\nequals = '2 * x[i] + "
            "y.initial[i]'\nrtol = 1e-6\n");
        put(task.pad.path, task.pad.text.toUtf8());
        printMedians(
            7, {{"Kernelpad", [&] { return msOf([&] {
                                        outputOf(built("kernelpad"), {"run", task.pad.path});
                                    }); }},
                {"NumPy and PyOpenCL", [] { return msOf([] { peer("formulas"); }); }},
                {"NumPy without a device", [] { return msOf([] { peer("formulas_alone"); }); }}});
    }

    void sliderToPixels()
    {
        openPicture("#define EDIT level\n", ", float level", "[1920, 1080]",
                    "[params]\nlevel = { value = 0.0, min = 0.0, max = 1e8 }\n");
        window->workbench().setLive(true);
        auto* slider = find<QSlider>("params.level.slider");
        slider->setFocus();
        printMedians(60, {{"beyond the kernel's time",
                           [&] {
                               QTest::qWait(50);
                               const double ms = msUntilPainted([&] { press(Qt::Key_Right); });
                               return ms - static_cast<double>(outcome.result->padTimeNs()) / 1e6;
                           }},
                          {"the kernel", [this] { return static_cast<double>(outcome.result->padTimeNs()) / 1e6; }}});
    }

    void animation()
    {
        openPicture("#define EDIT (time * 1e7f)\n", ", float time", "[3840, 2160]");
        press(Qt::Key_F6);
        QEventLoop loop;
        int before = 0;
        QTimer::singleShot(1000, Qt::PreciseTimer, &loop, [&] { before = m_paints; });
        QTimer::singleShot(6000, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
        qInfo("%.1f painted frames a second; the kernel takes %.2f ms", (m_paints - before) / 5.0,
              static_cast<double>(outcome.result->padTimeNs()) / 1e6);
        window.reset();
        qInfo("the floor reads one back in %.2f ms", floorMs("read"));
    }

    void tenThousandLaunches()
    {
        const Task task = taskFor("kernel void k(global int *o, int n) { o[0] = n; }",
                                  oneElementPad + "[host]\nscript = 'for n = 1, 10000 do run(\"k\", { n = n }) end'\n");
        printMedians(5, {{"Kernelpad",
                          [&] { return msOf([&] { QCOMPARE(numbersOf(runner().run(task), "o"), Numbers{10000}); }); }},
                         {"floor", [] { return floorMs("launches"); }}});
    }

    void gibibyteCopy()
    {
        Runner own; // which gives its memory back
        BenchReport report;
        const Task task = taskFor(
            "kernel void k(global const float4 *x, global float4 *y) { y[get_global_id(0)] = x[get_global_id(0)]; }",
            "[buffers]\nx = { size = '1 << 26' }\ny = { size = 'x.count' }\n[[launch]]\nkernel = 'k'\nglobal = "
            "'x.count'\nbytes = '2 * x.bytes'\n");
        const double floor = floorMs("copy");
        QCOMPARE(bench(own, task, {}, {}, report).status, Status::Ok);
        qInfo("Kernelpad's median %.1f GB/s, the floor's best %.1f GB/s", report.launches.front().gbPerS(),
              0x1p31 / floor / 1e6);
    }

    void statisticsAndCheck()
    {
        const Array x = randomFloats(1 << 26);
        Array y = x.clone();
        for (std::uint32_t& bits : std::span(reinterpret_cast<std::uint32_t*>(y.data()), y.count()))
            ++bits; // equal bytes would take a short cut
        printMedians(3,
                     {{"statistics", [&] { return msOf([&] { QCOMPARE(statistics(x).front().finite, x.count()); }); }},
                      {"NumPy's five", [] { return peer("statistics").toDouble(); }},
                      {"check", [&] { return msOf([&] {
                                          QCOMPARE(compare(x, y, {1e-8, 1e-5}).mismatches, 0U);
                                      }); }},
                      {"numpy.allclose", [] { return peer("allclose").toDouble(); }}});
    }

    void tuneHundredVariants()
    {
        writeDataFile("x.npy", randomFloats(1 << 18));
        put("a.cl",
            "#define PRAGMA(text) _Pragma(#text)\n#define UNROLLED(times) PRAGMA(unroll times)\n"
            "__kernel void k(__global const float *x, __global float *y) {\n  for (int w = 0; w < WORK; w++) {\n"
            "    int i = get_global_id(0) * WORK + w;\n    float sum = 0;\n    UNROLLED(UNROLL)\n"
            "    for (int tap = 0; tap < 16; tap++) sum += x[(i + tap) & 262143];\n    y[i] = sum;\n  }\n}\n");
        put("t.pad.toml", "[program]\nsources = ['a.cl']\ndefines = { block_size_x = '{group}', WORK = '{work}', "
                          "UNROLL = '{unroll}' }\n[params]\n"
                          "group = { value = 8, tune = [8, 16, 32, 64, 128] }\nwork = { value = 1, tune = [1, 2, 4, 8, "
                          "16] }\nunroll = { value = 1, tune = [1, 2, 4, 8] }\n"
                          "[buffers]\nx = { file = 'x.npy' }\ny = { size = 'x.count' }\n[[launch]]\nkernel = "
                          "'k'\nglobal = 'x.count // work'\nlocal = 'group'\n");
        const auto json = [](const QString& arguments) {
            return QJsonDocument::fromJson(
                outputOf(built("kernelpad"), (arguments + " t.pad.toml --json").split(' ')).toUtf8());
        };
        const auto measureCold = [&](const char* name, const std::function<QString()>& search) {
            const QTemporaryDir cache;
            const QByteArray usual = qgetenv("XDG_CACHE_HOME");
            qputenv("XDG_CACHE_HOME", cache.path().toUtf8());
            QString winner;
            const double ms = msOf([&] { winner = search(); });
            qInfo("%-12s %5.1f s; %s takes %.3f ms", name, ms / 1000, qPrintable(winner),
                  json("bench " + winner)["total"]["median_ns"].toDouble() / 1e6);
            usual.isEmpty() ? qunsetenv("XDG_CACHE_HOME") : qputenv("XDG_CACHE_HOME", usual);
        };
        measureCold("Kernelpad", [&] {
            const QJsonValue best = json("tune")["best"];
            return phrase("--set group=%1 --set work=%2 --set unroll=%3", best["group"].toInt(), best["work"].toInt(),
                          best["unroll"].toInt());
        });
        measureCold("Kernel Tuner", [] { return peer("tune").section('\n', -1); });
    }

    /// Until Qt says that it has painted the window for the first time, when the editor has the focus.
    void startUp()
    {
        const auto msUntilShown = [](const QString& program) {
            QProcess process;
            process.setEnvironment(QProcess::systemEnvironment() << "QT_LOGGING_RULES=qt.widgets.painting=true"
                                                                 << "QT_FORCE_STDERR_LOGGING=1");
            process.setReadChannel(QProcess::StandardError);
            const double ms = msOf([&] {
                process.start(built(program));
                while (!process.peek(1 << 24).contains("Flushing") && process.waitForReadyRead()) {
                }
            });
            process.kill();
            process.waitForFinished();
            QTest::qWait(300);
            return ms;
        };
        printMedians(15, {{"Kernelpad", [&] { return msUntilShown("kernelpad"); }},
                          {"empty window", [&] { return msUntilShown("bench_window"); }}});
    }

    /// With the options of the window's Run, and the input as a file.
    void farRerun()
    {
        const FarMachine far;
        QVERIFY(QFile::resize(put("input.bin", "\1"), 256 << 20));
        Runner near;
        Runner through;
        const auto rerun = [](Runner& runner, const QString& machine) {
            Task task{{absolutePath("a.pad.toml"),
                       "[program]\ncode = 'kernel void k(global const int *x, global int *o) { o[0] = x[0]; }'\n"
                       "[buffers.x]\nfile = 'input.bin'\n" +
                           oneElementPad}};
            task.machine = machine;
            const RunOptions options{.wantsReferenceData = true,
                                     .sending = {.allWritten = false, .keepsTheRest = true}};
            return msOf([&] { QCOMPARE(numbersOf(runner.run(task, options), "o"), Numbers{1}); });
        };
        qInfo("first run: %.0f ms here, %.0f ms over ssh", rerun(near, {}), rerun(through, "gpubox"));
        printMedians(
            21, {{"here", [&] { return rerun(near, {}); }}, {"over ssh", [&] { return rerun(through, "gpubox"); }}});
    }

    void peakMemory()
    {
        const auto padOf = [](int mebibytes, const char* contents) {
            return phrase("[buffers.o]\nsize = '%1 << 16'\n%2\n[[launch]]\nkernel = 'k'\nglobal = 'o.count'\n",
                          mebibytes, contents);
        };
        const QByteArray code = "kernel void k(global float4 *o) { o[get_global_id(0)] += 1; }";
        const auto printPeak = [](const QString& title, const std::function<qint64()>& begin,
                                  const std::function<void()>& finish) {
            const double idle = mebibytesOf(-1);
            std::atomic<double> peak = 0;
            const double ms = msOf([&] {
                const std::jthread sampler([&, id = begin()](const std::stop_token& stop) {
                    for (; !stop.stop_requested(); QThread::msleep(10))
                        peak = std::max<double>(peak, mebibytesOf(id));
                });
                finish();
            });
            qInfo("%-40s %5.0f MiB %6.0f ms", qPrintable(title), peak - idle, ms);
        };
        for (const int size : {1, 100, 300, 1024}) {
            const Task task = taskFor(code, padOf(size, "random = {}"));
            QProcess process;
            printPeak(
                phrase("run, %1 MiB of random numbers", size),
                [&] {
                    process.start(built("kernelpad"), {"run", put(task.pad.path, task.pad.text.toUtf8())});
                    return process.processId();
                },
                [&] { QVERIFY(process.waitForFinished(-1) && process.exitCode() == 0); });
        }
        for (const char* contents : {"", "random = {}"}) {
            open(code, padOf(1024, contents));
            printPeak(phrase("window, three runs, 1 GiB %1", contents), QCoreApplication::applicationPid, [this] {
                for (int round = 0; round < 3; ++round) {
                    outcome = {}; // the test must not hold a result that the window has let go
                    run();
                }
            });
            KP_STATUS(outcome, Ok);
        }
    }
};

KP_SUITE(PeerBench)

} // namespace kp::test

#include "PeerBench.moc"
