#include "core/client/BuildLog.h"
#include "core/data/Statistics.h"
#include "core/data/formats/DataFile.h"
#include "core/jobs/pads/OpenPad.h"
#include "core/jobs/reports/RunReport.h"
#include "core/protocol/Wire.h"
#include "core/protocol/system/SharedMemory.h"
#include "tests/support/Suite.h"

#include <QRandomGenerator>

#include <sys/mman.h>

namespace kp::test {

/// Gives each parser damaged copies of good input, which it must read or refuse. It finds most in the `address` build.
/// KERNELPAD_FUZZ_SECONDS is the time for each, after a fixed number of rounds.
class FuzzTest : public QObject {
    Q_OBJECT

    QByteArray damaged(QByteArray bytes, const QByteArray& other)
    {
        static const QByteArrayList words{"0",
                                          "-1",
                                          "4294967296",
                                          "99999999999999999999",
                                          "1e999",
                                          "nan",
                                          "\n",
                                          ",",
                                          ";",
                                          "(",
                                          ")",
                                          "[",
                                          "'",
                                          "\"",
                                          ":",
                                          "\xff\xff\xff\x7f",
                                          QByteArray(8, '\0'),
                                          QByteArray(8, '\xff')};
        for (int changes = 1 + m_random.bounded(4); changes > 0 && !bytes.isEmpty(); --changes) {
            const qsizetype at =
                m_random.bounded(m_random.bounded(2) ? bytes.size() : std::min<qsizetype>(bytes.size(), 128));
            const QByteArray word = m_random.bounded(4)
                                        ? words[m_random.bounded(words.size())]
                                        : other.mid(m_random.bounded(other.size()), m_random.bounded(60));
            const int kind = m_random.bounded(8);
            if (kind < 3)
                bytes[at] = static_cast<char>(m_random.bounded(2) ? m_random.bounded(256)
                                                                  : bytes[at] + m_random.bounded(5) - 2);
            else if (kind < 7)
                bytes.replace(at, kind < 6 ? word.size() : m_random.bounded(4), word);
            else
                bytes.remove(at, m_random.bounded(bytes.size()));
        }
        return bytes;
    }

    /// What was read joins the inputs now and then, so that damage adds up.
    void fuzz(QByteArrayList inputs, const std::function<void(const QByteArray&)>& parse)
    {
        for (const QByteArray& input : inputs)
            QCOMPARE(errorOf([&] { parse(input); }), "no error");
        inputs.removeAll(QByteArray());
        const QDeadlineTimer end(qEnvironmentVariableIntValue("KERNELPAD_FUZZ_SECONDS") * 1000LL);
        int rounds = 0;
        for (; rounds < 1500 || !end.hasExpired(); ++rounds) {
            const QByteArray input =
                damaged(inputs[m_random.bounded(inputs.size())], inputs[m_random.bounded(inputs.size())]);
            Outcome outcome;
            recordFailure(outcome, [&] { parse(input); });
            QVERIFY(outcome.status == Status::Ok || !outcome.message.isEmpty());
            if (outcome.status == Status::Ok && !input.isEmpty() && inputs.size() < 500 && m_random.bounded(100) == 0)
                inputs.append(input);
        }
        qInfo("%d inputs", rounds);
    }

    void fuzzFile(const QString& name, const QByteArrayList& inputs)
    {
        fuzz(inputs, [&](const QByteArray& bytes) {
            writeScratchFile(name, bytes);
            statistics(readDataFile(name, {.maxBytes = 1 << 24}));
        });
    }

    static QByteArrayList fixtures(const QString& folder, const QString& pattern)
    {
        QByteArrayList inputs;
        for (const QFileInfo& file : QDir(projectFile("tests/fixtures/" + folder)).entryInfoList({pattern}))
            inputs.append(readFile(file.filePath(), 1 << 20));
        return inputs;
    }

    static Task bug(const char* name) { return {loadPad(projectFile(phrase("docs/bugs/%1.pad.toml", name)))}; }

    QRandomGenerator m_random{static_cast<quint32>(qEnvironmentVariableIntValue("KERNELPAD_SEED"))};

private slots:
    void npyFiles() { fuzzFile("f.npy", fixtures("data", "[bcfhr]*.npy")); }
    void pnmFiles()
    {
        fuzzFile("f.pnm", {"P1 2 2 0 1 1 0", "P2\n# note\n2 1 999\n5 999", "P4 9 1\n\xaa\x80", "P5 2 1 65535\nabcd",
                           "P6 1 2 255\nabcdef"});
    }
    void textTables()
    {
        fuzzFile("f.csv", {"title\n\nx,y\n1,2.5\n3,-4e2\n", "\xef\xbb\xbf\"1,5\";2\r\n3;4\r\n",
                           "# note\n1\t2\t3\nnan\tinf\t0x10\n", "1 2\n3\n"});
    }

    void buildLogs()
    {
        const auto mirror = runPad(squareKernel, squarePad).program->mirror;
        fuzz(fixtures("build-logs", "*.log"),
             [&](const QByteArray& log) { mirror->diagnosticsIn(QString::fromUtf8(log)); });
    }

    void messagesOfTheEngine()
    {
        SharedMemory memory(Descriptor(memfd_create("results", 0)));
        memory.reserve(0);
        const Outcome outcome = runner().run(bug("unwritten"), {.wantsReferenceData = true});
        fuzz({encodeReply(*outcome.result, memory),
              encodeReply(BuildReply{true, "log", outcome.program->kernels}, memory),
              encodeReply(Failure{Status::RunFailed, "why"}, memory)},
             [&](const QByteArray& message) {
                 const Reply reply = decodeReply(message, memory);
                 if (const auto* result = std::get_if<RunResult>(&reply))
                     resultToText(*result);
                 if (const auto* failure = std::get_if<Failure>(&reply))
                     statusName(failure->status);
             });
    }
};

KP_SUITE(FuzzTest)

} // namespace kp::test

#include "FuzzTest.moc"
