#include "core/pad/PadReader.h"
#include "tests/support/Suite.h"

#include <QDir>

namespace kp::test {

class BuildLogTest : public QObject {
    Q_OBJECT

private slots:
    void everyDriversLogGivesTheRealPlace_data()
    {
        QTest::addColumn<QString>("log");
        QTest::addColumn<QStringList>("places");
        for (const QString driver : {"clover", "intel", "oclgrind", "pocl3", "pocl7", "rusticl"}) {
            const auto row = [&](const char* kind, const QStringList& places) {
                QTest::newRow(qPrintable(driver + '-' + kind)) << driver + '-' + kind << places;
            };
            row("error", {"error two.cl:1:10"});
            row("header", {"error bad.h:2:23"});
            row("undeclared", {"error one.cl:1:34"});
            row("warning",
                driver == "rusticl" ? QStringList() : QStringList{"warning one.cl:1:2", "warning two.cl:2:20"});
            if (driver != "oclgrind") { // it ignores #line, and builds without the missing function
                row("link", {"error two.cl:3:6"});
                row("macro", {"error my näme.cl:4:10", "error my näme.cl:4:20", "warning my näme.cl:4:28"});
            }
        }
        QTest::newRow("nvidia") << "nvidia-line" << QStringList{"error two.cl:2:8", "warning two.cl:3:9"};
        QTest::newRow("nvidia-link") << "nvidia-link" << QStringList{"error two.cl:4:6"};
    }

    void everyDriversLogGivesTheRealPlace()
    {
        QFETCH(QString, log);
        QFETCH(QStringList, places);
        put("one.cl", QByteArray(50, ' '));
        put("two.cl", QByteArray(50, ' ') + '\n' + QByteArray(50, ' ') + "\nvoid missing(int);\nvoid f(int);\n");
        const SourceMirror mirror(readPad("program.sources = ['one.cl', 'two.cl']", absolutePath("a.pad.toml")), {}, {},
                                  {});
        QStringList found;
        for (Diagnostic diagnostic : mirror.diagnosticsIn(
                 decodeText(readFile(projectFile("tests/fixtures/build-logs/" + log + ".log"), 1 << 20)))) {
            diagnostic.place.file = QFileInfo(diagnostic.place.file).fileName();
            if (diagnostic.severity != Diagnostic::Severity::Note)
                found.append(phrase("%1 %2", diagnostic.severityName(), diagnostic.place));
        }
        QCOMPARE(found, places);
    }

    void placesSurviveHeadersDefinesAndEncodings()
    {
        put("my dïr/bad.h", "// caf\xe9\n\nint f(void) { return nope; }\n");
        const Outcome outcome =
            runner().build(taskFor("\xEF\xBB\xBF#include \"my dïr/bad.h\"\r\nvoid g(void) {\r\n/* é日 */ nada;\r\n}",
                                   "defines = { A = 1, B = 2 }\ncode = '''\n\nint h(void) { return zilch; }'''"));
        KP_STATUS(outcome, BuildFailed);
        QStringList places;
        for (const Diagnostic& diagnostic : outcome.diagnostics)
            places.append(toText(diagnostic.place).remove(QDir::currentPath()));
        QCOMPARE(places, QStringList({"/my dïr/bad.h:3:22", "/a.cl:3:10", "/a.pad.toml:6:22"}));
    }

    void headersAreNeverStale()
    {
        for (const char* include : {"#include \"sub dir/v.h\"", "#define H \"sub dir/v.h\"\n#include H"}) {
            for (const int value : {7, 8}) {
                put("sub dir/v.h", "#define V " + QByteArray::number(value));
                QCOMPARE(numbersOf(runPad(include + QByteArray("\nkernel void k(global int *o) { o[0] = V; }"),
                                          oneElementPad),
                                   "o"),
                         Numbers({1.0 * value}));
            }
        }
        Task task = taskFor("#include \"sub dir/v.h\"\nkernel void k(global int *o) { o[0] = V; }", oneElementPad);
        task.files = Snapshot({{absolutePath("sub dir/v.h"), "#define V 9"}});
        QCOMPARE(numbersOf(runner().run(task), "o"), Numbers({9}));
    }
};

KP_SUITE(BuildLogTest)

} // namespace kp::test

#include "BuildLogTest.moc"
