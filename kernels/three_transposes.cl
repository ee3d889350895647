// Three transposes
// Profile says why one is slow, another faster, and the third the fastest.

// Press Profile, and click each hint to see the lanes of its access. Then press
// Bench: on a GPU, the times follow the hints.

// Neighbouring work-items read side by side, but write a whole row apart.
kernel void naive(global const float *from, global float *to, int n)
{
    const int x = get_global_id(0), top = get_group_id(1) * 32;
    for (int row = get_local_id(1); row < 32; row += 8)
        to[x * n + top + row] = from[(top + row) * n + x];
}

// A tile in local memory lets both go along rows. But a column of 32 words
// lies in a single bank.
kernel void tiled(global const float *from, global float *to, int n)
{
    local float tile[32][32];
    const int x = get_local_id(0);
    const int left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    for (int y = get_local_id(1); y < 32; y += 8)
        tile[y][x] = from[(top + y) * n + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int y = get_local_id(1); y < 32; y += 8)
        to[(left + y) * n + top + x] = tile[x][y];
}

// One spare word in each row spreads a column over all banks.
kernel void padded(global const float *from, global float *to, int n)
{
    local float tile[32][33];
    const int x = get_local_id(0);
    const int left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    for (int y = get_local_id(1); y < 32; y += 8)
        tile[y][x] = from[(top + y) * n + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int y = get_local_id(1); y < 32; y += 8)
        to[(left + y) * n + top + x] = tile[x][y];
}
