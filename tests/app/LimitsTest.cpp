#include "core/pad/TomlValues.h"
#include "tests/support/Suite.h"

#include <QProcess>

namespace kp::test {

/// Input beyond the limits of docs/pads.md, for a program that may take 2 GB of address space.
class LimitsTest : public QObject {
    Q_OBJECT

    static QString runCapped(const QString& pad, int exitCode)
    {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        const QString cap; // these reserve terabytes
#else
        const QString cap = "ulimit -v 2000000; POCL_MAX_PTHREAD_COUNT=2 MALLOC_ARENA_MAX=2 ";
#endif
        QProcess process;
        process.start("sh", {"-c", cap + "exec \"$0\" run \"$1\"",
                             QCoreApplication::applicationDirPath() + "/kernelpad", put("a.pad.toml", pad.toUtf8())});
        process.waitForFinished(120'000);
        const QString said = process.readAllStandardOutput().right(200) + process.readAllStandardError();
        return process.exitStatus() == QProcess::NormalExit && process.exitCode() == exitCode
                   ? said
                   : phrase("exit code %1", process.exitCode());
    }

    static QString padWith(const QString& rest, const char* source = "a.cl")
    {
        return phrase("[program]\nsources = ['%1']\n%2%3", source, oneElementPad, rest);
    }

    static QString numbered(const char* line, int count)
    {
        QString text;
        for (int number = 0; number < count; ++number)
            text += phrase(line, number, number + 1);
        return text;
    }

private slots:
    void initTestCase()
    {
        put("a.cl", "kernel void k(global int *o) { o[0] = 1; }");
        QVERIFY(QFile::resize(put("huge.cl", {}), 3'000'000'000));
        put("huge.ppm", "P6 100000 100000 255\nabc");
        put("includer.cl", "#include \"huge.cl\"\n");
        put("self.cl", "#include \"self.cl\"\n");
        put("nested.cl", "typedef int S0;\n" + numbered("typedef struct { S%1 a; } S%2;\n", 500).toUtf8() +
                             "kernel void k(global S500 *o) {}");
    }

    void theRefusalNamesTheLimit_data()
    {
        QTest::addColumn<QString>("pad");
        QTest::addColumn<int>("exitCode");
        QTest::addColumn<QString>("message");
        const auto many = [](const char* text) { return QString(text).repeated(100'000); };
        const auto script = [](const char* text) { return padWith(phrase("[host]\nscript = '%1'", text)); };
        QTest::newRow("source") << padWith({}, "huge.cl") << 2 << "the limit is 64 MiB";
        QTest::newRow("header") << padWith({}, "includer.cl") << 2 << "the limit is 64 MiB";
        QTest::newRow("picture") << padWith("[images.p]\nfile = 'huge.ppm'") << 2 << "100000×100000 pixels";
        QTest::newRow("buffer") << padWith("[buffers.b]\ntype = 'int'\nsize = '1 << 50'") << 2 << "allocates at most";
        QTest::newRow("includes") << padWith({}, "self.cl") << 3 << "nested too deeply";
        QTest::newRow("structs") << padWith({}, "nested.cl") << 2 << "more than 64 deep";
        QTest::newRow("lists") << padWith("x = " + many("[") + many("]")) << 2 << "more than 32 deep";
        QTest::newRow("dotted key") << padWith(many("a.") + "a = 1") << 2 << "more than 32 deep";
        QTest::newRow("dotted header") << padWith('[' + many("\"a\" . ") + "a]") << 2 << "more than 32 deep";
        QTest::newRow("dotted inline key")
            << padWith("x = { y = 1, " + many("'a'.") + "a = 1 }") << 2 << "more than 32 deep";
        QTest::newRow("keys") << padWith("[params]\n" + numbered("p%1 = %2\n", 20'000)) << 2 << "the limit is 4096";
        QTest::newRow("names") << padWith("[params]\np600 = 1\n" + numbered("p%1 = 'p%2'\n", 600)) << 2
                               << "more than 500 names";
        QTest::newRow("calls") << script("local function f() return 1 + f() end f()") << 2 << "stack overflow";
        QTest::newRow("script's memory") << script("local s = \"x\" while true do s = s .. s end") << 2
                                         << "at most 256 MiB";
        QTest::newRow("output") << script("for n = 1, 1000 do print(string.rep(\"x\", 100000)) end") << 0
                                << "Cut off after 64 MiB";
    }

    void theRefusalNamesTheLimit()
    {
        QFETCH(QString, pad);
        QFETCH(int, exitCode);
        QFETCH(QString, message);
        KP_CONTAINS(runCapped(pad, exitCode), message);
    }

    void dotsOutsideKeysAreNoNesting()
    {
        const QString numbers = '[' + QString("0. ").repeated(50) + "0.5]";
        QCOMPARE(parseToml(phrase("# %1\na = '%1'\nb = \"\"\"\n%1\"\"\"\nc = '''\n%1'''", numbers), {}).keys.size(), 3);
    }

    void aMacroStaysItsOwnText()
    {
        const auto runWith = [](const char* line) {
            return runPad("kernel void k(global int *o) { o[0] = sizeof(A); } /* */", line + ('\n' + oneElementPad));
        };
        QCOMPARE(numbersOf(runWith("defines = { A = '\"$(x); -w /* %1\"' }"), "o"), Numbers{15});
        QCOMPARE(numbersOf(runWith("defines = { A = \"short\\r[3] /* \\n */ // /*\" }"), "o"), Numbers{6});
        for (const char* line : {"defines = { A = 'C:\\' }", "options = '-DA=1/*'"})
            KP_CONTAINS(runWith(line).message, "would swallow the source");
    }
};

KP_SUITE(LimitsTest)

} // namespace kp::test

#include "LimitsTest.moc"
