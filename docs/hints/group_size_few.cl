// One group walks through all elements, or 1,024 groups do.
kernel void k(global const float *a, global float *o, int n)
{
    for (int at = get_global_id(0); at < n; at += get_global_size(0))
        o[at] = 2 * a[at];
}
