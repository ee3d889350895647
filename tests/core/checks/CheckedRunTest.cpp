#include "core/jobs/debug/Checked.h"
#include "core/jobs/reports/JsonWriting.h"
#include "core/jobs/reports/RunReport.h"
#include "core/jobs/test/TestSuite.h"
#include "tests/support/Suite.h"

namespace kp::test {

class CheckedRunTest : public QObject {
    Q_OBJECT

    /// The body is on line 2.
    static QByteArray kernelWith(const QByteArray& body)
    {
        return "kernel void k(global int *a, global int *o) { int i = get_global_id(0), l = get_local_id(0);\n" + body +
               "\n}\n";
    }

    static Outcome checked(const QByteArray& body, const QString& pad, const CheckedRun& mode = {},
                           double timeoutSeconds = 120)
    {
        Task task = taskFor(kernelWith(body), pad);
        task.timeoutSeconds = timeoutSeconds;
        return runChecked(runner(), task, {}, mode, {});
    }

    static Outcome sanitized(const QByteArray& body, const QString& pad)
    {
        return checked(body, pad, {.sanitizes = true});
    }

    const QString m_buffers = "[buffers.a]\nsize = 128\nfill = 'i'\n[buffers.o]\nsize = 128\n";
    const QString m_launch = "[[launch]]\nkernel = 'k'\nglobal = 128\nlocal = 64\n";

private slots:
    void aBadReadGivesZeroAndItsFields()
    {
        const Outcome outcome = checked("o[i] = a[i + 1] + 5;", m_buffers + m_launch);
        KP_STATUS(outcome, Findings);
        QCOMPARE(numbersOf(outcome, "o").mid(126), (Numbers{132, 5}));
        const Json finding = outcomeToJson(outcome)["findings"][0];
        QCOMPARE(toText(finding["work_item"].dump() + finding["access"].dump() + finding["buffer"].dump() +
                        finding["element"].dump() + finding["line"].dump()),
                 R"([127,0,0]"read""a"1282)");
    }

    void aSubBufferHasBoundsOfItsOwn()
    {
        const QString pad =
            "[buffers.all]\ntype = 'int'\nsize = 4096\n[buffers.a]\nparent = 'all'\noffset = 1024\nsize = 128\n";
        KP_CONTAINS(checked("o[i] = a[i + 1];", pad + "[buffers.o]\nsize = 128\n" + m_launch).message, "reads a[128]");
        const QString overlapping = pad + "[buffers.o]\nparent = 'all'\nsize = 1152\n" + m_launch;
        KP_CONTAINS(sanitized("a[i] = 1; if (i == 100) o[0] = o[1030];", overlapping).message,
                    QRegularExpression(R"(o\[1030\]|a\[6\])"));
    }

    void idsCountFromTheOffset()
    {
        const QString pad =
            m_buffers + "[[launch]]\nkernel = 'k'\nglobal = [8, 4]\nlocal = [4, 2]\noffset = [10, 20]\n";
        const Outcome outcome = sanitized(
            "int y = get_global_id(1); if (i == 11 && y == 20) o[0] = 1; if (i == 17 && y == 23) o[0] = 2;", pad);
        for (const char* words : {"(11, 20)", "(17, 23)", "different groups"})
            KP_CONTAINS(outcome.message, words);
    }

    void aFloodHidesNothing()
    {
        const Outcome outcome = checked("for (int n = 0; n < 20000; n++) o[i] += a[128 + n];\nif (i == 77) o[-1] = 1;",
                                        m_buffers + m_launch);
        QCOMPARE(outcome.findings.size(), 2);
        KP_CONTAINS(outcome.findings[0].message, "a million or more");
        KP_CONTAINS(outcome.findings[1].message, "work-item 77 writes o[-1]");
    }

    void findingsOutlastAFailedScriptAndATimeOut()
    {
        const Outcome failed =
            checked("o[i + 1] = 1;", m_buffers + m_launch + "[host]\nscript = 'run(\"k\") error(\"mine\")'\n");
        KP_STATUS(failed, Findings);
        KP_CONTAINS(failed.checkWarnings.at(0).message, "mine");
        const Outcome late =
            checked("o[i + 1] = 1;", m_buffers + m_launch + "[host]\nscript = 'run(\"k\") while true do end'\n", {}, 5);
        KP_STATUS(late, Findings);
        KP_CONTAINS(late.checkWarnings.at(0).message, "timed out");
    }

    void anUndefinedBufferIsDefinedByLaunchesAndByTheScript()
    {
        const auto after = [&](const QString& script) {
            return sanitized("o[i] = a[i];",
                             "[buffers.a]\nsize = 128\nundefined = true\n[buffers.o]\nsize = 128\n" + m_launch +
                                 "[[launch]]\nname = 'back'\nkernel = 'k'\nglobal = 100\nargs = ['o', 'a']\n" +
                                 phrase("[host]\nscript = '%1 run(\"k\")'\n", script));
        };
        KP_STATUS(after("fill(a, 1)"), Ok);
        KP_STATUS(after("run(\"back\") copy(o, a, { to = 100, size = 28 })"), Ok);
        KP_CONTAINS(after("run(\"back\") copy(o, a, { to = 101, size = 27 })").message, "reads a[100] before");
        KP_CONTAINS(after("run(\"back\") for n = 100, 126 do a[n] = 0 end").message, "reads a[127] before");
        KP_CONTAINS(runPad(kernelWith(""), "[buffers.a]\nsize = 1\nfill = 1\nundefined = true\n").message,
                    "both 'fill' and 'undefined'");
    }

    void aBuffersAccessIsHeldAgainstTheKernel()
    {
        KP_CONTAINS(sanitized("o[i] += 1;", m_buffers + "access = 'write_only'\n" + m_launch).message,
                    "'o' is write-only");
    }

    void shadowMemoryThatDoesNotFitIsNamed()
    {
        const Outcome outcome =
            sanitized("o[i] = 1; a[0] = i;", "[buffers.a]\nsize = 1\n[buffers.o]\nsize = 80000000\n" + m_launch);
        KP_CONTAINS(outcome.message, "a[0]");
        if (!runner().deviceFor({}).description.isGpu())
            KP_CONTAINS(outcome.checkWarnings.at(0).message, "races for 'o' were not looked for");
    }

    void aRaceUnderALockIsOnlyAWarning()
    {
        const Outcome outcome = sanitized(
            "if (l == 0) { while (atomic_xchg(a, 1)) {} o[0]++; mem_fence(CLK_GLOBAL_MEM_FENCE); atomic_xchg(a, 0); }",
            m_buffers + m_launch);
        KP_STATUS(outcome, Ok);
        KP_CONTAINS(outcome.checkWarnings.at(0).message, "unless the program's locks or fences order it");
    }

    void anUnsetLaneThatMayMatterIsAWarning()
    {
        const Outcome outcome =
            sanitized("int2 v; v.x = 1; o[i] = select(v, (int2)5, (int2)(0, -1)).y;", m_buffers + m_launch);
        KP_STATUS(outcome, Ok);
        KP_CONTAINS(outcome.checkWarnings.at(0).message, "harmless only if the unset part never reaches a result");
    }

    void theEdgesSeeTheWholeLaunch()
    {
        const Outcome outcome =
            checked("o[get_group_id(0)] = get_num_groups(0) * 10000 + get_global_size(0) * 10 + get_global_offset(0);",
                    m_buffers + "[[launch]]\nkernel = 'k'\nglobal = 32\nlocal = 8\noffset = 3\n",
                    {.sanitizes = true, .isQuick = true});
        KP_STATUS(outcome, Ok);
        QCOMPARE(numbersOf(outcome, "o").first(5), (Numbers{40323, 0, 0, 40323, 0}));
    }

    void withoutALocalSizeGroupsStillHaveNeighbours()
    {
        KP_CONTAINS(sanitized("if (l == 40) barrier(CLK_LOCAL_MEM_FENCE);",
                              m_buffers + "[[launch]]\nkernel = 'k'\nglobal = 64\n")
                        .message,
                    "not all work-items");
    }

    void whatCannotBeInstrumentedSaysWhy()
    {
        const Outcome outcome = checked("o[i] = a[i] ?: 5;", m_buffers + m_launch);
        KP_STATUS(outcome, BadInput);
        KP_CONTAINS(outcome.message, "cannot be checked");
        QCOMPARE(outcome.place.line, 2);

        put("a.bin", runner().build(taskFor(kernelWith(""), ""), {}, true).program->binary);
        const Task binary{{absolutePath("b.pad.toml"),
                           "[program]\nbinary = 'a.bin'\n" + m_buffers + m_launch + "args = ['a', 'o']\n"}};
        KP_CONTAINS(runChecked(runner(), binary, {}, {}, {}).message, "it is a binary");
    }

    void theExamplesRaiseNoAlarm_data()
    {
        QTest::addColumn<QString>("pad");
        for (const QString& pad : findPads({projectFile("kernels")}))
            QTest::newRow(qPrintable(QFileInfo(pad).baseName())) << pad;
    }

    void theExamplesRaiseNoAlarm()
    {
        QFETCH(QString, pad);
        const Task task{loadPad(pad)};
        const Outcome plain = runner().run(task);
        KP_STATUS(plain, Ok);
        for (const bool sanitizes : {false, true}) {
            const Outcome outcome = runChecked(runner(), task, {}, {sanitizes}, {});
            KP_STATUS(outcome, Ok);
            for (const Diagnostic& warning : outcome.checkWarnings)
                QFAIL(qPrintable(warning.message));
            QCOMPARE(changedMemories(plain, outcome), QStringList());
        }
    }
};

KP_SUITE(CheckedRunTest)

} // namespace kp::test

#include "CheckedRunTest.moc"
