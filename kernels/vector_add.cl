// Vector add
// The smallest kernel: each work-item handles one element.

kernel void add(global const float *a, global const float *b,
                global float *c, int n)
{
    // The launch is rounded up to whole groups, so some items are spare.
    const int i = get_global_id(0);
    if (i < n)
        c[i] = a[i] + b[i];
}
