#include "ui/capture/CaptureWindow.h"
#include "tests/support/Clients.h"
#include "tests/support/Processes.h"
#include "tests/support/WindowSuite.h"

namespace kp::test {

class CaptureWindowTest : public WindowSuite {
    Q_OBJECT

    CaptureWindow* m_capture = nullptr;

    void showCapture()
    {
        chooseAction("Capture a Program…");
        m_capture = window->findChild<CaptureWindow*>();
        activate(m_capture);
    }

    void launch(const QStringList& client)
    {
        start();
        showCapture();
        type("captureFolder", QDir::currentPath());
        type("capturePads", absolutePath("pads"));
        type("captureEnvironment", "WORD=\"two words\"");
        type("captureCommand", client.front() + " app.py");
        press(Qt::Key_Return);
    }

    void waitUntil(const std::function<bool()>& condition)
    {
        QVERIFY2(QTest::qWaitFor(condition, patienceMs), qPrintable(label("captureStatus") + output()));
    }

    void waitForEnd()
    {
        waitUntil([this] { return !m_capture->isBusy(); });
    }

    QString output() const { return find<QPlainTextEdit>("programOutput")->toPlainText(); }
    QTreeWidgetItem* kernelRow(const QString& name) const
    {
        return find<QTreeWidget>("capturedKernels")->findItems(name, Qt::MatchExactly).value(0);
    }

private slots:
    void aPickedLaunchOpensAndItsEditGoesBack()
    {
        launch(pythonClient(countingClient + R"(
for turn in range(3): add(queue, (4,), None, x, np.int32(turn)); twice(queue, (4,), None, x)
print(os.environ["WORD"], read(x, "i4")))"));
        waitForEnd();
        KP_CONTAINS(output(), "two words [ 8 16 24 32]");
        QCOMPARE(label("captureStatus"), "The program has ended.");
        QCOMPARE(kernelRow("add")->text(1), "3");
        clickItem(kernelRow("add"));
        auto* launches = find<QTableView>("capturedLaunches");
        QCOMPARE(launches->model()->rowCount(), 3);
        QTest::mouseClick(launches->viewport(), Qt::LeftButton, {},
                          launches->visualRect(launches->model()->index(2, 1)).center());
        click("openLaunch");
        waitForEnd();
        QCOMPARE(window->tabs().current()->name(), "add.cl");
        activate(window.get());
        settle();
        KP_CONTAINS(padText(), "by = 2\n");
        run();
        KP_STATUS(outcome, Ok);
        paste(window->tabs().current()->text().replace("+= by", "= 5"));
        run();
        KP_STATUS(outcome, CheckFailed);

        showCapture();
        click("usesOpenPad");
        click("startCapture");
        waitForEnd();
        KP_CONTAINS(output(), "[10 10 10 10]");
        QVERIFY(!kernelRow("add")->text(5).isEmpty());

        start();
        showCapture();
        KP_CONTAINS(find<QLineEdit>("captureCommand")->text(), "app.py");
        QCOMPARE(find<QLineEdit>("captureFolder")->text(), QDir::currentPath());
    }

    void theNextLaunchIsSavedWhileItRunsAndStopEndsIt()
    {
        launch(pythonClient(countingClient + R"(
import signal
signal.signal(signal.SIGTERM, signal.SIG_IGN); print(os.getpid())
while True: add(queue, (4,), None, x, np.int32(1)); twice(queue, (4,), None, x); queue.finish(); time.sleep(0.01))"));
        waitUntil([this] { return kernelRow("twice") != nullptr; });
        QVERIFY(!find<QPushButton>("saveNext")->isEnabled());
        clickItem(kernelRow("twice"));
        click("saveNext");
        waitUntil([this] { return window->tabs().current()->name() == "twice.cl"; });
        const qint64 id = output().trimmed().section('\n', -1).toLongLong();
        QVERIFY(id > 0 && !hasEnded(id));
        click("startCapture");
        waitForEnd();
        KP_CONTAINS(label("captureStatus"), "stopped");
        waitUntil([id] { return hasEnded(id); });
        activate(window.get());
        run();
        KP_STATUS(outcome, Ok);
    }

    void badInputIsNamed()
    {
        launch({"/no/such/program"});
        waitForEnd();
        KP_CONTAINS(output(), "not found");
        KP_CONTAINS(label("captureStatus"), "exit code 127");
        type("captureEnvironment", "plain");
        click("startCapture");
        KP_CONTAINS(label("captureStatus"), "NAME=value, not 'plain'");
    }

    void anInterceptFolderOpens()
    {
        start({interceptFolder("Enqueue_7_scale")});
        QVERIFY(QTest::qWaitFor([this] { return window->tabs().current()->name() == "scale.cl"; }, patienceMs));
        activate(window.get());
        run();
        KP_STATUS(outcome, Ok);
        QCOMPARE(numbersOf(outcome, "x"), Numbers({1, 6, 11, 16}));
    }
};

KP_SUITE(CaptureWindowTest)

} // namespace kp::test

#include "CaptureWindowTest.moc"
