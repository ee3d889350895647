#include "core/jobs/test/TestSuite.h"
#include "tests/support/Suite.h"

#include <QProcess>
#include <QRegularExpression>

namespace kp::test {

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void eachSubcommandIsInTheManPageTheManualAndTheCompletion()
    {
        const auto complete = [](const QString& words) {
            QProcess shell;
            shell.start("bash", {"-c",
                                 phrase(". \"$0\"; COMP_WORDS=(kernelpad %1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                                        "_kernelpad \"$1\"; echo ${COMPREPLY[*]}",
                                        words),
                                 projectFile("resources/desktop/kernelpad.bash"),
                                 QCoreApplication::applicationDirPath() + "/kernelpad"});
            shell.waitForFinished();
            return QString(shell.readAll()).simplified().split(' ');
        };
        const QStringList commands = complete("''");
        QCOMPARE(commands.size(), QDir(projectFile("app/commands")).entryList({"*.cpp"}).size());
        for (const QString& command : commands) {
            QVERIFY2(readFile(projectFile("resources/desktop/kernelpad.1"), 1 << 20)
                         .contains(".B " + command.toUtf8() + '\n'),
                     qPrintable(command));
            QVERIFY2(readFile(projectFile("docs/command-line.md"), 1 << 20).contains("`kernelpad " + command.toUtf8()),
                     qPrintable(command));
            QVERIFY2(complete(command + " --").contains("--json"), qPrintable(command));
        }
    }

    void eachLinkLeadsSomewhere()
    {
        static const QRegularExpression link(R"(\]\(([^)#:]*)(?:#([\w-]+))?\))");
        static const QRegularExpression punctuation("[^\\w #\\n-]");
        const QDir top(projectFile(""));
        QStringList broken;
        for (const QFileInfo& page : top.entryInfoList({"*.md"}) + QDir(top.filePath("docs")).entryInfoList({"*.md"})) {
            for (const auto& match : link.globalMatch(decodeText(readFile(page.filePath(), 1 << 20)))) {
                const QString target =
                    match.captured(1).isEmpty() ? page.filePath() : page.dir().filePath(match.captured(1));
                const auto hasHeading = [&] {
                    return decodeText(readFile(target, 1 << 20))
                        .toLower()
                        .remove(punctuation)
                        .replace(' ', '-')
                        .contains("#-" + match.captured(2) + '\n');
                };
                if (!QFileInfo::exists(target) || (match.hasCaptured(2) && !hasHeading()))
                    broken.append(page.fileName() + match.captured());
            }
        }
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join(", ")));
    }

    void everyPadPassesItsChecks_data()
    {
        QTest::addColumn<QString>("path");
        const QString manual = decodeText(readFile(projectFile("docs/pads.md"), 1 << 20));
        int number = 0;
        for (const auto& block : QRegularExpression("```toml\n([^`]*)```").globalMatch(manual))
            QTest::addRow("pads.md, example %d", ++number)
                << put(phrase("%1.pad.toml", block.capturedStart()), block.captured(1).toUtf8());
        QVERIFY(number >= 3);
        for (const QString& pad : findPads({projectFile("kernels")}))
            QTest::newRow(qPrintable(QFileInfo(pad).fileName())) << pad;
    }

    void everyPadPassesItsChecks()
    {
        QFETCH(QString, path);
        const Outcome outcome = runTest(runner(), path, {}, {}, {}).outcome;
        KP_STATUS(outcome, Ok);
        QVERIFY(!outcome.result->checks.empty());
    }
};

KP_SUITE(ManualTest)

} // namespace kp::test

#include "ManualTest.moc"
