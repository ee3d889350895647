#include "tests/support/Processes.h"
#include "tests/support/WindowSuite.h"

#include <QProcess>

#include <csignal>
#include <sys/fsuid.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace kp::test {

/// KERNELPAD_STEPS and KERNELPAD_SEED choose another walk than the short one.
class EnduranceTest : public WindowSuite {
    Q_OBJECT

    static constexpr const char* endless = "for (;;) ((global volatile int *)o)[0]++;";

    static QString kernelWith(int value, const char* trouble = "")
    {
        return phrase("kernel void k(global int *o) { o[0] = %1; %2 }\n", value, trouble);
    }
    static qint64 self() { return QCoreApplication::applicationPid(); }
    static qsizetype descriptors() { return QDir("/proc/self/fd").entryList(QDir::AllEntries | QDir::System).size(); }
    static QStringList temporaries() { return QDir::temp().entryList({"kernelpad-*"}); }

    /// The source of the active pad, which becomes the current tab.
    Document* source()
    {
        window->files().goTo({sourcesOf(window->workbench().activePad().settled()).front()});
        return window->tabs().current();
    }

    void write(const QString& text)
    {
        m_texts[source()->path()] = text;
        paste(text);
    }

    void openOne()
    {
        const QString name = toText(m_random.bounded(4));
        if (!m_texts.contains(absolutePath(name + ".cl")))
            m_texts[put(name + ".cl", kernelWith(0).toUtf8())] = kernelWith(0);
        window->files().open(name + ".pad.toml");
    }

    void closeOne()
    {
        if (m_texts.size() < 2)
            return;
        const QString path = source()->path();
        press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readFile(path, 1000), m_texts.take(path).toUtf8());
        window->files().close(window->workbench().activePad().document());
    }

    void killAHelper()
    {
        if (const QList<qint64> helpers = childrenOf(self()); !helpers.isEmpty()) {
            const qint64 victim = helpers[m_random.bounded(helpers.size())];
            kill(static_cast<pid_t>(victim), SIGKILL);
            QTRY_VERIFY_WITH_TIMEOUT(hasEnded(victim), patienceMs);
        }
    }

    /// Whatever came before, the present text runs and is what is shown.
    void proveHealthy()
    {
        const int value = m_random.bounded(6);
        write(kernelWith(value));
        press(Qt::Key_F5, Qt::ShiftModifier);
        settle();
        run();
        KP_STATUS(outcome, Ok);
        QCOMPARE(numbersOf(window->workbench().results().result()->memories.front().contents),
                 Numbers{static_cast<double>(value)});
        for (const auto& [path, text] : m_texts.asKeyValueRange())
            QCOMPARE(window->tabs().find(path)->text(), text);
    }

    void takeStep()
    {
        const auto key = [this](int code, Qt::KeyboardModifiers modifiers = {}) {
            return [=, this] { press(code, modifiers); };
        };
        const auto tryOut = [this](const char* trouble) {
            return [=, this] {
                write(kernelWith(m_random.bounded(6), trouble));
                press(Qt::Key_F5);
            };
        };
        const std::vector<std::pair<int, std::function<void()>>> steps{
            {12, tryOut("")},
            {3, tryOut("nonsense")},
            {4, tryOut("o[1L << 42] = 1;")},
            {2, tryOut("o[1] = 1;")},
            {3, tryOut(endless)},
            {6, [this] { write(kernelWith(m_random.bounded(6))); }},
            {5, key(Qt::Key_F5)},
            {6, key(Qt::Key_F5, Qt::ShiftModifier)},
            {2, key(Qt::Key_F6)},
            {1, key(Qt::Key_F5, Qt::ControlModifier)},
            {1, key(Qt::Key_F9)},
            {1, key(Qt::Key_F9, Qt::ShiftModifier)},
            {1, key(Qt::Key_P, Qt::ControlModifier)},
            {1, key(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier)},
            {1, key(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier)},
            {1, key(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier)},
            {3, key(Qt::Key_7 + m_random.bounded(3), Qt::AltModifier)},
            {3, key(Qt::Key_PageDown, Qt::ControlModifier)},
            {2, [this] { chooseAction("Live"); }},
            {7, [this] { killAHelper(); }},
            {3, [this] { window->workbench().devices().choose(phrase("0:%1", m_random.bounded(2))); }},
            {4, [this] { openOne(); }},
            {3, [this] { closeOne(); }},
            {7, [this] { proveHealthy(); }}};
        int lot = m_random.bounded(
            std::accumulate(steps.begin(), steps.end(), 0, [](int sum, const auto& step) { return sum + step.first; }));
        std::ranges::find_if(steps, [&](const auto& step) { return (lot -= step.first) < 0; })->second();
        QTest::qWait(m_random.bounded(3) == 0 ? m_random.bounded(300) : 0);
    }

    QRandomGenerator m_random{static_cast<quint32>(qEnvironmentVariableIntValue("KERNELPAD_SEED"))};
    QMap<QString, QString> m_texts; // what each open source must hold

private slots:
    void initTestCase()
    {
        qputenv("POCL_DEVICES", "pthread basic");
        qputenv("TMPDIR", QDir::currentPath().toUtf8());
    }

    void cleanup() { window.reset(); }

    void aRandomWalkLosesAndLeavesNothing()
    {
        for (int pad = 0; pad < 4; ++pad)
            put(phrase("%1.pad.toml", pad), phrase("[program]\nsources = ['%1.cl']\n%2", pad, oneElementPad).toUtf8());
        m_texts[put("0.cl", kernelWith(0).toUtf8())] = kernelWith(0);
        start({"0.pad.toml"});
        run();
        window.reset(); // Qt keeps a few descriptors from its first use on
        const qsizetype descriptorsBefore = descriptors();

        start({"0.pad.toml"});
        connect(&window->workbench(), &Workbench::ran, this, [this](const Task&, const Outcome& ran) {
            const QString text = m_texts.value(sourcesOf(window->workbench().activePad().document()).front());
            if (window->workbench().results().isOutcomeCurrent())
                KP_CONTAINS(text, phrase("o[0] = %1;", numbersOf(ran, "o").front()));
        });
        const int steps = std::max(qEnvironmentVariableIntValue("KERNELPAD_STEPS"), 150);
        for (int step = 1; step <= steps && !QTest::currentTestFailed(); ++step) {
            takeStep();
            if (step % 250 == 0)
                qInfo("after %d steps the window has %.0f MiB", step,
                      mebibytesIn(processFile(self(), "status"), "RssAnon"));
        }
        proveHealthy();
        window.reset();
        QCOMPARE(childrenOf(self()), QList<qint64>());
        QTRY_COMPARE(descriptors(), descriptorsBefore);
        QCOMPARE(temporaries(), QStringList());
    }

    void aKilledClientLeavesNoEngine()
    {
        const Task task = taskFor(
            kernelWith(0, "printf(\"in\\n\"); for (;;) ((global volatile int *)o)[0]++;").toUtf8(), oneElementPad);
        put(task.pad.path, task.pad.text.toUtf8());
        for (const QStringList& arguments : {QStringList{task.pad.path}, QStringList{"run", task.pad.path}}) {
            QProcess client;
            client.start(QCoreApplication::applicationDirPath() + "/kernelpad", arguments);
            QTRY_VERIFY_WITH_TIMEOUT(!childrenOf(client.processId()).isEmpty(), patienceMs);
            QTest::qWait(1500);
            const QList<qint64> helpers = childrenOf(client.processId());
            client.kill();
            client.waitForFinished();
            QTRY_VERIFY_WITH_TIMEOUT(std::ranges::all_of(helpers, hasEnded), patienceMs);
            QTRY_COMPARE(temporaries(), QStringList()); // a helper may have started since they were listed
        }
    }

    void aFullDiskKeepsTheFileAndTheText_data()
    {
        QTest::addColumn<int>("size");
        QTest::newRow("within Qt's buffer") << 3000;
        QTest::newRow("beyond it") << 100'000;
    }

    void aFullDiskKeepsTheFileAndTheText()
    {
        QFETCH(int, size);
        start({put("full.cl", "// saved")});
        const QString text = "// " + QString(size, 'x');
        paste(text);
        {
            const FileSizeLimit limit(1000);
            window->files().save();
        }
        KP_CONTAINS(label("alert.text"), "full.cl: File too large");
        QCOMPARE(readFile("full.cl", 100), "// saved");
        QCOMPARE(window->tabs().current()->text(), text);
    }

    void aReadOnlyFolderKeepsTheFileAndTheText()
    {
        start({put("locked/a.cl", "// saved")});
        paste(kernelWith(3));
        run();
        KP_STATUS(outcome, Ok);
        QVERIFY(chmod(".", 0755) == 0 && chmod("locked", 0555) == 0);
        setfsuid(65534); // root may write anywhere
        window->files().save();
        setfsuid(getuid());
        chmod("locked", 0755);
        KP_CONTAINS(label("alert.text"), "Permission denied");
        QCOMPARE(readFile("locked/a.cl", 100), "// saved");
        QVERIFY(window->tabs().current()->isModified());
        window->files().moveTo(window->tabs().current(), absolutePath("elsewhere.cl"));
        QCOMPARE(readFile("elsewhere.cl", 1000), kernelWith(3).toUtf8());
    }

    void markupInUsersTextIsNeverDrawnAsMarkup()
    {
        put("<u>.cl", "#warning <u>x\nkernel void k(global int *o) { printf(\"<u>x\"); }");
        start({put("<u>.pad.toml", "[program]\nsources = ['<u>.cl']\ndefines = { A = '<u>' }\n[params]\np = { value = "
                                   "'\"<u>\"', tune = ['\"<u>\"', '\"<u>x\"'] }\n" +
                                       oneElementPad.toUtf8() +
                                       "name = '<u>x'\n[[check]]\nname = '<u>x'\nthat = 'true'\n")});
        run();
        KP_STATUS(outcome, Ok);
        for (const int tool : {Qt::Key_B, Qt::Key_T, Qt::Key_D}) {
            press(tool, Qt::ControlModifier | Qt::ShiftModifier);
            settle();
        }
        int labels = 0;
        for (const QWidget* widget : window->findChildren<QWidget*>()) {
            QVERIFY2(!widget->toolTip().contains("<u>"), qPrintable(widget->toolTip()));
            if (const auto* shown = qobject_cast<const QLabel*>(widget); shown && shown->text().contains("<u>")) {
                QCOMPARE(shown->textFormat(), Qt::PlainText);
                ++labels;
            }
        }
        QCOMPARE_GE(labels, 3);
    }

    void twoWindowsKeepTheirOwnTextAndEngine()
    {
        start();
        paste(kernelWith(1));
        run();
        QTRY_VERIFY(!QDir(SessionStore::folder()).entryList({"*.json"}).isEmpty());
        std::unique_ptr<MainWindow> first = std::move(window);
        restart();
        QVERIFY(find<QWidget>("fileNotice")->isHidden());
        paste(kernelWith(2, "o[1L << 42] = 1;"));
        run();
        KP_STATUS(outcome, Crashed);
        window = std::move(first);
        activate(window.get());
        run();
        QCOMPARE(numbersOf(outcome, "o").front(), 1);
    }
};

KP_SUITE(EnduranceTest)

} // namespace kp::test

#include "EnduranceTest.moc"
