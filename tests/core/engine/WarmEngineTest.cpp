#include "tests/support/Suite.h"

#include <random>

namespace kp::test {

class WarmEngineTest : public QObject {
    Q_OBJECT

    std::mt19937 m_random; // NOLINT(cert-*): seeded by the test

    QString oneOf(const QStringList& choices) { return choices[static_cast<qsizetype>(m_random() % choices.size())]; }
    /// The first choice is the most frequent, so that runs in a row have much in common.
    QString mostly(const QStringList& choices) { return m_random() % 3 ? choices.front() : oneOf(choices); }

    /// All pads share their names and most of their sizes, which is what the engine's caches go by.
    Task randomTask()
    {
        put("h.h", phrase("#define H %1\n", mostly({"1", "2"})).toUtf8());
        put("d.csv", mostly({"1\n2\n3\n4\n", "4\n3\n2\n1\n", "1\n2\nx\n4\n"}).toUtf8());
        const QString body = oneOf({"o[i] += x[i] + y[i] + H + n;", "o[i] = x[i] - y[i];", "((global int *)x)[i] += n;",
                                    "if (n == 2) ((global int *)y)[i] = 9;", "o[i + (n > 50 ? 4 : 0)] = 1;",
                                    mostly({"printf(\"%d\\n\", x[0]);", "nada;", "o[1L << 42] = 1;"})});
        const QString x = mostly(
            {"fill = 5, size = 4", "file = 'd.csv'", "values = [1, 2, 3, 'n']", "random = {}, size = 4", "size = 4"});
        const QString y = mostly({"p[0][0] + i", "q.inner[1]", "_ENV.n + i", "x.count + frame", "i"});
        const QString script = mostly({"", "run('k') run('k', { n = 99 }) local v = o[0] error('stop')",
                                       "print(x[0]) run('k') print(x[0])", "run('k') swap(x, o) run('k')",
                                       "x[1] = 7 error('stop')", "swap(x, y)"});
        return taskFor(phrase("#include \"h.h\"\nkernel void k(global const int *x, global const int *y, global int "
                              "*o, int n) { int i = "
                              "get_global_id(0); %1 }",
                              body)
                           .toUtf8(),
                       phrase("[params]\nn = %1\np = ['x']\nq = '{ inner = x }'\n[buffers]\nx = { %2 }\ny = { size = "
                              "4, fill = '%3' }\n"
                              "o = { size = 4, keep = %4 }\n[[launch]]\nkernel = 'k'\nglobal = 4\n[[check]]\nthat = "
                              "'x[0] + y[1] > 9'\n%5",
                              mostly({"1", "2", "60"}), x, y, mostly({"false", "true"}),
                              script.isEmpty() ? QString() : phrase("[host]\nscript = \"%1\"\n", script)));
    }

    RunOptions randomOptions()
    {
        const std::array<RunMode, 6> modes{PlainRun(),  PlainRun(),       PlainRun(),
                                           TimedRun{3}, TranscribedRun(), FlippedRun{"x"}};
        RunOptions options{.mode = modes[m_random() % modes.size()],
                           .frames = m_random() % 5 ? 1 : 4,
                           .wantsReferenceData = m_random() % 2 == 0};
        if (m_random() % 2)
            options.wanted = QStringList{"o"};
        return options;
    }

    /// All but the times, and the transfers that a warm engine saves.
    static QString essenceOf(const Outcome& outcome)
    {
        QString text;
        QDebug out(&text);
        out << statusName(outcome.status) << outcome.message << toText(outcome.place) << outcome.printed;
        if (!outcome.result)
            return text;
        for (const MemoryResult& memory : outcome.result->memories) {
            out << memory.name << memory.origin << memory.isWritten << numbersOf(memory.contents);
            if (!memory.contents.isNull())
                out << numbersOf(memory.initial);
        }
        for (const CheckResult& check : outcome.result->checks)
            out << check.message;
        out << outcome.result->transcript.size();
        return text;
    }

private slots:
    /// KERNELPAD_SEED and KERNELPAD_STEPS give other and longer sequences.
    void aWarmEngineGivesWhatAFreshOneGives()
    {
        m_random.seed(qEnvironmentVariableIntValue("KERNELPAD_SEED"));
        QSet<QString> statuses;
        for (int step = 0; step < std::max(qEnvironmentVariableIntValue("KERNELPAD_STEPS"), 100); ++step) {
            const Task task = randomTask();
            const RunOptions options = randomOptions();
            const Outcome fresh = Runner().run(task, options);
            statuses.insert(statusName(fresh.status));
            for (int repeats = m_random() % 4 ? 1 : 3; repeats > 0; --repeats) {
                const QString warm = essenceOf(runner().run(task, options));
                QVERIFY2(warm == essenceOf(fresh),
                         qPrintable(phrase("step %1\nwarm: %2\nfresh: %3\n%4%5", step, warm, essenceOf(fresh),
                                           task.pad.text, QString(readFile("a.cl", 1000)))));
            }
        }
        QCOMPARE_GE(statuses.size(), 4);
    }

    void anOverrunBeforeAScriptErrorIsNotTheNextPads()
    {
        const QByteArray code = "kernel void k(global int *o, int at) { o[at] = 1; }";
        const QString pad = "[params]\nat = 0\n" + oneElementPad;
        KP_STATUS(runPad(code, pad + "[host]\nscript = \"run('k') run('k', { at = 9 }) local v = o[0] error('stop')\""),
                  BadInput);
        KP_STATUS(runPad(code, pad), Ok);
    }

    void eachSampleStartsAnewAlsoWhereConstIsCastAway()
    {
        const Task task = taskFor("kernel void k(global const int *o) { printf(\"%d \", ((global int *)o)[0]++); }",
                                  "[buffers.o]\nvalues = [5]\n[[launch]]\nkernel = 'k'\nglobal = 1\n");
        QCOMPARE(runner().run(task, {.mode = TimedRun{4}}).printed, "5 5 5 5 ");
    }

    void soDoesEachFrame()
    {
        const Task task = taskFor("kernel void k(global const int *o, int frame) { printf(\"%d \", o[0]); if (frame > "
                                  "2) ++*(global int *)o; }",
                                  "[buffers.o]\nvalues = [5]\n[[launch]]\nkernel = 'k'\nglobal = 1\n");
        QCOMPARE(runner().run(task, {.frames = 6}).printed, "5 5 5 5 5 5 ");
        KP_CONTAINS(Runner().run(task, {.animation = {.frame = 9}}).message, "start it again");
    }

    void aLayoutIsConfirmedForEachSource()
    {
        // Only the device's compiler defines this macro.
        const QByteArray kernel = "kernel void k(global S *o) { o->b = 3; }";
        KP_STATUS(runPad("typedef struct { int a; int b; } S;\n" + kernel, oneElementPad), Ok);
        const Outcome other = runPad("#ifdef POCL_DEVICE_ADDRESS_BITS\n#define T long\n#else\n#define T int\n#endif\n"
                                     "typedef struct { T a; int b; } S;\n" +
                                         kernel,
                                     oneElementPad);
        KP_CONTAINS(other.message, "lays it out otherwise");
    }
};

KP_SUITE(WarmEngineTest)

} // namespace kp::test

#include "WarmEngineTest.moc"
