#include "core/jobs/measure/Bench.h"
#include "tests/bench/Holds.h"
#include "tests/support/WindowSuite.h"
#include "ui/timeline/TimelineChart.h"

namespace kp::test {

/// Prints the figures of the editor, the Output and Timeline panes and the verdicts.
class ToolsBench : public WindowSuite {
    Q_OBJECT

private slots:
    void keyToErrorMark()
    {
        start({projectFile("kernels/matmul.pad.toml")});
        Document& editor = *window->tabs().current();
        std::vector<double> times;
        for (int round = 0; round < 20; ++round) {
            editor.setCursorPosition(editor.lines() - 2, 0);
            QElapsedTimer timer;
            timer.start();
            press(Qt::Key_Question);
            while (editor.messagesAt(editor.lines() - 2).isEmpty())
                QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            times.push_back(static_cast<double>(timer.nsecsElapsed()));
            press(Qt::Key_Backspace);
            QTest::qWait(400);
        }
        qInfo("from the key to the mark: %.0f ms", medianOf(times) / 1e6);
    }

    void manyBuffers()
    {
        for (const int count : {400, 400, 1000, 2000, 4000}) { // the first fills the driver's cache
            QString buffers;
            for (int index = 0; index < count; ++index)
                buffers += phrase("[buffers.b%1]\ntype = 'int'\nsize = 4\nfill = %1\n", index);
            start();
            const Task task = taskFor("kernel void k(global int *o) { o[0] = 1; }", buffers + oneElementPad);
            put(task.pad.path, task.pad.text.toUtf8());
            QElapsedTimer timer;
            timer.start();
            window->files().open(task.pad.path);
            settle();
            run();
            KP_STATUS(outcome, Ok);
            qInfo("opening and running %d buffers: %lld ms", count, timer.elapsed());
        }
    }

    void millionLines()
    {
        open("kernel void k() { printf(\"item %d\\n\", (int)get_global_id(0)); }",
             "[[launch]]\nkernel = 'k'\nglobal = 1000000\n");
        measure(
            "run", 1, [this](int) { run(); }, 500);
        QScrollBar* bar = find<QTableView>("output")->verticalScrollBar();
        measure("scrolling", 100, [&](int step) { bar->setValue(step * 9973); });
        measure(
            "filtering", 6, [&](int step) { type("outputFilter", QString("123456").left(step)); }, 200);
        QTRY_COMPARE(label("outputCount"), "20 of 1000000 lines");
    }

    void hundredThousandEvents()
    {
        open("kernel void k(global int *o) { o[0]++; }",
             oneElementPad + "[host]\nscript = 'for n = 1, 100000 do run(\"k\") end'\n");
        press(Qt::Key_7, Qt::AltModifier);
        measure(
            "run", 1, [this](int) { run(); }, 500);
        QCOMPARE_GE(window->workbench().results().result()->events.size(), 100'000U);
        auto* chart = find<TimelineChart>("timeline");
        measure("zooming", 60, [&](int step) { turnWheel(chart, chart->axisRect()->center(), step < 30 ? 1 : -1); });
    }

    void padAgainstItself()
    {
        const Task task = taskFor(squareKernel, "[params]\nn = 1000000\n[buffers]\nx = { size = 'n', random = {} }\ny "
                                                "= { size = 'n' }\n[[launch]]\nkernel = 'square'\nglobal = 'n'\n");
        QMap<QString, int> verdicts;
        for (int round = 0; round < 100; ++round) {
            BenchReport report;
            QCOMPARE(benchAgainst(runner(), task, task, {.seconds = 2}, {}, report).status, Status::Ok);
            ++verdicts[report.speedup->verdictName()];
        }
        qInfo() << verdicts;
    }

    void cleanup() { window.reset(); }
};

KP_SUITE(ToolsBench)

} // namespace kp::test

#include "ToolsBench.moc"
