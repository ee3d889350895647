#include "core/jobs/pads/Guesses.h"
#include "core/pad/PadEditor.h"
#include "tests/support/Suite.h"

namespace kp::test {
namespace {

Task guessedTask(const QByteArray& code)
{
    Task task{programOnlyPad(put("a.cl", code), "a.pad.toml")};
    addGuessedLaunch(runner(), task, {});
    return task;
}

Outcome sanitized(const Task& task)
{
    return runner().run(task, {.mode = CheckedRun{.sanitizes = true}});
}

} // namespace

class GuessTest : public QObject {
    Q_OBJECT

private slots:
    /// The formula says what the kernel means, so a guess passes only if it covers the data and stays in bounds.
    void firstKernelsGiveAMeaningfulResult_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("check");
        QTest::newRow("saxpy")
            << "kernel void k(float a, global float *x, global float *y, int n) { int i = get_global_id(0); if (i < n) "
               "y[i] += a * x[i]; }"
            << "of = 'y'\nequals = 'y.initial[i] + a * x[i]'\n[[check]]\nthat = 'sum(y.initial) > 0 and n == y.count'";
        QTest::newRow("matrix product")
            << "kernel void k(int M, int N, int K, global const float *A, global const float *B, global float *C) { "
               "int r = get_global_id(0), c = get_global_id(1);"
               "float s = 0; for (int j = 0; j < K; j++) s += A[r * K + j] * B[j * N + c]; C[r * N + c] = s; }"
            << "that = 'min(C) > 0 and C.count == M * N and A.count == M * K and K > 8'";
        QTest::newRow("matrix by vector")
            << "kernel void k(global float *m, global float *v, global float *o, int rows, int cols) { int r = "
               "get_global_id(0); if (r >= rows) return;"
               "float s = 0; for (int c = 0; c < cols; c++) s += m[r * cols + c] * v[c]; o[r] = s; }"
            << "that = 'min(o) > 0 and m.count == rows * cols and v.count == cols'";
        QTest::newRow("transposed tiles")
            << "kernel void k(int n, global const int *a, global int *b) { local int tile[8][8];"
               "int x = get_local_id(0), y = get_local_id(1), left = get_group_id(0) * 8, top = get_group_id(1) * 8;"
               "tile[y][x] = a[(top + y) * n + left + x]; barrier(CLK_LOCAL_MEM_FENCE);"
               "b[(left + y) * n + top + x] = tile[x][y]; }"
            << "of = 'b'\nequals = 'a[col * n + row]'\n[[check]]\nthat = 'a.height == n and b.width == n'";
        QTest::newRow("convolution")
            << "kernel void k(global const int *in, constant int *mask, global int *out, int mask_size) { int i = "
               "get_global_id(0), s = 0;"
               "for (int j = 0; j < mask_size; j++) s += in[i + j] * mask[j]; out[i] = s; }"
            << "of = 'out'\nequals = 'in_[i] * mask[0] + in_[i + 1] * mask[1] + in_[i + 2] * mask[2]'";
        QTest::newRow("reduction") << "kernel void k(global const int *x, global int *sums, local int *part) { int l = "
                                      "get_local_id(0); part[l] = x[get_global_id(0)];"
                                      "for (int s = get_local_size(0) / 2; s > 0; s /= 2) { "
                                      "barrier(CLK_LOCAL_MEM_FENCE); if (l < s) part[l] += part[l + s]; }"
                                      "if (l == 0) sums[get_group_id(0)] = part[0]; }"
                                   << "that = 'sum(sums) == sum(x) and min(sums) > 0'";
        QTest::newRow("interleaved")
            << "kernel void k(global const uchar *rgb, global uchar *grey, int width, int "
               "height) { int x = get_global_id(0), y = get_global_id(1);"
               "int p = y * width + x; grey[p] = rgb[3 * p + 2]; }"
            << "of = 'grey'\nequals = 'rgb[i][2]'\n[[check]]\nthat = 'rgb.width == width and grey.count == rgb.count'";
        QTest::newRow("interleaved with a count of channels")
            << "kernel void k(global const float *x, global float *o, int w, int h, int channels) {"
               "int p = get_global_id(1) * w + get_global_id(0);"
               "for (int c = 0; c < channels; c++) o[p * channels + c] = x[p * channels + c]; }"
            << "of = 'o'\nequals = 'x[i][lane]'\n[[check]]\nthat = 'o.bytes == 16 * w * h'";
        QTest::newRow("planes") << "kernel void k(global const int *x, global int *o, int w, int h) {"
                                   "int p = get_global_id(1) * w + get_global_id(0); o[p] = x[2 * w * h + p]; }"
                                << "of = 'o'\nequals = 'x[2 * w * h + i]'";
        QTest::newRow("a chunk for each item")
            << "kernel void k(global const int *x, global int *sums, int chunk) { int g = get_global_id(0), s = 0;"
               "for (int j = 0; j < chunk; j++) s += x[g * chunk + j]; sums[g] = s; }"
            << "that = 'sum(sums) == sum(x) and chunk > 1'";
        QTest::newRow("three elements for each item")
            << "kernel void k(global const int *a, global int *b, int n) { int i = 3 * get_global_id(0);"
               "for (int j = 0; j < 3; j++) if (i + j < n) b[i + j] = a[i + j] + 1; }"
            << "of = 'b'\nequals = 'a[i] + 1'\n[[check]]\nthat = 'b.count == n'";
        QTest::newRow("three outputs for each of n items")
            << "kernel void k(global const int *a, global int *b, int n) { int i = get_global_id(0);"
               "if (i < n) for (int j = 0; j < 3; j++) b[3 * i + j] = a[i] + 1; }"
            << "of = 'b'\nequals = 'a[i // 3] + 1'\n[[check]]\nthat = 'b.count == 3 * n'";
        QTest::newRow("a longer output")
            << "kernel void k(global const int *a, global int *b, int n) { if (get_global_id(0) < n) {"
               "int i = get_global_id(0); b[2 * i] = a[i]; b[2 * i + 1] = 0; } }"
            << "that = 'sum(b) == sum(a) and b.count == 2 * a.count'";
        QTest::newRow("a larger output")
            << "kernel void k(global const int *a, global int *b, int w, int h) {"
               "int x = get_global_id(0), y = get_global_id(1), v = a[y * w + x], o = 4 * y * w + 2 * x;"
               "b[o] = v; b[o + 1] = v; b[o + 2 * w] = v; b[o + 2 * w + 1] = v; }"
            << "that = 'sum(b) == 4 * sum(a)'";
        QTest::newRow("four rows for each item")
            << "kernel void k(global const int *a, global int *b, int n) { int x = get_global_id(0), y = 4 * "
               "get_global_id(1);"
               "for (int j = 0; j < 4; j++) b[(y + j) * n + x] = a[(y + j) * n + x]; }"
            << "of = 'b'\nequals = 'a[i]'\n[[check]]\nthat = 'b.count == n * n'";
        QTest::newRow("a tile with several columns for each item")
            << "#define TILE 32\n#define EACH 8\n"
               "kernel void k(int M, int N, global const int *A, global int *C) { local int part[TILE][TILE];"
               "int r = get_local_id(0), c = get_local_id(1);"
               "int top = TILE * get_group_id(0), left = TILE * get_group_id(1);"
               "for (int w = 0; w < EACH; w++) part[c + w * (TILE / EACH)][r] = A[(left + c + w * (TILE / EACH)) * M + "
               "top + r];"
               "barrier(CLK_LOCAL_MEM_FENCE);"
               "for (int w = 0; w < EACH; w++) C[(left + c + w * (TILE / EACH)) * M + top + r] += part[c + w * (TILE / "
               "EACH)][r]; }"
            << "of = 'C'\nequals = 'C.initial[i] + A[i]'\n[[check]]\nthat = 'C.count == M * N'";
        QTest::newRow("a block of 8 by 8 for each item")
            << "kernel void k(int M, int N, global const int *A, global int *C) {"
               "int top = 128 * get_group_id(0) + get_local_id(0), left = 128 * get_group_id(1) + get_local_id(1);"
               "for (int t = 0; t < N / M; t++) for (int u = 0; u < 8; u++) for (int v = 0; v < 8; v++)"
               "C[(left + 16 * v) * M + top + 16 * u] += A[(left + 16 * v) * M + top + 16 * u]; }"
            << "of = 'C'\nequals = 'C.initial[i] + A[i]'\n[[check]]\nthat = 'C.count == M * N'";
        QTest::newRow("row pointer") << "kernel void k(global const float *m, global const float *v, global float *o, "
                                        "int width, int height) { int r = get_global_id(0);"
                                        "global const float *row = m + r * width; float s = 0; for (int c = 0; c < "
                                        "width; c++) s += row[c] * v[c]; o[r] = s; }"
                                     << "that = 'min(o) > 0 and m.count == width * height'";
        QTest::newRow("bare stencil") << "kernel void k(global const int *x, global int *o) { int i = "
                                         "get_global_id(0); o[i] = x[i - 1] + x[i + 1]; }"
                                      << "of = 'o'\nequals = 'i > 0 and x[i - 1] + x[i + 1] or 0'";
        QTest::newRow("macros")
            << "#define N 96\n#define AT(x, y) ((y) * N + (x))\nkernel void k(global const int *a, global int *b) { "
               "int x = get_global_id(0), y = get_global_id(1); b[x * N + y] = a[AT(x, y)]; }"
            << "of = 'b'\nequals = 'a[col * 96 + row]'";
        QTest::newRow("histogram")
            << "kernel void k(global const uchar *x, global uint *bins) { atomic_inc(&bins[x[get_global_id(0)]]); }"
            << "that = 'sum(bins) == x.count'";
        QTest::newRow("image") << "kernel void k(read_only image2d_t in, write_only image2d_t out, sampler_t s) { int2 "
                                  "p = (int2)(get_global_id(0), get_global_id(1));"
                                  "write_imagef(out, p, 1 - read_imagef(in, s, p)); }"
                               << "of = 'out'\nequals = '1 - in_[i][lane]'\n[[check]]\nthat = 'in_[0].x ~= in_[100].x'";
        QTest::newRow("a pitch in bytes")
            << "kernel void k(global const uchar *a, int a_step, global uchar *b, int b_step, int rows, int cols) {"
               "int x = get_global_id(0), y = get_global_id(1); if (x < cols && y < rows)"
               "*(global float *)(b + y * b_step + 4 * x) = 2 * *(global const float *)(a + y * a_step + 4 * x); }"
            << "of = 'b'\nequals = '2 * a[i]'\n[[check]]\nthat = 'a_step == 4 * cols and min(a) > 0'";
        QTest::newRow("a pointer that moves with the group")
            << "kernel void k(global const int *p, global int *o, int n) { p += 2 * get_group_id(0) * n; int s = 0;"
               "for (int j = 0; j < 2 * n; j++) s += p[j]; o[get_group_id(0)] = s; }"
            << "that = 'sum(o) == sum(p) and o.count > 1'";
        QTest::newRow("a scatter") << "kernel void k(global const int *x, global const int *to, global int *o) {"
                                      "int i = get_global_id(0); o[to[i]] = x[i]; }"
                                   << "that = 'sum(o) == sum(x) and to[1] ~= 1'";
        QTest::newRow("a gather")
            << "kernel void k(global const int *at, global const float *table, global float *o, int n) {"
               "int i = get_global_id(0); if (i < n) o[i] = table[at[i]]; }"
            << "of = 'o'\nequals = 'table[at[i]]'\n[[check]]\nthat = 'max(at) > table.count / 2'";
        QTest::newRow("rows between offsets")
            << "kernel void k(global const int *first, global const int *v, global int *o, int rows) {"
               "int r = get_global_id(0), s = 0; if (r >= rows) return;"
               "for (int e = first[r]; e < first[r + 1]; e++) s += v[e]; o[r] = s; }"
            << "that = 'sum(o) == sum(v) and first.count == rows + 1'";
        QTest::newRow("parts with a start and a length") << "kernel void k(global const int *from, global const int "
                                                            "*many, global int *o) { int r = get_global_id(0);"
                                                            "for (int j = 0; j < many[r]; j++) o[from[r] + j] = 1; }"
                                                         << "that = 'sum(o) == sum(many)'";
        QTest::newRow("a local array sets the group")
            << "kernel void k(global const int *x, global int *sums) { local int part[128]; int l = get_local_id(0);"
               "part[l] = x[get_global_id(0)]; for (int s = 64; s > 0; s /= 2) { barrier(CLK_LOCAL_MEM_FENCE);"
               "if (l < s) part[l] += part[l + s]; } if (l == 0) sums[get_group_id(0)] = part[0]; }"
            << "that = 'sum(sums) == sum(x) and group.width == 128'";
        QTest::newRow("an axis without local memory")
            << "kernel void k(global int *x, int w) { local int line[32]; int l = get_local_id(0);"
               "int p = get_global_id(1) * w + get_global_id(0); line[l] = x[p]; barrier(CLK_LOCAL_MEM_FENCE);"
               "x[p] = line[31 - l]; }"
            << "of = 'x'\nequals = 'x.initial[i ~ 31]'\n[[check]]\nthat = 'group.height == 1'";
        QTest::newRow("a value that would leave nothing to do")
            << "kernel void k(global int *o, int stage, int stages) { if (stage > stages) o[get_global_id(0)] = 7; }"
            << "that = 'min(o) == 7'";
        QTest::newRow("a range that is not empty")
            << "kernel void k(global const float *x, global float *o, float p, float q) {"
               "o[get_global_id(0)] = (x[get_global_id(0)] - p) / (q - p); }"
            << "that = 'p ~= q and abs(sum(o)) < inf'";
        QTest::newRow("a buffer that is cleared") << "kernel void k(global int *o) { o[get_global_id(0)] = 0; }"
                                                  << "that = 'sum(o.initial) > 0 and sum(o) == 0'";
        QTest::newRow("names that formulas use")
            << "kernel void k(global const float *slice, global float *row, int col, int group) {"
               "int x = get_global_id(0), y = get_global_id(1); if (x < col) row[y * col + x] = slice[y * col + x]; }"
            << "of = 'row_'\nequals = 'slice_[i]'\n[[check]]\nthat = 'min(row_) > 0'";
        QTest::newRow("sizes in a struct")
            << "typedef struct { float gain; int width, height; } Settings;"
               "kernel void k(constant Settings *s, global const float *x, global float *o) {"
               "int2 p = (int2)(get_global_id(0), get_global_id(1)); if (p.x >= s->width || p.y >= s->height) return;"
               "o[p.y * s->width + p.x] = s->gain * x[p.y * s->width + p.x]; }"
            << "of = 'o'\nequals = '2 * x[i]'\n[[check]]\nthat = 's[0].width == x.width and x.height > 1'";
        QTest::newRow("one axis over a picture")
            << "kernel void k(global const int *a, global int *b, int w, int h) { int i = get_global_id(0);"
               "int y = i / w, x = i - y * w; if (y < h) b[x * h + y] = a[i]; }"
            << "of = 'b'\nequals = 'a[col * w + row]'";
        QTest::newRow("a list of pixels") << "kernel void k(global const uchar4 *a, global uchar4 *b) { "
                                             "b[get_global_id(0)] = a[get_global_id(0)].zyxw; }"
                                          << "that = 'b.height > 1 and b[5].x == a[5].z and a[0].w == 255'";
        QTest::newRow("cubic work stays small")
            << "kernel void k(global const float *a, global float *o, int n) { int x = get_global_id(0), y = "
               "get_global_id(1); float s = 0; for (int u = 0; u < n; u++) for (int v = 0; v < n; v++)"
               "s += a[u * n + v]; o[y * n + x] = s; }"
            << "that = 'n <= 64 and min(o) > 0'";
        QTest::newRow("a size that must fit a private array")
            << "kernel void k(global const int *a, global int *o, int dim) { int r = get_global_id(0), own[8], s = 0;"
               "for (int j = 0; j < dim; j++) own[j] = a[r * dim + j]; for (int j = 0; j < dim; j++) s += own[j]; o[r] "
               "= s; }"
            << "that = 'sum(o) == sum(a) and dim == 8'";
    }

    void firstKernelsGiveAMeaningfulResult()
    {
        QFETCH(QString, code);
        QFETCH(QString, check);
        Task task{programOnlyPad(put("a.cl", code.toUtf8()), "a.pad.toml")};
        QVERIFY(addGuessedLaunch(runner(), task, {}).status == Status::Ok);
        task.pad.text += "[[check]]\n" + check;
        const Outcome outcome = sanitized(task);
        QVERIFY2(outcome.status == Status::Ok, qPrintable(outcome.message + '\n' + task.pad.text));
    }

    void aKernelsOwnFaultIsNotHidden_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("one ahead") << QByteArray("if (i < n) o[i] = x[i] + x[i + 1];");
        QTest::newRow("one behind") << QByteArray("if (i < n) o[i] = x[i - 1];");
        QTest::newRow("a loop too long") << QByteArray("if (i < n) for (int j = 0; j <= n; j++) o[i] += x[j];");
        QTest::newRow("a window") << QByteArray("if (i < n) for (int j = -radius; j <= radius; j++) o[i] += x[i + j];");
        QTest::newRow("the launch's size") << QByteArray("o[i] = x[i + 2] / get_global_size(0);");
        QTest::newRow("a sum without atomics") << QByteArray("if (i < n) o[0] += x[i];");
        QTest::newRow("a histogram without atomics") << QByteArray("if (i < n) o[x[i]]++;");
        QTest::newRow("groups that race")
            << QByteArray("barrier(CLK_LOCAL_MEM_FENCE); if (i < n && get_local_id(0) == 0) o[0] += x[i];");
        QTest::newRow("no barrier") << QByteArray("local int t[64]; int l = get_local_id(0); t[l] = x[i];"
                                                  "o[i] = t[(l + 1) % get_local_size(0)];");
    }

    void aKernelsOwnFaultIsNotHidden()
    {
        QFETCH(QByteArray, body);
        const Task task = guessedTask(
            "kernel void k(global const int *x, global int *o, int n, int radius) { int i = get_global_id(0);" + body +
            '}');
        QVERIFY2(sanitized(task).status == Status::Findings, qPrintable(task.pad.text));
    }

    void rowsMayBeTheFirstDimension()
    {
        Task task = guessedTask("kernel void k(global const int *x, global int *o, int rows, int cols) {"
                                "int r = get_global_id(0), c = get_global_id(1);"
                                "if (r < rows && c < cols) o[r * cols + c] = x[r * cols + c] + 10 * r; }");
        task.pad.overrides.files["x"] = put("x.csv", "1,2,3\n4,5,6\n");
        QCOMPARE(numbersOf(sanitized(task), "o"), Numbers({1, 2, 3, 14, 15, 16}));
    }

    void aFileOfAnotherShapeIsReadRightly_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<Numbers>("expected");
        const QByteArray grid = "1,2,3,4\n5,6,7,8\n9,10,11,12\n13,14,15,16\n17,18,19,20\n21,22,23,24\n";
        QTest::newRow("pairs") << QByteArray(
                                      "if (x < w && y < h) o[y * w + x] = a[2 * (y * w + x)] + a[2 * (y * w + x) + 1];")
                               << QByteArray("1,2,3,4\n5,6,7,8\n9,10,11,12\n") << Numbers{3, 7, 11, 15, 19, 23};
        QTest::newRow("half the size") << QByteArray(
                                              "if (x < w / 2 && y < h / 2) o[y * (w / 2) + x] = a[2 * y * w + 2 * x];")
                                       << grid << Numbers{1, 3, 9, 11, 17, 19};
        QTest::newRow("an odd width") << QByteArray("if (x < w / 2 && y < h) o[y * (w / 2) + x] = a[y * w + 2 * x];")
                                      << QByteArray("1,2,3,4,5\n6,7,8,9,10\n") << Numbers{1, 3, 6, 8};
        QTest::newRow("blocks of four")
            << QByteArray("if (x < w && y < h) o[y * w + x] = a[4 * y * w + 2 * x] + a[4 * y * w + 2 * w + 2 * x + 1];")
            << grid << Numbers{7, 11, 23, 27, 39, 43};
    }

    void aFileOfAnotherShapeIsReadRightly()
    {
        QFETCH(QByteArray, body);
        QFETCH(QByteArray, file);
        QFETCH(Numbers, expected);
        Task task = guessedTask("kernel void k(global const int *a, global int *o, int w, int h) {"
                                "int x = get_global_id(0), y = get_global_id(1);" +
                                body + '}');
        task.pad.overrides.files["a"] = put("a.csv", file);
        const Outcome outcome = sanitized(task);
        QVERIFY2(outcome.status == Status::Ok && numbersOf(outcome, "o") == expected,
                 qPrintable(outcome.message + task.pad.text));
    }

    void matricesMayDifferButMustFit()
    {
        Task task =
            guessedTask("kernel void k(int M, int N, int K, global const int *A, global const int *B, global int *C) {"
                        "int m = get_global_id(1), n = get_global_id(0), s = 0;"
                        "for (int j = 0; j < K; j++) s += A[m * K + j] * B[j * N + n]; C[m * N + n] = s; }");
        task.pad.overrides.files = {{"A", put("a.csv", "1,2\n3,4\n5,6\n")}, {"B", put("b.csv", "1,0,0,1\n0,1,0,1\n")}};
        QCOMPARE(numbersOf(sanitized(task), "C"), Numbers({1, 2, 0, 3, 3, 4, 0, 7, 5, 6, 0, 11}));
        task.pad.overrides.files["B"] = put("c.csv", "1,0\n0,1\n1,1\n");
        KP_CONTAINS(sanitized(task).message, "its size is");
    }

    void aSquareTakesOnlyASquareFile()
    {
        Task task = guessedTask("kernel void k(global const int *a, global int *b, int n) {"
                                "int x = get_global_id(0), y = get_global_id(1); b[x * n + y] = a[y * n + x]; }");
        task.pad.overrides.files["a"] = put("a.csv", "1,2\n3,4\n");
        QCOMPARE(numbersOf(sanitized(task), "b"), Numbers({1, 3, 2, 4}));
        task.pad.overrides.files["a"] = put("b.csv", "1,2,3\n4,5,6\n");
        KP_STATUS(sanitized(task), BadInput);
    }

    void sizesFollowTheLocalSize()
    {
        Task task =
            guessedTask("kernel void k(global const int *x, global int *sums, local int *part, int n) {"
                        "int l = get_local_id(0), g = get_global_id(0), s = 0; part[l] = g < n ? x[g] : 0;"
                        "barrier(CLK_LOCAL_MEM_FENCE); if (l > 0) return;"
                        "for (int j = 0; j < get_local_size(0); j++) s += part[j]; sums[get_group_id(0)] = s; }");
        PadEditor pad(task.pad.text);
        pad.set({"launch", "0", "local"}, Value::ofNumber(3));
        task.pad.text = pad.text();
        task.pad.overrides.files["x"] = put("x.csv", "1 2 3 4 5 6 7\n");
        const Outcome outcome = sanitized(task);
        KP_STATUS(outcome, Ok);
        QCOMPARE(numbersOf(outcome, "sums"), Numbers({6, 15, 7}));
    }

    void shadertoysNamesFollowTheAnimation()
    {
        const Task task = guessedTask(
            "kernel void k(global float4 *o, float2 iResolution, float iTime, float4 iMouse, float2 mouse) {"
            "int x = get_global_id(0), y = get_global_id(1);"
            "o[y * (int)iResolution.x + x] = (float4)(iResolution.y, iTime, iMouse.z, mouse.y); }");
        const Outcome outcome =
            runner().run(task, {.animation = {.timeSeconds = 1.5, .mouseX = 7, .mouseY = 9, .isMouseDown = true}});
        KP_STATUS(outcome, Ok);
        const auto height = static_cast<double>(outcome.result->memories.front().extent.height());
        QVERIFY(height > 1);
        QCOMPARE(numbersOf(outcome, "o").last(4), Numbers({height, 1.5, 7, 9}));
    }

    void aTrialMendsWhatTheTreeCannotTell()
    {
        // No rehearsal knows what pow gives.
        const Task task = guessedTask("kernel void k(global int *o, float gauge) {"
                                      "if (pow(gauge, 2.0f) > 3) o[get_global_id(0)] = 1; }");
        QCOMPARE(numbersOf(runner().run(task), "o").front(), 1);
        QCOMPARE(task.doubts.size(), 1U);
        KP_CONTAINS(task.doubts.front().message, "guessed gauge = ");
    }

    void eachGuessSaysWhyUntilItIsChanged()
    {
        PadEditor pad(guessedTask(squareKernel).pad.text);
        const KeyPath size{"buffers", "x", "size"};
        for (const KeyPath& path : {size, {"buffers", "x", "random"}, {"params", "n"}, {"launch", "0", "global"}})
            QVERIFY2(guessNotesIn(pad.text()).contains(path), qPrintable(pad.text()));
        QVERIFY(doubtsIn(pad.text()).empty());
        const qsizetype notes = guessNotesIn(pad.text()).size();
        pad.set(size, Value::ofNumber(5));
        KP_CONTAINS(pad.text(), "size = 5\n");
        pad.remove({"params", "n"});
        QCOMPARE(pad.text().count('#'), notes - 2);
    }

    void aDeepPictureWidensIntegerImages()
    {
        const QString source = put("deep.cl", "kernel void k(read_only image2d_t a, write_only image2d_t b) {"
                                              "int2 p = (int2)(get_global_id(0), get_global_id(1));"
                                              "write_imageui(b, p, read_imageui(a, p)); }");
        Task task{{.overrides = {.files = {{"a", put("deep.pgm", "P2 2 1 65535  300 60000\n")}}}}};
        KP_STATUS(openPad(runner(), task, source, {}), Ok);
        QCOMPARE(numbersOf(runner().run(task), "b").mid(4, 1), Numbers({60000}));
    }

    void aRunThatChangesNothingSaysSo()
    {
        const auto notesOf = [](const QByteArray& value) {
            const Task task = taskFor("kernel void k(global int *o) { o[50000] = " + value + "; }",
                                      QString(oneElementPad).replace("size = 1", "size = 50001"));
            return runner().run(task, {.wanted = QStringList()}).diagnostics;
        };
        QCOMPARE(notesOf("0").size(), 1U);
        KP_CONTAINS(notesOf("0").front().message, "changed no data");
        QVERIFY(notesOf("1").empty());
    }

    void packedPixelsTakeAColourPicture()
    {
        const QByteArray code = "kernel void k(global const uchar *rgb, global uchar *green, int width, int height) {"
                                "int p = get_global_id(1) * width + get_global_id(0); green[p] = rgb[3 * p + 1]; }";
        Task task{programOnlyPad(put("a.cl", code), "a.pad.toml")};
        addGuessedLaunch(runner(), task, {});
        task.pad.overrides.files["rgb"] = put("two.ppm", "P3 2 1 255  1 2 3  4 5 6\n");
        QCOMPARE(numbersOf(runner().run(task), "green"), Numbers({2, 5}));
        QVERIFY(!fitsPointer(*ElementType::builtIn("uchar[3]"), *ElementType::builtIn("uchar4")));
    }

    void sizesFollowALoadedFile()
    {
        Task task{programOnlyPad(put("a.cl", squareKernel), "a.pad.toml")};
        addGuessedLaunch(runner(), task, {});
        task.pad.overrides.files["x"] = put("x.csv", "1\n2\n3\n");
        QCOMPARE(numbersOf(runner().run(task), "y"), Numbers({1, 4, 9}));
    }
};

KP_SUITE(GuessTest)

} // namespace kp::test

#include "GuessTest.moc"
