#include "core/jobs/debug/Checked.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

namespace kp::test {

/// Each kernel in the folder KERNELPAD_CORPUS, with its guessed pad, must instrument and build, and without a finding
/// give the bits of a plain run, also in a recording. KERNELPAD_KERNELS is a pattern for the "file/kernel" of those to
/// try.
class CorpusTest : public QObject {
    Q_OBJECT

private slots:
    void checksChangeNothing_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("kernel");
        if (qEnvironmentVariableIsEmpty("KERNELPAD_CORPUS"))
            QSKIP("KERNELPAD_CORPUS names no folder");
        const QRegularExpression wanted(qEnvironmentVariable("KERNELPAD_KERNELS"));
        for (const QFileInfo& file : QDir(qEnvironmentVariable("KERNELPAD_CORPUS")).entryInfoList({"*.cl"})) {
            const Outcome built = runner().build(
                {{absolutePath("a.pad.toml"), phrase("[program]\nsources = ['%1']\n", file.absoluteFilePath())}});
            for (const KernelSignature& kernel :
                 built.program ? built.program->kernels : std::vector<KernelSignature>()) {
                if (const QString name = file.baseName() + '/' + kernel.name; name.contains(wanted))
                    QTest::newRow(qPrintable(name)) << file.absoluteFilePath() << kernel.name;
            }
        }
    }

    void checksChangeNothing()
    {
        QFETCH(QString, path);
        QFETCH(QString, kernel);
        Task task{.timeoutSeconds = 20};
        KP_STATUS(openPad(runner(), task, path, {.kernel = kernel}), Ok);
        const Outcome sanitized = runChecked(runner(), task, {}, {.sanitizes = true}, {});
        const Outcome checked = runChecked(runner(), task, {}, {}, {});
        for (const Outcome& outcome : {sanitized, checked})
            QVERIFY2(outcome.result || outcome.status == Status::TimedOut, qPrintable(outcome.message));
        for (const Diagnostic& problem : sanitized.checkProblems())
            qInfo().noquote() << toText(problem);
        const auto isUnpredictable = [](const Finding& finding) {
            return finding.kind != Finding::Kind::SignedOverflow;
        };
        const auto isDoubt = [](const Diagnostic& warning) { return warning.place.isKnown(); };
        if (!sanitized.result || !checked.result || std::ranges::any_of(sanitized.checkWarnings, isDoubt) ||
            std::ranges::any_of(sanitized.findings, isUnpredictable))
            QSKIP("with its guessed pad, it has a finding or takes too long");
        const Outcome plain = runner().run(task);
        KP_STATUS(plain, Ok);
        QCOMPARE(changedMemories(plain, checked), QStringList());
        QCOMPARE(changedMemories(plain, sanitized), QStringList());
        task.timeoutSeconds = 300; // PoCL compiles within a run, and a large kernel's recording takes it a while
        if (sanitized.findings.empty())
            QCOMPARE(wrongWriteIn(task, *plain.result), QString());
    }
};

KP_SUITE(CorpusTest)

} // namespace kp::test

#include "CorpusTest.moc"
