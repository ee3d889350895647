#include "core/jobs/debug/Checked.h"
#include "core/jobs/test/TestSuite.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

namespace kp::test {

/// Runs each kernel of the files in tests/checks over 128 work-items in groups of 64, with buffers of its own: `o`
/// starts as zeros, `u` is undefined, and the others count up. A comment "kind: words" marks each line that has a
/// finding.
class CheckedKernelsTest : public QObject {
    Q_OBJECT

    struct Expected {
        int line;
        QString kind;
        QString words;
    };

    static std::vector<Expected> expectedIn(const QString& path, bool sanitizes)
    {
        static const QRegularExpression comment(R"(\S +// (\w+): (.*))");
        const QStringList alwaysFound{"out_of_bounds", "misaligned", "division_by_zero", "image_misuse"};
        std::vector<Expected> all;
        const QStringList lines = QString::fromUtf8(readFile(path, 1 << 20)).split('\n');
        for (int index = 0; index < lines.size(); ++index) {
            if (const auto match = comment.match(lines[index]);
                match.hasMatch() && (sanitizes || alwaysFound.contains(match.captured(1))))
                all.push_back({index + 1, match.captured(1), match.captured(2)});
        }
        return all;
    }

    /// Adds the kernel's own buffer or image to `memories`, and gives what to bind.
    static QString bindingFor(const KernelSignature& kernel, const Argument& argument, QString& memories)
    {
        const QString name = kernel.name + '_' + argument.name;
        switch (argument.kind()) {
        case Argument::Kind::Local:
            return "{ count = 64 }";
        case Argument::Kind::Sampler:
            return phrase("'%1'", argument.name);
        case Argument::Kind::Image:
            memories += phrase("[images.%1]\nsize = [8, 4]\nfill = 'col'\n", name);
            break;
        default:
            memories += phrase("[buffers.%1]\nsize = 128\n%2\n", name,
                               argument.name == "o"   ? ""
                               : argument.name == "u" ? "undefined = true"
                                                      : "fill = 'i'");
        }
        return phrase("'%1'", name);
    }

    static Task taskWithEachKernel(const QString& path)
    {
        const QString options =
            QRegularExpression("^// options: (.*)").match(QString::fromUtf8(readFile(path, 1 << 20))).captured(1);
        Task task{{absolutePath("a.pad.toml"), phrase("[program]\nsources = ['%1']\noptions = '%2'\n", path, options)}};
        const Outcome built = runner().build(task);
        QString memories = "[samplers.edge]\n[samplers.smooth]\nfilter = 'linear'\n";
        for (const KernelSignature& kernel : built.program ? built.program->kernels : std::vector<KernelSignature>()) {
            QStringList bindings;
            for (const Argument& argument : kernel.args)
                bindings.append(bindingFor(kernel, argument, memories));
            task.pad.text += phrase("[[launch]]\nkernel = '%1'\nglobal = 128\nlocal = 64\nargs = [%2]\n", kernel.name,
                                    bindings.join(", "));
        }
        task.pad.text += memories;
        return task;
    }

    /// What is missing, and what is too much.
    static QString disagreement(const Outcome& outcome, const std::vector<Expected>& expected)
    {
        const auto fits = [](const Finding& finding, const Expected& wanted) {
            const bool isOtherSide = finding.kind == Finding::Kind::DataRace && finding.otherPlace.line == wanted.line;
            return kindName(finding.kind) == wanted.kind && (finding.place.line == wanted.line || isOtherSide) &&
                   finding.message.contains(wanted.words);
        };
        QString text;
        for (const Expected& wanted : expected) {
            if (std::ranges::none_of(outcome.findings, [&](const Finding& finding) { return fits(finding, wanted); }))
                text += phrase("\nmissing on line %1: %2", wanted.line, wanted.words);
        }
        for (const Finding& finding : outcome.findings) {
            if (std::ranges::none_of(expected, [&](const Expected& wanted) { return fits(finding, wanted); }))
                text += phrase("\nunexpected on line %1: %2", finding.place.line, finding.message);
        }
        for (const Diagnostic& warning : outcome.checkWarnings)
            text += "\nwarning: " + warning.message;
        return text;
    }

private slots:
    void findingsAreThoseInTheComments_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<bool>("sanitizes");
        for (const QFileInfo& file : QDir(projectFile("tests/checks")).entryInfoList({"*.cl"})) {
            if (!expectedIn(file.filePath(), false).empty() || expectedIn(file.filePath(), true).empty())
                QTest::newRow(qPrintable(file.baseName() + " checked")) << file.filePath() << false;
            QTest::newRow(qPrintable(file.baseName() + " sanitized")) << file.filePath() << true;
        }
    }

    void findingsAreThoseInTheComments()
    {
        QFETCH(QString, path);
        QFETCH(bool, sanitizes);
        if (readFile(path, 1 << 20).contains("Not for a GPU") && runner().deviceFor({}).description.isGpu())
            QSKIP("a missed fault could take the GPU down");
        const Task task = taskWithEachKernel(path);
        if (runner().build(task).message.contains("compiler crashed") &&
            qEnvironmentVariableIsSet("KERNELPAD_TEST_DRIVER"))
            QSKIP("this driver cannot build the file even as it is");
        const Outcome outcome = runChecked(runner(), task, {}, {sanitizes}, {});
        QVERIFY2(outcome.result, qPrintable(outcome.message + outcome.driverErrors));
        const std::vector<Expected> expected = expectedIn(path, sanitizes);
        const QString wrong = disagreement(outcome, expected);
        QVERIFY2(wrong.isEmpty(), qPrintable(wrong));
        if (expected.empty())
            QCOMPARE(changedMemories(runner().run(task), outcome), QStringList());
    }
};

KP_SUITE(CheckedKernelsTest)

} // namespace kp::test

#include "CheckedKernelsTest.moc"
