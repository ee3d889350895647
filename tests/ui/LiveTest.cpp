#include "tests/support/WindowSuite.h"
#include "ui/data/ImageView.h"

namespace kp::test {

class LiveTest : public WindowSuite {
    Q_OBJECT

    /// Its first row counts frames, and its second has the mouse.
    void openAnimation()
    {
        open("kernel void k(global float *o, int f, float t, float3 m) {\n"
             "  o[0] += 1; o[1] = f; o[2] = t; vstore3(m, 1, o);\n}",
             "[buffers.o]\nsize = [3, 2]\nkeep = true\n[[launch]]\nkernel = \"k\"\nglobal = 1\n"
             "args = { f = \"frame\", t = \"time\", m = [\"mouse.x\", \"mouse.y\", \"mouse.down\"] }\n");
    }

    double element(int index)
    {
        const auto& result = window->workbench().results().result();
        return result ? numbersOf(result->memories.front().contents)[index] : -1;
    }

    QStringList commands()
    {
        QStringList list;
        for (const CommandEvent& event : window->workbench().results().result()->events)
            list.append(commandName(event.command) + ' ' + event.name);
        return list;
    }

private slots:
    void cleanup()
    {
        window.reset();
        QSettings().clear();
    }

    void aFileChangedOnDiskRunsAgainAndOnlyItIsUploaded()
    {
        put("x.csv", "1\n2\n");
        open("kernel void k(global const int *x, global const int *y, global int *o) { o[0] = x[1] + y[1]; }",
             "[buffers]\nx = { file = \"x.csv\" }\ny = { values = [10, 20] }\no = { size = 1 }\n"
             "[[launch]]\nkernel = \"k\"\nglobal = 1\n");
        chooseAction("Live");
        run();
        QCOMPARE(cell(0), "22");
        put("x.csv", "1\n300\n");
        QTRY_COMPARE(cell(0), "320");
        QVERIFY(commands().contains("write x") && !commands().contains("write y"));
        put("a.cl", "kernel void k(global const int *x, global const int *y, global int *o) { o[0] = x[1] - y[1]; }");
        QTRY_COMPARE_WITH_TIMEOUT(cell(0), "280", patienceMs);
    }

    void ofManySliderStepsTheLastCounts()
    {
        open("kernel void k(global int *o, int v) { o[0] = v; }",
             "[params]\nv = { value = 0, min = 0, max = 100, step = 1 }\n" + oneElementPad);
        chooseAction("Live");
        run();
        find<QSlider>("params.v.slider")->setFocus();
        for (int step = 0; step < 40; ++step)
            press(Qt::Key_Right);
        settle();
        QCOMPARE(cell(0), "40");
        QVERIFY(runs < 10);
    }

    void framesStepPlayPauseAndRestart()
    {
        openAnimation();
        for (int frame = 0; frame < 3; ++frame) {
            press(Qt::Key_F7);
            settle();
        }
        QCOMPARE(cell(0, 0) + ' ' + cell(0, 1), "3 2");
        QCOMPARE(cell(0, 2).toFloat(), 2.0F / 60);
        press(Qt::Key_F6);
        QTRY_VERIFY(element(0) > 20);
        KP_CONTAINS(label("frames"), "fps");
        press(Qt::Key_F6);
        settle();
        QCOMPARE(element(0), element(1) + 1);
        KP_CONTAINS(label("frames"), phrase("frame %1 ", element(1)));
        press(Qt::Key_F6, Qt::ShiftModifier);
        settle();
        QCOMPARE(cell(0, 0) + ' ' + cell(0, 1) + ' ' + cell(0, 2), "1 0 0");
    }

    void theMouseReachesTheKernelInPixelsOfThePicture()
    {
        openAnimation();
        press(Qt::Key_F6);
        QTRY_VERIFY_WITH_TIMEOUT(element(0) > 0, patienceMs);
        press(Qt::Key_1, Qt::ControlModifier);
        QTest::qWait(50);
        auto* view = find<ImageView>("image");
        QTest::mousePress(view, Qt::LeftButton, {}, view->positionOf({2, 1}).toPoint());
        QTRY_COMPARE(element(5), 1);
        QVERIFY(std::abs(element(3) - 2.5) < 0.05 && std::abs(element(4) - 1.5) < 0.05);
        QTest::mouseRelease(view, Qt::LeftButton, {}, view->positionOf({2, 1}).toPoint());
        QTRY_COMPARE(element(5), 0);
    }

    void anAnimationWaitsOutABuildErrorAndKeepsItsState()
    {
        openAnimation();
        press(Qt::Key_F6);
        QTRY_VERIFY_WITH_TIMEOUT(element(0) > 3, patienceMs);
        const QByteArray code = readFile("a.cl", 1000);
        put("a.cl", code + "oops");
        QTRY_COMPARE_WITH_TIMEOUT(outcome.status, Status::BuildFailed, patienceMs);
        const double counted = element(0);
        put("a.cl", QByteArray(code).replace("+= 1;", "+= 1000;"));
        QTRY_VERIFY_WITH_TIMEOUT(element(0) > 1000, patienceMs);
        QCOMPARE(std::fmod(element(0), 1000), counted);
    }
};

KP_SUITE(LiveTest)

} // namespace kp::test

#include "LiveTest.moc"
