#include "tests/support/WindowSuite.h"
#include "ui/data/DataPanel.h"
#include "ui/measure/TunePane.h"
#include "ui/timeline/EventsPane.h"
#include "ui/timeline/TimelineChart.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace kp::test {

class ToolsTest : public WindowSuite {
    Q_OBJECT

    Document& editor() const { return *window->tabs().current(); }
    QTreeWidgetItem* row(const QString& list, int index) const { return find<QTreeWidget>(list)->topLevelItem(index); }

    void openBug(const QString& name) { start({projectFile(phrase("docs/bugs/%1.pad.toml", name))}); }

    void use(int key, Qt::KeyboardModifiers modifiers = Qt::ControlModifier | Qt::ShiftModifier)
    {
        press(key, modifiers);
        QVERIFY(window->workbench().isBusy());
        settle();
    }

    /// Its time grows with `rounds`, and its output does not.
    static QByteArray spin(int rounds, int result = 1)
    {
        return phrase("kernel void k(global int *o) {\n  volatile int v = 0;\n  for (int n = 0; n < %1; n++) v++;\n  "
                      "o[0] = %2;\n}\n",
                      rounds, result)
            .toUtf8();
    }

private slots:
    void initTestCase() { qputenv("POCL_DEVICES", "pthread basic"); }
    void cleanup() { window.reset(); }

    void unwrittenElementsAreMapped()
    {
        openBug("unwritten");
        run();
        use(Qt::Key_F9, Qt::ShiftModifier);
        KP_CONTAINS(status(), "512 of the 1536 elements of 'to'");
    }

    void watchShowsTheIntegerDivision()
    {
        openBug("weights");
        const QByteArray text = editor().bytes();
        editor().setCursorPosition(9, 16);
        use(Qt::Key_F9, {});
        KP_CONTAINS(label("watched"), "weight on line 10");
        chooseAction("Table");
        QTRY_COMPARE(cell(1), "0");
        QCOMPARE(cell(0), "–");

        editor().setFocus();
        editor().setSelection(10, 28, 10, 36);
        use(Qt::Key_F9, {});
        QTRY_COMPARE(cell(5), "4");
        QTest::keyClick(find<QSpinBox>("pass"), Qt::Key_Up);
        settle();
        QTRY_COMPARE(cell(5), "5");
        QCOMPARE(editor().bytes(), text);
    }

    void watchCountsThoseThatGotThere()
    {
        open("kernel void k(global int *o) {\nint i = get_global_id(0);\nif (i < 3) {\nint twice = 2 * i;\no[i] = "
             "twice;\n}\n}\n",
             "[buffers.o]\nsize = 8\n[[launch]]\nkernel = 'k'\nglobal = 8\n");
        editor().setCursorPosition(3, 6);
        use(Qt::Key_F9, {});
        KP_CONTAINS(status(), "3 of 8 work-items; the others never got there");
    }

    void launchesThatCannotFitGiveTheNumbers()
    {
        const std::initializer_list<std::array<const char*, 3>> cases{
            {"global int *o", "local = 1048576", "groups of at most"},
            {"local int *l", "args = { l = { bytes = 1000000000 } }", "local memory"},
            {"constant int *c", "[buffers.c]\nsize = 'device.max_constant_buffer_size'", "constant"},
            {"global int *c", "[buffers.c]\nparent = 'o'\noffset = 1\nsize = 2", "multiple of"},
            {"read_only image2d_t c", "[images.c]\nsize = [2, 2]\nformat = 'RGB unorm_short_565'",
             "RGB unorm_short_565"},
            {"global half *h) { h[0] += h[1]; } void f(void", "", "cl_khr_fp16"}};
        for (const auto& [arguments, rest, message] : cases) {
            open(
                phrase("kernel void k(%1) {}", arguments).toUtf8(),
                phrase("[buffers.o]\ntype = 'int'\nsize = 64\n[[launch]]\nkernel = 'k'\nglobal = 1048576\n%1\n", rest));
            run();

            KP_CONTAINS(status(), message);
        }
    }

    void aMillionPrintedLinesAreFiltered()
    {
        open("kernel void k() { printf(\"item %d\\n\", (int)get_global_id(0)); }",
             "[[launch]]\nkernel = 'k'\nglobal = 1000000\n");
        run();
        QTRY_COMPARE_WITH_TIMEOUT(label("outputCount"), "1000000 lines", patienceMs);
        QCOMPARE(outcome.printed.count("\nitem "), 999'999); // no line has cut into another
        type("outputFilter", "ITEM 99999");
        QTRY_COMPARE_WITH_TIMEOUT(label("outputCount"), "11 of 1000000 lines", patienceMs);
    }

    void theTimelineZoomsSelectsAndExports()
    {
        open(spin(100'000), oneElementPad + "[host]\nscript = 'for n = 1, 50 do run(\"k\") end'\n");
        press(Qt::Key_7, Qt::AltModifier);
        run();
        QCOMPARE(row("launchTotals", 0)->text(1), "50");
        auto* chart = find<TimelineChart>("timeline");
        const double whole = chart->xAxis->range().size();
        turnWheel(chart, chart->axisRect()->center(), 3);
        QCOMPARE_LT(chart->xAxis->range().size(), whole / 2);

        auto* events = find<QTableView>("events");
        events->setCurrentIndex(events->model()->index(40, 0));
        const auto times = *window->workbench().results().result()->events[40].timesNs;
        QVERIFY(chart->xAxis->range().contains(static_cast<double>(times[2])));
        chart->xAxis->setRange(static_cast<double>(times[2]), static_cast<double>(times[3]));
        events->setCurrentIndex({});
        for (int y = 0; y < chart->height(); y += 5)
            QTest::mouseClick(chart, Qt::LeftButton, {}, {chart->axisRect()->center().x(), y});
        QCOMPARE(events->currentIndex().row(), 40);

        static_cast<EventsPane*>(find<QDockWidget>("Timeline")->widget())->saveTrace("trace.json");
        const QJsonArray trace = QJsonDocument::fromJson(readFile("trace.json", 1 << 20))["traceEvents"].toArray();
        QCOMPARE(
            std::count_if(trace.begin(), trace.end(), [](const QJsonValue& each) { return each["cat"] == "kernel"; }),
            50);
    }

    void benchShowsTheRatesAndTheRoofline()
    {
        open(spin(100'000), oneElementPad + "bytes = 1000\nflops = 100000\n");
        use(Qt::Key_B);
        KP_CONTAINS(label("benchSummary"), "median");
        QVERIFY(row("benchTable", 0)->text(6).toDouble() > 0);
        QCOMPARE(find<Plot>("distribution")->plottableCount(), 1);
        click("Measure the peaks");
        settle();
        KP_CONTAINS(row("benchTable", 0)->text(6), "of peak");
        QCOMPARE(find<Plot>("roofline")->graph(0)->dataMainKey(0), 100);
        QVERIFY(find<Plot>("roofline")->isVisible());
    }

    void eachRunIsJudgedAgainstThePinnedOne()
    {
        open(spin(3'000'000), oneElementPad);
        run();
        press(Qt::Key_P, Qt::ControlModifier);
        paste(spin(30'000));
        run();
        QTRY_VERIFY2_WITH_TIMEOUT(label("verdict").contains(QRegularExpression("run 1: same output, [0-9.]+× faster")),
                                  qPrintable(label("verdict")), patienceMs);
        paste(spin(30'000, 2));
        QCOMPARE(label("verdict"), "Run 1 is the baseline");
        run();
        QTRY_VERIFY_WITH_TIMEOUT(label("verdict").contains("output changed in 1 element"), patienceMs);

        press(Qt::Key_8, Qt::AltModifier);
        QCOMPARE(row("history", 0)->text(3), "o[0] = 2;");
        clickItem(row("history", 1));
        KP_CONTAINS(find<QPlainTextEdit>("changes")->toPlainText().simplified(), "4 − o[0] = 1; 4 + o[0] = 2;");
        click("Restore");
        QCOMPARE(editor().bytes(), spin(30'000));
        click("Bench against it");
        settle();
        KP_CONTAINS(label("benchSummary"), "same output");
        QCOMPARE(label("verdict"), "Run 1 is the baseline");
        editor().undo();
        QCOMPARE(editor().bytes(), spin(30'000, 2));
        QVERIFY(!label("benchSummary").contains("same output"));
    }

    void theBaselineFollowsTheDeviceThereAndBack()
    {
        open("kernel void k(global int *o, int n) { o[0] = n; }", "[params]\nn = '#device.name'\n" + oneElementPad);
        run();
        press(Qt::Key_P, Qt::ControlModifier);
        const QString first = window->workbench().devices().chosenId();
        for (const QString& device : {QString(first == "0:0" ? "0:1" : "0:0"), first}) {
            window->workbench().devices().choose(device);
            run();
            QTRY_VERIFY_WITH_TIMEOUT(label("verdict").startsWith("Against"), patienceMs);
            KP_CONTAINS(label("verdict"), "same output");
        }
    }

    void anOverrunOrAnEditGetsNoVerdict()
    {
        open(spin(1), oneElementPad);
        run();
        press(Qt::Key_P, Qt::ControlModifier);
        paste("kernel void k(global int *o) { o[0] = o[1] = 1; }");
        run();
        QTRY_VERIFY_WITH_TIMEOUT(label("verdict").contains("no verdict"), patienceMs);
        paste(spin(2));
        use(Qt::Key_B, Qt::ControlModifier);
        QVERIFY(!window->workbench().results().isResultCurrent());
    }

    void aToolEndsAnEndlessRun()
    {
        open("kernel void k(global volatile int *o) { while (!o[0]) {} }", oneElementPad);
        press(Qt::Key_F5);
        paste(spin(1));
        use(Qt::Key_B);
        KP_CONTAINS(status(), "Median");
    }

    void tuneAppliesItsWinnerAndStopKeepsTheRows()
    {
        const QByteArray code =
            "kernel void k(global int *o, int n) { volatile int v = 0; while (v < n) v++; o[0] = n > 0; }";
        open(code, "[params]\nn = { value = 3000000, tune = [3000000, 1000, 0] } # mine\n" + oneElementPad);
        use(Qt::Key_T);
        QCOMPARE(row("variants", 0)->text(2), "best");
        KP_CONTAINS(row("variants", 2)->text(2), "differs");
        click("Apply");
        KP_CONTAINS(padText(), "n = { value = 1000, tune = [3000000, 1000, 0] } # mine");
        static_cast<TunePane*>(find<QDockWidget>("Tune")->widget())->saveCsv("v.csv");
        QCOMPARE(readFile("v.csv", 10000).count('\n'), 4);

        open(code, "[params]\nn = 1000\n[buffers.o]\nsize = 1\n[[launch]]\nkernel = 'k'\nglobal = 4096\n");
        press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_VERIFY_WITH_TIMEOUT(row("variants", 1), patienceMs);
        press(Qt::Key_F5, Qt::ShiftModifier);
        settle();
        KP_CONTAINS(label("tuneSummary"), "not reached");
        const int sized = row("variants", 0)->text(0) == "driver's" ? 1 : 0;
        clickItem(row("variants", sized));
        click("Apply");
        KP_CONTAINS(padText(), "local = " + row("variants", sized)->text(0));
    }

    void compareLeadsToTheFirstDifference()
    {
        open("kernel void k(global int *o, int units) { o[get_global_id(0)] = get_global_id(0) == 5 ? units : "
             "0;\n#warning look\n}",
             "[params]\nunits = '#device.name'\n[buffers.o]\nsize = 8\n[[launch]]\nkernel = 'k'\nglobal = 8\n");
        use(Qt::Key_D);
        KP_CONTAINS(row("deviceRuns", 1)->text(3), "first at o[5]");
        KP_CONTAINS(row("deviceRuns", 0)->child(0)->text(0), "a.cl:2: look");
        clickItem(row("deviceRuns", 1));
        QTRY_VERIFY(window->findChild<ArrayTable*>("table") && cell(5, 0) != cell(5, 1) && cell(4, 0) == cell(4, 1));
    }
};

KP_SUITE(ToolsTest)

} // namespace kp::test

#include "ToolsTest.moc"
