#include "core/jobs/pads/ProgramGaps.h"
#include "core/pad/PadEditor.h"
#include "tests/support/Suite.h"

namespace kp::test {

class ProgramGapsTest : public QObject {
    Q_OBJECT

    using Purpose = Guessing::Purpose;

    /// In a folder of its own, so that no other test's files lie beside it.
    static Outcome guess(Task& task, const QByteArray& code, const Guessing& guessing = {.purpose = Purpose::Keep})
    {
        const QString source = put(folder() + "/k.cl", code);
        task = {programOnlyPad(source, padPathFor(source))};
        return addGuessedLaunch(runner(), task, guessing);
    }

    static QString folder()
    {
        return phrase("%1 %2/src", QTest::currentTestFunction(), QTest::currentDataTag()).simplified();
    }

private slots:
    void theProgramIsCompleted_data()
    {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QString>("check");
        QTest::newRow("a type and a size")
            << QByteArray("kernel void k(global const REAL *x, global REAL *o) { int i = get_global_id(0);"
                          "if (i < COUNT) o[i] = x[i] / 2; }")
            << ""
            << "of = 'o'\nequals = 'x[i] / 2'\n[[check]]\nthat = 'o.count == COUNT and 0 < max(o) and max(o) < 1'";
        QTest::newRow("a type that must be an integer")
            << QByteArray(
                   "kernel void k(global const T *x, global T *o) { o[get_global_id(0)] = x[get_global_id(0)] << 1; }")
            << ""
            << "of = 'o'\nequals = '2 * x[i]'";
        QTest::newRow("a precision")
            << QByteArray(
                   "#if PRECISION == 64\ntypedef double real;\n#elif PRECISION == 32\ntypedef float real;\n#endif\n"
                   "kernel void k(global real *o) { o[get_global_id(0)] = 1; }")
            << ""
            << "that = 'PRECISION == 32 and o.bytes == 4 * o.count'";
        QTest::newRow("an #error") << QByteArray("#ifndef STEP\n#error define STEP\n#endif\nkernel void k(global int "
                                                 "*o) { o[get_global_id(0)] = STEP; }")
                                   << ""
                                   << "that = 'min(o) == STEP and STEP > 0'";
        QTest::newRow("a kernel behind two tests")
            << QByteArray(
                   "#if !defined(A) || !defined(B)\n#error\n#endif\n#ifndef A\n#error\n#endif\n#ifndef "
                   "B\n#error\n#endif\n"
                   "kernel void other() {}\n#if A == 3 && B == 2\nkernel void k(global int *o) { o[0] = 5; }\n#endif")
            << "k"
            << "that = 'o[0] == 5'";
        QTest::newRow("the group's size")
            << QByteArray("kernel void k(global int *x) { local int t[WG]; int l = get_local_id(0); t[l] = "
                          "x[get_global_id(0)];"
                          "barrier(CLK_LOCAL_MEM_FENCE); x[get_global_id(0)] = t[WG - 1 - l]; }")
            << ""
            << "of = 'x'\nequals = 'x.initial[i ~ (WG - 1)]'\n[[check]]\nthat = 'WG > 1'";
    }

    void theProgramIsCompleted()
    {
        QFETCH(QByteArray, code);
        QFETCH(QString, kernel);
        QFETCH(QString, check);
        Task task;
        KP_STATUS(guess(task, code, {.kernel = kernel, .purpose = Purpose::Run}), Ok);
        task.pad.text += "[[check]]\n" + check;
        const Outcome outcome = runner().run(task, {.mode = CheckedRun{.sanitizes = true}});
        QVERIFY2(outcome.status == Status::Ok, qPrintable(outcome.message + '\n' + task.pad.text));
        QVERIFY(std::ranges::count(outcome.diagnostics, Diagnostic::Severity::Warning, &Diagnostic::severity) > 0);
    }

    void aSlipStaysAnError()
    {
        Task task;
        for (const char* body : {"o[0] = total;", "int index = 0; o[indx] = 1;", "flaot x = 1;", "o[0] = helper(1);",
                                 "barrier(CLK_LOCAL_FENCE);", "o[0] = N"})
            KP_STATUS(guess(task, QByteArray("kernel void k(global int *o) {") + body + '}'), BuildFailed);
        KP_STATUS(guess(task, "kernel void k(global int *o) { o[0] = N; }", {.purpose = Purpose::Test}), BuildFailed);
    }

    void aSiblingGivesItsFunctionAndNotItsKernel()
    {
        put(folder() + "/tools.cl",
            "int twice(int x) { return 2 * x; }\nkernel void theirs(global int *o) { o[0] = 1; }");
        put(folder() + "/user.cl", "kernel void also(global int *o) { o[0] = twice(1); }");
        Task task;
        KP_STATUS(guess(task, "kernel void own(global int *o) { o[0] = twice(21); }"), Ok);
        KP_CONTAINS(task.pad.text, R"(["tools.cl", "k.cl"]  # doubtful guess: tools.cl defines twice)");
        QCOMPARE(numbersOf(runner().run(task), "o"), Numbers({42}));
        QCOMPARE(toToml(PadEditor(withoutFilledGaps(task.pad.text)).value({"program", "sources"})), R"(["k.cl"])");
    }

    void aHeaderIsFoundNearbyOrLeftOut()
    {
        const QByteArray code =
            "#include \"near.h\"\n#include <ide.h>\nkernel void k(global int *o) { o[0] = value(); }";
        put(folder() + "/../include/near.h", "int value() { return 9; }");
        Task task;
        const Outcome refused = guess(task, code, {.purpose = Purpose::Run});
        KP_STATUS(refused, BuildFailed);
        KP_CONTAINS(refused.message, "'without'");
        KP_STATUS(guess(task, code), Ok);
        KP_CONTAINS(task.pad.text, R"(without = ["ide.h"])");
        QCOMPARE(numbersOf(runner().run(task), "o"), Numbers({9}));

        put(folder() + "/ide.h", "#define value() 10");
        task.files = {};
        QCOMPARE(numbersOf(runner().run(task), "o"), Numbers({10}));
    }
};

KP_SUITE(ProgramGapsTest)

} // namespace kp::test

#include "ProgramGapsTest.moc"
