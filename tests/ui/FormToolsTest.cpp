#include "tests/support/WindowSuite.h"

namespace kp::test {

class FormToolsTest : public WindowSuite {
    Q_OBJECT

    void putCaretOn(const QByteArray& text)
    {
        Document& editor = *window->tabs().current();
        editor.setFocus();
        editor.reveal(editor.bytes().indexOf(text));
    }

    QString flowOf(int launch) const { return find<QTreeWidget>("pipeline")->topLevelItem(launch)->text(1); }

private slots:
    void cleanup() { window.reset(); }

    void tuneOffersTheMacroOfATileAndEachVariantIsRight()
    {
        start({put("t.cl", "#define TS 8\nkernel void k(int n, global const int *a, global int *b) {\n"
                           "  local int tile[TS][TS];\n  int x = get_local_id(0), y = get_local_id(1);\n"
                           "  int left = get_group_id(0) * TS, top = get_group_id(1) * TS;\n"
                           "  tile[y][x] = a[(top + y) * n + left + x];\n  barrier(CLK_LOCAL_MEM_FENCE);\n"
                           "  b[(left + y) * n + top + x] = tile[x][y];\n}\n")});
        press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        click("knobNotice.Tune TS");
        auto* variants = find<QTreeWidget>("variants");
        QTRY_COMPARE_WITH_TIMEOUT(variants->topLevelItemCount(), 5, patienceMs);
        settle();
        KP_CONTAINS(padText(), R"(local = ["TS", "TS"])");
        QVERIFY(window->tabs().current()->text().startsWith("#ifndef TS\n#define TS 8\n#endif\nkernel"));
        for (int row = 0; row < 5; ++row)
            QVERIFY2(variants->topLevelItem(row)->text(1) != "–", qPrintable(variants->topLevelItem(row)->text(2)));
    }

    void aNumberOfTheSourceOrTheFormBecomesASlider()
    {
        open("kernel void k(global float *o, int n) { float gain = 1.5f; o[0] = gain * n + o[0]; }",
             "[params]\nn = 2\n[buffers.o]\nsize = 1\nfill = 'i + 100'\n[[launch]]\nkernel = 'k'\nglobal = 1\n");
        putCaretOn("1.5f");
        chooseAction("Make a Slider");
        click("knobNotice.Go live");
        QTRY_COMPARE_WITH_TIMEOUT(runs, 1, patienceMs);
        QCOMPARE(cell(0), "103");
        find<QSlider>("params.GAIN_VALUE.slider")->setFocus();
        press(Qt::Key_End);
        QTRY_COMPARE_WITH_TIMEOUT(cell(0), "112", patienceMs);

        click("params.n.more");
        click("params.n.makeSlider");
        type("params.n.max", "20");
        KP_CONTAINS(padText(), "n = { value = 2, min = 1, max = 20 }");
        const QString before = padText();
        find<QLineEdit>("buffers.o.fill")->setFocus();
        press(Qt::Key_T, Qt::ControlModifier);
        KP_CONTAINS(padText(), "o_fill = { value = 100, tune = [25, 50, 100, 200, 400] }");
        KP_CONTAINS(padText(), "fill = \"i + o_fill\"");
        window->workbench().activePad().document()->undo();
        QCOMPARE(padText(), before);
        chooseAction("Live");
    }

    void paramsAndChecksAreAddedFromTheForm()
    {
        open(squareKernel, squarePad);
        run();
        type("newParam", "power = 2");
        press(Qt::Key_Return);
        chooseAction("A Buffer Equals a Formula");
        type("check.0.equals", "x[i] ^ power");
        run();
        KP_CONTAINS(status(), "1 check passed");
        chooseAction("A Condition Is True");
        type("check.1.that", "max(y) < power");
        run();
        KP_STATUS(outcome, CheckFailed);
        click("check.1.remove");
        run();
        KP_STATUS(outcome, Ok);
    }

    void aSecondKernelIsChainedToTheFirstOnesOutput()
    {
        const auto pass = [](const char* name, const char* value) {
            return phrase("kernel void %1(global int *src, global int *dst, int n) { int i = get_global_id(0); if (i < "
                          "n) dst[i] = %2; }\n",
                          name, value)
                .toUtf8();
        };
        start({put("c.cl", pass("first", "src[i] + 1") + pass("second", "src[i] * 10"))});
        QCOMPARE(label("notLaunched"), "Not launched: second");
        QTRY_COMPARE(flowOf(0), "src → dst");
        chooseAction("Then second");
        settle();
        QTRY_COMPARE(flowOf(1), "dst → dst2");
        QVERIFY(!window->findChild<QLabel*>("notLaunched"));
        run();
        QCOMPARE(numbersOf(outcome, "dst2").back(), (numbersOf(outcome, "src").back() + 1) * 10);
    }

    void aDroppedFilesPathBecomesRelativeWhenThePadIsSaved()
    {
        start();
        press(Qt::Key_N, Qt::ControlModifier);
        paste(squareKernel);
        run();
        const QString file = put("data/x.csv", "1\n2\n");
        window->workbench().editPad([&](PadEditor& pad) {
            pad.remove({"buffers", "x"});
            pad.set({"buffers", "x", "file"}, Value::ofText(file));
        });
        chooseFile("Save", "kept");
        KP_CONTAINS(readFile("kept.pad.toml", 1 << 20), "file = \"data/x.csv\"");
    }
};

KP_SUITE(FormToolsTest)

} // namespace kp::test

#include "FormToolsTest.moc"
