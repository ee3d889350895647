#include "core/jobs/test/TestSuite.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

namespace kp::test {

class ManualTest : public QObject {
    Q_OBJECT

private slots:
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
