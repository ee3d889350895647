#include "core/client/trace/Stepping.h"
#include "core/client/trace/Inspection.h"
#include "core/jobs/reports/DebugReport.h"
#include "tests/support/Suite.h"

#include <QDir>

namespace kp::test {

/// Recordings of one work-item, and the searches that lead to one. Those whose names begin with "cpu" crash or hang.
class SteppingTest : public QObject {
    Q_OBJECT

    static QString padOf(int items, const QString& more = {})
    {
        return phrase(
            "[buffers.a]\nsize = %1\nfill = 'i'\n[buffers.o]\nsize = %1\n[[launch]]\nkernel = 'k'\nglobal = %1\n%2",
            items, more);
    }

    /// The body begins on line 3.
    static QByteArray kernelOf(const QString& body, const QString& before = {})
    {
        return phrase("%1\nkernel void k(global const int *a, global int *o) { int i = get_global_id(0);\n%2\n}\n",
                      before, body)
            .toUtf8();
    }

    static Debugged record(const Task& task, TracedRun mode)
    {
        mode.mostSteps = mode.mostSteps ? mode.mostSteps : 10'000;
        return debug(runner(), task, {mode}, {});
    }

    static TracedRun item(std::uint64_t x) { return {ItemOfRun{{x}}}; }
    static TracedRun writer(const QString& name, std::uint64_t index) { return {.element = PadElement{name, {index}}}; }
    static TracedRun breakpoint(int line, const QString& condition)
    {
        return {.breakpoints = {{{absolutePath("a.cl"), line}, condition}}};
    }

    /// What each step has assigned, after the first. A step that has assigned nothing gives its line.
    static QString story(const Debugged& debugged)
    {
        if (!debugged.outcome.recording)
            return debugged.outcome.message;
        const Recording& recording = *debugged.outcome.recording;
        QStringList steps;
        for (std::size_t step = 1; step < recording.size(); ++step) {
            const QString assigned = assignedText(recording, step);
            steps.append(assigned.isEmpty() ? toText(recording.siteOf(step).place.line) : assigned);
        }
        return steps.join("; ");
    }

    /// "7: o[7] = 1": the work-item and the step that a search has arrived at.
    static QString arrival(const Debugged& debugged)
    {
        if (!debugged.stop)
            return debugged.outcome.message;
        const Recording& recording = *debugged.outcome.recording;
        return workItemText(recording.item().item) + ": " + assignedText(recording, *debugged.stop);
    }

    static QString valueOf(const Recording& recording, std::size_t position, const QString& name)
    {
        for (const int variable : variablesAt(recording, recording.steps()[position].site)) {
            if (recording.table().variables[variable].name == name)
                return valueAt(recording, variable, recording.timeAt(position))->text(1000);
        }
        return "out of scope";
    }

    const QString m_scan = "local int t[8]; int l = get_local_id(0); t[l] = a[i]; barrier(CLK_LOCAL_MEM_FENCE);\n"
                           "for (int d = 1; d < 8; d *= 2) {\n"
                           "  int x = 0; if (l >= d)\n"
                           "    x = t[l - d];\n"
                           "  barrier(CLK_LOCAL_MEM_FENCE); t[l] += x; barrier(CLK_LOCAL_MEM_FENCE); }\n"
                           "o[i] = t[l];";

private slots:
    void eachStepTellsWhatItAssigned_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("story");
        const auto row = [](const char* name, const QString& before, const QString& body, const QString& story) {
            QTest::newRow(name) << before << body << story;
        };
        row("a loop and a call", "int twice(int v) { int d = v * 2; return d; }",
            "int sum = 0; for (int j = 0; j < 2; j++) sum += twice(a[i + j]); o[i] = sum;",
            "sum = 0; j = 0; 3; sum = 10; d = 10; 1; j = 1; 3; sum = 22; d = 12; 1; j = 2; 3; o[5] = 22");
        row("the same value again", "", "int n = 1, m = n + 1; n = 1;", "n = 1, m = 2; n = 1");
        row("vectors", "", "float3 v = 1; v.zx = (float2)(i, 0.5f); v.y++; long8 w = i; w.s7 = -1;",
            "v = (1, 1, 1); v = (0.5, 1, 5); v = (0.5, 2, 5); w = (5, 5, 5, 5, 5, 5, 5, 5); w = (5, 5, 5, 5, 5, 5, 5, "
            "-1)");
        row("a struct that is set in part", "typedef struct { char c; float2 at; int few[2]; } S;",
            "S s; s.at.y = 2; s.few[i - 4] = 7; S t = {.c = 'a', .few = {i}};",
            "s = {c = ?, at = (?, 2), few = {?, ?}}; s = {c = ?, at = (?, 2), few = {?, 7}}; t = {c = 97, at = (0, 0), "
            "few = {5, 0}}");
        row("a large array", "", "int big[100]; big[i] = 3;", "big[5] = 3");
        row("a declaration in a loop forgets", "",
            "for (int j = 0; j < 2; j++) { int2 v; if (j) v.x = 1; else v.y = 2; }",
            "j = 0; 3; 3; v = (?, 2); j = 1; 3; 3; v = (1, ?); j = 2; 3");
        row("pointers", "", "global int *p = o + i; p--; *p = 1; int few[3]; int *q = few + 1; q[1] = 9; p = 0;",
            "p = &o[5]; p = &o[4]; o[4] = 1; q = &few[1]; few = {?, ?, 9}; p = null");
        row("a pointer in a struct", "typedef struct { global int *to; } S;", "S s = {o + 2}; s.to[i] = 4;",
            "s = {to = &o[2]}; o[7] = 4");
        row("a helper sets its caller's variable", "void set(int *to) { *to = 8; }", "int n = 0; set(&n); o[i] = n;",
            "n = 0; 3; n = 8; o[5] = 8");
        row("names for numbers", "enum Side { Left, Right };", "enum Side side = Right; bool odd = i & 1;",
            "side = Right; odd = true");
        row("a switch and jumps", "",
            "switch (i) {\ncase 5: o[i] = 1;\ndefault: break; }\nif (i) goto out;\no[i] = 2;\nout: return;",
            "3; o[5] = 1; 5; 6; 6; 8");
        row("loops of all kinds", "",
            "int n = 0; do n++; while (n < 2);\nwhile (true) break;\nfor (;;) if (n--) continue; else break;",
            "n = 0; n = 1; 3; n = 2; 3; 4; 4; 5; n = 1; 5; 5; n = 0; 5; 5; n = -1; 5");
        row("macros", "#define SWAP(x, y) do { int t = x; x = y; y = t; } while (0)", "int n = 1; SWAP(n, i);",
            "n = 1; t = 1; n = 5; i = 1");
        row("a constant stays one", "", "const int n = 2; int few[n]; few[1] = n;", "n = 2; few = {?, 2}");
        row("built-in functions that store", "",
            "float whole; float part = modf(2.5f, &whole); vstore2((int2)(i, 9), i, o);",
            "whole = 2, part = 0.5; o[10] = 5, o[11] = 9");
        row("atomics", "",
            "atomic_add(o + i, 3); atomic_max(o + i, 2); atomic_cmpxchg(o + i, 0, 9); atomic_cmpxchg(o + i, 3, 8); "
            "atomic_dec(o + i);",
            "o[5] = 3; o[5] = 3; 3; o[5] = 8; o[5] = 7");
        row("bytes through a cast", "", "((global uchar *)o)[4 * i + 1] = 7;", "o[5].byte1 = 7");
        row("the type of a call", "int sq(int v) { return v * v; }",
            "__typeof__(sq(i)) n = 3; o[i] = (__typeof__(sq(1) + 1))2.5f;", "n = 3; o[5] = 2");
        row("the head of a loop", "typedef struct { int at; } S;", "for (S s = {0}, t; s.at < 1; s.at++) t.at = 4;",
            "s = {at = 0}; 3; t = {at = 4}; s = {at = 1}; 3");
        row("a kernel calls a kernel", "kernel void inner(global int *to) { *to = 6; }", "inner(o + i);",
            "3; o[5] = 6");
    }

    void eachStepTellsWhatItAssigned()
    {
        QFETCH(QString, before);
        QFETCH(QString, body);
        const Debugged debugged = record(taskFor(kernelOf(body, before), padOf(16)), item(5));
        QTEST(story(debugged), "story");
        QCOMPARE(debugged.warnings, QStringList());
    }

    void partsOfElementsAndPixelsAreNamed()
    {
        const Task task =
            taskFor("typedef struct { float2 at; int age; } Body;\n"
                    "kernel void k(global Body *b, global half *h, write_only image2d_t out) {\n"
                    "int2 p = (int2)(get_global_id(0), get_global_id(1)); int i = p.x + 4 * p.y;\n"
                    "b[i].at.y = 2; b[i].age = i; vstore_half(1.5f, i, h); write_imagef(out, p, (float4)(0.25f)); }",
                    "[buffers.b]\nsize = 12\n[buffers.h]\nsize = 12\n[images.out]\nsize = [4, 3]\n"
                    "[[launch]]\nkernel = 'k'\nglobal = [4, 3]\n");
        const Debugged debugged = record(task, {.element = PadElement{"out", {1, 2}}});
        QCOMPARE(story(debugged),
                 "i = 9; b[9].at.y = 2; b[9].age = 9; h[9] = 1.5; out[1, 2] = (0.25, 0.25, 0.25, 0.25)");
        QCOMPARE(arrival(debugged), "(1, 2): out[1, 2] = (0.25, 0.25, 0.25, 0.25)");
        QCOMPARE(arrival(record(task, writer("b", 3))), "3: b[3].age = 3");
    }

    void aGroupIsRecordedThroughItsBarriers()
    {
        const Debugged debugged = record(taskFor(kernelOf(m_scan), padOf(32, "local = 8\n")), item(19));
        KP_STATUS(debugged.outcome, Ok);
        QCOMPARE(story(debugged),
                 "l = 3; t[3] = 19; 3; d = 1; 4; x = 0; 5; x = 18; 7; t[3] = 37; 7; d = 2; 4; x = 0; 5; x = 33; 7; "
                 "t[3] = 70; 7; d = 4; 4; x = 0; 5; 7; t[3] = 70; 7; d = 8; 4; o[19] = 70");
        const Recording& recording = *debugged.outcome.recording;
        QCOMPARE(recording.groupId(), (WorkItem{2, 0, 0}));
        QCOMPARE(recording.barriers().size(), 7);
        QCOMPARE(numbersOf(localMemoryAt(recording, 1).at(0).contents), (Numbers{16, 17, 18, 19, 20, 21, 22, 23}));
        QCOMPARE(numbersOf(localMemoryAt(recording, 2).at(0).contents), (Numbers{16, 33, 35, 37, 39, 41, 43, 45}));
    }

    void othersRunWhereTheyMatter()
    {
        const QByteArray counting = kernelOf("atomic_inc(o); barrier(CLK_GLOBAL_MEM_FENCE); int all = o[0];");
        KP_CONTAINS(story(record(taskFor(counting, padOf(8, "local = 8\n")), item(3))), "all = 8");
        const QByteArray sizes = kernelOf("barrier(CLK_LOCAL_MEM_FENCE); int3 grid = (int3)(get_group_id(0), "
                                          "get_num_groups(0), get_global_offset(0));");
        KP_CONTAINS(story(record(taskFor(sizes, padOf(32, "local = 8\noffset = 100\n")), item(117))),
                    "grid = (2, 4, 100)");
        const QByteArray numbering =
            kernelOf("barrier(CLK_LOCAL_MEM_FENCE); o[get_group_id(0) * get_local_size(0) + get_local_id(0)] = "
                     "get_num_groups(0) * get_local_size(0);");
        for (const char* local : {"local = 8\n", ""})
            QCOMPARE(arrival(record(taskFor(numbering, padOf(16384, local)), writer("o", 9000))),
                     "9000: o[9000] = 16384");
    }

    void aWriterIsFoundThroughLaunchesAndSwaps()
    {
        const QByteArray code = kernelOf("if (i) o[8 - i] = a[i] + 10;");
        const auto withScript = [&](const QString& script) {
            return taskFor(code, padOf(8, "[host]\nscript = \"" + script + "\"\n"));
        };
        const Task swapping = withScript("for n = 1, 3 do run('k') swap(a, o) end");
        const Debugged last = record(swapping, writer("a", 2));
        QCOMPARE(arrival(last), "6: o[2] = 36");
        QCOMPARE(last.outcome.recording->item().occurrence, 3);
        QCOMPARE(arrival(record(swapping, writer("o", 2))), "6: o[2] = 22");
        KP_CONTAINS(arrival(record(swapping, writer("o", 0))), "no work-item wrote o[0]");
        KP_CONTAINS(arrival(record(swapping, writer("o", 8))), "there is no o[8]");
        KP_CONTAINS(arrival(record(swapping, writer("oo", 0))), "no buffer or image 'oo'");
        KP_CONTAINS(arrival(record(withScript("run('k') o[2] = 1"), writer("o", 2))), "by the pad's script");
        QCOMPARE(arrival(record(withScript("o[2] = 1 run('k')"), writer("o", 2))), "6: o[2] = 16");
        KP_CONTAINS(story(record(swapping, {ItemOfRun{{1}, 0, 4}})), "no run 4 of launch 'k', which runs 3 times");
        KP_CONTAINS(story(record(swapping, item(8))), "no work-item 8: its global size is 8");
    }

    void aWriterIsFoundThroughASubBufferAndAmongSeveral()
    {
        const Task part = taskFor(kernelOf("o[i] = i;"),
                                  "[buffers]\na = { size = 1 }\nwhole = { type = 'int', size = 2048 }\no = { parent = "
                                  "'whole', offset = 1024, size = 8 }\n[[launch]]\nkernel = 'k'\nglobal = 8\n");
        QCOMPARE(arrival(record(part, writer("whole", 1027))), "3: o[3] = 3");
        const Debugged several = record(taskFor(kernelOf("if (i > 5) atomic_inc(o);"), padOf(8)), writer("o", 0));
        QVERIFY(several.outcome.recording->item().item[0] > 5);
        KP_CONTAINS(several.warnings.join(' '), "other work-items");
    }

    void aBreakpointFindsTheFirstOfAll()
    {
        const Task task =
            taskFor(kernelOf("int sum = 0;\nfor (int j = 0; j < 4; j++)\n  if (j)\n    sum += a[i];\n\no[i] = sum;",
                             "#define LARGE 100"),
                    padOf(256));
        QCOMPARE(arrival(record(task, breakpoint(6, "sum > LARGE"))), "51: sum = 153");
        QCOMPARE(arrival(record(task, breakpoint(7, {}))), "0: o[0] = 0");
        const Debugged inHead = record(task, breakpoint(4, "j == 2 && a[i + 1] == 10"));
        QCOMPARE(valueOf(*inHead.outcome.recording, *inHead.stop, "sum"), "9");
        QCOMPARE(inHead.outcome.recording->siteOf(*inHead.stop).place.column, 17);
        QCOMPARE(arrival(record(task, breakpoint(8, "sum < 0"))), "no work-item meets a breakpoint");
        KP_CONTAINS(arrival(record(task, breakpoint(8, "j == 1"))),
                    "condition is wrong: use of undeclared identifier 'j'");
        KP_CONTAINS(arrival(record(task, breakpoint(8, "sum = 1"))), "must change nothing");
        QCOMPARE(arrival(record(task, breakpoint(8, "i == 2 // why not"))), "2: o[2] = 6");
        KP_CONTAINS(arrival(record(task, breakpoint(1, {}))), "has no statement");
    }

    void aConditionMayCallOnlyWhatChangesNothing()
    {
        const Task task = taskFor(kernelOf("int seed = i;\no[i] = seed;",
                                           "int next(int *s) { return ++*s; } int odd(int n) { n &= 1; return n; }"),
                                  padOf(8));
        KP_CONTAINS(arrival(record(task, breakpoint(4, "next(&seed) > 3"))), "must change nothing");
        QCOMPARE(story(record(task, breakpoint(4, "odd(seed)"))), "seed = 1; o[1] = 1");
    }

    void cpuOneThatWasMadeToLeaveALoopMeetsNoBreakpoint()
    {
        const Task task = taskFor(kernelOf("while (i == 5 && ((volatile global const int *)a)[0] == 0) {}\no[i] = 1;"),
                                  padOf(8, "local = 8\n"));
        const Debugged debugged = record(task, breakpoint(4, "i == 3 || i == 5"));
        QCOMPARE(arrival(debugged), "3: o[3] = 1");
        KP_CONTAINS(debugged.warnings.join(' '), "did not wait");
    }

    void anAsynchronousCopyIsTheWorkOfTheGroupsFirst()
    {
        const QByteArray code =
            kernelOf("local int t[2]; t[i % 2] = i + 10; barrier(CLK_LOCAL_MEM_FENCE);\n"
                     "event_t done = async_work_group_copy(o + i / 2 * 2, t, 2, 0); wait_group_events(1, &done);");
        QCOMPARE(arrival(record(taskFor(code, padOf(8, "local = 2\n")), writer("o", 5))), "4: o[4] = 14, o[5] = 15");
    }

    void aConditionWorksAmongBarriersAndInAHeader()
    {
        QCOMPARE(
            arrival(record(taskFor(kernelOf(m_scan), padOf(32, "local = 8\n")), breakpoint(6, "d == 2 && t[l] > 36"))),
            "19: x = 33");
        const QString header = put("half.h", "int halved(int n) {\n  return n / 2;\n}\n");
        const Debugged found = record(taskFor(kernelOf("o[i] = halved(i);", "#include \"half.h\""), padOf(8)),
                                      {.breakpoints = {{{header, 2}, "n == 6"}}});
        QCOMPARE(arrival(found), "6: ");
        QCOMPARE(found.outcome.recording->siteOf(*found.stop).place, (Place{header, 2, 3}));
    }

    void theFirstNanIsFoundWhereItIsMade()
    {
        const QByteArray spreading =
            kernelOf("local float t[8]; float2 v = (float2)(1, a[i]);\nv.y = sqrt(5.5f - v.y); t[i] = v.y;\n"
                     "barrier(CLK_LOCAL_MEM_FENCE); float last = t[7]; o[i] = last > 0;");
        const QString found = arrival(record(taskFor(spreading, padOf(8, "local = 8\n")), {.marksNans = true}));
        QCOMPARE(found, "6: v = (1, nan)");
        const QByteArray passing =
            kernelOf("o[i] = isLarge(sqrt(2.5f - a[i]));", "int isLarge(float f) { return f > 9; }");
        QCOMPARE(arrival(record(taskFor(passing, padOf(8)), {.marksNans = true})), "3: o[3] = 0");
        QCOMPARE(arrival(record(taskFor(kernelOf("float f = a[i];"), padOf(8)), {.marksNans = true})),
                 "no work-item assigns a NaN");
    }

    void aFindingLeadsToItsStep_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("j");
        QTest::newRow("an overrun") << "for (int j = 0; j < 4; j++) if (i == 14) o[0] += a[i + j];"
                                    << "2";
        QTest::newRow("an overflow") << "int n = i == 3; for (int j = 0; j < 9; j++) n *= 1000; o[i] = n;"
                                     << "3";
        QTest::newRow("unset") << "int few[3]; few[0] = few[1] = i; for (int j = 0; j < 3; j++) o[i] += few[j];"
                               << "2";
        QTest::newRow("a race") << "for (int j = 0; j < 3; j++) o[j == 2 ? i / 2 * 2 : i] = i;"
                                << "2";
    }

    void aFindingLeadsToItsStep()
    {
        QFETCH(QString, body);
        const Task task = taskFor(kernelOf(body), padOf(16));
        const Finding finding = runner().run(task, {CheckedRun{.sanitizes = true}}).findings.at(0);
        const Debugged debugged =
            record(task, {.item = finding.workItem, .checks = {.sanitizes = needsSanitize(finding.kind)}});
        KP_STATUS(debugged.outcome, Findings);
        const std::size_t step = stepOfFinding(*debugged.outcome.recording, finding).value();
        if (finding.kind == Finding::Kind::DataRace) {
            KP_CONTAINS(assignedText(*debugged.outcome.recording, step), phrase("o[%1]", *finding.element));
        } else {
            QTEST(valueOf(*debugged.outcome.recording, step, "j"), "j");
            QCOMPARE(faultsOf(*debugged.outcome.recording, step).at(0).kind, finding.kind);
        }
    }

    void movesGoBothWays()
    {
        const Debugged debugged = record(
            taskFor(kernelOf("int n = f(i);\n{ int i = 7; n += i; }\no[i] = n;", "int f(int v) { v++; return v; }"),
                    padOf(8)),
            item(2));
        const Recording& recording = *debugged.outcome.recording;
        using enum Direction;
        QCOMPARE(stepOver(recording, 1, Forwards), 4);
        QCOMPARE(stepOver(recording, 4, Backwards), 1);
        QCOMPARE(stepOut(recording, 2, Forwards), 4);
        QCOMPARE(stepOut(recording, 3, Backwards), 1);
        QCOMPARE(stepOut(recording, 4, Forwards), recording.size());
        QCOMPARE(callStackAt(recording, 3), (std::vector<std::size_t>{3, 1}));
        QCOMPARE(valueOf(recording, 3, "v"), "3");
        QCOMPARE(valueOf(recording, 3, "i"), "out of scope");
        QCOMPARE(valueOf(recording, 5, "i"), "7");
        QCOMPARE(valueOf(recording, 6, "i"), "2");
    }

    void aNeighbourIsMetInTheSamePass()
    {
        const Task task =
            taskFor(kernelOf("for (int r = 0; r < 3; r++)\nfor (int c = 0; c < i; c++)\no[i] = 10 * r + c;"), padOf(8));
        const auto from = record(task, item(2)).outcome.recording;
        const std::size_t position = from->visitsOf(siteForLine(*from, {absolutePath("a.cl"), 5}).value()).at(3);
        const auto other = record(task, item(5)).outcome.recording;
        QCOMPARE(assignedText(*other, samePlaceIn(*other, *from, position)), "o[5] = 11");
        const auto shorter = record(task, item(1)).outcome.recording;
        QCOMPARE(assignedText(*shorter, samePlaceIn(*shorter, *from, position)), "r = 2");
    }

    void oldValuesAreFoundInALongRecording()
    {
        TracedRun mode = item(0);
        mode.mostSteps = 100'000;
        const auto recording =
            record(
                taskFor(kernelOf("int few[3]; few[2] = 7; for (int j = 0; j < 9000; j++)\nfew[j & 1] = j;"), padOf(1)),
                mode)
                .outcome.recording;
        const std::vector<std::uint32_t>& visits =
            recording->visitsOf(siteForLine(*recording, {absolutePath("a.cl"), 4}).value());
        for (int pass = 2; pass < 9000; pass += 122)
            QCOMPARE(valueOf(*recording, visits.at(pass), "few"), phrase("{%1, %2, 7}", pass - 2, pass - 1));
    }

    void theExamplesWriteWhatTheirRunsGive_data()
    {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir(projectFile("kernels")).entryInfoList({"*.pad.toml"}))
            QTest::newRow(qPrintable(file.baseName())) << file.absoluteFilePath();
    }

    void theExamplesWriteWhatTheirRunsGive()
    {
        QFETCH(QString, path);
        const Task task{loadPad(path), {}, {}, 120};
        const Outcome plain = runner().run(task);
        KP_STATUS(plain, Ok);
        QCOMPARE(wrongWriteIn(task, *plain.result), QString());
    }

    void cpuEndlessLoopsGiveTheirSteps_data()
    {
        QTest::addColumn<QString>("body");
        QTest::newRow("alone") << "for (uint j = 1; j != 0; j += 2) n++;";
        QTest::newRow("by a jump") << "again: n++; if (i == 21) goto again;";
        QTest::newRow("among others") << "while (o[i] >= 0) for (;;) n++;";
        QTest::newRow("with a barrier") << "while (a[0] == 0) { n++; barrier(CLK_LOCAL_MEM_FENCE); }";
    }

    void cpuEndlessLoopsGiveTheirSteps()
    {
        QFETCH(QString, body);
        const Debugged debugged = record(taskFor(kernelOf("uint n = 0; " + body), padOf(64, "local = 8\n")), item(21));
        KP_STATUS(debugged.outcome, Ok);
        QCOMPARE(debugged.outcome.recording->size(), 10'000);
        KP_CONTAINS(debugged.warnings.join(' '), "a recording ends after 10000 steps");
        KP_CONTAINS(story(debugged), "n = 2000;");
    }

    void cpuCrashesAndHangsGiveTheirSteps()
    {
        const Debugged crashed = record(
            taskFor(kernelOf("int n = i + 1;\nif (n == 3) *(volatile local int *)(size_t)(8 * n) = 1;\no[i] = n;"),
                    padOf(8)),
            item(2));
        KP_STATUS(crashed.outcome, Crashed);
        QCOMPARE(story(crashed), "n = 3; 4; 4");
        Task task = taskFor(
            kernelOf("again: barrier(CLK_GLOBAL_MEM_FENCE); if (((volatile global int *)o)[i] == 0) goto again;"),
            padOf(1));
        task.timeoutSeconds = 10;
        const Debugged hung = record(task, item(0));
        KP_STATUS(hung.outcome, TimedOut);
        QCOMPARE(hung.outcome.recording->size(), 10'000);
    }

    void eachCallHasRowsOfItsOwn()
    {
        const Task task =
            taskFor(kernelOf("o[i] = f(i + 1, 100); o[i] += f(1, 200);",
                             "int f(int n, int b) { int s = 0; for (int j = 0; j < n; j++) s += b + j; return s; }"),
                    padOf(2, "local = 2\n"));
        const Outcome outcome = runner().run(task, {WatchedRun{{{{absolutePath("a.cl"), 1, 67}, 5}}}});
        QCOMPARE(numbersOf(outcome, "by pass: b + j"), (Numbers{100, 100, 0, 101, 200, 200}));
    }

    void aTableHasARowForEachPassOfTheLoop()
    {
        const Task task = taskFor(
            kernelOf("int l = get_local_id(0); for (int d = 1; d <= 4; d *= 2) {\nif (l < d)\no[i] += d * i; }"),
            padOf(8, "local = 4\n"));
        const QString file = absolutePath("a.cl");
        const Outcome outcome = runner().run(task, {WatchedRun{{{{file, 5, 9}, 5}, {{file, 4, 5}, 5}}, 1, 1, 1}});
        KP_STATUS(outcome, Ok);
        QCOMPARE(numbersOf(outcome, "by pass: d * i"), (Numbers{4, 0, 0, 0, 8, 10, 0, 0, 16, 20, 24, 28}));
        QCOMPARE(numbersOf(findNamed(outcome.result->memories, "by pass: d * i")->presence),
                 (Numbers{1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1}));
        QCOMPARE(numbersOf(outcome, "watch: l < d"), (Numbers{1, 0, 0, 0, 1, 0, 0, 0}));
        QCOMPARE(outcome.result->watches.front().itemInColumn(2), (WorkItem{6, 0, 0}));
    }
};

KP_SUITE(SteppingTest)

} // namespace kp::test

#include "SteppingTest.moc"
