#include "core/jobs/measure/Timing.h"
#include "tests/support/WindowSuite.h"
#include "ui/debug/Checking.h"
#include "ui/step/Debugger.h"

namespace kp::test {

/// Prints how long it takes to get a recording, and to move in a long one.
class DebuggerBench : public WindowSuite {
    Q_OBJECT

    /// Until it is done and painted.
    static double msOf(const std::function<void()>& action, const std::function<bool()>& isDone)
    {
        QElapsedTimer timer;
        timer.start();
        action();
        while (!isDone())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QApplication::sendPostedEvents();
        return static_cast<double>(timer.nsecsElapsed()) / 1e6;
    }

private slots:
    void cleanup() { window.reset(); }

    void pixelToFirstStep_data()
    {
        QTest::addColumn<QString>("example");
        for (const char* name : {"mandelbrot", "ray_marcher"})
            QTest::newRow(name) << name;
    }

    /// Each round has a text that no cache knows.
    void pixelToFirstStep()
    {
        QFETCH(QString, example);
        const QByteArray code = readFile(projectFile(phrase("kernels/%1.cl", example)), 1 << 20);
        QString pad = decodeText(readFile(projectFile(phrase("kernels/%1.pad.toml", example)), 1 << 20));
        pad.replace(QRegularExpression(R"(size = \[.*\])"), "size = [1920, 1080]").truncate(pad.indexOf("[[check]]"));
        put(example + ".cl", code);
        start({put(example + padEnding, pad.toUtf8())});
        run();
        const MemoryResult output = *window->workbench().results().result()->mainOutput();
        QCOMPARE(output.extent, Extent(1920, 1080));
        Stepper& stepper = window->debugger().stepper();
        std::array<std::vector<double>, 4> times;
        for (int round = 0; round < 14; ++round) {
            stepper.end();
            const QString edit =
                phrase("{ if (get_global_id(0) == %1) return;", QRandomGenerator::system()->bounded(1 << 20, 1 << 30));
            QString text = code;
            paste(text.replace(text.indexOf('{', text.lastIndexOf("kernel void")), 1, edit));
            const int before = runs;
            times[0].push_back(msOf([&] { press(Qt::Key_F5); }, [&] { return runs > before; }));
            KP_STATUS(outcome, Ok);
            const Checking& checking = window->checking();
            const bool waits = round % 2 == 0;
            if (waits)
                QVERIFY(QTest::qWaitFor(
                    [&] { return checking.state() == Checking::State::Checked && !checking.isPreparingDebugging(); },
                    patienceMs));
            for (const int pixel : {1, 2}) {
                stepper.end();
                times[pixel == 1 && !waits ? 3 : pixel].push_back(
                    msOf([&] { stepper.debugElement(output.name, 700 * 1920 + 900 + pixel); },
                         [&] { return !window->workbench().isBusy(); }));
                QVERIFY(stepper.recording());
            }
        }
        qInfo("edit and run %.0f ms; a pixel once the window rests %.0f ms, or at once %.0f ms; a further one %.0f ms",
              medianOf(times[0]), medianOf(times[1]), medianOf(times[3]), medianOf(times[2]));
    }

    void stepsInALongRecording()
    {
        open(
            "int mixed(int v, int j) {\n  int few[64];\n  few[j & 63] = v * 3 + j;\n  return few[j & 63] & 0xffff;\n}\n"
            "int total(void) {\n  int sum = 0;\n  for (int j = 0; j < 200; j++)\n    for (int n = 0; n < 1000; n++)\n"
            "      sum = mixed(sum, n);\n  return sum;\n}\nkernel void k(global int *o) {\n  o[0] = total();\n  "
            "o[0]++;\n}\n",
            oneElementPad);
        run();
        Stepper& stepper = window->debugger().stepper();
        const double recordingMs = msOf([&] { stepper.debugItem({}); }, [&] { return !window->workbench().isBusy(); });
        QVERIFY(stepper.recording() && stepper.recording()->size() > 1'000'000);
        qInfo("%zu steps recorded in %.0f ms", stepper.recording()->size(), recordingMs);
        QTest::qWait(1500);
        QRandomGenerator random(1);
        const std::vector<std::pair<const char*, QKeyCombination>> moves{
            {"into", Qt::Key_F11},
            {"over", Qt::Key_F10},
            {"back over", Qt::SHIFT | Qt::Key_F10},
            {"out", Qt::CTRL | Qt::Key_F11},
            {"back out", Qt::CTRL | Qt::SHIFT | Qt::Key_F11}};
        for (const auto& [name, key] : moves) {
            std::vector<double> times;
            for (int round = 0; round < 200; ++round) {
                stepper.goTo(random.bounded(static_cast<int>(stepper.recording()->size())));
                QTest::qWait(1);
                times.push_back(
                    msOf([&, keys = key] { press(keys.key(), keys.keyboardModifiers()); }, [] { return true; }));
            }
            qInfo("%-10s median %.1f ms, longest %.1f ms", name, medianOf(times), std::ranges::max(times));
        }
    }
};

KP_SUITE(DebuggerBench)

} // namespace kp::test

#include "DebuggerBench.moc"
