#include "core/data/Random.h"
#include "core/jobs/export/Export.h"
#include "core/jobs/measure/Compare.h"
#include "core/jobs/measure/Tune.h"
#include "core/jobs/reports/DebugReport.h"
#include "core/jobs/reports/RunReport.h"
#include "core/protocol/Wire.h"
#include "tests/support/FarMachine.h"
#include "tests/support/Suite.h"

#include <thread>

namespace kp::test {

class RemoteTest : public QObject {
    Q_OBJECT

    static constexpr std::uint64_t count = 1 << 20;
    static constexpr qint64 dataBytes = 4 * count;

    std::optional<FarMachine> m_far;

    static Task on(const QString& machine, const QByteArray& code = "kernel void k(global int *o) { o[0] = 7; }",
                   const QString& body = oneElementPad)
    {
        Task task = taskFor(code, body);
        task.machine = machine;
        return task;
    }

    static Task endless() { return on("gpubox", "kernel void k(global volatile int *o) { while (o[0] == 0) {} }"); }

    static Array putData(std::uint64_t seed)
    {
        Array data(ElementType::builtIn("int"), Extent(count));
        fillRandom(data, UniformRandom{0, 1000}, seed);
        writeDataFile("x.npy", data);
        return data;
    }

    /// Reads x.npy, and writes a large `big` and a small `o`.
    static Task withData()
    {
        return on("gpubox",
                  "kernel void k(global const int *x, global int *o, global int *big) { o[0] = x[5]; big[9] = x[6]; }",
                  "[buffers]\nx = { file = 'x.npy' }\nbig = { size = 'x.count' }\no = { size = 1 }\n"
                  "[[launch]]\nkernel = 'k'\nglobal = 1\n");
    }

    static QByteArray framed(const FromFarSide& message)
    {
        const QByteArray bytes = encode(message, [](const Array&) { return 0; });
        const std::uint64_t size = bytes.size();
        return QByteArray(reinterpret_cast<const char*>(&size), sizeof size) + bytes;
    }

private slots:
    void initTestCase() { m_far.emplace(); }
    void cleanup() { m_far->replaceKernelpad({}); }
    void cleanupTestCase() { m_far.reset(); }

    void headersStructsDataAndOutputCrossTheLink()
    {
        const Array data = putData(1);
        put("my headers/p.h", "typedef struct { char tag; int gain; } P;\n");
        m_far->replaceKernelpad("echo 'Welcome'; printf 'no line end'; exec " +
                                QCoreApplication::applicationDirPath().toUtf8() + "/kernelpad serve");
        const Outcome outcome = Runner().run(
            on("gpubox",
               "#define NAME \"p.h\"\n#include NAME\nkernel void k(global const int *x, global int *o, P p) {\n"
               "int i = get_global_id(0); o[i] = x[i] * p.gain; if (!i) printf(\"hello\\n\"); }",
               "include = ['my headers']\n[buffers]\nx = { file = 'x.npy' }\no = { size = 'x.count' }\n"
               "[[launch]]\nkernel = 'k'\nglobal = 'x.count'\nargs = { p = { gain = 1 } }\n"));
        KP_STATUS(outcome, Ok);
        QVERIFY(numbersOf(outcome, "o") == numbersOf(data));
        QCOMPARE(outcome.printed, "hello\n");
        QCOMPARE(outcome.machine, "gpubox");
    }

    void unchangedDataIsNotSentAgain()
    {
        m_far->countTraffic();
        const RunOptions options{.wanted = QStringList{"o"}};
        for (const auto& [seed, isNew] : {std::pair{2, true}, {2, false}, {3, true}}) {
            const Array data = putData(seed);
            QCOMPARE(numbersOf(Runner().run(withData(), options), "o"), Numbers{data.at(5).toDouble()});
            QCOMPARE(m_far->takeBytesSent() > dataBytes, isNew);
            QCOMPARE_LT(m_far->takeBytesReceived(), dataBytes / 10);
        }
    }

    void onlyWhatIsLookedAtComesBack()
    {
        m_far->countTraffic();
        const Array data = putData(4);
        Runner far;
        const RunOptions shown{.wantsReferenceData = true,
                               .sending = {.allWritten = false, .wantsPreviews = true, .keepsTheRest = true}};
        KP_STATUS(far.run(withData(), shown), Ok); // the next run finds its input on the far machine
        const auto first = far.run(withData(), shown).result;
        QCOMPARE_LT(m_far->takeBytesReceived(), dataBytes / 10);
        KP_CONTAINS(resultToText(*first), phrase("[%1, %2, ", data.at(0), data.at(1)));

        const auto fetched = far.fetch(first, {"x"});
        QVERIFY(numbersOf(findNamed(fetched->memories, "x")->contents) == numbersOf(data));
        QVERIFY(findNamed(fetched->memories, "big")->isLeftBehind());
        QCOMPARE(findNamed(far.fetch(fetched, {"big"})->memories, "big")->contents.at(9), data.at(6));

        m_far->takeBytesReceived();
        RunOptions again = shown;
        again.sending.names = QStringList{"x"};
        QVERIFY(numbersOf(far.run(withData(), again), "x") == numbersOf(data));
        QCOMPARE_LT(m_far->takeBytesReceived(), dataBytes / 10);
        KP_CONTAINS(errorOf([&] { far.fetch(first, {"big"}); }), "run again");
    }

    void aRecordingComesBackAlsoAfterACrash()
    {
        Runner far;
        const Task other = withData();
        Task task =
            taskFor("kernel void k(global int *o) { o[0] = 7;\nif (o[0] == CRASHES) *(volatile local int *)8 = 1; }",
                    oneElementPad);
        task.machine = other.machine;
        task.device = other.device;
        for (const auto& [crashes, status] : {std::pair{"0", Status::Ok}, {"7", Status::Crashed}}) {
            task.pad.overrides.defines["CRASHES"] = crashes;
            const Outcome outcome = debug(far, task, {TracedRun{.item = ItemOfRun{}, .mostSteps = 100}}, {}).outcome;
            QCOMPARE(outcome.status, status);
            QVERIFY(outcome.recording && !outcome.machine.isEmpty());
            QCOMPARE(assignedText(*outcome.recording, 0), "o[0] = 7");
        }
    }

    void aLongTransferShowsProgressAndStops()
    {
        putData(5);
        // A slow link: each piece waits a moment.
        m_far->replaceKernelpad("/usr/bin/python3 -c 'import os, time\nwhile (b := os.read(0, 32768)): os.write(1, b); "
                                "time.sleep(0.01)' | " +
                                QCoreApplication::applicationDirPath().toUtf8() + "/kernelpad serve");
        Runner far;
        std::stop_source stop;
        const auto stopOnProgress = [&](const QString& activity) {
            if (activity.contains(QRegularExpression("^sending x.npy to gpubox: .* of 4 MiB")))
                stop.request_stop();
        };
        KP_STATUS(far.run(withData(), {}, {.stop = stop.get_token(), .onActivity = stopOnProgress}), Stopped);
        KP_STATUS(far.run(withData()), Ok);
    }

    void aCrashATimeOutAndStopKeepTheLink()
    {
        Runner far;
        int connections = 0;
        std::stop_source stop;
        JobControl control{
            .onActivity = [&](const QString& activity) { connections += activity.startsWith("connecting") ? 1 : 0; }};
        const Outcome crash = far.run(on("gpubox", "kernel void k(global int *o) { o[1L << 42] = 1; }"), {}, control);
        QCOMPARE(crash.status, Status::Crashed);
        KP_CONTAINS(crash.message, "an index outside a buffer");
        Task limited = endless();
        limited.timeoutSeconds = 1;
        QCOMPARE(far.run(limited, {}, control).status, Status::TimedOut);
        const auto stopWhenRunning = [&](const QString& activity) {
            std::ignore = activity.startsWith("running") && stop.request_stop();
        };
        QCOMPARE(far.run(endless(), {}, {.stop = stop.get_token(), .onActivity = stopWhenRunning}).status,
                 Status::Stopped);
        QCOMPARE(numbersOf(far.run(on("gpubox"), {}, control), "o"), Numbers{7});
        QCOMPARE(connections, 1);
    }

    void aDroppedLinkIsNoCrashAndLeavesNoProcess()
    {
        Runner far;
        const auto dropWhenRunning = [this](const QString& activity) {
            if (activity.startsWith("running"))
                m_far->dropLinks();
        };
        const Outcome outcome = far.run(endless(), {}, {.onActivity = dropWhenRunning});
        KP_STATUS(outcome, NoDevice);
        KP_CONTAINS(outcome.message, "the link to gpubox was lost");
        QTRY_COMPARE_WITH_TIMEOUT(m_far->processes(), QList<qint64>(), 30'000);
        QCOMPARE(numbersOf(far.run(on("gpubox")), "o"), Numbers{7});
    }

    void eachWayNotToConnectHasItsWayOut()
    {
        const auto refusal = [](const QString& machine) { return Runner().run(on(machine)).message; };
        KP_CONTAINS(refusal("stranger"), "ssh-copy-id stranger");
        KP_CONTAINS(refusal("unknown"), "run 'ssh unknown' once");
        KP_CONTAINS(refusal("nowhere"), QRegularExpression("cannot reach nowhere: .*refused"));
        KP_CONTAINS(refusal("-oProxyCommand=x"), "is not the name of a machine");
        m_far->replaceKernelpad("PATH=/nonexistent; kernelpad serve");
        KP_CONTAINS(refusal("gpubox"), "install the package kernelpad-engine");
        m_far->replaceKernelpad("echo \"kernelpad: error: 'serve' is neither a command nor a file\" >&2; exit 2");
        KP_CONTAINS(refusal("gpubox"), "too old");
        m_far->replaceKernelpad("echo " + greeting.toByteArray() + "9.9+abc; cat");
        KP_CONTAINS(refusal("gpubox"), "gpubox has Kernelpad 9.9+abc");
    }

    void badRepliesAreRefused()
    {
        const Outcome real = runner().run(on({}));
        const QByteArray opening = greeting.toByteArray() + protocolVersion() + '\n' + framed(runner().devices()) +
                                   framed(Answer{BuildReply{true, {}, real.program->kernels}});
        const auto outcomeOf = [&](const QByteArray& rest) {
            m_far->replaceKernelpad("cat " + put("replies", opening + rest).toUtf8() + "; cat >/dev/null");
            return Runner().run(on("gpubox"));
        };
        const auto withChange = [&](const std::function<void(RunResult&)>& change) {
            RunResult result = *real.result;
            change(result);
            return framed(Answer{result}) + framed(BulkPart{QByteArray(4, 1)});
        };
        QCOMPARE(numbersOf(outcomeOf(withChange([](RunResult&) {})), "o"), Numbers{0x01010101});

        const TypePtr type = real.result->memories[0].type;
        for (const QByteArray& reply :
             {QByteArray(8, '\x7f'), framed(BlobWanted{"/etc/passwd"}),
              framed(Answer{*real.result}) + framed(BulkPart{"too long"}),
              withChange([](RunResult& result) { result.memories[0].extent = Extent(1000); }),
              withChange([](RunResult& result) { result.memories[0].name = "other"; }),
              withChange([](RunResult& result) { result.launches.clear(); }), withChange([](RunResult& result) {
                  result.checks.push_back({.memory = "o", .comparison = {1, Mismatch{5}}});
              }),
              withChange([](RunResult& result) {
                  result.transcript.push_back({"buffer", {"../../x"}});
              }),
              withChange([&](RunResult& result) {
                  result.memories[0].contents = Array(type, Extent(1ULL << 50), nullptr);
              })}) {
            const Outcome outcome = outcomeOf(reply);
            QVERIFY(!outcome.result);
            KP_CONTAINS(outcome.message, QRegularExpression("cannot be right|damaged"));
        }
    }

    void theToolsWorkFarAway()
    {
        Runner far;
        const Task task = on("gpubox", "kernel void k(global int *o, int n) { o[0] = n > 0; }",
                             "[params]\nn = { value = 1, tune = [1, 2, 0] }\n" + oneElementPad);
        BenchReport timing;
        QCOMPARE(benchAgainst(far, task, task, {.seconds = 0.5}, {}, timing).status, Status::Ok);
        QVERIFY(timing.difference.isSame() && timing.timing.medianNs() > 0);
        TuneReport tuned;
        QCOMPARE(tune(far, task, {}, {}, tuned).status, Status::Ok);
        QCOMPARE(tuned.variants.back().status, Status::CheckFailed);
        QStringList compared;
        const auto note = [&](const DeviceRun& run) { compared.append(run.device.id + ' ' + run.text()); };
        QCOMPARE(compareDevices(far, task, {"gpubox"}, {}, {}, note).status, Status::Ok);
        QCOMPARE(compared, QStringList({"0:0 same output", "gpubox/0:0 same output"}));
        QCOMPARE(numbersOf(far.run(task, {WatchedRun{{{{absolutePath("a.cl"), 1, 46}, 5}}}}), "watch: n > 0"),
                 Numbers{1});
        QCOMPARE(exportRun(far, task, {}, HostLanguage::Python, "host", {}).status, Status::Ok);
    }
};

KP_SUITE(RemoteTest)

} // namespace kp::test

#include "RemoteTest.moc"
