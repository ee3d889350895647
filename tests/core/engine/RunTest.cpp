#include "core/client/JobThread.h"
#include "core/jobs/reports/RunReport.h"
#include "core/protocol/PartialResult.h"
#include "tests/support/Suite.h"

#include <QSemaphore>

namespace kp::test {

class RunTest : public QObject {
    Q_OBJECT

private slots:
    void aLargePadIsRightAgainAfterItsInitialContentsWereFreed()
    {
        const auto run = [](const char* body, const char* checks) {
            return runner().run(taskFor(
                phrase("kernel void k(global const uchar *x, global int *o) { o[0] = x[5]; %1 }", body).toUtf8(),
                "[buffers.x]\nsize = '513 << 20'\nfill = 7\n" + oneElementPad + checks));
        };
        QVERIFY(!run("", "").result->memories.front().isWritten);
        for (int round = 0; round < 2; ++round) {
            const Outcome outcome = run("((global uchar *)x)[5] = 9;", "");
            QCOMPARE(numbersOf(outcome, "o"), Numbers{7});
            QVERIFY(outcome.result->memories.front().isWritten);
        }
        KP_STATUS(run("((global uchar *)x)[5] = 9;", "[[check]]\nthat = 'x.initial[5] == 7 and x[5] == 9'\n"), Ok);
    }

    void aSummaryNeedsNoContents()
    {
        const Task task =
            taskFor("kernel void k(global int *a, global int *b, global int *c) { int i = get_global_id(0); a[i] = "
                    "b[i] = c[i] = i; }",
                    "[buffers]\na.size = 65536\nb.size = 65536\nc.size = 65536\nsmall = { parent = 'a', offset = 1024, "
                    "size = 2 }\n"
                    "large = { parent = 'a', offset = 2048, size = 32768 }\n[[launch]]\nkernel = 'k'\nglobal = 65536\n"
                    "[[check]]\nof = 'a'\nequals = 'i'\n[[check]]\nof = 'c'\nequals = 'min(i, 65534)'\n");
        const auto memoryLines = [](const Outcome& outcome) {
            return resultToText(*outcome.result).section("\n\n", 0, 0);
        };
        const Outcome brief =
            runner().run(task, {.sending = {.allWritten = false, .names = {"b"}, .wantsPreviews = true}});
        KP_STATUS(brief, CheckFailed);
        QVERIFY(brief.result->checks.front().passed);
        QCOMPARE(leftBehindAmong(*brief.result, namesOf(brief.result->memories)), QStringList({"a", "large"}));
        QCOMPARE(numbersOf(brief, "small"), Numbers({1024, 1025}));
        QCOMPARE(numbersOf(brief, "b").back(), 65535);
        QCOMPARE(numbersOf(brief, "c").back(), 65535);
        KP_CONTAINS(memoryLines(brief), "min 2048  max 34815  mean 18431.5  [2048, 2049, ");
        QCOMPARE(memoryLines(brief), memoryLines(runner().run(task)));
    }

    void squaresWithProfiledEvents()
    {
        const Outcome outcome = runPad(squareKernel, squarePad);
        QCOMPARE(numbersOf(outcome, "y"), Numbers({1, 4, 9, 20.25}));
        const auto times = findNamed(outcome.result->events, "square")->timesNs.value();
        QVERIFY(std::ranges::is_sorted(times) && times[0] >= 0 && times[3] > times[2]);
    }

    void everyRunStartsFromTheInitialContents()
    {
        const QByteArray code =
            "kernel void k(global const int *c, global int *o) { o[0] += c[0]; ((global volatile int *)c)[0] = 100; }";
        const Outcome first = runPad(code, "[params]\nv = 1\n[buffers.c]\nsize = 1\nfill = 'v'\n" + oneElementPad);
        for (const int value : {1, 2, 2})
            QCOMPARE(numbersOf(runPad(code, phrase("[params]\nv = %1\n[buffers.c]\nsize = 1\nfill = 'v'\n", value) +
                                                oneElementPad),
                               "o"),
                     Numbers({1.0 * value}));
        QCOMPARE(numbersOf(first, "o"), Numbers({1})); // a published result never changes
    }

    void impossibleLaunchesAreExplained_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* from, const char* to, const char* message) {
            QTest::newRow(message) << from << to << message;
        };
        row("\"round_up(n, 8)\"", "1001", "global size 1001 is not a multiple of the local size 8; use 1008");
        row("local = 8", "local = 1048576", "groups of at most");
        row("local = 8", "local = [8, 1]", "as many dimensions");
        row("\"square\"", "'sqare'", "did you mean 'square'?");
        row("local = 8", "args = { m = 1 }", "no argument 'm'");
        row("local = 8", "args = { n = 1.5 }", "argument 'n' (int) of launch 'square': 1.5 is not a whole number");
        row("local = 8", "args = { y = 'n' }\n[[launch]]\nkernel = 'square'\nglobal = 8", "it needs a buffer");
        row("[buffers.y]", "[buffers.z]\ntype = 'int'", "add a buffer 'y'");
        row("[buffers.y]", "[buffers.y]\ntype = 'int'", "it points to float, but 'y' has the type int");
        row("\"x.count\"", "1000000000000", "the device allocates at most");
        row("values =", "size = 5\nvalues =", "its size is 5, but 'values' has 4");
        row("values = [1, 2, 3, 4.5]", "file = 'absent.npy'", "absent.npy: No such file");
    }

    void impossibleLaunchesAreExplained()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        const Outcome outcome = runPad(squareKernel, QString(squarePad).replace(from, to));
        KP_STATUS(outcome, BadInput);
        KP_CONTAINS(outcome.message, message);
        QVERIFY(outcome.place.line > 0);
    }

    void crashesAndHangsAreSurvived()
    {
        const Outcome crash = runPad("kernel void k(global int *o) { o[1L << 42] = 1; }", oneElementPad);
        KP_STATUS(crash, Crashed);
        KP_CONTAINS(crash.message, "launch 'k'");
        QCOMPARE(runPad("#pragma clang __debug crash\n" + squareKernel, squarePad).status, Status::BuildFailed);
        Task endless = taskFor("kernel void k(global volatile int *o) { while (o[0] == 0) {} }", oneElementPad);
        endless.timeoutSeconds = 1;
        QCOMPARE(runner().run(endless).status, Status::TimedOut);
        QCOMPARE(numbersOf(runPad(squareKernel, squarePad), "y"), Numbers({1, 4, 9, 20.25}));
    }

    void overrunsNameTheBufferAndTheIndex()
    {
        for (const auto& [at, words] :
             {std::pair{1, "past the end of 'o', at index 1"}, {-2, "before the start of 'o', at index -2"}}) {
            const Outcome outcome = runPad("kernel void k(global int *o, int at) { o[at] = 0; }",
                                           oneElementPad + phrase("args = { at = %1 }", at));
            KP_STATUS(outcome, Findings);
            KP_CONTAINS(outcome.message, words);
        }
    }

    void mistakesInASlidersRangeAreNamed()
    {
        for (const auto& [range, words] : {std::pair{"min = 9, max = 0", "its min, 9, is above its max, 0"},
                                           {"min = 0, max = 9, step = 0", "its step must be above 0"},
                                           {"min = 0, max = 'top'", "unknown name 'top'"}}) {
            const Outcome outcome = runPad("kernel void k(global int *o, int v) { o[0] = v; }",
                                           phrase("[params]\nv = { value = 3, %1 }\n", range) + oneElementPad);
            KP_STATUS(outcome, BadInput);
            KP_CONTAINS(outcome.message, words);
        }
    }

    void aSliderWithNothingToChooseStillRuns()
    {
        const Outcome outcome = runPad("kernel void k(global int *o, int v) { o[0] = v; }",
                                       "[params]\nn = 50\nv = { value = 1, min = 0, max = 'n', step = 'n // 100' }\n"
                                       "pair = [1, 2]\nw = { value = 'pair', min = 0, max = 1 }\n" +
                                           oneElementPad);
        KP_STATUS(outcome, Ok);
        QCOMPARE(findNamed(outcome.result->sliders, "v")->steps, 0);
    }

    void printfIsCaptured()
    {
        QStringList lines = runPad(R"(kernel void k() { printf("item %d\n", (int)get_global_id(0)); })",
                                   "[[launch]]\nkernel = 'k'\nglobal = 2")
                                .printed.split('\n');
        lines.sort();
        QCOMPARE(lines, QStringList({"", "item 0", "item 1"}));
    }

    void checksSayWhere()
    {
        put("want.csv", "1,4,9,20.25");
        const Outcome outcome =
            runPad(squareKernel,
                   squarePad + "[[check]]\nof = 'y'\nequals = 'x[i] ^ 2'\n[[check]]\nof = 'y'\nfile = 'want.csv'\n"
                               "[[check]]\nof = 'y'\nstart = 1\nvalues = [4, 10, 23]\natol = 0.5\n[[check]]\nof = "
                               "'y'\nequals = 'x'\ncount = 1\n[[check]]\nthat = 'sum(y) < 0'");
        KP_STATUS(outcome, CheckFailed);
        QList<bool> passed;
        for (const CheckResult& check : outcome.result->checks)
            passed.append(check.passed);
        QCOMPARE(passed, QList<bool>({true, true, false, true, false}));
        const Comparison& bad = outcome.result->checks[2].comparison;
        QVERIFY(bad.mismatches == 2 && bad.first->index == 2 && bad.first->got == 9 && bad.first->expected == 10 &&
                bad.worst->index == 3 && bad.worstError == 2.75);
    }

    void aCheckSaysWhenANumberHasWrappedAround()
    {
        const std::vector<std::pair<const char*, bool>> claims{
            {"max(a) < 10", true}, {"a[0] == 0xffffffffffffffff", true}, {"sum(b) == 0", true},
            {"a[3] == 2", false},  {"min(b) == 1 << 62", false},         {"sum(c) == -8", false}};
        QString pad = "[buffers]\na.size = 4\nb = { size = 4, type = 'long', fill = '1 << 62' }\n"
                      "c = { size = 4, type = 'long', fill = -2 }\n[[launch]]\nkernel = 'k'\nglobal = 4\n";
        for (const auto& [claim, wraps] : claims)
            pad += phrase("[[check]]\nthat = '%1'\n", claim);
        const Outcome outcome =
            runPad("kernel void k(global ulong *a) { a[get_global_id(0)] = get_global_id(0) - 1; }", pad);
        KP_STATUS(outcome, Ok);
        for (std::size_t index = 0; index < claims.size(); ++index)
            QCOMPARE(outcome.result->checks[index].message.contains("wrapped around"), claims[index].second);
    }

    void aNewJobReplacesAWaitingOneAndAStaleAnswerIsDropped()
    {
        QList<int> answers;
        QSemaphore begun;
        QSemaphore mayEnd;
        JobThread jobs;
        const auto record = [&](int number) { answers.append(number); };
        jobs.submit(
            0, JobThread::Running::Drop,
            [&](const std::stop_token&) {
                begun.release();
                mayEnd.acquire();
                return 1;
            },
            record);
        begun.acquire();
        for (const int number : {2, 3})
            jobs.submit(
                0, JobThread::Running::Drop, [number](const std::stop_token&) { return number; }, record);
        mayEnd.release();
        QTRY_VERIFY(!jobs.isBusy(0));
        QCOMPARE(answers, QList<int>{3});
    }
};

KP_SUITE(RunTest)

} // namespace kp::test

#include "RunTest.moc"
