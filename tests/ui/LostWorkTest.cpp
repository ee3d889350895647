#include "core/data/formats/DataFile.h"
#include "tests/support/WindowSuite.h"
#include "ui/data/DataPanel.h"

namespace kp::test {

class LostWorkTest : public WindowSuite {
    Q_OBJECT

    static QByteArray writing(int value)
    {
        return phrase("kernel void k(global int *o) { o[0] = %1; }", value).toUtf8();
    }

    QStringList alerts() const
    {
        QStringList texts;
        for (const QLabel* text : window->findChildren<QLabel*>("alert.text"))
            texts += text->isVisible() ? QStringList{text->text()} : QStringList();
        return texts;
    }

    DataPanel& data() const { return *window->findChild<DataPanel*>(); }

private slots:
    void cleanup() { window.reset(); }

    void restoreFindsItsTabWhateverItIsCalledNow()
    {
        start();
        press(Qt::Key_N, Qt::ControlModifier);
        Document* first = window->tabs().current();
        const QString name = first->name();
        paste(writing(1));
        run();
        chooseFile("Save", "mm");
        paste(writing(2));
        run();
        press(Qt::Key_N, Qt::ControlModifier);
        Document* second = window->tabs().current();
        QCOMPARE(second->name(), name);
        paste(writing(3));

        window->tabs().setCurrentWidget(first);
        settle();
        press(Qt::Key_8, Qt::AltModifier);
        QTRY_COMPARE(find<QTreeWidget>("history")->topLevelItemCount(), 2);
        clickItem(find<QTreeWidget>("history")->topLevelItem(1));
        click("Restore");
        QCOMPARE(first->bytes(), writing(1));
        QCOMPARE(second->bytes(), writing(3));
        KP_CONTAINS(padText(), "mm.cl");
    }

    void aFailedSaveStaysInSightUntilItIsSolved()
    {
        start({put("folder/a.cl", writing(1))});
        paste(writing(2));
        QVERIFY(QDir("folder").removeRecursively());
        press(Qt::Key_S, Qt::ControlModifier);
        run();
        KP_CONTAINS(alerts().join('\n'), "folder/a.cl: No such file or directory");
        QDir().mkdir("folder");
        press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(alerts(), QStringList());
    }

    void soDoesARecoveryFolderThatCannotBeWritten()
    {
        start({put("a.cl", writing(1))});
        QVERIFY(QDir().rename(SessionStore::folder(), SessionStore::folder() + "-away"));
        paste(writing(2));
        QTRY_VERIFY(alerts().join('\n').contains("would not survive a crash"));
        run();
        QCOMPARE(alerts().size(), 1);
        QVERIFY(QDir().rename(SessionStore::folder() + "-away", SessionStore::folder()));
        QTRY_VERIFY_WITH_TIMEOUT(alerts().isEmpty(), patienceMs);
    }

    void quittingWaitsForSavesAndStopsAtOneThatFails()
    {
        open(writing(7), "[buffers.o]\nsize = 500000\n[[launch]]\nkernel = 'k'\nglobal = 1\n");
        run();
        data().save("absent/o.csv", false);
        QVERIFY(!window->close());
        KP_CONTAINS(alerts().join('\n'), "absent/o.csv");
        for (const char* name : {"1.csv", "2.csv", "3.csv"})
            data().save(name, false);
        QVERIFY(window->close());
        QCOMPARE(readDataFile("3.csv", {}).count(), 500'000U);
    }

    void runEndsABuildThatHangs()
    {
        open(writing(1), oneElementPad);
        window->tabs().current()->replaceBytes(endlessSource());
        press(Qt::Key_B, Qt::ControlModifier);
        QTest::qWait(500);
        QVERIFY(window->workbench().isBusy());
        paste(writing(5));
        run();
        QCOMPARE(numbersOf(outcome, "o"), Numbers{5});
    }
};

KP_SUITE(LostWorkTest)

} // namespace kp::test

#include "LostWorkTest.moc"
