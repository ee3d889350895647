#include "core/jobs/export/Export.h"
#include "tests/support/Suite.h"

#include <QProcess>

namespace kp::test {

class ExportTest : public QObject {
    Q_OBJECT

    static QString shell(const QString& command)
    {
        QProcess process;
        process.start("sh", {"-ec", command});
        process.waitForFinished(300'000);
        [&] { QVERIFY2(process.exitCode() == 0, process.readAllStandardError().right(1500)); }();
        return process.readAllStandardOutput();
    }

    /// Every kind of object, argument and command.
    static Task everything()
    {
        put("odd name.h", "typedef struct { char tag; float2 at; } Mark;\n");
        return taskFor(
            "#include \"odd name.h\"\n"
            "kernel void step(global const float *a, global float *b, local float *l, float3 v, ulong big) {\n"
            "  int i = get_global_id(0); l[0] = v.z; b[i] = a[i] * 0.5f + v.z + (big >> 63) + sizeof(TEXT); }\n"
            "kernel void mark(global Mark *marks, Mark first, global int *none, global int *part) {\n"
            "  marks[1] = first; marks[0].tag = none == 0; part[1] += 7; }\n"
            "kernel void sample(read_only image2d_t picture, sampler_t s, global float *grid, read_only image3d_t "
            "cube) {\n"
            "  grid[0] = read_imagef(picture, s, (float2)(1.25f, 0.25f)).x + read_imagef(cube, (int4)(1)).y; }\n"
            "kernel void layer(read_only image1d_array_t lines, global float *grid) {\n"
            "  grid[7] = read_imagef(lines, (int2)(2, 1)).x + 10 * get_image_array_size(lines); }\n",
            R"pad(defines = { TEXT = '"%1 \\ %2"' }
[buffers]
a = { size = 8, random = {} }
b = { size = 8 }
marks = { size = 2 }
whole = { size = 256, type = "int", fill = "i" }
part = { parent = "whole", offset = 128, size = 4 }
grid = { size = [4, 2] }
packed = { size = 3, type = "uchar[3]", fill = ["i", 100, "200 + i"] }
pixels = { size = 4, type = "float4", fill = "i + lane / 4" }
[images]
picture = { size = [2, 2] }
twin = { size = [2, 2] }
cube = { size = [2, 2, 2], format = "RGBA unorm_int8", fill = "i / 8" }
layers = { size = [2, 2, 2], kind = "2d_array", fill = "slice + col" }
line = { size = 3, kind = "1d", fill = "col + 1" }
lines = { size = [3, 2], kind = "1d_array", fill = "row + col / 4" }
strip = { size = 3, kind = "1d_buffer", fill = "col + 5" }
[samplers]
s = { normalized = true, address = "repeat" }
[[launch]]
kernel = "step"
global = 6
local = 1
offset = 2
args = { l = { count = 1 }, v = [1, 2, -0.1], big = "1 << 63" }
[[launch]]
kernel = "mark"
global = 1
args = { first = { tag = -3, at = [1.5, 2] }, none = { null = true } }
[[launch]]
kernel = "sample"
global = 1
[[launch]]
kernel = "layer"
global = 1
[host]
script = """
for n = 1, 9 do run("step") swap(a, b) end
a[1] = 42
copy(a, b, { from = 0, to = 4, size = 3 })
copy(whole, whole, { from = 0, to = 1, size = 4 })
copy(a, grid, { to = { 1, 0 }, size = { 2, 2 } })
copy(pixels, picture)
copy(picture, twin)
fill(pixels, 0)
copy(twin, pixels)
run("mark") run("sample") run("layer")
""")pad");
    }

private slots:
    void bothProgramsPrintWhatTheEngineHas()
    {
        const Task task = everything();

        const Outcome own = runner().run(task);
        KP_STATUS(own, Ok);
        for (const HostLanguage language : {HostLanguage::Python, HostLanguage::Cpp}) {
            const Outcome exported = exportRun(runner(), task, {}, language, "my host", {});
            KP_STATUS(exported, Ok);
        }
        QVERIFY(QFile::remove("a.cl") && QFile::remove("odd name.h"));
        KP_CONTAINS(readFile("my host/host.py", 1 << 20), "for _ in range(4):");
        for (const char* command : {"/usr/bin/python3 'my host/host.py'",
                                    "cmake -G Ninja -S 'my host' -B built -DCMAKE_CXX_FLAGS='-Wall -Werror "
                                    "-Wno-ignored-attributes' >&2; cmake --build built >&2; built/host"}) {
            QMap<QString, QString> printed;
            for (const QString& line : shell(command).split('\n'))
                printed[line.section(':', 0, 0)] = line.section(": ", 1);
            QCOMPARE(printed["marks.tag"] + ", " + printed["marks.at.x"].section(' ', 1), "1 -3, 1.5");
            for (const MemoryResult& memory : own.result->memories) {
                if (memory.name == "marks")
                    continue;
                const QStringList numbers = printed[memory.name].split(' ');
                const Numbers wanted = numbersOf(memory.contents).mid(0, 8 * std::ssize(memory.type->leaves));
                QCOMPARE(numbers.size(), wanted.size());
                for (qsizetype index = 0; index < wanted.size(); ++index)
                    QCOMPARE(numbers[index].toFloat() / (memory.name == "cube" ? 255.0F : 1.0F),
                             static_cast<float>(wanted[index]));
            }
        }
    }

    void anEditedProgramIsNotReplaced()
    {
        put("edited/host.py", "# mine");
        KP_CONTAINS(errorOf([] {
                        exportRun(runner(), taskFor(squareKernel, squarePad), {}, HostLanguage::Python, "edited", {});
                    }),
                    "exists with other contents");
        QCOMPARE(QDir("edited").entryList(QDir::Files), QStringList{"host.py"});
    }
};

KP_SUITE(ExportTest)

} // namespace kp::test

#include "ExportTest.moc"
