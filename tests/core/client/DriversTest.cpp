#include "core/jobs/reports/DeviceReport.h"
#include "core/jobs/reports/DeviceSummary.h"
#include "tests/support/Suite.h"

#include <QJsonDocument>
#include <QProcess>

namespace kp::test {

class DriversTest : public QObject {
    Q_OBJECT

    static void useDrivers(const QStringList& libraries)
    {
        QTemporaryDir folder("vendors-XXXXXX");
        folder.setAutoRemove(false);
        for (qsizetype index = 0; index < libraries.size(); ++index)
            put(folder.filePath(phrase("%1.icd", index)), libraries[index].toUtf8());
        qputenv("OCL_ICD_VENDORS", absolutePath(folder.path()).toUtf8());
    }

    static QString fakeDriver(const QString& name, const QByteArray& start)
    {
        put(name + ".c",
            "#include <stdlib.h>\n#include <unistd.h>\n__attribute__((constructor)) static void start(void) { " +
                start + " }");
        QProcess::execute("cc", {"-shared", "-fPIC", name + ".c", "-o", name + ".so"});
        return absolutePath(name + ".so");
    }

private slots:
    void cleanup() { qputenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors/pocl.icd"); }

    void everyPropertyThatClinfoHas()
    {
        QProcess clinfo;
        clinfo.start("clinfo", {"--json"});
        QVERIFY(clinfo.waitForFinished(120'000));
        const QJsonObject wanted =
            QJsonDocument::fromJson(clinfo.readAllStandardOutput())["devices"][0]["online"][0].toObject();
        const Properties got = Runner().devices().choose({}).description.properties;
        QVERIFY(wanted.size() > 100 && std::ssize(got.rows) >= wanted.size());
        for (const QString& name : wanted.keys().filter(QRegularExpression("^CL_(DEVICE|DRIVER)_"))) {
            QVERIFY2(findNamed(got.rows, name), qPrintable(name));
            if (wanted[name].isDouble() && name != "CL_DEVICE_GLOBAL_MEM_SIZE" &&
                name != "CL_DEVICE_MAX_CLOCK_FREQUENCY")
                QVERIFY2(wanted[name].toInteger() == static_cast<qint64>(got.number(name)), qPrintable(name));
        }
    }

    void brokenDriversDoNotHideAGoodOne()
    {
        useDrivers({fakeDriver("crash", "abort();"), fakeDriver("hang", "sleep(100);"), "libabsent.so.1",
                    "libRusticlOpenCL.so.1", "libpocl.so.2"});
        Runner patient;
        const DeviceList list = patient.devices();
        QCOMPARE(list.devices().size(), 1U);
        QCOMPARE(list.problems.size(), 3U);
        KP_CONTAINS(list.problems[0].message, "SIGABRT");
        KP_CONTAINS(list.problems[1].message, "20 s");
        KP_CONTAINS(list.problems[2].message, "libabsent.so.1: cannot open shared object file");
        KP_CONTAINS(list.platforms.back().hint(), "RUSTICL_ENABLE");
        KP_CONTAINS(patient.run(taskFor(squareKernel, squarePad)).diagnostics.at(0).message,
                    "are missing, because it crashed");
    }

    void aDriverThatCannotBindIsNeverTheDefault()
    {
        qputenv("LP_CL", "1");
        useDrivers({"libMesaOpenCL.so.1", "libpocl.so.2"});
        QCOMPARE(Runner().devices().choose({}).platformName, "Portable Computing Language");
        qunsetenv("LP_CL");
    }

    void noDriverSaysWhatToInstall()
    {
        useDrivers({});
        const Outcome outcome = Runner().run(taskFor(squareKernel, squarePad));
        KP_STATUS(outcome, NoDevice);
        KP_CONTAINS(outcome.message, "pocl-opencl-icd");
    }

    void eachDriverRunsAndIsChosenByName()
    {
        qputenv("RUSTICL_ENABLE", "llvmpipe");
        useDrivers({oclgrindLibrary, "libpocl.so.2", "libRusticlOpenCL.so.1"});
        Runner several;
        QVERIFY(!several.devices().choose({}).description.isSimulator());
        KP_CONTAINS(errorOf([&] { several.devices().choose("voodoo"); }), "no device matches 'voodoo'");
        KP_CONTAINS(errorOf([&] { several.devices().choose("i"); }), "several");
        Task task = taskFor(squareKernel, squarePad);
        for (const char* name : {QFile::exists(oclgrindLibrary) ? "OCLGRIND" : "PoCL", "pocl", "rusticl"}) {
            task.device = name;
            QCOMPARE(numbersOf(several.run(task), "y"), Numbers({1, 4, 9, 20.25}));
        }
        qunsetenv("RUSTICL_ENABLE");
    }

    void aReportReadsBackAsItWasWritten()
    {
        const DeviceReport stored = DeviceReport::read(projectFile("tests/fixtures/h200-report.json"));
        const DeviceDescription gpu = stored.list.choose("gpu").description;
        QCOMPARE(gpu.properties.text("CL_DEVICE_LOCAL_MEM_SIZE"), "48 KiB");
        QCOMPARE(gpu.properties.number("CL_DEVICE_WARP_SIZE_NV"), 32U);
        KP_CONTAINS(findNamed(gpu.properties.rows, "CL_DEVICE_SEMAPHORE_TYPES_KHR")->text, "CL_INVALID_VALUE");
        QCOMPARE(DeviceReport::read(put("again.json", stored.toJsonText())).toMarkdown(), stored.toMarkdown());
        KP_CONTAINS(stored.toMarkdown(), "| Local memory | 48 KiB | CL_DEVICE_LOCAL_MEM_SIZE |");
        QCOMPARE(markdownCell("a|<b> __c"), R"(a\|\<b\> \_\_c)");
        KP_CONTAINS(errorOf([] { DeviceReport::read(put("other.json", "{}")); }), "not a device report");
    }
};

KP_SUITE(DriversTest)

} // namespace kp::test

#include "DriversTest.moc"
