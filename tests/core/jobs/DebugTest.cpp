#include "core/jobs/debug/Checked.h"
#include "core/jobs/debug/Unwritten.h"
#include "core/jobs/pads/OpenPad.h"
#include "tests/support/Suite.h"

namespace kp::test {

class DebugTest : public QObject {
    Q_OBJECT

    static Task example(const QString& name) { return {loadPad(projectFile(phrase("docs/bugs/%1.pad.toml", name)))}; }

    /// The selection is between « and ».
    static Outcome watchIn(QByteArray code, const QString& body, int pass = 1, int run = 1)
    {
        const qsizetype start = code.indexOf("«");
        const qsizetype length = code.replace("«", "").indexOf("»") - start;
        const Task task = taskFor(code.replace("»", ""), body);
        const Place place{absolutePath("a.cl"), static_cast<int>(code.first(start).count('\n') + 1),
                          static_cast<int>(start - code.lastIndexOf('\n', start))};
        return runner().run(task, {WatchedRun{{{place, static_cast<int>(length)}}, pass, run}});
    }

    /// With -1 for an item that has none.
    static Numbers watchedValues(const Outcome& outcome)
    {
        const MemoryResult& watched = *std::ranges::find_if(
            outcome.result->memories, [](const MemoryResult& memory) { return !memory.presence.isNull(); });
        Numbers values = numbersOf(watched.contents);
        for (qsizetype index = 0; index < values.size(); ++index) {
            if (watched.presence.data()[index * watched.presence.count() / values.size()] == std::byte{})
                values[index] = -1;
        }
        return values;
    }

    const QString m_fourItems = "[buffers.o]\nsize = 4\nfill = 1\n[[launch]]\nkernel = 'k'\nglobal = 4\n";

private slots:
    void sanitizeFindsThePlantedBugs_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QByteArray>("wrong");
        QTest::addColumn<QByteArray>("right");
        QTest::newRow("overrun") << "out_of_bounds" << 7 << "work-item 1000 writes y[1000]" << QByteArray("i <= n")
                                 << QByteArray("i < n");
        QTest::newRow("race") << "data_race" << 6 << "in no fixed order" << QByteArray("bins[value] += 1")
                              << QByteArray("atomic_inc(bins + value)");
        QTest::newRow("barrier") << "barrier_divergence" << 10 << "not all work-items of group 2"
                                 << QByteArray("return;\n    block[l] = data[i];\n    barrier(CLK_LOCAL_MEM_FENCE);")
                                 << QByteArray("; else block[l] = data[i]; barrier(CLK_LOCAL_MEM_FENCE); if (i < n)");
        QTest::newRow("uninitialised") << "uninitialized" << 9
                                       << "reads 'sum' before anything has written it (and 3 more like it)"
                                       << QByteArray("float sum;") << QByteArray("float sum = 0;");
    }

    void sanitizeFindsThePlantedBugs()
    {
        QFETCH(QString, message);
        QFETCH(QByteArray, wrong);
        QFETCH(QByteArray, right);
        Task task = example(QTest::currentDataTag());
        const Outcome found = runChecked(runner(), task, {}, {.sanitizes = true}, {});
        KP_STATUS(found, Findings);
        const Finding& first = found.findings.front();
        QTEST(kindName(first.kind), "kind");
        QTEST(first.place.line, "line");
        KP_CONTAINS(first.message, message);

        task.files = Snapshot({{first.place.file, readFile(first.place.file, 1 << 20).replace(wrong, right)}});
        const Outcome fixed = runChecked(runner(), task, {}, {.sanitizes = true}, {});
        KP_STATUS(fixed, Ok);
    }

    void aGuardZoneCatchesTheOverrun()
    {
        KP_CONTAINS(runner().run(example("overrun")).message,
                    "launch 'twice' wrote past the end of 'y', at index 1000");
    }

    void theQuickFormSeesOnlyTheEdges()
    {
        const QString pad = "[buffers.o]\nsize = 64\n[[launch]]\nkernel = 'k'\nglobal = 64\nlocal = 8\n";
        const auto withFaultIn = [&](int item) {
            const QString code =
                phrase("kernel void k(global int *o) { if (get_global_id(0) == %1) o[64] = 1; }", item);
            return runChecked(runner(), taskFor(code.toUtf8(), pad), {}, {.sanitizes = true, .isQuick = true}, {});
        };
        KP_STATUS(withFaultIn(63), Findings);
        KP_STATUS(withFaultIn(30), Ok);
    }

    void theMapTellsAWrittenZeroFromNoWrite()
    {
        const Outcome outcome = mapUnwritten(runner(), example("unwritten"), "to", {});
        KP_STATUS(outcome, CheckFailed);
        const Numbers written = numbersOf(findNamed(outcome.result->memories, "to")->presence);
        QCOMPARE(numbersOf(outcome, "to").front(), 0);
        QCOMPARE(written.indexOf(0), 32 * 32);
        QCOMPARE(written.count(0), 16 * 32);
    }

    void watchRecordsEachItem_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("body");
        QTest::addColumn<Numbers>("values");
        QTest::newRow("a part") << ""
                                << "o[i] = «i * 2» + 1;" << Numbers{0, 2, 4, 6};
        QTest::newRow("a declaration") << ""
                                       << "float «f» = i / 2.0f; o[i] = f;" << Numbers{0, 0.5, 1, 1.5};
        QTest::newRow("a branch") << ""
                                  << "if (i % 2) o[i] = «i»;" << Numbers{-1, 1, -1, 3};
        QTest::newRow("cut short") << ""
                                   << "o[i] = i > 1 && «o[i]»;" << Numbers{-1, -1, 1, 1};
        QTest::newRow("assigned") << ""
                                  << "«o[i]» += i;" << Numbers{1, 2, 3, 4};
        QTest::newRow("stepped") << ""
                                 << "«o[i]»++;" << Numbers{2, 2, 2, 2};
        QTest::newRow("an effect") << ""
                                   << "int n = i; o[i] = «n++»; o[i] += n;" << Numbers{0, 1, 2, 3};
        QTest::newRow("a vector") << ""
                                  << "int2 v = (int2)(i, 9); o[i] = «v».x;" << Numbers{0, 9, 1, 9, 2, 9, 3, 9};
        QTest::newRow("a swizzle") << ""
                                   << "int2 v = 0; «v.y» = i + 5; o[i] = v.y;" << Numbers{5, 6, 7, 8};
        QTest::newRow("a struct") << "typedef struct { char a; long b; } S;"
                                  << "S s = {1, i}; S t = «s»; o[i] = t.b;" << Numbers{1, 0, 1, 1, 1, 2, 1, 3};
        QTest::newRow("a helper") << "int f(int «n») { return n; } int g(void) { return f(7); }"
                                  << "if (i) o[i] = g();" << Numbers{-1, 7, 7, 7};
        QTest::newRow("a macro") << "#define TWICE(x) (2 * (x))"
                                 << "o[i] = «TWICE(i)»;" << Numbers{0, 2, 4, 6};
        QTest::newRow("a macro's argument") << "#define TWICE(x) (2 * (x))"
                                            << "o[i] = TWICE(«i + 1»);" << Numbers{1, 2, 3, 4};
        QTest::newRow("a macro's text") << "#define ODD(x) («2 * (x)» + 1)"
                                        << "o[i] = ODD(i);" << Numbers{0, 2, 4, 6};
        QTest::newRow("a head from a macro") << "#define HEAD(name) int name(int n)\nHEAD(f) { return «n * n»; }"
                                             << "o[i] = f(i);" << Numbers{0, 1, 4, 9};
        QTest::newRow("a call") << ""
                                << "o[i] = «max»(i, 2);" << Numbers{2, 2, 2, 3};
        QTest::newRow("a barrier") << ""
                                   << "local int l[4]; l[i] = i; barrier(CLK_LOCAL_MEM_FENCE); o[i] = «l[i]»;"
                                   << Numbers{0, 1, 2, 3};
    }

    void watchRecordsEachItem()
    {
        QFETCH(QString, before);
        QFETCH(QString, body);
        const Outcome outcome = watchIn(
            phrase("%1\nkernel void k(global int *o) { int i = get_global_id(0);\n%2\n}", before, body).toUtf8(),
            m_fourItems);
        KP_STATUS(outcome, Ok);
        QTEST(watchedValues(outcome), "values");
        QCOMPARE(numbersOf(outcome, "o"), numbersOf(runPad(readFile("a.cl", 1000), m_fourItems), "o"));
    }

    void watchReachesIntoAHeader()
    {
        const Place place{put("twice.h", "int twice(int n) { return 2 * n; }\n"), 1, 27};
        const Task task = taskFor(
            "#include \"twice.h\"\nkernel void k(global int *o) { o[get_global_id(0)] = twice(get_global_id(0)); }",
            m_fourItems);
        const Outcome outcome = runner().run(task, {WatchedRun{{{place, 5}}}});
        KP_STATUS(outcome, Ok);
        QCOMPARE(watchedValues(outcome), (Numbers{0, 2, 4, 6}));
    }

    void watchKeepsASamplerOfTheProgram()
    {
        const Outcome outcome =
            watchIn("constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE;\n"
                    "kernel void k(global int *o, read_only image2d_t from) { int i = get_global_id(0);\n"
                    "o[i] = «read_imagef(from, edge, (int2)(i + 1, 0)).x»; }",
                    m_fourItems + "[images.from]\nsize = [4, 1]\nfill = 'col'\n");
        KP_STATUS(outcome, Ok);
        QCOMPARE(watchedValues(outcome), (Numbers{1, 2, 3, 3}));
    }

    void watchChoosesThePassAndTheLaunch()
    {
        const QByteArray code = "kernel void k(global int *o) { int i = get_global_id(0); for (int n = 0; n < i; n++) "
                                "o[i] += «10 * o[i] + n»; }";
        QCOMPARE(watchedValues(watchIn(code, m_fourItems, 2)), (Numbers{-1, -1, 111, 111}));
        QCOMPARE(watchedValues(watchIn(code, m_fourItems, 0)), (Numbers{-1, 10, 111, 1222}));
        QCOMPARE(watchedValues(watchIn(code, m_fourItems + "[host]\nscript = 'run(\"k\") run(\"k\")'\n", 1, 2)),
                 (Numbers{-1, 110, 1220, 13440}));
    }

    void whatHasNoValueSaysWhy()
    {
        KP_CONTAINS(watchIn("kernel void k(global int *«o») { }", m_fourItems).message, "watch one of its elements");
        KP_CONTAINS(watchIn("kernel void k(global int *o) { int «n»; n = 1; o[0] = n; }", m_fourItems).message,
                    "gets no single value");
        KP_CONTAINS(watchIn("«kernel» void k(global int *o) { }", m_fourItems).message, "inside a function");
    }
};

KP_SUITE(DebugTest)

} // namespace kp::test

#include "DebugTest.moc"
