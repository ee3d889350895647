#include "core/jobs/pads/Knobs.h"
#include "core/jobs/pads/TiedSizes.h"
#include "tests/support/Suite.h"

namespace kp::test {

class KnobsTest : public QObject {
    Q_OBJECT

private slots:
    void aSourceGetsAMacroThatThePadCanSet_data()
    {
        QTest::addColumn<QString>("source"); // "$" is the caret
        QTest::addColumn<QString>("changed");
        QTest::addColumn<QString>("define");
        QTest::newRow("a define") << "#def$ine N 16u // why\r\nN"
                                  << "#ifndef N\r\n#define N 16u // why\r\n#endif\r\nN"
                                  << "{N}u 16";
        QTest::newRow("a use") << "#define G (-0.5f)\nx = $G;"
                               << "#ifndef G\n#define G (-0.5f)\n#endif\nx = G;"
                               << "{G:f} -0.5";
        QTest::newRow("hexadecimal") << "#define H $0x9E3779B9"
                                     << "#ifndef H\n#define H 0x9E3779B9\n#endif"
                                     << "{H}u 2654435769";
        QTest::newRow("guarded") << "#ifndef N\n#  define N $8\n#endif"
                                 << "#ifndef N\n#  define N 8\n#endif"
                                 << "{N} 8";
        QTest::newRow("a long comment") << "#define N $8 /* a\nb */"
                                        << "#ifndef N\n#define N 8 \n#endif/* a\nb */"
                                        << "{N} 8";
        QTest::newRow("a number")
            << "// 2\nvoid f() { float2 v = 1e$-3f; }"
            << "// 2\n#ifndef V_VALUE\n#define V_VALUE 1e-3f\n#endif\nvoid f() { float2 v = V_VALUE; }"
            << "{V_VALUE:f} 0.001";
        QTest::newRow("in a comment") << "// $2"
                                      << ""
                                      << "";
        QTest::newRow("in a name") << "float$4 x;"
                                   << ""
                                   << "";
    }

    void aSourceGetsAMacroThatThePadCanSet()
    {
        QFETCH(QString, source);
        const auto knob = SourceKnob::at(QString(source).remove('$').toUtf8(), source.indexOf('$'));
        QTEST(knob ? QString(knob->source) : QString(), "changed");
        if (!knob)
            return;
        PadEditor pad("");
        const QString param = knob->addTo(pad, Knob::Slider);
        QTEST(pad.value({"program", "defines", knob->macro}).text + ' ' + toToml(pad.value({"params", param, "value"})),
              "define");
    }

    void aNewMacroTakesNoNameThatThePadHas()
    {
        QCOMPARE(SourceKnob::at("f(2)", 2, "defines = { VALUE = '{VALUE}' }").value().macro, "VALUE2");
    }

    void aMacroWithTwoDefinitionsIsRefused()
    {
        KP_CONTAINS(errorOf([] { SourceKnob::ofMacro("#if A\n#define N 1\n#else\n#define N 2\n#endif", "N"); }),
                    "several definitions");
    }

    void sizesFollowEachMacroThatTheCodeTiesThemTo()
    {
        QByteArray code =
            "#define TS 16\n#define WPT 4\n#define BIAS 16\n"
            "kernel void k(int n, global const int *a, global int *b) {\n  local int tile[TS][TS];\n"
            "  int x = get_local_id(0), y = get_local_id(1), left = get_group_id(0) * TS, top = get_group_id(1) * TS;\n"
            "  for (int w = 0; w < WPT; w++) tile[y + w * (TS / WPT)][x] = a[(top + y + w * (TS / WPT)) * n + left + "
            "x];\n"
            "  barrier(CLK_LOCAL_MEM_FENCE);\n"
            "  for (int w = 0; w < WPT; w++) b[(left + y + w * (TS / WPT)) * n + top + x] = tile[x][y + w * (TS / "
            "WPT)] + BIAS;\n}\n";
        Task task = taskFor(
            code, "[params]\nn = 64\n[buffers]\na = { size = ['n', 'n'], fill = 'i' }\nb = { size = ['n', 'n'] }\n"
                  "[[launch]]\nkernel = 'k'\nglobal = ['n', 'n // 4']\nlocal = [16, 4]\n"
                  "[[check]]\nof = 'b'\nequals = 'col * n + row + BIAS'\n");
        for (const char* macro : {"BIAS", "TS", "WPT"}) {
            const SourceKnob knob = SourceKnob::ofMacro(code, macro).value();
            PadEditor pad(task.pad.text);
            knob.addTo(pad, Knob::Tuned);
            code = knob.source;
            put("a.cl", code);
            task = {{task.pad.path, pad.text()}};
            task.pad.text = withSizesFollowing(runner(), task, macro, {});
        }
        KP_CONTAINS(task.pad.text, "local = [\"TS\", \"TS // WPT\"]");
        task.pad.overrides.params = {{"TS", "32"}, {"WPT", "2"}, {"BIAS", "5"}};
        KP_STATUS(runner().run(task, {CheckedRun{}}), Ok);
    }
};

KP_SUITE(KnobsTest)

} // namespace kp::test

#include "KnobsTest.moc"
