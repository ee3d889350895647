#include "core/jobs/measure/Bench.h"
#include "core/jobs/profile/ProfileChange.h"
#include "core/jobs/profile/Profiling.h"
#include "core/jobs/test/TestSuite.h"
#include "core/protocol/MemoryModel.h"
#include "tests/support/Suite.h"

#include <QDir>

namespace kp::test {

/// Counts, the model of memory, and hints. The one whose name begins with "cpu" goes outside a buffer.
class ProfileTest : public QObject {
    Q_OBJECT

    /// `a` has 0, 1, 2 and so on, and is 64 times as long as the launch.
    static QString padOf(int items, const QString& more = "local = 64")
    {
        return phrase(
            "[buffers.a]\nsize = %1\nfill = 'i'\n[buffers.o]\nsize = %2\n[[launch]]\nkernel = 'k'\nglobal = %2\n%3",
            std::min(64 * items, std::max(items, 1 << 16)), items, more);
    }

    /// The body begins on line 3.
    static QByteArray kernelOf(const QString& body, const QString& before = {})
    {
        return phrase("%1\nkernel void k(global const float *a, global float *o) { int i = get_global_id(0), l = "
                      "get_local_id(0);\n%2\n}\n",
                      before, body)
            .toUtf8();
    }

    static ProfileReport reportOf(const Task& task, int lanes = 32)
    {
        ProfileReport report;
        const Outcome outcome = profile(runner(), task, {.lanes = lanes}, {}, report);
        if (outcome.status != Status::Ok)
            QTest::qFail(qPrintable(outcome.message), __FILE__, __LINE__);
        return report;
    }

    static ProfileReport reportOf(const QString& body, const QString& pad = padOf(256), const QString& before = {})
    {
        return reportOf(taskFor(kernelOf(body, before), pad));
    }

    /// "3: 256 at 100%", from line 3 on.
    static QString linesOf(const ProfileReport& report)
    {
        QStringList lines;
        for (const ProfiledLine& line : report.lines) {
            if (line.place.line != 2)
                lines.append(phrase("%1: %2 at %3%", line.place.line, std::llround(line.executions),
                                    std::lround(100 * line.activeShare)));
        }
        return lines.join(", ");
    }

    /// "read of a 256 4/4", with the sectors and the ideal ones, or else the bank ways.
    static QString accessesOf(const ProfileReport& report, const QString& name)
    {
        QStringList accesses;
        for (const ProfiledAccess& access : report.accesses) {
            if (access.object.name == name)
                accesses.append(phrase("%1 %2 %3", access.title(), std::llround(access.counts.visits),
                                       access.hasSectors()
                                           ? amountText(access.sectors()) + '/' + amountText(access.idealSectors())
                                           : amountText(access.bankWays())));
        }
        return accesses.join(", ");
    }

    static QString hintsOf(const ProfileReport& report)
    {
        QStringList hints;
        for (const Hint& hint : report.hints)
            hints.append(hint.kindName() +
                         (hint.place.file.endsWith(".cl") ? phrase(" %1", hint.place.line) : QString()));
        return hints.join(", ");
    }

private slots:
    void theModelJudgesSingleRequests()
    {
        const auto lanes = [](std::int64_t stride, std::int64_t first = 0) {
            std::vector<std::int64_t> offsets(32);
            std::ranges::generate(offsets, [&, lane = 0]() mutable { return first + stride * lane++; });
            return offsets;
        };
        QCOMPARE(bankWaysOf(lanes(4), 4), 1);
        QCOMPARE(bankWaysOf(lanes(0), 4), 1); // one word for all
        QCOMPARE(bankWaysOf(lanes(1), 1), 1);
        QCOMPARE(bankWaysOf(lanes(8), 4), 2);
        QCOMPARE(bankWaysOf(lanes(8), 8), 1);
        QCOMPARE(bankWaysOf(lanes(16), 16), 1);
        QCOMPARE(bankWaysOf(lanes(128), 16), 8);
        QCOMPARE(bankWaysOf(lanes(132, 4), 4), 1);
        const SectorUse overlapping = sectorUseOf({{28, 8}, {0, 64}, {30, 4}, {100, 1}});
        QCOMPARE(overlapping.sectors, 3);
        QCOMPARE(overlapping.ideal, 3);
    }

    void linesAreCounted_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("lines");
        const auto row = [](const char* name, const char* body, const char* lines, const char* before = "") {
            QTest::newRow(name) << before << body << lines;
        };
        row("if and else", "if (i % 4 == 0)\no[i] = 1;\nelse\no[i] = 2;\no[i]++;",
            "3: 256 at 100%, 4: 64 at 25%, 6: 192 at 75%, 7: 256 at 100%");
        row("whole requests", "if (i < 64)\no[i] = 1;\nif (i > 999)\no[i] = 2;",
            "3: 256 at 100%, 4: 64 at 100%, 5: 256 at 100%, 6: 0 at 0%");
        row("return", "if (i % 2) return;\no[i] = 1;", "3: 256 at 100%, 4: 128 at 50%");
        row("triangle", "for (int j = 0; j < i % 32; j++)\no[i] += j;", "3: 4224 at 52%, 4: 3968 at 50%");
        row("turns", "for (int j = 0; j < 100; j++)\nif ((i + j) % 2)\no[i] += j;",
            "3: 25856 at 100%, 4: 25600 at 100%, 5: 12800 at 50%");
        row("nested", "for (int j = 0; j < 7; j++)\nfor (int m = 0; m < 1 + i % 2; m++)\no[i] += m;",
            "3: 2048 at 100%, 4: 4480 at 83%, 5: 2688 at 75%");
        row("break and continue", "int j = 0;\nfor (;;) {\nif (++j == 2) continue;\nif (j > 3) break;\no[i] += j; }",
            "3: 256 at 100%, 5: 1024 at 100%, 6: 768 at 100%, 7: 512 at 100%");
        row("do and while", "int j = 0;\ndo\nj++;\nwhile (j < 3);\nwhile (1)\nif (--j == 0) break;\no[i] = j;",
            "3: 256 at 100%, 5: 768 at 100%, 6: 768 at 100%, 7: 768 at 100%, 8: 768 at 100%, 9: 256 at 100%");
        row("switch", "switch (i % 4) {\ncase 0: o[i] = 1;\ncase 1: o[i] += 2; break;\ndefault: o[i] = 3; }\no[i]++;",
            "3: 256 at 100%, 4: 64 at 25%, 5: 128 at 50%, 6: 128 at 50%, 7: 256 at 100%");
        row("goto", "if (i % 2) goto end;\no[i] = 1;\nend: o[i]++;", "3: 256 at 100%, 4: 128 at 50%, 5: 256 at 100%");
        row("macro that breaks", "SET(i % 2);\no[i]++;", "3: 256 at 100%, 4: 256 at 100%",
            "#define SET(c) do { if (c) break; o[i] = 1; } while (0)");
        row("hinted loops",
            "if (i % 2)\n#pragma unroll\nfor (int j = 0; j < 2; j++)\no[i] += j;\nelse "
            "__attribute__((opencl_unroll_hint(2))) while (l++ < 0)\no[i] = 5;",
            "3: 256 at 100%, 5: 384 at 50%, 6: 256 at 50%, 7: 128 at 50%, 8: 0 at 0%");
        row("two calls", "if (i % 2) o[i] = f(1);\nelse o[i] = f(2);", "1: 256 at 50%, 3: 256 at 100%, 4: 128 at 50%",
            "float f(float x) { return x + 1; }");
        row("a barrier before a last if",
            "local float t[64]; t[l] = i; int s = 1;\nwhile (s < 64) { barrier(CLK_LOCAL_MEM_FENCE); s *= 2;\n"
            "if ((l & (s - 1)) == 0)\nt[l] += t[l + s / 2]; }\nfor (; s > 1;) { barrier(CLK_LOCAL_MEM_FENCE); s /= 2; "
            "if (l % s) continue;\no[i] += t[l]; }",
            "3: 256 at 100%, 4: 1792 at 100%, 5: 1536 at 100%, 6: 252 at 18%, 7: 1792 at 100%, 8: 504 at 33%");
        row("barriers",
            "local float t[64]; t[l] = i;\nfor (int s = 32; s > 0; s /= 2) {\nbarrier(CLK_LOCAL_MEM_FENCE);\nif (l < "
            "s)\nt[l] += t[l + s]; }\no[i] = t[l];",
            "3: 256 at 100%, 4: 1792 at 100%, 5: 1536 at 100%, 6: 1536 at 100%, 7: 252 at 33%, 8: 256 at 100%");
    }

    void linesAreCounted()
    {
        QFETCH(QString, before);
        QFETCH(QString, body);
        QFETCH(QString, lines);
        QCOMPARE(linesOf(reportOf(body, padOf(256), before)), lines);
    }

    void accessesAreJudged_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("object");
        QTest::addColumn<QString>("accesses");
        QTest::addColumn<QString>("hints");
        const auto row = [](const char* name, const char* body, const char* object, const char* accesses,
                            const char* hints = "", const char* before = "") {
            QTest::newRow(name) << before << body << object << accesses << hints;
        };
        row("side by side", "o[i] += a[i];", "o", "read of o 256 4/4, write of o 256 4/4");
        row("shifted", "o[i] = a[i + 1];", "a", "read of a 256 5/4");
        row("one for all", "o[i] = a[7];", "a", "read of a 256 1/1");
        row("reversed", "o[i] = a[255 - i];", "a", "read of a 256 4/4");
        row("every other", "o[i] = a[2 * i];", "a", "read of a 256 8/4", "uncoalesced 3");
        row("pairs", "o[i] = a[2 * i] + a[2 * i + 1];", "a", "read of a 256 8/4, read of a 256 8/4");
        row("rows", "for (int j = 0; j < 50; j++) o[i] += a[50 * i + j];", "a", "read of a 12800 32/4",
            "uncoalesced 3");
        row("vectors", "o[i] = vload4(i, a).x + ((global const float2 *)a)[i].y;", "a",
            "read of a 256 16/16, read of a 256 8/4");
        row("members", "o[i] = ((global const S *)a)[i].z;", "a", "read of a 256 16/4", "uncoalesced 3",
            "typedef struct { float x, y, z, w; } S;");
        row("one helper for two buffers", "o[i] = at(a, 8 * i) + at(o, i);", "o",
            "read of o 256 4/4, write of o 256 4/4", "uncoalesced 1",
            "float at(global const float *p, int n) { return p[n]; }");
        row("two buffers in one loop", "for (int j = 0; j < 100; j++) o[i] += at(a, i) + at(j == 7 ? o : a, i);", "a",
            "read of a 50944 4/4", "", "float at(global const float *p, int n) { return p[n]; }");
        row("a swizzle with a gap", "float2 v = ((global const float4 *)a)[i / 32].xw; o[i] = v.x;", "a",
            "read of a 512 1/1");
        row("an operand", "o[i] = i % 2 ? a[i] : 0;", "a", "read of a 128 4/2");
        row("not evaluated", "o[i] = sizeof a[i];", "a", "");
        row("private", "float p[4] = {0}; p[i % 4] = 1; o[i] = p[l % 4];", "p", "");
        row("constant", "o[i] = table[i % 2];", "table", "read of table 256 1/1", "",
            "constant float table[2] = {1, 2};");
        row("banks", "local float t[64][4]; t[l][0] = i; barrier(CLK_LOCAL_MEM_FENCE); o[i] = t[0][0];", "t",
            "write of t 256 4, read of t 256 1", "bank_conflict 3");
        row("a local scalar", "local int n; if (l == 0) n = 1; barrier(CLK_LOCAL_MEM_FENCE); o[i] = n;", "n",
            "write of n 4 1, read of n 256 1");
        row("one counter", "atomic_inc((global int *)o);", "o", "atomic on o 256 1/1", "atomic_contention 3");
        row("a counter each", "atomic_inc((global int *)o + i);", "o", "atomic on o 256 4/4");
        row("a copy",
            "local float t[64]; event_t e = async_work_group_copy(t, a, 64, 0); wait_group_events(1, &e); o[i] = t[l];",
            "a", "read of a 256 0");
    }

    void accessesAreJudged()
    {
        QFETCH(QString, before);
        QFETCH(QString, body);
        QFETCH(QString, object);
        const ProfileReport report = reportOf(body, padOf(256), before);
        QTEST(accessesOf(report, object), "accesses");
        QTEST(hintsOf(report), "hints");
    }

    void flopsAreCounted_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<double>("perItem");
        QTest::newRow("a multiply-add, twice") << "o[i] = mad(a[i], 2, 1) * a[i] + 1;" << 4.0;
        QTest::newRow("integers and constants") << "o[i] = i * l + 3; o[i] = 2 * M_PI_F;" << 0.0;
        QTest::newRow("vectors") << "float4 v = vload4(i, a); v *= v; o[i] = dot(v, v) + sqrt(v.x);" << 13.0;
        QTest::newRow("operands") << "o[i] = i % 4 ? a[i] : a[i] * a[i] + 1; if (i % 2 && a[i] * 3 > 1) o[i] = 0;"
                                  << 1.0;
    }

    void flopsAreCounted()
    {
        QFETCH(QString, body);
        QTEST(reportOf(body).launches.at(0).flops / 256, "perItem");
    }

    void imagesCountTheirPixelsBytes()
    {
        const ProfileReport report = reportOf(taskFor(
            "kernel void k(read_only image2d_t a, write_only image2d_t o, sampler_t s) { int2 p = "
            "(int2)(get_global_id(0), "
            "get_global_id(1)); write_imagef(o, p, read_imagef(a, s, p - 1) + read_imagef(a, s, (float2)(0.5f))); }",
            "[images.a]\nsize = [16, 8]\nformat = 'RGBA unorm_int8'\n[images.o]\nsize = [16, 8]\nformat = 'RGBA "
            "float'\n"
            "[samplers.s]\n[[launch]]\nkernel = 'k'\nglobal = [16, 8]"));
        QCOMPARE(report.launches.at(0).bytesRead, 128 * 2 * 4);
        QCOMPARE(report.launches.at(0).bytesWritten, 128 * 16);
    }

    void theLanesCanBeChosen()
    {
        const Task task = taskFor(kernelOf("if (l < 32)\no[i] = a[i];"), padOf(256));
        QCOMPARE(linesOf(reportOf(task, 64)), "3: 256 at 100%, 4: 128 at 50%");
        QCOMPARE(accessesOf(reportOf(task, 8), "a"), "read of a 128 1/1");
    }

    void aSampleSeesTheWholeLaunch()
    {
        // Each group must find its own ids, and the last one is unlike the others.
        const QString pad = "[buffers.o]\nsize = 1\n[[launch]]\nkernel = 'k'\nglobal = [4096, 512, 6]\nlocal = [16, 2, "
                            "2]\noffset = [5, 6, 7]";
        const ProfileReport report = reportOf(
            taskFor("kernel void k(global int *o) { bool ok = get_num_groups(1) == 256 && get_global_size(0) == 4096;\n"
                    "for (int d = 0; d < 3; d++) ok &= get_global_id(d) == get_group_id(d) * get_local_size(d) + "
                    "get_local_id(d) + 5 + d;\n"
                    "if (!ok)\no[0] = 1;\nif (get_global_id(0) == 4100 && get_global_id(1) == 517 && get_global_id(2) "
                    "== 12)\no[0] = 2; }",
                    pad));
        QVERIFY(report.launches.at(0).isSampled());
        KP_CONTAINS(linesOf(report), "3: 12582912 at 100%, 4: 0 at 0%, 5: 12582912 at 100%, 6: 1 at 3%");
        KP_CONTAINS(report.notes.join(' '), "of 196,608 groups were counted");
    }

    void anUnevenSampleGivesItsError()
    {
        const ProfileReport report =
            reportOf("for (int j = 0; j < i / 64 % 7 * (i / 64 % 7); j++)\no[i] += 1;", padOf(7 << 19));
        const double error = report.launches.at(0).counted.error;
        QVERIFY(error > 0.001 && error < 0.05);
        QVERIFY(std::abs(report.launches.at(0).flops / (13.0 * (7 << 19)) - 1) < 4 * error);
        KP_CONTAINS(report.notes.join(' '), "standard error");
    }

    void earlierLaunchesRunWhole()
    {
        const ProfileReport report = reportOf(taskFor(
            "kernel void fill(global int *n) { n[get_global_id(0)] = 3; }\nkernel void use(global int *n, global float "
            "*o) {\n"
            "int i = get_global_id(0); for (int j = 0; j < n[get_global_size(0) - 1 - i / 2]; j++) o[i] += 1; }",
            "[buffers.n]\nsize = 1048576\n[buffers.o]\nsize = 1048576\n[[launch]]\nkernel = 'fill'\nglobal = "
            "1048576\nlocal = 64\n"
            "[[launch]]\nkernel = 'use'\nglobal = 1048576\nlocal = 64\n[[launch]]\nkernel = 'fill'\nname = "
            "'other'\nglobal = 8\nreference = true"));
        QCOMPARE(report.launches.size(), 2);
        QCOMPARE(std::llround(report.launches[0].bytesWritten), 4 << 20);
        QCOMPARE(std::llround(report.launches[1].flops), 3 << 20);
    }

    void groupsThatShareOutTheirWorkAllRun()
    {
        // If only some ran, they would take all tickets, and the scaled count would be far too large.
        const ProfileReport report =
            reportOf("if (atomic_inc((global int *)o) >= 1048576)\nreturn;\nif (i) o[i] = a[i] + 1;", padOf(1 << 21));
        QVERIFY(std::abs(report.launches.at(0).flops / (1 << 20) - 1) < 0.15);
    }

    void aScriptsRunsAddUp()
    {
        const ProfileReport report =
            reportOf("o[i] += 1;", padOf(64, "[host]\nscript = 'for t = 1, 2048 do run(\"k\") end'"));
        QCOMPARE(linesOf(report), "3: 131072 at 100%");
        QVERIFY(report.launches.at(0).counted.countedRuns < 2048);
        QCOMPARE(hintsOf(report), "launch_overhead");
    }

    void unevenRunsGiveTheirError()
    {
        const ProfileReport report = reportOf(taskFor(
            "kernel void k(global float *a, global float *o, int n) { for (int j = 0; j < n; j++) o[get_global_id(0)] "
            "+= 1; }",
            padOf(64, "[host]\nscript = 'for t = 1, 4000 do run(\"k\", { n = t % 10 == 0 and 100 or 0 }) end'")));
        const ProfiledLaunch& launch = report.launches.at(0);
        QVERIFY(launch.counted.error > 0.01);
        QVERIFY(std::abs(launch.flops / (400 * 100 * 64) - 1) < 4 * launch.counted.error);
        KP_CONTAINS(report.notes.join(' '), "A rare run");
    }

    void divergenceIsBlamedOnItsCause()
    {
        const QString helper = "float f(float x) { for (int j = 0; j < 99; j++) x = x * x + 1; return x; }";
        QCOMPARE(hintsOf(reportOf("if (i < 999)\nif (i % 4 == 0)\nif (i >= 0) o[i] = f(a[i]);", padOf(256), helper)),
                 "divergence 4");
        QCOMPARE(hintsOf(reportOf("o[i] = 0;\nif (i % 8) return;\no[i] = f(a[i]);", padOf(256), helper)),
                 "divergence 4");
        QCOMPARE(hintsOf(reportOf("float x = 1;\nfor (int j = 0; j < (l ? 1 : 999); j++)\nx = x * x;\no[i] = x;")),
                 "divergence 4");
        QCOMPARE(hintsOf(reportOf("if (i < 64 || i > 250) o[i] = f(a[i]);", padOf(256), helper)), "");
    }

    void onlyAnInterleavedReductionDiverges()
    {
        const QString sum = "local float t[256]; t[l] = a[i];\nfor (int s = %1) { barrier(CLK_LOCAL_MEM_FENCE);\n"
                            "if (%2) t[l] += t[l + s]; }\nif (l == 0) o[get_group_id(0)] = t[0];";
        QCOMPARE(hintsOf(reportOf(sum.arg("1; s < 256; s *= 2", "l % (2 * s) == 0"), padOf(1024, "local = 256"))),
                 "divergence 5");
        for (const int size : {32, 64, 256})
            QCOMPARE(hintsOf(reportOf(sum.arg(toText(size / 2) + "; s > 0; s /= 2", "l < s"),
                                      padOf(1024, phrase("local = %1", size)))),
                     "");
    }

    void doublesAreNamedUnlessTheyAreMeant()
    {
        if (!runner().deviceFor({}).description.extensions().contains("cl_khr_fp64"))
            QSKIP("the device has no doubles");
        KP_CONTAINS(reportOf("o[i] = a[i] * 0.1;").hints.at(0).message,
                    "256 operations here are in double precision only because");
        KP_CONTAINS(reportOf("double x = a[i]; o[i] = x * x;").hints.at(0).message, "although the buffers hold none");
        QCOMPARE(hintsOf(reportOf("o[i] = a[i] * (float)0.1 + 0.5f;")), "");
        QCOMPARE(hintsOf(reportOf(
                     taskFor("kernel void k(global double *a, global double *o) { o[0] = a[0] * 0.1; }", padOf(64)))),
                 "");
    }

    void eachHintIsForTheFirstOfItsPairOnly_data()
    {
        QTest::addColumn<QString>("path");
        for (const QString& pad : findPads({projectFile("docs/hints")}))
            QTest::newRow(qPrintable(QFileInfo(pad).baseName())) << pad;
    }

    void eachHintIsForTheFirstOfItsPairOnly()
    {
        QFETCH(QString, path);
        if (path.contains("double") && !runner().deviceFor({}).description.extensions().contains("cl_khr_fp64"))
            QSKIP("the device has no doubles");
        Task task{{path, decodeText(readFile(path, 1 << 20))}};
        const ProfileReport before = reportOf(task);
        QVERIFY(!before.hints.empty());
        for (const Hint& hint : before.hints)
            QVERIFY2(QFileInfo(path).baseName().startsWith(hint.kindName()), qPrintable(hintsOf(before)));
        QCOMPARE(before.textOf(before.hints[0]).startsWith("on a GPU"),
                 before.isOnCpu && before.hints[0].isAboutGpus());
        task.pad.overrides.params["after"] = "1";
        QCOMPARE(hintsOf(reportOf(task)), "");
    }

    void theThreeTransposesAreToldApart()
    {
        const QString path = projectFile("kernels/three_transposes.pad.toml");
        const ProfileReport report = reportOf({{path, decodeText(readFile(path, 1 << 20))}});
        QCOMPARE(hintsOf(report), "uncoalesced 12, bank_conflict 26");
        KP_CONTAINS(report.hints[0].message,
                    "touches 32 sectors where 4 would do: neighbouring work-items are 2,048 bytes apart");
        KP_CONTAINS(report.hints[1].message, "Pad its rows from 32 to 33 elements");
    }

    void touchedElementsAreFound()
    {
        const Task task =
            taskFor(kernelOf("o[i] = a[2 * i] + vload2(0, a + 9000).x;"), padOf(256, "local = 64\noffset = 0"));
        const ProfiledLaunch launch = reportOf(task).launches.at(0);
        const auto touched = [&](const QString& name, std::uint64_t item, bool isWholeGroup) {
            Touches touches;
            const Outcome outcome =
                findTouches(runner(), task, {}, {0, launch.objects[name], {item}, isWholeGroup}, {}, touches);
            return touches.marks.isNull() ? outcome.message : touches.summary();
        };
        QCOMPARE(touched("a", 70, false), "reads 3 elements (140, 9000 to 9001) and writes none");
        QCOMPARE(touched("o", 70, true), "reads none and writes 64 elements (64 to 127)");
        KP_CONTAINS(touched("o", 256, false), "there is no such work-item");
    }

    void anEditIsSetAgainstItsBaseline()
    {
        const ProfileReport before = reportOf("float x = a[8 * i];\nif (i % 2)\no[i] = x;");
        const ProfileReport now = reportOf("// better\nfloat x = a[i];\nif (i % 4)\no[i] = x;");
        const ProfileChange change(before, now);
        KP_CONTAINS(change.sentences.join("; "), "the read of a in line 4: 32 → 4 sectors per request");
        KP_CONTAINS(change.sentences.join("; "), "written: 512 bytes → 768 bytes");
        QCOMPARE(change.goneHints.size(), 1);
        QCOMPARE(change.lines.back().value_or(ProfiledLine()).executions, 128);
        QCOMPARE(ProfileChange(now, now).sentences,
                 QStringList{"the totals, the accesses and the hints are as before"});
    }

    void benchCountsWhatThePadDoesNotGive()
    {
        BenchReport report;
        KP_STATUS(
            bench(runner(), taskFor(kernelOf("o[i] = a[i] * 2 + 1;"), padOf(256, "flops = 7")), {0.1}, {}, report), Ok);
        QCOMPARE(report.launches.at(0).total.bytes, 2048);
        QCOMPARE(report.launches.at(0).total.flops, 7);
        KP_CONTAINS(report.countingNote, "a cache serves");
        QVERIFY(report.wallTiming.medianNs() >= report.timing.medianNs());
    }

    void cpuFaultsAreFindings()
    {
        ProfileReport report;
        const Outcome outcome = profile(runner(), taskFor(kernelOf("o[i + 1] = 1;"), padOf(1 << 20)), {}, {}, report);
        KP_STATUS(outcome, Findings);
        QCOMPARE(outcome.findings.at(0).workItem.value_or(ItemOfRun()).item, (WorkItem{(1 << 20) - 1}));
        QCOMPARE(std::llround(report.launches.at(0).bytesWritten), 4 * ((1 << 20) - 1));
    }
};

KP_SUITE(ProfileTest)

} // namespace kp::test

#include "ProfileTest.moc"
