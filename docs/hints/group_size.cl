// The global size is a prime, or is rounded up. The driver chooses the local size.
kernel void k(global const float *a, global float *o, int n)
{
    const int at = get_global_id(0);
    if (at < n)
        o[at] = 2 * a[at];
}
