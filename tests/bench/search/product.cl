// A matrix product with many ways to divide the work, for SearchBench.

#define PRAGMA(text) _Pragma(#text)
#define UNROLLED(times) PRAGMA(unroll times)

kernel void plain(int n, global const float *a, global const float *b, global float *want)
{
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[y * n + k] * b[k * n + x];
    want[y * n + x] = sum;
}

// Each work-item makes ROWS by COLUMNS elements, and each group keeps DEPTH steps of both inputs in local memory.
kernel void tiled(int n, global const float *a, global const float *b, global float *c, local float *left,
                  local float *right, int padding, int band)
{
    const int across = get_local_size(0), down = get_local_size(1), x = get_local_id(0), y = get_local_id(1);
    const int width = across * COLUMNS, height = down * ROWS, pitch = height + padding;
    // Groups go through the result in bands of some rows of tiles.
    const int number = get_group_id(1) * get_num_groups(0) + get_group_id(0), inBand = band * get_num_groups(0);
    const int x0 = number % inBand / band * width, y0 = (number / inBand * band + number % band) * height;
    float sums[ROWS][COLUMNS] = {{0}};
    for (int k0 = 0; k0 < n; k0 += DEPTH) {
        for (int at = y * across + x; at < height * DEPTH; at += across * down)
            left[at % DEPTH * pitch + at / DEPTH] = a[(y0 + at / DEPTH) * n + k0 + at % DEPTH];
        for (int k = y; k < DEPTH; k += down) {
            for (int j = 0; j < COLUMNS; j++)
                right[k * width + j * across + x] = b[(k0 + k) * n + x0 + j * across + x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLLED(UNROLL)
        for (int k = 0; k < DEPTH; k++) {
            for (int i = 0; i < ROWS; i++) {
                for (int j = 0; j < COLUMNS; j++)
                    sums[i][j] += left[k * pitch + i * down + y] * right[k * width + j * across + x];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int i = 0; i < ROWS; i++) {
        for (int j = 0; j < COLUMNS; j++)
            c[(y0 + i * down + y) * n + x0 + j * across + x] = sums[i][j];
    }
}
