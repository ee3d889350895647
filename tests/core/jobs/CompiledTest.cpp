#include "core/jobs/compiled/Compiled.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

namespace kp::test {

/// Listings from the device's driver, and from the compilers for GPUs that are not there.
class CompiledTest : public QObject {
    Q_OBJECT

    static Outcome inspect(const QByteArray& code, const QString& target, Compiled& compiled)
    {
        Outcome outcome;
        recordFailure(outcome, [&] {
            outcome = inspectCompiled(runner(), taskFor(code, "defines = { N = 64 }"), target, {}, compiled);
        });
        return outcome;
    }

    /// The code that comes from that line.
    static QString codeOf(const Compiled& compiled, const QString& file, int line)
    {
        QString code;
        for (const ListingLine& each : compiled.listing)
            code += each.place == Place{absolutePath(file), line} ? each.text + '\n' : QString();
        return code;
    }

    static bool lacksCompiler(const QString& target)
    {
        Compiled compiled;
        return inspect("kernel void k() {}", target, compiled).message.contains("install the package");
    }

private slots:
    void codeIsLinkedToItsLines_data()
    {
        QTest::addColumn<QString>("target");
        QTest::newRow("the device") << "";
        QTest::newRow("AMD") << "gfx1030";
        QTest::newRow("Intel") << "tgllp";
    }

    void codeIsLinkedToItsLines()
    {
        QFETCH(QString, target);
        const DeviceDescription device = runner().deviceFor({}).description;
        if (target.isEmpty() ? !device.has(Quirk::KeepsLinesInBinary) && !device.has(Quirk::DefinesNvidiaMacro)
                             : lacksCompiler(target))
            QSKIP("there is no compiler that tells lines");
        put("part.h", "\nfloat scaled(float x, float y) { return x * y; }\n");
        const QByteArray code = "#include \"part.h\"\nkernel void k(global float *a, global int *o) {\n"
                                "  a[get_global_id(0)] = scaled(a[N], a[1]);\n  o[get_global_id(0)] ^= o[N];\n}\n";
        Compiled before;
        KP_STATUS(inspect(code, target, before), Ok);
        KP_CONTAINS(codeOf(before, "part.h", 2), "mul");
        KP_CONTAINS(codeOf(before, "a.cl", 4), "xor");
        QVERIFY(!codeOf(before, "a.cl", 3).contains("xor"));
        QCOMPARE(before.kernels.size(), 1);
        QCOMPARE(before.kernels[0].name, "k");

        Compiled now;
        KP_STATUS(inspect("\n" + QByteArray(code).replace('^', '&'), target, now), Ok);
        QString changes;
        for (const ListingLine& line : comparedListing(before.listing, now.listing))
            changes += line.change == ListingLine::Change::None
                           ? QString()
                           : phrase("%1%2\n", line.change == ListingLine::Change::Added ? "+" : "-", line.text);
        KP_CONTAINS(changes, QRegularExpression(R"((^|\n)-.*xor)"));
        KP_CONTAINS(changes, QRegularExpression(R"(\n\+.*and)"));
        QVERIFY2(!changes.contains("mul"), qPrintable(changes));
    }

    void offlineCompilersTellFiguresAndErrors_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("ownBuiltIn");
        QTest::newRow("AMD") << "gfx906"
                             << "__builtin_amdgcn_readfirstlane(o[1])";
        QTest::newRow("Intel") << "dg2"
                               << "intel_sub_group_shuffle(o[1], 0u)";
    }

    void offlineCompilersTellFiguresAndErrors()
    {
        QFETCH(QString, target);
        QFETCH(QString, ownBuiltIn);
        if (lacksCompiler(target))
            QSKIP("its compiler is not installed");
        Compiled compiled;
        KP_STATUS(
            inspect(
                "kernel void few(global int *o) { local int t[N]; t[o[0]] = o[1]; barrier(CLK_LOCAL_MEM_FENCE); o[0] = "
                "t[o[2]]; }\n"
                "kernel void many(volatile global float *o) { o += get_global_id(0); float v[400];\n#pragma unroll\n"
                "for (int j = 0; j < 400; j++) v[j] = o[j];\n#pragma unroll\nfor (int j = 0; j < 400; j++) o[j] = "
                "v[399 - j]; }",
                target, compiled),
            Ok);
        QCOMPARE(namesOf(compiled.kernels), (QStringList{"few", "many"}));
        QCOMPARE(compiled.kernels[0].localBytes.value_or(256), 256); // a newer ocloc does not tell
        QVERIFY(compiled.kernels[0].registers > 0U);
        QCOMPARE(compiled.kernels[0].spillBytes, 0);
        QVERIFY(compiled.kernels[1].spillBytes > 0U);

        KP_STATUS(inspect(phrase("kernel void k(global int *o) { o[0] = %1; }", ownBuiltIn).toUtf8(), target, compiled),
                  Ok);
        const Outcome wrong = inspect("kernel void k(global int *o) {\n  o[0] = missing; }", target, compiled);
        KP_STATUS(wrong, BuildFailed);
        QCOMPARE(wrong.place, (Place{absolutePath("a.cl"), 2, 10}));
        const Outcome unknown = inspect("kernel void k() {}", target + "99", compiled);
        KP_STATUS(unknown, BadInput);
        KP_CONTAINS(unknown.message, "does not know");
    }

    void onlyWhatShiftsIsLeftOutOfAComparison()
    {
        const auto changes = [](const Listing& before, const Listing& now) {
            return std::ranges::count_if(comparedListing(before, now), [](const ListingLine& line) {
                return line.change != ListingLine::Change::None;
            });
        };
        QCOMPARE(changes({{" 12:\tjne 1200 <k+0x20>"}, {"add.f32 %f1, %f2, %rd3;"}},
                         {{" 1a:\tjne 1208 <k+0x28>"}, {"add.f32 %f7, %f8, %rd9;"}}),
                 0);
        QCOMPARE(changes({{" 12:\tcall 1200 <sinf>"}, {" 16:\tadd %r8,%r9"}},
                         {{" 12:\tcall 1300 <cosf>"}, {" 16:\tadd %r9,%r8"}}),
                 4);
        QCOMPARE(changes({{"a:"}, {}, {"b:"}}, {}), 3);
        QCOMPARE(changes({}, {{"a:"}, {}, {"b:"}}), 3);
    }

    void aMissingCompilerIsNamedByItsPackage()
    {
        const QByteArray path = qgetenv("PATH");
        runner().deviceFor({});
        qputenv("PATH", "/nowhere");
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
        Compiled compiled;
        KP_CONTAINS(inspect("kernel void k() {}", "dg2", compiled).message, "intel-opencl-icd");
        KP_CONTAINS(inspect("kernel void k() {}", "-o", compiled).message, "not the name of a GPU");
        if (!QFile::exists("/opt/rocm"))
            KP_CONTAINS(inspect("kernel void k() {}", "gfx1030", compiled).message, "rocm-device-libs");
    }

    void registersAreReadFromNvidiasLog()
    {
        Compiled::Kernel kernel{"b"};
        readRegisterUse(
            "ptxas info    : Compiling entry function 'a' for 'sm_90'\nptxas info    : Function properties for a\n"
            "ptxas         .     0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\nptxas info    : Used "
            "8 registers\n"
            "ptxas info    : Compiling entry function 'b' for 'sm_90'\nptxas info    : Function properties for b\n"
            "ptxas         .     8 bytes stack frame, 24 bytes spill stores, 24 bytes spill loads\nptxas info    : "
            "Used 255 registers\n",
            kernel);
        QCOMPARE(kernel.registers, 255);
        QCOMPARE(kernel.spillBytes, 24);
    }
};

KP_SUITE(CompiledTest)

} // namespace kp::test

#include "CompiledTest.moc"
