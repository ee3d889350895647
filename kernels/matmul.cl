// Tiled matrix multiply
// Press Tune to find the best TILE and WORK for your device.

// The reference. The matrices are square, and a multiple of TILE wide.
kernel void plain(global const float *a, global const float *b,
                  global float *want, int n)
{
    int col = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + col];
    want[row * n + col] = sum;
}

// A work-group computes a square of TILE × TILE, and each of its items
// WORK rows of one column in it.
kernel void tiled(global const float *a, global const float *b,
                  global float *c, int n)
{
    local float left[TILE][TILE], right[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1) * WORK;
    int col = get_global_id(0), row = get_global_id(1) * WORK;

    float sums[WORK] = {0};
    for (int start = 0; start < n; start += TILE) {
        for (int w = 0; w < WORK; w++) {
            left[y + w][x] = a[(row + w) * n + start + x];
            right[y + w][x] = b[(start + y + w) * n + col];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) {
#pragma unroll
            for (int w = 0; w < WORK; w++)
                sums[w] += left[y + w][k] * right[k][x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int w = 0; w < WORK; w++)
        c[(row + w) * n + col] = sums[w];
}
