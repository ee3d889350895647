// Doubles a matrix: down its columns, or along its rows.
kernel void k(global const float *a, global float *o, int n)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const int at = AFTER ? y * n + x : x * n + y;
    o[at] = 2 * a[at];
}
