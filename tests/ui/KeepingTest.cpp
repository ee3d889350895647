#include "tests/support/WindowSuite.h"
#include "ui/Plot.h"
#include "ui/debug/Checking.h"

namespace kp::test {

class KeepingTest : public WindowSuite {
    Q_OBJECT

    static QByteArray writing(int value)
    {
        return phrase("kernel void k(global int *o) { o[0] = %1; printf(\"said %1\\n\"); }\n", value).toUtf8();
    }

    QTreeWidget* history()
    {
        press(Qt::Key_8, Qt::AltModifier);
        QTest::qWait(150);
        return find<QTreeWidget>("history");
    }

    bool isStale(const QString& panel) const { return !label(panel + "Stale").isEmpty(); }

    static StoredRun storedRun(int number, qsizetype bytes)
    {
        QByteArray noise(bytes, ' ');
        QRandomGenerator(number).fillRange(reinterpret_cast<quint32*>(noise.data()), bytes / 4);
        return {.number = number,
                .texts = {{"/a.cl", noise}, {"/a.pad.toml", "format = 1"}},
                .files = {"/a.cl", "/a.pad.toml"}};
    }

private slots:
    void cleanup() { window.reset(); }

    void runsNamesTheBaselineAndBenchSurviveARestart()
    {
        open(writing(1), oneElementPad);
        run();
        press(Qt::Key_P, Qt::ControlModifier);
        history();
        type("runName", "plain");
        press(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
        settle();
        QVERIFY(!isStale("bench"));
        paste(writing(2));
        QVERIFY(isStale("bench"));
        QVERIFY(window->close()); // with no question
        restart();
        QCOMPARE(window->tabs().current()->bytes(), writing(2));
        QVERIFY(window->tabs().current()->isModified() && find<QWidget>("fileNotice")->isHidden());
        QCOMPARE(readFile("a.cl", 100), writing(1));
        run();
        QTRY_VERIFY_WITH_TIMEOUT(label("verdict").contains("Against run 1: output changed"), patienceMs);
        QTreeWidgetItem* first = history()->topLevelItem(1);
        QCOMPARE(first->text(0), "1 plain");
        KP_CONTAINS(first->text(2), "±");
        QCOMPARE(find<QCustomPlot>("historyChart")->graph(0)->dataCount(), 2);
        clickItem(first);
        click("Restore");
        QCOMPARE(window->tabs().current()->bytes(), writing(1));
    }

    void anUntitledPadsRunsFollowItAndPassToNoOther()
    {
        start();
        press(Qt::Key_N, Qt::ControlModifier);
        paste(writing(1));
        run();
        QVERIFY(window->close());
        restart();
        QCOMPARE(history()->topLevelItemCount(), 1);
        paste(writing(2));
        chooseFile("Save", "saved");
        QVERIFY(window->close());
        restart();
        QCOMPARE(history()->topLevelItemCount(), 1);
        click("Restore");
        QCOMPARE(window->tabs().find(absolutePath("saved.cl"))->bytes(), writing(1));
        press(Qt::Key_N, Qt::ControlModifier);
        settle();
        QCOMPARE(history()->topLevelItemCount(), 0);
    }

    void theHistoryStaysWithinItsSizeAndDropsNamedRunsLast()
    {
        HistoryFile file{"/a.pad.toml", {}, 2};
        for (int number = 1; number <= 12; ++number)
            file.runs.push_back(storedRun(number, 1 << 20));
        file.runs.front().name = "first";
        file.write();
        QVERIFY(QFileInfo(HistoryFile::pathFor(file.pad)).size() <= HistoryFile::mostBytes);
        const HistoryFile read = HistoryFile::read(file.pad);
        QList<int> numbers;
        for (const StoredRun& run : read.runs)
            numbers.append(run.number);
        QCOMPARE(numbers, QList({1, 2, 10, 11, 12}));
        QVERIFY(read.runs.back().texts == file.runs.back().texts);
        file.runs[1] = storedRun(2, 9 << 20);
        KP_CONTAINS(errorOf([&] { file.write(); }), "no room for run 2");
    }

    void theFirstFormatIsReadAndALaterOneLeftAlone()
    {
        put(HistoryFile::pathFor("/pads/a.pad.toml"), readFile(projectFile("tests/fixtures/history-1.json"), 1 << 20));
        const HistoryFile read = HistoryFile::read("/pads/a.pad.toml");
        QVERIFY(read.pinned == 3 && read.runs.at(0).name == "tiled" && read.runs[0].benchNs == 1200);
        QCOMPARE(read.runs[0].pad.text, "format = 1\n");

        open(writing(1), oneElementPad);
        window.reset();
        const QString path = put(HistoryFile::pathFor(absolutePath("a.pad.toml")), R"({"format": 2})");
        restart({"a.pad.toml"});
        run();
        KP_CONTAINS(label("alert.text"), "from a later release");
        window.reset();
        QCOMPARE(readFile(path, 100), R"({"format": 2})");
    }

    void eachPadKeepsItsResultsAndKnowsWhenTheyAreOld()
    {
        put("v.h", "#define V 1\n");
        open("#include \"v.h\"\n" + writing(1), oneElementPad);
        Document* first = window->tabs().current();
        const auto goTo = [this](Document* document) {
            window->tabs().setCurrentWidget(document);
            settle();
        };
        const auto printed = [this] { return find<QTableView>("output")->model()->index(0, 0).data(); };
        run();
        QTRY_COMPARE_WITH_TIMEOUT(window->checking().state(), Checking::State::Checked, patienceMs);
        window->files().open(put("b.cl", writing(2)));
        Document* second = window->tabs().current();
        settle();
        QVERIFY(!window->workbench().results().result());
        run();
        goTo(first);
        QVERIFY(cell(0) == "1" && !find<QLabel>("stale")->isVisible());
        QVERIFY(window->checking().state() == Checking::State::Checked && !window->checking().isStale());
        QTRY_COMPARE(printed(), "said 1");
        goTo(second);
        QCOMPARE(cell(0), "2");
        put("v.h", "#define V 22\n");
        goTo(first);
        QVERIFY(cell(0) == "1" && find<QLabel>("stale")->isVisible());
        QTRY_VERIFY(isStale("output") && isStale("checks") && isStale("timeline"));
        run();
        QVERIFY(!isStale("output") && !isStale("checks") && !isStale("timeline"));
    }

    void untitledFilesOfTwoWindowsStayApart()
    {
        const auto writeUntitled = [this](int value) {
            window->files().newKernel();
            paste(writing(value));
            run();
            type("launch.0.global", toText(value));
            return window->tabs().current()->path();
        };
        start();
        const QString firstPath = writeUntitled(1);
        std::unique_ptr<MainWindow> first = std::move(window);
        restart();
        QVERIFY(writeUntitled(2) != firstPath);
        QVERIFY(first->close() && window->close());
        first.reset();

        // Two windows that have left the same names, as those of earlier releases do.
        for (const QFileInfo& file : QDir(SessionStore::folder()).entryInfoList({"*.json"}))
            put(file.filePath(), readFile(file.filePath(), 1 << 20).replace("/2/untitled", "/untitled"));
        restart();
        QStringList said;
        for (Document* document : window->tabs().documents()) {
            if (document->name() != "untitled-1.cl")
                continue;
            window->tabs().setCurrentWidget(document);
            settle();
            run();
            said.append(outcome.printed);
        }
        said.sort();
        QCOMPARE(said, QStringList({"said 1\n", "said 2\nsaid 2\n"}));
    }

    void quittingAsksOnlyIfTheTextCannotBeKept()
    {
        start({put("a.cl", writing(1))});
        paste(writing(2));
        QVERIFY(QDir(SessionStore::folder()).removeRecursively());
        QTimer::singleShot(0, this, [] {
            qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(QMessageBox::Save)->click();
        });
        QVERIFY(window->close());
        QCOMPARE(readFile("a.cl", 100), writing(2));
    }
};

KP_SUITE(KeepingTest)

} // namespace kp::test

#include "KeepingTest.moc"
