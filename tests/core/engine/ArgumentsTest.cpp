#include "core/data/ImageFormat.h"
#include "tests/support/Suite.h"

#include <random>

namespace kp::test {

class ArgumentsTest : public QObject {
    Q_OBJECT

private slots:
    void typedefsEnumsAndExactIntegers()
    {
        const Outcome outcome = runPad(R"(typedef float real;  enum Mode { ADD = 3, TAKE = 8 };
        typedef struct { char tag; struct { short s; float3 v; } inner; long w[2]; } Rule;
        kernel void k(global ulong *o, Rule rule, enum Mode mode, real r, ulong big, uchar3 v, double d, global half *h, global void *raw,
                      global int *absent, constant int (*rows)[2], local real *scratch, sampler_t s, int length, global const int *in) {
            scratch[1] = r;
            o[0] = big - 1; o[1] = rule.tag + rule.inner.v.z + rule.w[1] + rule.inner.s; o[2] = mode * scratch[1] + v.z;
            o[3] = d * vload_half(1, h) + ((global short *)raw)[1] + (absent == 0) + rows[1][0] * length + in[0];
        })",
                                       R"([params]
        big = "0xFFFFFFFFFFFFFFFF"
        r = 0.5
        v = [1, 2, 3]
        d = 4
        length = 1000
        [samplers.s]
        [buffers]
        o.size = 4
        h.values = [0, 2.5]
        raw = { type = "short", values = [0, 100] }
        rows.values = [[1, 2], [3, 4]]
        in_.values = [20000]
        [[launch]]
        kernel = "k"
        global = 1
        args = { rule = { tag = 1, inner.v = [0, 0, 20], w = [0, 300] }, mode = "TAKE", absent = { null = true }, scratch = { count = 2 } })");
        KP_STATUS(outcome, Ok);
        QCOMPARE(findNamed(outcome.result->memories, "o")->contents.elementText(0), "18446744073709551614");
        QCOMPARE(numbersOf(outcome, "o").mid(1), Numbers({321, 7, 23111}));
    }

    void aTypedefOfAnImageIsBoundAndPoclsFaultIsNamed()
    {
        const Outcome outcome = runner().build(taskFor("typedef image2d_t Photo; kernel void k(Photo p) {}", {}));
        QCOMPARE(outcome.program->kernels[0].args[0].kind(), Argument::Kind::Image);
        KP_CONTAINS(outcome.diagnostics.at(0).message, "the typedef 'Photo'; write image2d_t");
    }

    /// The kernel numbers the fields of the second element by name, so any wrong size or offset shows.
    void randomStructsAreLaidOutAsOnTheDevice()
    {
        const QStringList primitives{"char",  "ushort", "int",    "long",   "float", "double",
                                     "char2", "uchar3", "short4", "float3", "int2",  "double2"};
        for (unsigned seed = 0; seed < 4; ++seed) {
            std::mt19937 random(seed);
            QString code;
            QMap<QString, QStringList> paths;
            for (const QString& type : primitives)
                paths[type] = type.back().isDigit()
                                  ? QStringList{".x", ".y", ".z", ".w"}.first(type.back().digitValue())
                                  : QStringList{""};
            for (int level = 0; level < 3; ++level) {
                code += phrase("typedef struct %1 { ", random() % 3 ? "" : "__attribute__((packed))");
                QStringList own;
                for (int field = 0; field < 4; ++field) {
                    const QString type =
                        level > 0 && field == 2 ? phrase("S%1", level - 1) : primitives[random() % primitives.size()];
                    const bool isArray = random() % 4 == 0;
                    code += phrase("%1 f%2%3; ", type, field, isArray ? "[2]" : "");
                    for (const QString& index : isArray ? QStringList{"[0]", "[1]"} : QStringList{""}) {
                        for (const QString& inner : paths[type])
                            own.append(phrase(".f%1%2%3", field, index, inner));
                    }
                }
                code += phrase("} S%1;\n", level);
                paths[phrase("S%1", level)] = own;
            }
            code += "kernel void k(global S2 *o, S2 one) {\n";
            Numbers wanted(paths["S2"].size());
            for (const QString& path : paths["S2"]) {
                wanted.append(wanted.size() % 100 + 1);
                code += phrase("o[1]%1 = %2 + one%1;\n", path, wanted.back() - 1);
            }
            QCOMPARE(numbersOf(runPad(code.toUtf8() + "}",
                                      QString(oneElementPad).replace("size = 1", "size = 2") + "args = { one = 1 }"),
                               "o"),
                     wanted);
        }
    }

    void aLayoutThatTheDeviceDeniesIsRefused()
    {
        const Outcome outcome = runPad("#ifdef __x86_64__\n#define T long\n#elif defined __aarch64__\n#define T "
                                       "long\n#else\n#define T char\n#endif\n"
                                       "typedef struct { T a; } S;\nkernel void k(global S *o) {}",
                                       oneElementPad);
        KP_STATUS(outcome, BadInput);
        KP_CONTAINS(outcome.message, "lays it out otherwise");
    }

    void everyKindOfImage()
    {
        const Outcome outcome = runPad(
            R"(kernel void k(global float *o, image1d_t a, image1d_buffer_t b, image1d_array_t c, image2d_t d, image2d_array_t e, image3d_t f) {
        o[0] = read_imagef(a, 1).x; o[1] = read_imagef(b, 2).x; o[2] = read_imagef(c, (int2)(1, 1)).x; o[3] = read_imagef(d, (int2)(2, 1)).x;
        o[4] = read_imagef(e, (int4)(1, 0, 1, 0)).x; o[5] = read_imagef(f, (int4)(1, 1, 1, 0)).x; })",
            R"(
        [images]
        a = { size = 3, fill = "i" }
        b = { size = 3, fill = "i", memory = "pinned" }
        c = { size = [3, 2], fill = "i", access = "read_only" }
        d = { size = [3, 2], fill = "i", memory = "host" }
        e = { size = [3, 2, 2], fill = "i" }
        f = { size = [3, 2, 2], fill = "col + 10 * row + 100 * slice" }
        )" + QString(oneElementPad).replace("size = 1", "size = 6\nmemory = 'host'\naccess = 'write_only'"));
        QCOMPARE(numbersOf(outcome, "o"), Numbers({1, 2, 4, 5, 7, 111}));
    }

    void everyFormatThatTheDeviceLists()
    {
        const QByteArray code = R"(kernel void f(image2d_t t, global float4 *o) { *o = read_imagef(t, (int2)(1, 1)); }
        kernel void i(image2d_t t, global float4 *o) { *o = convert_float4(read_imagei(t, (int2)(1, 1))); }
        kernel void u(image2d_t t, global float4 *o) { *o = convert_float4(read_imageui(t, (int2)(1, 1))); })";
        const auto sets = runner().probeAgain({}, true).choose({}).description.imageFormats;
        const auto set = std::ranges::find_if(
            sets, [](const ImageFormatSet& each) { return each.kind == "2d" && each.access == "read_write"; });
        QVERIFY(set->formats.size() > 20);
        for (const QString& format : set->formats) {
            if (format == "R half_float" || format == "A half_float") // PoCL 3.1 lists these, and misreads them
                continue;
            const QString kernel = format.contains("unsigned") ? "u" : format.contains("signed") ? "i" : "f";
            const bool hasRed = ImageFormat::parse(format).pixelType()->member("r");
            const Outcome outcome = runPad(code, phrase("[images.t]\nsize = [3, 2]\nformat = '%1'\nfill = %2\n", format,
                                                        hasRed ? "{ r = 'i == 4' }" : "'i == 4'") +
                                                     QString(oneElementPad).replace("\"k\"", tomlString(kernel)));
            QVERIFY2(numbersOf(outcome, "o").value(format.startsWith("A ") ? 3 : 0) == 1, qPrintable(format));
            QVERIFY2(!hasRed || numbersOf(outcome, "o")[2] == 0, qPrintable(format));
        }
    }

    void aBinaryRunsAndADamagedOneIsRefused()
    {
        const QByteArray binary = runner().build(taskFor(squareKernel, {}), {}, true).program->binary;
        Task task{{absolutePath("b.pad.toml"), "[program]\nbinary = 'a.bin'\n" + squarePad + "args = ['x', 'y', 3]"}};
        put("a.bin", binary);
        QCOMPARE(numbersOf(runner().run(task), "y"), Numbers({1, 4, 9, 0}));
        put("a.bin", "not a program");
        task.files = {};
        QCOMPARE(runner().run(task).status, Status::BuildFailed);
    }

    void aDefineMayFollowABufferWhoseTypeOnlyTheBuildTells()
    {
        QCOMPARE(numbersOf(runPad("kernel void k(global int *o, global int2 *x) { o[0] = (T)N; }",
                                  "defines = { N = '{x.count}' }\noptions = '-D \"T=unsigned "
                                  "int\"'\n[buffers.x]\nvalues = [1, 2, 3, 4]\n" +
                                      oneElementPad),
                           "o"),
                 Numbers({2}));
    }
};

KP_SUITE(ArgumentsTest)

} // namespace kp::test

#include "ArgumentsTest.moc"
