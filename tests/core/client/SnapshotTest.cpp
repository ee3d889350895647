#include "core/jobs/export/Export.h"
#include "core/jobs/measure/Tune.h"
#include "tests/support/Suite.h"

namespace kp::test {

class SnapshotTest : public QObject {
    Q_OBJECT

    static Outcome withHead(const QByteArray& head, const QString& program = {})
    {
        return runPad(head + "\nkernel void k(global int *o) { o[0] = V; }", program + oneElementPad);
    }

private slots:
    void anEditDuringTuneChangesNothing()
    {
        put("v.h", "#define ONE 1");
        put("x.csv", "5");
        put("s.lua", "run('k')");
        const Task task = taskFor("#include \"v.h\"\nkernel void k(global int *o) { o[0] += ONE + V - V; }",
                                  "defines = { V = '{v}' }\n[params]\nv = { value = 1, tune = [1, 2, 3, 4, 5, 6] }\n"
                                  "[buffers.o]\nfile = 'x.csv'\n[[launch]]\nkernel = 'k'\nglobal = 1\n"
                                  "[host]\nfile = 's.lua'\n[[check]]\nof = 'o'\nequals = 6\n");
        const auto spoil = [](const TuneReport&) {
            for (const char* name : {"a.cl", "v.h", "x.csv", "s.lua"})
                put(name, "this is broken");
        };
        TuneReport report;
        KP_STATUS(tune(runner(), task, {.onProgress = spoil}, {}, report), Ok);
        QCOMPARE(std::ranges::count(report.variants, Status::Ok, &Variant::status), 6);
        QCOMPARE(numbersOf(Runner().run(task), "o"), Numbers{6});
    }

    void aLargeFileThatChangesInUseIsRefused()
    {
        QVERIFY(QFile::resize(put("large.bin", "\7"), 65 << 20));
        const Task task = taskFor("kernel void k(global int *o) {}",
                                  "[buffers.o]\nfile = 'large.bin'\ntake = 4\n[[launch]]\nkernel = 'k'\nglobal = 1\n");
        QCOMPARE(numbersOf(runner().run(task), "o"), Numbers{7});
        QVERIFY(QFile::resize("large.bin", 66 << 20));
        KP_CONTAINS(Runner().run(task).message, "large.bin has changed while it was in use");
    }

    void anIncludeThatTheCompilerSkipsDoesNoHarm()
    {
        put("real.h", "#define V 7\n");
        put("binary.h", QByteArray(4, 0));
        int number = 0;
        for (const QByteArray skipped :
             {"/*\n#include \"binary.h\"\n*/", "#if 0\n#include HOST_HEADER\n#include \"binary.h\"\n#endif",
              "// no __has_include here", "constant char text[] = \"/*\";",
              "#if __has_include(\"gone.h\") || !__has_include(\"real.h\")\n#error\n#endif"}) {
            const QByteArray head = skipped + "\n#include \"real.h\"";
            QCOMPARE(numbersOf(withHead(head), "o"), Numbers{7});
            QVERIFY(withHead(head).program->wasCached);
            const Task task = taskFor(readFile("a.cl", 1000), oneElementPad);
            KP_STATUS(exportRun(runner(), task, {}, HostLanguage::Python, phrase("host%1", ++number), {}), Ok);
        }
        KP_CONTAINS(withHead("#include \"binary.h\"").message, "binary.h is not text");
    }

    void macrosMayNameHeadersInAnyWay()
    {
        put("lib dir/outer.h", "#define INNER \"../up/inner.h\"\n#include INNER\n");
        put("up/inner.h", "#define V 8\n");
        put("lib/one.h", "#define V 1\n");
        const QByteArray quoting = "#define Q_(x) #x\n#define Q(x) Q_(x)\n";
        QCOMPARE(numbersOf(withHead("#include NAME", "defines = { NAME = '\"lib dir/outer.h\"' }\n"), "o"), Numbers{8});
        QCOMPARE(numbersOf(withHead(quoting + "#include Q(DIR/one.h)", "defines = { DIR = 'lib' }\n"), "o"),
                 Numbers{1});
        QCOMPARE(numbersOf(withHead("#define H \"" + absolutePath("lib/one.h").toUtf8() + "\"\n#include H"), "o"),
                 Numbers{1});
        const QByteArray tested = "#if __has_include(H)\n#include H\n#else\n#define V 2\n#endif";
        QCOMPARE(numbersOf(withHead("#define H <lib/one.h>\n" + tested), "o"), Numbers{1});
        QVERIFY(QFile::remove("lib/one.h"));
        QCOMPARE(numbersOf(withHead("#define H <lib/one.h>\n" + tested), "o"), Numbers{2});

        const QByteArray choice = "\n#define V 3\n#else\n#define V 4\n#endif";
        for (const QByteArray test :
             {"#define H \"up/inner.h\"\n#if __has_include(H)", "#define HAS __has_include\n#if HAS(\"up/inner.h\")",
              "#define HAS(x) __has_include(x)\n#if HAS(Q(up/inner.h))"})
            QCOMPARE(numbersOf(withHead(quoting + test + choice), "o"), Numbers{3});
        QCOMPARE(
            numbersOf(
                withHead(
                    "#define H \"gone.h\"\n#if __has_include(H)\n#include H\n#else\n#include Q(up/inner.h)\n#endif",
                    "defines = { 'Q(x)' = '#x' }\n"),
                "o"),
            Numbers{8});
        QCOMPARE(
            numbersOf(withHead("#ifdef POCL_DEVICE_ADDRESS_BITS\n#define H \"up/inner.h\"\n#include H\n#endif"), "o"),
            Numbers{8});

        put("up/inner.h", "\nint broken = ;\n");
        const Outcome outcome = withHead("#include \"lib dir/outer.h\"");
        QCOMPARE(outcome.place.file, absolutePath("up/inner.h"));
        QCOMPARE(outcome.place.line, 2);
    }
};

KP_SUITE(SnapshotTest)

} // namespace kp::test

#include "SnapshotTest.moc"
