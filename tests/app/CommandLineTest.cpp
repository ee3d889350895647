#include "tests/support/Suite.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QXmlStreamReader>

namespace kp::test {

class CommandLineTest : public QObject {
    Q_OBJECT

    QByteArray m_output;

    QJsonDocument call(const QStringList& arguments, int exitCode)
    {
        QProcess process;
        process.start(QCoreApplication::applicationDirPath() + "/kernelpad", arguments + QStringList{"--json"});
        process.waitForFinished(120'000);
        m_output = process.readAllStandardOutput();
        const QJsonDocument report = QJsonDocument::fromJson(m_output);
        [&] { QVERIFY2(process.exitCode() == exitCode && report["format"] == 1, m_output.left(600)); }();
        return report;
    }

    static void writePad(const QString& name, const QByteArray& code, const QString& body)
    {
        put(name + ".cl", code);
        put(name + padEnding, phrase("[program]\nsources = ['%1.cl']\n%2", QFileInfo(name).fileName(), body).toUtf8());
    }

private slots:
    void runPrintsSavesAndSets()
    {
        writePad("a", squareKernel, squarePad);
        QCOMPARE(call({"run", "a.cl", "--set", "n=2", "--print", "y", "--save", "y=y.csv"}, 0)["data"]["y"],
                 QJsonArray({1, 4, 0, 0}));
        KP_CONTAINS(call({"run", "a.cl", "--save", "y=y.csv", "--save", "x=./y.csv"}, 2)["message"].toString(),
                    "both 'y' and 'x'");
        QCOMPARE(readFile("y.csv", 100), "1\n4\n0\n0\n");
        QCOMPARE(call({"run", "a.pad.toml", "--load", "x=y.csv", "--print", "y"}, 0)["data"]["y"],
                 QJsonArray({1, 16, 0, 0}));
        QCOMPARE(call({"build", "a.cl"}, 0)["kernels"][0]["args"][0],
                 QJsonObject({{"name", "x"}, {"type", "float*"}, {"address", "global"}, {"size", 4}}));
    }

    void framesAreRecordedAsFilesOrAsAVideo()
    {
        writePad("r", "kernel void k(global uchar *o) { o[get_global_id(0)] += 40; }",
                 "[buffers.o]\nsize = [33, 17]\nkeep = true\n[[launch]]\nkernel = 'k'\nglobal = 'o.count'\n");
        const QJsonDocument report =
            call({"run", "r.cl", "--frames", "5", "--record", "o=r.png", "--record", "o=r.MP4", "--print", "o"}, 0);
        QCOMPARE(report["data"]["o"][0], 200);
        QCOMPARE(QProcess::execute("ffmpeg", {"-loglevel", "error", "-i", "r.MP4", "back-%d.png"}), 0);
        for (int frame = 0; frame < 5; ++frame) {
            QCOMPARE(qGray(QImage(phrase("r-000%1.png", frame)).pixel(32, 16)), 40 * (frame + 1));
            QVERIFY(std::abs(qGray(QImage(phrase("back-%1.png", frame + 1)).pixel(4, 4)) - 40 * (frame + 1)) < 6);
        }
        KP_CONTAINS(call({"run", "r.cl", "--record", "p=r.png"}, 2)["message"].toString(), "no buffer or image 'p'");
        writePad("flat", squareKernel, squarePad);
        const QByteArray video = readFile("r.MP4", 1 << 20);
        KP_CONTAINS(call({"run", "flat.cl", "--record", "y=r.MP4"}, 2)["message"].toString(),
                    "a picture needs a 2D size");
        QCOMPARE(readFile("r.MP4", 1 << 20), video);
    }

    void initWritesThePadThatABareKernelRunsWith()
    {
        put("src/b.cl", "#include <v.h>\nkernel void first(global int *o) {}\nkernel void k(global const int *x, "
                        "global int *o) { o[0] = x[0] + V + W; }");
        put("inc/v.h", "#define V 1000");
        const QStringList options{"src/b.cl", "--kernel", "k", "-I", "inc", "-DW=100"};
        const QJsonValue data = call(QStringList{"run", "--print", "o", "--print", "x"} + options, 0)["data"];
        QCOMPARE(data["o"][0].toInt(), data["x"][0].toInt() + 1100);
        call(QStringList{"init", "-o", "b.pad.toml"} + options, 0);
        QCOMPARE(call({"run", "b.pad.toml", "--print", "o"}, 0)["data"]["o"], data["o"]);
        KP_CONTAINS(call(QStringList{"init", "-o", "b.pad.toml"} + options, 2)["message"].toString(), "exists");
    }

    void debugListsStepsAndWatches()
    {
        writePad("d",
                 "kernel void k(global float *o) {\n int i = get_global_id(0);\n struct { int a; float2 b; } s;\n"
                 " for (s.a = 0; s.a < 2; s.a++)\n  o[i] += s.a * i;\n}\n",
                 "[buffers.o]\nsize = 4\n[[launch]]\nkernel = 'k'\nglobal = 4\nlocal = 2\n");
        const QJsonDocument report = call({"debug", "d.cl", "--writer", "o[3]"}, 0);
        QCOMPARE(report["work_item"], QJsonArray({3, 0, 0}));
        QCOMPARE(report["steps"][0]["arguments"]["o"], QJsonObject({{"buffer", "o"}, {"element", 0}}));
        QCOMPARE(report["steps"][1]["changes"]["s"],
                 QJsonObject({{"a", 0}, {"b", QJsonArray{QJsonValue(), QJsonValue()}}}));
        QCOMPARE(report["steps"][report["stop"].toInt()]["writes"],
                 QJsonArray({QJsonObject{{"buffer", "o"}, {"element", 3}, {"value", 3}}}));
        QCOMPARE(call({"debug", "d.cl", "--break", "d.cl:5 if s.a * i == 2"}, 0)["work_item"][0], 2);
        QCOMPARE(call({"debug", "d.cl", "--item", "1", "--steps", "3"}, 0)["truncated"], true);
        QCOMPARE(call({"debug", "d.cl", "--watch", "5:s.a * i", "--group", "1"}, 0)["watches"][0]["passes"],
                 QJsonArray({QJsonArray{0, 0}, QJsonArray{2, 3}}));
        for (const auto& [options, message] : std::vector<std::pair<QStringList, QString>>{
                 {{}, "needs --item"},
                 {{"--item", "x"}, "whole numbers"},
                 {{"--item", "1", "--launch", "j"}, "no launch 'j'"},
                 {{"--writer", "o"}, "NAME[INDEX]"},
                 {{"--writer", "o[1]", "--item", "1"}, "do not go together"},
                 {{"--break", "e.cl:5"}, "no file 'e.cl'"},
                 {{"--watch", "5:t"}, "does not stand on this line"},
                 {{"--watch", "5:i", "--group", "2"}, "the launch has 2 groups"}})
            KP_CONTAINS(call(QStringList{"debug", "d.cl"} + options, 2)["message"].toString(), message);
    }

    void picturesGoInAndOut()
    {
        QImage picture(7, 5, QImage::Format_RGB32);
        picture.fill(qRgb(20, 60, 100));
        picture.save("in.jpg", nullptr, 100);
        put("p.cl", "kernel void k(read_only image2d_t in, write_only image2d_t out) { int2 p = "
                    "(int2)(get_global_id(0), get_global_id(1)); write_imagef(out, p, 2 * read_imagef(in, p)); }");
        call({"run", "p.cl", "--load", "in=in.jpg", "--save", "out=out.png"}, 0);
        const QRgb in = QImage("in.jpg").pixel(6, 4);
        QCOMPARE(QImage("out.png").pixel(6, 4), qRgb(2 * qRed(in), 2 * qGreen(in), 2 * qBlue(in)));
    }

    void jsonIsExactForEveryNumber()
    {
        writePad("j", "kernel void k(global ulong *o, global float *f) { o[0] = -2; }",
                 "[buffers.f]\nvalues = [nan, -inf]\n" + oneElementPad);
        call({"run", "j.cl", "--print", "o", "--print", "f"}, 0);
        KP_CONTAINS(m_output, R"("data":{"f":["nan","-inf"],"o":[18446744073709551614]})");
    }

    void eachFailureHasItsExitCode()
    {
        writePad("bad", "kernel void k(global int *o) {\n  o[0] = nada;\n}", oneElementPad);
        QCOMPARE(call({"build", "bad.cl"}, 3)["diagnostics"][0]["line"], 2);
        KP_CONTAINS(call({"run", "absent.cl"}, 2)["message"].toString(), "absent.cl");
        KP_CONTAINS(call({"run", "bad.cl", "--nonsense"}, 2)["message"].toString(), "nonsense");
        KP_CONTAINS(call({"rnu"}, 2)["message"].toString(), "run");
        QCOMPARE(call({"run", "bad.cl", "--device", "voodoo"}, 5)["status"], "no_device");
        QCOMPARE(call({"devices"}, 0)["platforms"][0]["devices"][0]["id"], "0:0");
    }

    void aSuiteGoesOnAfterACrash()
    {
        for (const auto& [name, body] :
             {std::pair{"a", "o[1L << 42] = 1;"}, {"b", "o[0] = 1;"}, {"c<&>", "o[0] = 2; printf(\"\\1\");"}})
            writePad(phrase("suite/%1", name), phrase("kernel void k(global int *o) { %1 }", body).toUtf8(),
                     oneElementPad + "[[check]]\nof = 'o'\nvalues = [1]");
        QStringList statuses;
        for (const QJsonValue test : call({"test", "suite", "--junit", "out.xml"}, 1)["tests"].toArray())
            statuses.append(test["status"].toString());
        QCOMPARE(statuses, QStringList({"crashed", "ok", "check_failed"}));
        QStringList elements;
        QXmlStreamReader xml(readFile("out.xml", 1 << 20));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement)
                elements.append(xml.name().toString());
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(elements.join(' '), "testsuites testsuite testcase error testcase testcase failure system-out");
        QDir().mkdir("empty");
        call({"test", "empty"}, 2);
    }

    void aHangingBuildTimesOutAndTheSuiteGoesOn()
    {
        writePad("slow/a", endlessSource(), oneElementPad);
        const QJsonDocument report = call({"test", "slow", put("bare.cl", squareKernel), "--build-timeout", "5"}, 1);
        QCOMPARE(report["tests"][0]["status"], "timed_out");
        KP_CONTAINS(report["tests"][0]["message"].toString(), "--build-timeout");
        QCOMPARE(report["tests"][1]["status"], "ok");
    }

    void aFindingOnABareSourceCitesItsKernel()
    {
        const QString source =
            put("over.cl", "\n\nkernel void k(global int *o) { if (get_global_id(0) == 0) o[-1] = 1; }");
        const QJsonValue finding = call({"run", "over.cl"}, 1)["findings"][0];
        QCOMPARE(finding["file"], source);
        QCOMPARE(finding["line"], 3);
    }

    void lostOutputIsAFailure()
    {
        QProcess process;
        process.setStandardOutputFile("/dev/full");
        process.start(QCoreApplication::applicationDirPath() + "/kernelpad", {"--version"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        KP_CONTAINS(process.readAllStandardError(), "cannot write to standard output: No space left");
    }

    void onlyTheStartOfAPathIsShortened()
    {
        const QString path = "/elsewhere" + absolutePath("a.cl");
        QProcess process;
        process.start(QCoreApplication::applicationDirPath() + "/kernelpad", {"run", path});
        QVERIFY(process.waitForFinished());
        KP_CONTAINS(process.readAllStandardError(), "cannot read " + path);
    }

    void killingTheClientEndsItsEngineAndLeavesNoFiles()
    {
        writePad("loop", "kernel void k(global volatile int *o) { while (o[0] == 0) {} }", oneElementPad);
        QDir().mkdir("temporary");
        QProcess client;
        client.setEnvironment(QProcess::systemEnvironment() << "TMPDIR=" + absolutePath("temporary"));
        client.start(QCoreApplication::applicationDirPath() + "/kernelpad", {"run", "loop.cl"});
        QVERIFY(client.waitForStarted());
        QTRY_VERIFY_WITH_TIMEOUT(!QDir("temporary").isEmpty(), 60'000);
        QTest::qWait(1500);
        client.kill();
        client.waitForFinished();
        QTRY_VERIFY_WITH_TIMEOUT(QDir("temporary").isEmpty(), 60'000); // the engine's last act
    }
};

KP_SUITE(CommandLineTest)

} // namespace kp::test

#include "CommandLineTest.moc"
