#include "tests/support/WindowSuite.h"

namespace kp::test {

class CheckingTest : public WindowSuite {
    Q_OBJECT

    Document& editor() const { return *window->tabs().current(); }
    QString badge() const { return find<QToolButton>("checkBadge")->text(); }
    QTreeWidget* findings() const { return find<QTreeWidget>("findings"); }

    /// The body is on line 2.
    void openKernel(const QByteArray& body, const QString& size = "64")
    {
        open(
            "kernel void k(global int *a, global int *o) { int i = get_global_id(0);\n" + body + "\n}\n",
            phrase("[buffers.a]\nsize = %1\n[buffers.o]\nsize = 64\n[[launch]]\nkernel = 'k'\nglobal = 64\nlocal = 8\n",
                   size));
    }

private slots:
    void cleanup()
    {
        window.reset();
        QSettings().remove("checksEachRun");
    }

    void aCheckFollowsTheResultAndMarksTheLine()
    {
        openKernel("o[i] = a[i + 1];");
        run();
        KP_STATUS(outcome, Ok);
        const auto result = window->workbench().results().result();
        QTRY_COMPARE_WITH_TIMEOUT(badge(), "1 finding", patienceMs);
        QCOMPARE(window->workbench().results().result(), result);
        KP_CONTAINS(editor().messagesAt(1).simplified(), "work-item 63 reads a[64]");
        QVERIFY(findings()->isVisible());

        clickItem(findings()->topLevelItem(0));
        QTRY_COMPARE(find<QTreeWidget>("memories")->currentItem()->text(0), "a");
        int line = 0;
        int column = 0;
        editor().getCursorPosition(&line, &column);
        QCOMPARE(line, 1);

        paste(editor().text().replace("i + 1", "i"));
        run();
        QTRY_COMPARE_WITH_TIMEOUT(badge(), "Checked", patienceMs);
        QCOMPARE(findings()->topLevelItemCount(), 0);
        QCOMPARE(editor().messagesAt(1), "");
    }

    void anEditEndsTheCheck()
    {
        openKernel("o[i] = a[i];");
        press(Qt::Key_F5);
        QTRY_COMPARE_WITH_TIMEOUT(badge(), "Checking…", patienceMs);
        QTest::keyClick(&editor(), Qt::Key_Space);
        QCOMPARE(badge(), "Not checked");
    }

    void aLargeRunIsCheckedOnRequest()
    {
        openKernel("o[i] = a[i - 1];", "70000000");
        run();
        QCOMPARE(badge(), "Not checked");
        KP_CONTAINS(find<QToolButton>("checkBadge")->toolTip(), "over 256 MiB");
        click("checkBadge");
        settle();
        QCOMPARE(badge(), "1 finding");
    }

    void whenItIsOffOneClickFindsAnOverrunsLine()
    {
        openKernel("o[i + 1] = 1;");
        chooseAction("Check After Each Run");
        run();
        KP_CONTAINS(findings()->topLevelItem(0)->text(1), "wrote past the end of 'o'");
        click("toolNotice.Find the line");
        settle();
        KP_CONTAINS(editor().messagesAt(1).simplified(), "work-item 63 writes o[64]");
        restart();
        run();
        KP_CONTAINS(find<QLabel>("status")->text(), "1 overrun");
        QVERIFY(badge() != "Checking…");
    }

    void oneClickFindsACrashsLine()
    {
        openKernel("if (i == 5) o[1L << 42] = 1;");
        run();
        KP_STATUS(outcome, Crashed);
        click("toolNotice.Find the line");
        settle();
        KP_CONTAINS(editor().messagesAt(1).simplified(), "work-item 5 writes o[4398046511104]");
    }

    void aLongSanitizeOffersTheEdges()
    {
        openKernel("volatile uint v = 0; while (get_group_id(0) == 1) v++; o[i + 1] = 1;");
        press(Qt::Key_F5, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(find<QWidget>("toolNotice")->isVisible() && status().startsWith("Sanitize"),
                                 patienceMs);
        click("toolNotice.First and last work-group");
        settle();
        KP_CONTAINS(outcome.message, "writes o[64]");
    }
};

KP_SUITE(CheckingTest)

} // namespace kp::test

#include "CheckingTest.moc"
