#include "tests/support/FarMachine.h"
#include "tests/support/WindowSuite.h"

namespace kp::test {

class RemoteWindowTest : public WindowSuite {
    Q_OBJECT

    std::optional<FarMachine> m_far;

    void connectTo(const QString& host)
    {
        if (!window->findChild<QDialog*>("machineDialog"))
            choose("deviceChooser", "Add a machine…");
        activate(find<QDialog>("machineDialog"));
        QTest::keyClicks(QApplication::focusWidget(), host);
        press(Qt::Key_Return);
    }

    /// It writes two buffers that are too large to come unasked.
    void openOnFarMachine()
    {
        open("kernel void k(global int *a, global int *b, int frame) { a[0] = 3; b[0] = 4 + frame; }",
             "[buffers]\na = { size = 100000 }\nb = { size = 100000 }\n[[launch]]\nkernel = 'k'\nglobal = 1\n"
             "[[check]]\nof = 'a'\nequals = 'i == 0 and 3 or 0'\n");
        connectTo("gpubox");
        QTRY_VERIFY_WITH_TIMEOUT(!window->findChild<QDialog*>("machineDialog"), patienceMs);
        activate(window.get());
        settle();
    }

private slots:
    void initTestCase() { m_far.emplace(); }
    void cleanupTestCase() { m_far.reset(); }

    void cleanup()
    {
        window.reset();
        QSettings().clear();
    }

    void aRefusedKeyLeavesTheDialogOpenWithTheWayOut()
    {
        start();
        connectTo("stranger");
        QTRY_VERIFY_WITH_TIMEOUT(label("machineState").contains("ssh-copy-id stranger"), patienceMs);
        QCOMPARE(window->workbench().devices().chosenId(), "0:0");
        QVERIFY(!QSettings().contains("machines"));
    }

    void contentsComeWhenTheyAreLookedAt()
    {
        openOnFarMachine();
        KP_CONTAINS(find<QComboBox>("deviceChooser")->currentText(), " on gpubox");
        run();
        QCOMPARE(outcome.machine, "gpubox");
        QTRY_COMPARE(cell(0), "4");
        QVERIFY(findNamed(window->workbench().results().result()->memories, "a")->isLeftBehind());
        clickItem(find<QTreeWidget>("memories")->topLevelItem(0));
        QTRY_COMPARE_WITH_TIMEOUT(cell(0), "3", patienceMs);
        QVERIFY(table()->isVisible() && !find<QWidget>("stale")->isVisible());

        press(Qt::Key_P, Qt::ControlModifier);
        paste("kernel void k(global int *a, global int *b, int frame) { a[0] = 3; b[0] = 5; }");
        run();
        QTRY_VERIFY2_WITH_TIMEOUT(label("verdict").contains("output changed in 1 element"),
                                  qPrintable(label("verdict")), patienceMs);
    }

    void itAnimatesAndComparesAndIsRemembered()
    {
        openOnFarMachine();
        press(Qt::Key_F6);
        QTRY_VERIFY_WITH_TIMEOUT(window->findChild<ArrayTable*>("table") && cell(0).toInt() > 10, patienceMs);
        press(Qt::Key_F5, Qt::ShiftModifier);
        settle();
        press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        settle();
        KP_CONTAINS(find<QTreeWidget>("deviceRuns")->topLevelItem(1)->text(0), "gpubox/0:0");
        KP_CONTAINS(find<QTreeWidget>("deviceRuns")->topLevelItem(1)->text(3), "same output");

        restart({"a.pad.toml"});
        QTRY_COMPARE_WITH_TIMEOUT(window->workbench().devices().chosenId(), "gpubox/0:0", patienceMs);
        chooseAction("Devices");
        for (QTreeWidgetItem* item :
             find<QTreeWidget>("deviceTree")->findItems("gpubox/0:0", Qt::MatchStartsWith | Qt::MatchRecursive))
            clickItem(item);
        click("removeMachine");
        QCOMPARE(window->workbench().devices().chosenId(), "0:0");
        QCOMPARE(QSettings().value("machines").toStringList(), QStringList());
    }

    void aLostLinkLosesNothing()
    {
        openOnFarMachine();
        run();
        const QString endless = "kernel void k(global volatile int *a, global int *b, int frame) { while (!a[0]) {} }";
        paste(endless);
        press(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(status().startsWith("Running"), patienceMs);
        m_far->dropLinks();
        settle();
        KP_CONTAINS(status(), "The link to gpubox was lost");
        QCOMPARE(window->tabs().current()->text(), endless);
        QCOMPARE(cell(0), "4");
        window->tabs().current()->undo();
        run();
        KP_STATUS(outcome, Ok);
    }

    void aMachineThatIsGoneIsNamedAndHoldsUpNothing()
    {
        QSettings().setValue("machines", QStringList{"nowhere"});
        QSettings().setValue("device", "nowhere/NVIDIA CUDA|NVIDIA H100");
        start();
        QTRY_VERIFY_WITH_TIMEOUT(window->findChild<QLabel*>("alert.text"), patienceMs);
        KP_CONTAINS(label("alert.text"), "NVIDIA H100, is not there now");
        QCOMPARE(find<QTreeWidget>("deviceTree")->findItems("nowhere (not reached)", Qt::MatchExactly).size(), 1);
        run();
        KP_STATUS(outcome, Ok);
    }
};

KP_SUITE(RemoteWindowTest)

} // namespace kp::test

#include "RemoteWindowTest.moc"
