#include "core/jobs/capture/InterceptFolder.h"
#include "tests/support/Clients.h"
#include "tests/support/Processes.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace kp::test {

class CaptureTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 240'000;

    QString m_printed;

    static QString program() { return QCoreApplication::applicationDirPath() + "/kernelpad"; }

    QJsonDocument finish(QProcess& process, const QString& status)
    {
        process.waitForFinished(patienceMs);
        m_printed += process.readAllStandardError();
        const QJsonDocument report = QJsonDocument::fromJson(process.readAllStandardOutput());
        [&] { QVERIFY2(report["status"] == status, qPrintable(report.toJson().left(1500) + m_printed)); }();
        return report;
    }

    QJsonDocument capture(const QString& options, const QStringList& command, const QString& status = "ok")
    {
        QProcess process;
        m_printed.clear();
        process.start(program(), QProcess::splitCommand("capture --json " + options + " --") + command);
        return finish(process, status);
    }

    /// Until the program has printed "ready".
    void startCapture(QProcess& process, const QString& options, const QStringList& command)
    {
        m_printed.clear();
        process.start(program(), QProcess::splitCommand("capture --json " + options + " --") + command);
        QVERIFY(QTest::qWaitFor([&] { return (m_printed += process.readAllStandardError()).contains("ready"); },
                                patienceMs));
    }

    static QStringList column(const QJsonDocument& report, const char* key, const char* list = "launches")
    {
        QStringList cells;
        for (const auto& entry : report[list].toArray())
            cells.append(entry.toObject()[key].toVariant().toString().section('/', -1));
        return cells;
    }

    static QString textOf(const QString& path) { return readFile(path, 1 << 20); }
    static Outcome replay(const QString& pad) { return runner().run({.pad = loadPad(pad)}); }

private slots:
    void init()
    {
        QDir("out").removeRecursively();
        QDir("moved").removeRecursively();
    }

    void listsLaunchesAndLeavesTheProgramAsItIs()
    {
        const QStringList client = pythonClient(countingClient + R"(
add(queue, (4,), (2,), x, np.int32(1))
try: add(queue, (4,), (3,), x, np.int32(1))
except cl.Error as error: print("refused", error.code)
event = twice(queue, (2, 1), None, x); event.wait()
try: event.profile.end
except cl.Error as error: print("no profiling", error.code, queue.properties, event.command_type)
print(read(x, "i4"), sys.argv[1:]))");
        QProcess alone;
        alone.start(client.front(), client.mid(1) << "--json"
                                                  << "-h");
        QVERIFY(alone.waitForFinished(patienceMs));
        const QString expected = alone.readAllStandardOutput();
        KP_CONTAINS(expected, "[2 4 3 4]");
        for (const char* options : {"--trace trace.json", "-o out"}) {
            const QJsonDocument report = capture(options, QStringList(client) << "--json"
                                                                              << "-h");
            KP_CONTAINS(m_printed, expected);
            QCOMPARE(column(report, "number"), QStringList({"1", "2"}));
            QCOMPARE(column(report, "kernel"), QStringList({"add", "twice"}));
            QCOMPARE(report["launches"][0]["local"], QJsonArray({2}));
            QCOMPARE(report["launches"][1]["global"], QJsonArray({2, 1}));
            QVERIFY(report["launches"][1]["local"].isNull());
            QCOMPARE(column(report, "count", "summary"), QStringList({"1", "1"}));
            QCOMPARE(report["exit_code"], 0);
        }
        if (runner().deviceFor({}).platformName != "rusticl") // which has no timer
            KP_CONTAINS(textOf("trace.json"), "\"read 16 bytes\"");
    }

    void rulesChooseTheLaunchesAndNoFileIsChanged()
    {
        const QStringList client = pythonClient(countingClient + R"(
for turn in range(3): add(queue, (4,), None, x, np.int32(turn)); twice(queue, (4,), None, x)
queue.finish())");
        put("out/add.cl", "mine");
        put("out/add-1.pad.toml", "mine");
        QCOMPARE(column(capture("-o out", client), "pad"),
                 QStringList({"add-1_2.pad.toml", "twice-2.pad.toml", "", "", "", ""}));
        QCOMPARE(textOf("out/add.cl") + textOf("out/add-1.pad.toml"), "minemine");
        QCOMPARE(QDir("out").entryList({"*.cl"}), QStringList({"add.cl", "add_2.cl"}));
        QCOMPARE(QDir("out/data").entryList(QDir::Files).size(), 2); // adding 0 changes nothing

        const QJsonDocument report = capture("-o out --kernel a* --kernel tiwce --launch 2-3 --launch 5,9", client);
        QCOMPARE(column(report, "replay"), QStringList({"", "", "same", "", "same", ""}));
        const QString warnings = column(report, "message", "diagnostics").join('\n');
        KP_CONTAINS(warnings, "did you mean 'twice'");
        KP_CONTAINS(warnings, "launch 9 was not saved: the last is 6");
        KP_CONTAINS(textOf("out/add-5.pad.toml"), "by = 2\n");
        KP_CONTAINS(capture("--launch 3", client, "bad_input")["message"].toString(), "-o");
        KP_CONTAINS(capture("-o out --launch 3-2", client, "bad_input")["message"].toString(), "3-2");
        KP_CONTAINS(capture("-o out/add.cl", client, "bad_input")["message"].toString(), "is a file");
    }

    void everyKindOfArgumentReplays()
    {
        const QJsonDocument report = capture("-o out", pythonClient(R"(
program = build("""typedef struct { char tag; float3 at; } Body; typedef union { int i; float f; } Either;
kernel void values(global ulong *o, ulong big, float tenth, float zero, float nan, float3 v, Body body, Either e, short in) {
  o[0] = big; o[1] = as_uint(tenth); o[2] = as_uint(zero); o[3] = as_uint(nan); o[4] = v.z; o[5] = body.at.y + body.tag;
  o[6] = e.i; o[7] = in; }
kernel void views(global float *all, global int *bits, global float *part, global float4 *odd, global void *none, local int *t) {
  int i = get_global_id(0); t[0] = i; part[i] = bits[i] + odd[0].y + (none != 0); all[i + 8] = NAN; }
kernel void overlap(global int *left, global int *right) { right[get_global_id(0)] = left[get_global_id(0)] + 1; }
kernel void rows(global const float *row, global float *b, int height, int width) {
  int x = get_global_id(0), y = get_global_id(1); if (x < width && y < height) b[y * width + x] = row[y * width + x]; }
kernel void picture(read_only image2d_t from, write_only image2d_t to, sampler_t s) {
  int2 p = (int2)(get_global_id(0), get_global_id(1)); write_imagef(to, p, read_imagef(from, s, p - 1)); }""")
body = np.array([7, 0, 0, 0] + list(np.array([1, 2, 3, 0], "f4").view("u4")), "u4")
nan = np.array([0xffc00001], "u4").view("f4")
program.values(queue, (1,), None, buffer(np.ones(8, "u8")), np.uint64(2**64 - 2), np.float32(0.1), np.float32(-0.0), nan,
               np.array([1, 2, 3, 9], "f4"), body, np.int32(5), np.int16(-3))
whole = buffer(np.arange(4096, dtype="f4"), flags.HOST_NO_ACCESS)
program.views(queue, (4,), (1,), whole, whole, whole.get_sub_region(4096, 64), buffer(np.ones(5, "f4")), None, cl.LocalMemory(4))
ints = buffer(np.arange(4096, dtype="i4"))
parts = ints.get_sub_region(4096, 8192), ints.get_sub_region(8192, 8192)
program.overlap(queue, (4,), None, *parts)
program.rows(queue, (8, 4), (4, 4), buffer(np.arange(18, dtype="f4")), buffer(np.zeros(18, "f4")), np.int32(3), np.int32(6))
form = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.UNORM_INT8)
source = cl.Image(context, flags.COPY_HOST_PTR | flags.HOST_NO_ACCESS, form, (5, 3), hostbuf=np.arange(60, dtype="u1"))
program.picture(queue, (4, 2), None, source, cl.Image(context, flags.WRITE_ONLY, form, (5, 3)),
                cl.Sampler(context, False, cl.addressing_mode.CLAMP, cl.filter_mode.NEAREST), global_offset=(1, 0))
queue.finish()
os._exit(0)  # NVIDIA's driver crashes on releasing sub-buffers that overlap)"));
        QVERIFY2(column(report, "replay") == QStringList(5, "same"), report.toJson());
        const QString values = textOf("out/values-1.pad.toml");
        for (const char* line : {"tenth = 0.1\n", "zero = -0.0\n", "v = [1.0, 2.0, 3.0]\n", "in_ = -3\n",
                                 "nan = { raw = \"0100c0ff\" }", "body = { tag = 7, at = [1.0, 2.0, 3.0] }"})
            KP_CONTAINS(values, line);
        KP_CONTAINS(textOf("out/views-2.pad.toml"), "parent = \"all\"\noffset = 1024\n");
        KP_CONTAINS(textOf("out/overlap-3.pad.toml"), "[buffers.storage]\ntype = \"uchar\"\nsize = 12288\n");
        QCOMPARE(textOf("out/rows-4.pad.toml").count("size = [6, 3]"), 2);
        KP_CONTAINS(textOf("out/picture-5.pad.toml"), "address = \"clamp\"");
    }

    void headersAndLinkedUnitsStandAlone()
    {
        if (runner().deviceFor({}).platformName == "rusticl")
            QSKIP("the driver cannot link these units");
        put("lib/deep/a.h", "#include \"../b.h\"\n#define A (B + 1)");
        put("lib/b.h", "#define B 10");
        put("lib/c.h", "#define C 100");
        put("lib/d.h", "#define D 1000");
        const QJsonDocument report = capture("-o out", pythonClient(R"(
import shutil
here = os.getcwd(); o = buffer(np.zeros(1, "i4"))
k = build('#include <a.h>\n#include "%s/lib/c.h"\n#define S(x) #x\n#define T(x) S(x)\n#include T(WHERE/d.h)\n' % here +
          "constant int e[] = E; kernel void k(global int *o) { *o = A + C + D + e[0]; }",
          ["-I", "lib/deep", "-DE={5}", "-D", "WHERE=" + here + "/lib"]).k
shutil.rmtree("lib"); k(queue, (1,), None, o)
def unit(source, options=[], headers=[]): return cl.Program(context, source).compile(options, headers=headers)
given = [("sub/g.h", cl.Program(context, "int part(void);"))]
cl.link_program(context, [unit('#line 7 "far.cl"\n#define M 0\nint part(void) { return N + M; }', ["-DN=2"]),
    unit('#include "sub/g.h"\n#ifndef M\n#define M 1\n#endif\nkernel void linked(global int *o) { *o = part() * N * M; }', ["-DN=3"], given)]).linked(queue, (1,), None, o)
cl.link_program(context, [unit("static int own(void) { return 4; } int part(void) { return own(); }"),
    unit("typedef struct { int a; } S; static int own(void) { return 5; } int part(void);\n"
         "kernel void clash(global S *o, S s) { o->a = part() * own() + s.a; }")]).clash(queue, (1,), None, o, np.int32(1))
queue.finish())"));
        QVERIFY2(column(report, "replay") == QStringList(3, "same"), report.toJson());
        QVERIFY(QDir().rename("out", "moved"));
        QCOMPARE(numbersOf(replay("moved/k-1.pad.toml"), "o"), Numbers{1116});
        QCOMPARE(numbersOf(replay("moved/linked-2.pad.toml"), "o"), Numbers{6});
        KP_CONTAINS(textOf("moved/linked.cl"), "// #line 7");
        QVERIFY(!textOf("moved/linked-2.pad.toml").contains("binary"));
        KP_CONTAINS(report["launches"][2]["remark"].toString(), "do not build as one source");
        KP_STATUS(replay("moved/clash-3.pad.toml"), Ok);
    }

    void cachedBinariesAreKeptOrRefused()
    {
        const QStringList client = pythonClient(countingClient + R"(
try: add = cl.Program(context, context.devices, program.binaries).build().add
except cl.Error: pass
add(queue, (4,), None, x, np.int32(1)); queue.finish())");
        const QJsonValue launch = capture("-o out", client)["launches"][0];
        QCOMPARE(launch["replay"], "same");
        KP_CONTAINS(launch["remark"].toString(), "binary");
        KP_CONTAINS(textOf(capture("-o out --no-binaries", client)["launches"][0]["pad"].toString()), "sources");
    }

    void threadsQueuesContextsAndChildrenAreCounted()
    {
        const QStringList client = pythonClient(R"(
import subprocess, threading
def work(number):
    own = cl.Context(context.devices)
    line = cl.CommandQueue(own, properties=cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE if number % 2 else 0)
    k = cl.Program(own, "kernel void k(global int *x) { x[0] += 1; }").build().k
    x = cl.Buffer(own, flags.COPY_HOST_PTR, hostbuf=np.zeros(1, "i4")); gate = last = cl.UserEvent(own)
    for turn in range(200): last = k(line, (1,), None, x, wait_for=[last])
    gate.set_status(0); result = np.zeros(1, "i4"); cl.enqueue_copy(line, result, x, wait_for=[last]); print("got", result[0], flush=True)
child = subprocess.Popen([sys.executable, sys.argv[0], "child"]) if len(sys.argv) == 1 else None
threads = [threading.Thread(target=work, args=(number,)) for number in range(3)]
for thread in threads: thread.start()
for thread in threads: thread.join()
if child: child.wait()
os._exit(0))");
        const QJsonDocument report = capture("-o out --launch 1-2,600-602,1200", client);
        QCOMPARE(m_printed.count("200"), 6);
        QCOMPARE(report["summary"][0]["count"], 1200);
        QCOMPARE(report["launches"][1199]["number"], 1200);
        QCOMPARE(column(report, "replay").count("same"), 6);
    }

    void whatCannotBeSavedIsListedWithItsReason()
    {
        const QStringList client = pythonClient(countingClient + R"(
import resource, signal
add(queue, (4,), None, buffer(np.zeros(1 << 18, "i4")), np.int32(1))
signal.signal(signal.SIGXFSZ, signal.SIG_DFL); resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 19, 1 << 19))
add(queue, (4,), None, buffer(np.zeros(80000, "i4")), np.int32(1))
add(queue, (4,), None, x, np.int32(1))
print(read(x, "i4"), flush=True)
add(queue, (4,), None, x, np.int32(1), wait_for=[cl.UserEvent(context)]); os._exit(0))");
        const QJsonDocument report = capture("-o out --limit 1 --launch 1-4", client);
        const QStringList reasons = column(report, "reason");
        KP_CONTAINS(reasons.value(0), "size limit");
        KP_CONTAINS(reasons.value(1), "too large");
        QCOMPARE(report["launches"][2]["replay"], "same");
        KP_CONTAINS(reasons.value(3), "ended before");
        KP_CONTAINS(m_printed, "[1 2 3 4]");
    }

    void refusedAndCancelledLaunchesDoNoHarm()
    {
        const QJsonDocument report = capture("-o out --limit 3 --launch 1-3", pythonClient(countingClient + R"(
big = buffer(np.zeros(1 << 18, "i4"))
for events in [], [], [cl.UserEvent(context)]:
    try: add(queue, (4,), (3,), big, np.int32(1), wait_for=events)
    except cl.Error: pass
add(queue, (4,), None, big, np.int32(1)); queue.finish()
picture = cl.Image(context, flags.READ_ONLY, cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.SIGNED_INT32), (1,), buffer=x)
build("kernel void k(read_only image1d_buffer_t p, global int *x) { x[1] = read_imagei(p, 0).x; }").k(queue, (1,), None, picture, x).wait()
gate = cl.UserEvent(context); cancelled = twice(queue, (4,), None, x, wait_for=[gate]); gate.set_status(-1)
print("went on", flush=True); os._exit(0))"));
        KP_CONTAINS(m_printed, "went on");
        QCOMPARE(report["launches"][0]["replay"], "same");
        KP_CONTAINS(report["launches"][1]["reason"].toString(), "shares its memory");
    }

    void cpuSharedVirtualMemoryIsNotSaved()
    {
        if (runner().deviceFor({}).platformName == "rusticl")
            QSKIP("the driver has no shared virtual memory");
        const QJsonDocument report = capture("-o out", pythonClient(countingClient + R"(
add(queue, (4,), None, cl.SVM(cl.csvm_empty(context, 4, "i4")), np.int32(1)); queue.finish())"));
        KP_CONTAINS(report["launches"][0]["reason"].toString(), "shared virtual memory");
    }

    void cpuALaunchThatKillsItsProgramIsKept()
    {
        const QJsonDocument report = capture("-o out", pythonClient(R"(
build("kernel void k(global long *at) { at[at[0]] = 1; }").k(queue, (1,), None, buffer(np.array([1 << 42]))); queue.finish())"),
                                             "run_failed");
        QCOMPARE(report["exit_code"], 128 + SIGSEGV);
        const Outcome checked = runner().run({.pad = loadPad(report["launches"][0]["pad"].toString())}, {CheckedRun()});
        KP_STATUS(checked, Findings);
        KP_CONTAINS(checked.message, "4398046511104");
    }

    void programsThatFailOrUseNoOpenClAreToldApart()
    {
        KP_CONTAINS(capture("", {"true"}, "bad_input")["message"].toString(), "has not used OpenCL");
        KP_CONTAINS(capture("", {"./no such program"}, "bad_input")["message"].toString(), "No such file");
        QCOMPARE(capture("", {"sh", "-c", "exit 7"}, "run_failed")["exit_code"], 7);
        KP_CONTAINS(capture("", pythonClient(""))["diagnostics"][0]["message"].toString(), "no kernel");
    }

    void anInterruptionKeepsWhatWasCaptured()
    {
        QProcess process;
        startCapture(process, "-o out", pythonClient(countingClient + R"(
twice(queue, (4,), None, x); queue.finish(); print("ready", flush=True); time.sleep(1000))"));
        process.terminate();
        QCOMPARE(finish(process, "stopped")["launches"][0]["replay"], "same");
    }

    void theProgramOutlivesKernelpad()
    {
        QProcess process;
        process.setEnvironment(QProcess::systemEnvironment() << "TMPDIR=" + QDir::currentPath());
        startCapture(process, "-o out", pythonClient(countingClient + R"(
parent = os.getppid(); print("ready", flush=True)
while os.getppid() == parent: time.sleep(0.01)
open("h.h", "w").write(""); build('#include "h.h"\nkernel void k() {}', ["-I."])
add.set_args(x, np.int32(1))
for turn in range(40000): cl.enqueue_nd_range_kernel(queue, add, (4,), None); turn % 500 or queue.finish()
open("part", "w").write(str(read(x, "i4")[0])); os.rename("part", "result"))"));
        process.kill();
        QVERIFY(QTest::qWaitFor([] { return QFile::exists("result"); }, patienceMs));
        QCOMPARE(textOf("result"), "40000");
    }

    void anEditIsJudgedAndVariationIsToldApart()
    {
        capture("-o out", pythonClient(countingClient + "add(queue, (4,), None, x, np.int32(1)); queue.finish()"));
        put("out/add.cl", "kernel void add(global int *x, int by) { x[get_global_id(0)] -= -by; }");
        KP_STATUS(replay("out/add-1.pad.toml"), Ok);
        put("out/add.cl", "kernel void add(global int *x, int by) { x[get_global_id(0)] -= by; }");
        KP_CONTAINS(replay("out/add-1.pad.toml").message, "x[0] is -1, but should be 1. Further runs gave the same");
    }

    void cpuAnOutputThatVariesIsSaidTo()
    {
        if (QSysInfo::currentCpuArchitecture() != "x86_64" ||
            runner().deviceFor({}).platformName != "Portable Computing Language")
            QSKIP("only there can a kernel read the clock");
        const QJsonDocument report = capture("-o out", pythonClient(R"(
program = build("""uint now(void) { uint low, high; __asm__ volatile("rdtsc" : "=a"(low), "=d"(high)); return low; }
kernel void order(global ulong *o) { *o = now(); }
kernel void rounding(global double *o) { o[get_global_id(0)] = 1 + now() % 65521 * 1e-15;
}""")
program.order(queue, (1,), None, buffer(np.zeros(1, "u8"))); program.rounding(queue, (256,), None, buffer(np.zeros(256))); queue.finish())"));
        QCOMPARE(column(report, "replay"), QStringList({"varies", "varies"}));
        KP_CONTAINS(replay("out/order-1.pad.toml").message, "varies from run to run");
        KP_CONTAINS(textOf("out/rounding-2.pad.toml"), "atol = ");
    }

    void anEditedSourceRunsInTheProgram()
    {
        const QStringList client = pythonClient(countingClient + R"(
add(queue, (4,), None, x, np.int32(1)); twice(queue, (4,), None, x); print(read(x, "i4"), add.program.int_ptr == program.int_ptr))");
        const QByteArray twice = "kernel void twice(global int *x) { x[get_global_id(0)] *= FACTOR; }\n";
        put("edits/f.h", "#ifndef FACTOR\n#define FACTOR 3\n#endif");
        put("edits/new.cl",
            "#include \"f.h\"\nkernel void add(global int *x, int by) { x[get_global_id(0)] = by; }\n" + twice);
        const QJsonDocument report = capture("-o out --replace add=edits/new.cl", client);
        KP_CONTAINS(m_printed, "[3 3 3 3] True");
        QCOMPARE(column(report, "replay"), QStringList(2, "same"));
        put("edits/p.pad.toml", "[program]\nsources = ['new.cl']\ndefines = { FACTOR = '{f}' }\n[params]\nf = 7");
        capture("--replace twice=edits/p.pad.toml --replace add=edits/p.pad.toml", client);
        KP_CONTAINS(m_printed, "[7 7 7 7]");

        KP_CONTAINS(capture("--replace ad=edits/new.cl", client, "bad_input")["message"].toString(),
                    "did you mean 'add'");
        KP_CONTAINS(capture("--replace add=none.cl", client, "bad_input")["message"].toString(), "none.cl");
        put("edits/new.cl", "#include \"f.h\"\n" + twice);
        KP_CONTAINS(capture("--replace add=edits/new.cl", client, "bad_input")["message"].toString(), "lacks a kernel");
        put("edits/new.cl", "\n" + twice);
        QCOMPARE(capture("--replace add=edits/new.cl", client, "build_failed")["place"]["line"], 2);
        KP_CONTAINS(m_printed, "[2 4 6 8]");
        const QStringList failing{"sh", "-c", client.join(' ') + "; exit 3"};
        KP_CONTAINS(capture("--replace add=edits/new.cl", failing, "run_failed").toJson(), "ran with its own 'add'");
    }

    void spirVRunsWhereTheDeviceTakesIt()
    {
        // kernel void k(global uint *o) { *o = 42; }, as instructions that each start with their opcode.
        const std::vector<std::vector<std::uint32_t>> instructions{
            {17, 4},        {17, 6},       {14, 2, 2},    {15, 6, 1, 'k'}, {19, 2},
            {21, 3, 32, 0}, {32, 4, 5, 3}, {33, 5, 2, 4}, {43, 3, 6, 42},  {54, 2, 1, 0, 5},
            {55, 4, 7},     {248, 8},      {62, 7, 6},    {253},           {56}};
        std::vector<std::uint32_t> words{0x07230203, 0x00010000, 0, 9, 0};
        for (std::vector<std::uint32_t> instruction : instructions) {
            instruction.front() |= instruction.size() << 16;
            words.insert(words.end(), instruction.begin(), instruction.end());
        }
        put("k.spv", QByteArray(reinterpret_cast<const char*>(words.data()), std::ssize(words) * 4));
        const Outcome outcome =
            replay(put("k.pad.toml", "[program]\nbinary = 'k.spv'\n[buffers.o]\ntype = 'uint'\n"
                                     "size = 1\n[[launch]]\nkernel = 'k'\nglobal = 1\nargs = ['o']"));
        if (!runner().deviceFor({}).description.extensions().contains("cl_khr_il_program")) {
            KP_STATUS(outcome, BuildFailed);
            KP_CONTAINS(outcome.message, "SPIR-V, which");
            return;
        }
        QCOMPARE(numbersOf(outcome, "o"), Numbers{42});
        const QJsonValue launch = capture("-o out", pythonClient(R"(
build(open("k.spv", "rb").read()).k(queue, (1,), None, buffer(np.zeros(1, "u4"))); queue.finish())"))["launches"][0];
        QCOMPARE(launch["replay"], "same");
        KP_CONTAINS(textOf(launch["pad"].toString()), "binary = \"k.spv\"");
    }

    void interceptFoldersBecomePads()
    {
        const QString folder = interceptFolder("Replay/Enqueue_7_scale");
        const auto open = [&] { return importInterceptFolder(folder, "out", runner(), {}, {}); };
        SavedPad pad = open();
        QCOMPARE(pad.replayName() + pad.remark, "same");
        KP_CONTAINS(textOf(pad.path), "args = { same = \"x\", t = { count = 2 } }");

        // The earlier layout.
        const QString dump = "/Enqueue_0007_Kernel_scale_Arg_0_Buffer_0002.bin";
        QVERIFY(QFile::rename(folder + "/kernelName.txt", folder + "/knlName.txt"));
        QVERIFY(QFile::rename(folder + "/Pre" + dump, folder + "/Buffer0.bin"));
        QVERIFY(QFile::copy(folder + "/Buffer0.bin", folder + "/Buffer1.bin"));
        QVERIFY(QDir(folder + "/Pre").removeRecursively() && QDir().rename(folder + "/Post", "memDumpPostEnqueue"));
        QCOMPARE(open().replayName(), "same");
        QVERIFY(QDir("memDumpPostEnqueue").removeRecursively());
        pad = open();
        KP_CONTAINS(pad.remark, "no check");
        QCOMPARE(numbersOf(replay(pad.path), "x"), Numbers({1, 6, 11, 16}));
        put(folder + "/worksizes.txt", "four\n");
        KP_CONTAINS(errorOf(open), "'four'");
    }

    void interceptImagesAndSamplersAreRead()
    {
        put("i/kernel.cl", "kernel void k(read_only image2d_t p, sampler_t s, global float *o) {\n"
                           "  *o = read_imagef(p, s, (float2)(1.75f, 0.5f)).x; }");
        put("i/kernelName.txt", "k");
        put("i/worksizes.txt", "1 \n1 \n0 \n");
        put("i/Image_MetaData_0.txt", "2\n1\n0\n4\n8\n0\n4306\n4277\n4337");
        put("i/Pre/Enqueue_0001_Kernel_k_Arg_0_Image_0000_2x1_32bpp.raw", QByteArray::fromHex("00000000ff000000"));
        put("i/Sampler1.txt", "CL_SAMPLER_NORMALIZED_COORDS = CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST");
        put("i/Pre/Enqueue_0001_Kernel_k_Arg_2_Buffer_0001.bin", QByteArray(4, 0));
        QCOMPARE(numbersOf(replay(importInterceptFolder("i", "out", runner(), {}, {}).path), "o"), Numbers{1});
    }
};

KP_SUITE(CaptureTest)

} // namespace kp::test

#include "CaptureTest.moc"
