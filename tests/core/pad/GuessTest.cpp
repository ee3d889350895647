#include "tests/support/Suite.h"

namespace kp::test {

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
    }

    void firstKernelsGiveAMeaningfulResult()
    {
        QFETCH(QString, code);
        QFETCH(QString, check);
        Task task{programOnlyPad(put("a.cl", code.toUtf8()), "a.pad.toml")};
        QVERIFY(addGuessedLaunch(runner(), task, {}).status == Status::Ok);
        task.pad.text += "[[check]]\n" + check;
        const Outcome outcome = runner().run(task);
        QVERIFY2(outcome.status == Status::Ok, qPrintable(outcome.message + '\n' + task.pad.text));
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
