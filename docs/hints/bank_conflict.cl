// Each work-item sums its own row of a table in local memory. The rows have 32 words, or 33.
kernel void k(global const float *a, global float *o)
{
    local float rows[64][32 + AFTER];
    const int own = get_local_id(0), first = get_group_id(0) * 64 * 32;
    for (int at = own; at < 64 * 32; at += 64)
        rows[at / 32][at % 32] = a[first + at];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int column = 0; column < 32; column++)
        sum += rows[own][column] * rows[own][31 - column];
    o[get_global_id(0)] = sum;
}
