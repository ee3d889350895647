#include "core/client/CodeAssistant.h"
#include "core/client/FeatureAdvice.h"
#include "core/client/JobThread.h"
#include "core/client/RunWarnings.h"
#include "core/jobs/reports/DeviceReport.h"
#include "tests/support/Suite.h"

namespace kp::test {

class ReportsTest : public QObject {
    Q_OBJECT

    /// A real GPU's description, with these properties changed.
    static DeviceDescription gpuWith(const QMap<QString, Value>& changes = {})
    {
        DeviceDescription device =
            DeviceReport::read(projectFile("tests/fixtures/h200-report.json")).list.choose("gpu").description;
        for (const auto& [name, value] : changes.asKeyValueRange()) {
            std::erase_if(device.properties.rows, [wanted = name](const Property& row) { return row.name == wanted; });
            device.properties.rows.push_back({name, {}, {}, value, value.text});
        }
        return device;
    }

    static QString adviceFor(const QString& log, const DeviceDescription& device, const QString& options = {})
    {
        Diagnostic error = parseBuildLog(log).at(0);
        addFeatureAdvice(error, device, options);
        return error.message;
    }

private slots:
    void aWarningMovesWithItsLine()
    {
        const QByteArray code = "kernel void k(global int *o) {\no[0] = 1 / 0;\n}\n";
        QCOMPARE(runner().build(taskFor(code, {})).diagnostics.at(0).place.line, 2);
        QCOMPARE(runner().build(taskFor("//\n//\n//\n" + code, {})).diagnostics.at(0).place.line, 5);
        KP_CONTAINS(runner().build(taskFor(code + "#warning new\n", {})).rawLog, "new");
    }

    void aMissingFeatureIsNamedWithItsOption()
    {
        const DeviceDescription gpu = gpuWith();
        const QString unlinked = "ptxas fatal   : Unresolved extern function '_Z21work_group_reduce_addi'";
        QCOMPARE(adviceFor(unlinked, gpu, "-cl-std=CL3.0"),
                 "the driver has no function 'work_group_reduce_add'; this needs work-group functions "
                 "(__opencl_c_work_group_collective_functions), which this device lacks; use a device that has it");
        KP_CONTAINS(adviceFor(unlinked, gpuWith({{"CL_DEVICE_VERSION", Value::ofText("OpenCL 2.0 AMD-APP")}})),
                    "add -cl-std=CL2.0 to the program's options");
        KP_CONTAINS(adviceFor("a.cl:1:1: error: unknown type name 'atomic_int'", gpu), "add -cl-std=CL3.0");
        QCOMPARE(adviceFor("a.cl:1:1: error: use of undeclared identifier 'halfway'", gpu),
                 "use of undeclared identifier 'halfway'");
        QCOMPARE(parseBuildLog("Cannot find symbol _Z10_cl_helperDv4_f in kernel library").at(0).missingSymbol,
                 "helper");

        const Outcome outcome =
            runPad("kernel void k(global int *o) { enqueue_kernel(get_default_queue()); }", oneElementPad);
        KP_STATUS(outcome, BuildFailed);
        KP_CONTAINS(outcome.message, "__opencl_c_device_enqueue");
    }

    void theAnalyzerKnowsTheFunctionsOfADevicesFeatures()
    {
        const Value features =
            Value::ofList({Value::ofText("__opencl_c_work_group_collective_functions 3.0.0"),
                           Value::ofText("__opencl_c_subgroups 3.0.0"), Value::ofText("__opencl_c_int64 3.0.0"),
                           Value::ofText("__opencl_c_atomic_order_seq_cst 3.0.0"),
                           Value::ofText("__opencl_c_atomic_scope_device 3.0.0")});
        const DeviceDescription device =
            gpuWith({{"CL_DEVICE_OPENCL_C_FEATURES", features},
                     {"CL_DEVICE_EXTENSIONS", Value::ofText("cl_khr_subgroups cl_khr_subgroup_shuffle")}});
        const Task task =
            taskFor("kernel void k(global atomic_int *o) { atomic_fetch_add(o, work_group_reduce_add(1) + "
                    "sub_group_reduce_add(1) + sub_group_shuffle(1, 0)); nada(); }",
                    "options = '-cl-std=CL3.0'\n");
        const auto problems = CodeAssistant().ask(task, {.device = device}, {}).problems;
        QVERIFY(!problems.empty());
        for (const Diagnostic& problem : problems)
            KP_CONTAINS(problem.message, "nada");
    }

    void quirksGoByDriverAndVersion()
    {
        const auto driver = [](const char* platform, const char* version) {
            return gpuWith(
                {{"CL_DEVICE_PLATFORM", Value::ofText(platform)}, {"CL_DRIVER_VERSION", Value::ofText(version)}});
        };
        QVERIFY(driver("rusticl", "22.3.6").has(Quirk::DoublesLocalMemory));
        QVERIFY(!driver("rusticl", "25.0.7-2").has(Quirk::DoublesLocalMemory));
        QVERIFY(driver("Intel(R) OpenCL Graphics", "24.35").has(Quirk::ClipsToSubBuffer));
        QVERIFY(!gpuWith().has(Quirk::ClipsToSubBuffer));
    }

    void anAmdDeviceGoesByItsBoardsName()
    {
        const DeviceDescription amd = gpuWith({{"CL_DEVICE_NAME", Value::ofText("gfx1030")},
                                               {"CL_DEVICE_BOARD_NAME_AMD", Value::ofText("AMD Radeon RX 6800")}});
        const DeviceList list{{{{{}, {gpuWith(), amd}}}}};
        QCOMPARE(list.choose("radeon").description.title(), "AMD Radeon RX 6800 (gfx1030)");
        QCOMPARE(list.choose("gfx1030").id, "0:1");
    }

    void aLongKernelOnADisplaysGpuGetsAWarning()
    {
        const RunResult result{.events = {{"slow", CommandKind::Kernel, {{0, 0, 0, 1'500'000'000}}}}};
        KP_CONTAINS(longKernelWarning(gpuWith({{"CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV", Value::ofBoolean(true)}}), result),
                    "'slow' took 1.5 s");
        QCOMPARE(longKernelWarning(gpuWith(), result), "");
    }

    void outputBeyondTheDriversBufferGetsAWarning()
    {
        const QByteArray code = "kernel void k(int n) { for (int i = 0; i < n; i++) printf(\"%99d\\n\", i); }";
        const auto printing = [&](int lines) {
            return runPad(code, phrase("[params]\nn = %1\n[[launch]]\nkernel = 'k'\nglobal = 1\n", lines));
        };
        QCOMPARE(printing(1000).lostOutput, "");
        const Outcome flood = printing(200'000);
        QVERIFY(flood.printed.count('\n') == 200'000 || flood.diagnostics.at(0).message.contains("may be missing"));
        KP_CONTAINS(lostOutputWarning(gpuWith(), code, QString("7\n").repeated(32'000)), "1 MiB");
        QCOMPARE(lostOutputWarning(gpuWith(), code, QString("item 7 has 3.5\n").repeated(5000)), "");
    }

    void aLaunchThatCannotBeCountedIsRefused()
    {
        for (const char* launch :
             {"global = ['1 << 32', '1 << 32']", "global = ['1 << 32', '1 << 32', 2]\nlocal = [1, 1, 1]",
              "global = 4294967311", "global = '1 << 60'"}) {
            const Outcome outcome = runPad("kernel void k() {}", phrase("[[launch]]\nkernel = 'k'\n%1\n", launch));
            KP_STATUS(outcome, BadInput);
            KP_CONTAINS(outcome.message, "global size");
        }
    }

    void aChainOfParamsMayBeAsLongAsTheManualSays()
    {
        QString params = "[params]\np499 = 1\n";
        for (int index = 0; index < 499; ++index)
            params += phrase("p%1 = 'p%2 + 1'\n", index, index + 1);
        const QByteArray code = "kernel void k(global int *o, int p0) { o[0] = p0; }";
        QCOMPARE(numbersOf(runPad(code, params + oneElementPad), "o"), Numbers{500});
        KP_CONTAINS(runPad(code, params.replace("p499 = 1", "p499 = 'nada'") + oneElementPad).message,
                    "unknown name 'nada'");
    }

    void aJobThatThrowsIsReportedAndTheNextOneRuns()
    {
        QStringList heard;
        JobThread::onFailure = [&](const QString& message) { heard.append(message); };
        JobThread jobs;
        const auto hear = [&](const QString& text) { heard.append(text); };
        jobs.submit(
            0, JobThread::Running::Drop, [](const std::stop_token&) -> QString { throw std::length_error("too long"); },
            hear);
        jobs.submit(
            1, JobThread::Running::Drop, [](const std::stop_token&) { return QString("next"); }, hear);
        jobs.finish();
        JobThread::onFailure = {};
        QCOMPARE(heard, QStringList({"an internal error occurred: too long", "next"}));
    }
};

KP_SUITE(ReportsTest)

} // namespace kp::test

#include "ReportsTest.moc"
