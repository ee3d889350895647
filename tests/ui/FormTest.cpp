#include "tests/support/WindowSuite.h"

namespace kp::test {

class FormTest : public WindowSuite {
    Q_OBJECT

private slots:
    void cleanup() { window.reset(); }

    void aFieldEditsOnlyItsKeyAndUndoWorks()
    {
        const QString text =
            "# mine\n[program]\nsources = ['a.cl']\n" + QString(squarePad).replace("n = 4", "n = 4 # how many");
        put("a.cl", squareKernel);
        start({put("a.pad.toml", text.toUtf8())});
        type("params.n", "2");
        QCOMPARE(padText(), QString(text).replace("n = 4", "n = 2"));
        run();
        QCOMPARE(cell(1) + ' ' + cell(2), "4 0");

        Document* pad = window->workbench().activePad().document();
        window->tabs().setCurrentWidget(pad);
        pad->setFocus();
        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(padText(), text);
        QCOMPARE(find<QLineEdit>("params.n")->text(), "4");
    }

    void typingIsNotDisturbedAndTheExampleKeepsItsValues()
    {
        start();
        type("images.picture.size", "64x32");
        type("params.steps.value", "\b150");
        paste(window->tabs().current()->text().replace("int steps", "int extra, int steps"));
        run();
        KP_STATUS(outcome, Ok);
        KP_CONTAINS(padText(), "size = [64, 32]");
        KP_CONTAINS(padText(), "steps = { value = 150, min = 10");
    }

    void valuesSurviveEditsToTheSignature()
    {
        start({put("b.cl", "kernel void k(global int *o, global int *gone, int first) { o[0] = first; }")});
        type("params.first", "30");
        paste("kernel void renamed(global int *o, int added, int first) { o[0] = first + added; }");
        run();
        QCOMPARE(cell(0), "31");
    }

    void runSuppliesAMacroAndTheFormAsksForIt()
    {
        start({put("m.cl", "kernel void k(global int *o) { o[get_global_id(0)] = GAIN_STEPS; }")});
        KP_STATUS(outcome, BuildFailed);
        run();
        QCOMPARE(cell(0), "64");
        QVERIFY(find<QLabel>("doubt:params.GAIN_STEPS")->isVisible());
        QVERIFY(window->workbench().activePad().document()->isUntouchedGuess());

        paste("#define GAIN_STEPS 3\n" + window->tabs().current()->text());
        run();
        QCOMPARE(cell(0), "3");
        QVERIFY2(!padText().contains("GAIN_STEPS"), qPrintable(padText()));

        paste("kernel void k(global int *o) { o[get_global_id(0)] = OTHER; }");
        run();
        type("params.OTHER", "12");
        QVERIFY(!find<QLabel>("doubt:params.OTHER")->isVisible() && !find<QLabel>("doubts")->isVisible());
        run();
        QCOMPARE(cell(0), "12");
    }

    void aHeaderThatWasLeftOutCanBeLocated()
    {
        const QString header = put("far/away/deep/level.h", "#define LEVEL 8");
        start({put("h.cl", "#include \"level.h\"\n#ifndef LEVEL\n#define LEVEL 1\n#endif\n"
                           "kernel void k(global int *o) { o[0] = LEVEL; }")});
        run();
        QCOMPARE(cell(0), "1");
        QVERIFY(find<QLabel>("doubt:program.without")->isVisible());
        QAction locate("Locate", window.get());
        connect(&locate, &QAction::triggered, this, [this] { click("program.locate"); });
        chooseFile("Locate", header);
        run();
        QCOMPARE(cell(0), "8");
        QVERIFY(!padText().contains("without"));
    }

    void openingTriesNoGuess()
    {
        start({put("t.cl", "kernel void k(global int *o, float gauge) { if (pow(gauge, 2.0f) > 3) o[0] = 5; }")});
        KP_CONTAINS(padText(), "nothing tells its value");
        run();
        QCOMPARE(cell(0), "5");
        const QString tried = padText();
        paste(window->tabs().current()->text().replace("= 5", "= 6"));
        press(Qt::Key_B, Qt::ControlModifier);
        settle();
        QCOMPARE(padText(), tried);
    }

    void eachKindOfArgumentHasAFittingWidget()
    {
        start({put("c.cl",
                   "enum Mode { OFF, ON = 5 }; typedef struct { int a; float2 v; } Rule;\n"
                   "kernel void k(global float *o, Rule rule, enum Mode mode, local int *part, global int *maybe) {\n"
                   "o[0] = rule.a + rule.v.y + mode + (maybe ? 0 : 1000); }")});
        type("launch.0.args.rule.a", "100");
        type("launch.0.args.rule.v.y", "1 / 4");
        choose("params.mode", "ON");
        type("launch.0.args.part", "8");
        click("buffers.maybe.more");
        choose("launch.0.args.maybe", "(null)");
        KP_CONTAINS(padText(), "part = { count = 8 }");
        click("buffers.o.more");
        choose("buffers.o.memory", "pinned");
        run();
        clickItem(find<QTreeWidget>("memories")->findItems("o", Qt::MatchExactly).front());
        QCOMPARE(cell(0), "1105.25");
    }

    void thirtySevenArgumentsScrollInsteadOfGrowingTheWindow()
    {
        QString arguments;
        for (int index = 1; index < 37; ++index)
            arguments += phrase(", float4 a_rather_long_argument_name_%1", index);
        start({put("d.cl",
                   phrase("kernel void k(global float *o%1) { o[0] = a_rather_long_argument_name_36.w; }", arguments)
                       .toUtf8())});
        type("params.a_rather_long_argument_name_36.w", "6.5");
        run();
        QCOMPARE(cell(0), "6.5");
        QCOMPARE(window->size(), QSize(1366, 768));
        QCOMPARE(find<QDockWidget>("Launch")->findChild<QScrollArea*>()->horizontalScrollBar()->maximum(), 0);
    }

    void launchesAreAddedReorderedAndRemoved()
    {
        start({put("e.cl",
                   "kernel void set(global int *o) { o[0] = 5; }\nkernel void twice(global int *o) { o[0] *= 2; }")});
        for (const auto& [button, value] :
             {std::pair{"launch.add", "10"}, {"launch.up", "5"}, {"launch.down", "10"}, {"launch.remove", "5"}}) {
            click(button);
            settle();
            run();
            QCOMPARE(cell(0), value);
        }
        click("host");
        KP_CONTAINS(padText(), "run(\"set\")\n");
        QVERIFY(window->tabs().current()->isPad());
    }

    void aKeptResultCatchesAChangeAndAClickShowsIt()
    {
        start({put("f.cl", "kernel void k(global int *o) { int i = get_global_id(0); o[i] = i; }")});
        run();
        click("keep");
        run();
        KP_CONTAINS(status(), "1 check passed");
        paste("kernel void k(global int *o) { int i = get_global_id(0); o[i] = i == 700 ? -1 : i; }");
        run();
        auto* checks = find<QTreeWidget>("checks");
        QVERIFY(checks->isVisible());
        QCOMPARE(checks->topLevelItem(0)->text(1) + ", " + checks->topLevelItem(0)->text(2), "1 of 1024, 701");
        clickItem(checks->topLevelItem(0));
        QCOMPARE(table()->current().index, 700U);
        QCOMPARE(QStringList({table()->columnTitle(0), cell(700, 0), table()->columnTitle(1), cell(700, 1)}),
                 QStringList({"got", "-1", "expected", "700"}));
    }

    void withLiveASliderRunsThePadAgain()
    {
        put("g.cl", "kernel void k(global int *o, int v) { o[0] = v; }");
        start({put("g.pad.toml",
                   ("[program]\nsources = ['g.cl']\n[params]\nv = { value = 3, min = 0, max = 9 }\n" + oneElementPad)
                       .toUtf8())});
        find<QAction>("live")->trigger();
        run();
        find<QSlider>("params.v.slider")->setFocus();
        press(Qt::Key_Right);
        QTRY_COMPARE_WITH_TIMEOUT(cell(0), "4", patienceMs);
        find<QAction>("live")->trigger();
    }

    void aSlidersRangeMayFollowABufferAndTheDevice()
    {
        open("kernel void k(global int *o, int v) { o[0] = v; }",
             "[params]\nv = { value = 3, min = 'min(0, device.address_bits)', max = '#o * 7 + max(o)' }\n" +
                 oneElementPad);
        run();
        QVERIFY(find<QSlider>("params.v.slider")->isEnabled());
        QCOMPARE(find<QSlider>("params.v.slider")->maximum(), 7);
        QCOMPARE(find<QSlider>("params.v.slider")->value(), 3);
    }

    /// KERNELPAD_CORPUS names a folder of .cl files, such as darktable's.
    void everyKernelOfACorpusGetsAForm()
    {
        const QFileInfoList sources = QDir(qEnvironmentVariable("KERNELPAD_CORPUS", "absent")).entryInfoList({"*.cl"});
        if (sources.isEmpty())
            QSKIP("KERNELPAD_CORPUS names no folder of kernels");
        int forms = 0;
        for (const QFileInfo& source : sources) {
            start({source.filePath()});
            const auto program = window->workbench().results().program();
            QVERIFY2(program, qPrintable(source.fileName()));
            for (const KernelSignature& kernel : program->kernels) {
                choose("launch.0.kernel", kernel.name);
                QStringList helps;
                for (const QLabel* label : find<QDockWidget>("Launch")->findChildren<QLabel*>())
                    helps.append(label->toolTip());
                for (const Argument& argument : kernel.args)
                    QVERIFY2(!helps.filter(argument.declaredType() + ' ' + argument.name).isEmpty(),
                             qPrintable(kernel.name + ' ' + argument.name));
                ++forms;
            }
        }
        qInfo() << forms << "forms";
    }
};

KP_SUITE(FormTest)

} // namespace kp::test

#include "FormTest.moc"
