#include "core/capture/SavedFiles.h"
#include "core/client/BuildLog.h"
#include "core/client/host/HostPrograms.h"
#include "core/data/Statistics.h"
#include "core/data/formats/DataFile.h"
#include "core/jobs/capture/LaunchList.h"
#include "core/jobs/capture/RecordedPad.h"
#include "core/jobs/capture/SharedFolder.h"
#include "core/jobs/pads/Knobs.h"
#include "core/jobs/pads/OpenPad.h"
#include "core/jobs/reports/RunReport.h"
#include "core/pad/formula/FormulaTree.h"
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

    template <class... Structs>
    static QByteArray bytesOf(const Structs&... values)
    {
        return (QByteArray(reinterpret_cast<const char*>(&values), sizeof values) + ...);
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

    void containers_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"f.npz", "f.nii", "f.nii.gz", "f.nrrd", "f.wav", "f.flac", "f.mtx", "f.tif"})
            QTest::newRow(name) << name;
    }

    void containers()
    {
        QFETCH(QString, name);
        const bool isSound = name == "f.wav" || name == "f.flac";
        writeDataFile(name, Array(ElementType::of(scalars::int16), isSound           ? Extent(40)
                                                                   : name == "f.mtx" ? Extent(3, 2)
                                                                                     : Extent(3, 2, 2)));
        QByteArrayList inputs{readFile(name, 1 << 20)};
        if (name == "f.mtx")
            inputs.append("%%MatrixMarket matrix coordinate real symmetric\n% note\n3 3 2\n2 1 0.5\n3 3 -1\n");
        if (name == "f.nrrd")
            inputs.append("NRRD0004\ntype: float\ndimension: 2\nsizes: 2 2\nencoding: text\n\n1 2 3 4\n");
        fuzzFile(name, inputs);
    }

    void textsWithCodeInThem()
    {
        fuzz({"const char *s = \"#define N \" + n + \"\\nkernel void k() {\\x41}\" R\"x(\n)x\";",
              "#define S(...) #__VA_ARGS__\nauto s = S(kernel void k() { f(1, 2); });",
              "s = f\"\"\"kernel void k() {{ {n} }}\"\"\" + r'\\'\nt = '\\n'.join(['kernel void j()', '{}'])",
              "let s = r#\"kernel void k() {}\"#; var t = `kernel void j() {}`",
              "#define N (-1.5e3f) /* a */\nlocal int t[N];", "max(x[i].y, -2 ^ .5e1) > 0 and not (col ~= 1) or 0x1p2"},
             [](const QByteArray& text) {
                 for (const char* path : {"a.cpp", "a.py", "a.rs", "a.go", "a.java", "a.cl"}) {
                     for (const HostProgram& program : hostProgramsIn(text, path))
                         program.positionOf(program.placeAt(text.size() / 4));
                 }
                 SourceKnob::at(text, text.size() / 3);
                 FormulaTree::parse(QString::fromUtf8(text));
             });
    }

    void messagesOfALink()
    {
        const Task task = bug("unwritten");
        const Outcome outcome = runner().run(task, {.wantsReferenceData = true});
        const RunRequest request{{}, outcome.program->text,  task.pad,
                                 {}, outcome.program->types, {TracedRun{.breakpoints = {{}}}}};
        fuzz({encode<ToFarSide>(EngineCall{"driver", request, 5}), encode<ToFarSide>(FetchCall{1, {"x"}}),
              encode<ToFarSide>(BulkPart{"bytes"})},
             [](const QByteArray& message) { decode<ToFarSide>(message); });
        fuzz({encode<FromFarSide>(Answer{*outcome.result}, [](const Array&) { return 0; }),
              encode<FromFarSide>(runner().devices()), encode<FromFarSide>(Activity{"running"})},
             [](const QByteArray& message) {
                 std::vector<PlacedArray> arrays;
                 const auto read = decode<FromFarSide>(message, &arrays, 1 << 24);
                 if (const auto* list = std::get_if<DeviceList>(&read))
                     list->choose({}).description.expressionTable();
             });
    }

    /// They lie in the memory of a program that may write anywhere.
    void recordsOfACapture()
    {
        using namespace capture;
        const SharedFolder folder;
        const std::array<std::uint64_t, 6> values{4, 5, 6, 7};
        fuzz({bytesOf(Record{.dimensions = 1, .number = 1, .values = values},
                      Record{.kind = Record::Kind::Saving, .number = 1},
                      Record{.kind = Record::Kind::Finished, .hasTimes = true, .number = 1, .values = values},
                      Record{.kind = Record::Kind::Refused, .number = 1})},
             [&](const QByteArray& bytes) {
                 std::vector<Record> records(bytes.size() / sizeof(Record));
                 std::copy_n(bytes.data(), records.size() * sizeof(Record), reinterpret_cast<char*>(records.data()));
                 LaunchList list;
                 for (const Record& record : records)
                     list.take(record, folder.board());
                 list.totals();
                 list.timeline();
             });

        const SavedMemory buffer{.objectType = 0x10F0, .storage = 1, .before = {0, 32}, .after = {32, 32}};
        const SavedMemory part{
            .objectType = 0x10F0, .storage = 1, .offsetBytes = 16, .before = {16, 16}, .after = {48, 16}};
        const SavedMemory image{0x10F1, 0x10B5, 0x10D2, {2, 2, 1}, 2, 0, {0, 16}, {16, 16}};
        const PadFolder pads("fuzzed");
        fuzz(
            {bytesOf(SavedLaunch{1, 1, 1, 0, {0, 1}, {0, 1}, 2, {4, 2, 1}, {}, {}, 4, 3},
                     SavedArgument{.value = {0, 8}, .memory = 0}, SavedArgument{.value = {0, 8}, .memory = 1},
                     SavedArgument{.value = {0, 8}, .memory = 2}, SavedArgument{.value = {0, 4}}, buffer, part, image)},
            [&](const QByteArray& bytes) {
                folder.write(launchFile(1), bytes);
                const RecordedLaunch launch = folder.readLaunch(1);
                RecordedPad(launch, nullptr, pads).text();
            });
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
