// Doubles each element.
// It has a planted bug: press Run.
kernel void twice(global const float *x, global float *y, int n)
{
    int i = get_global_id(0);
    if (i <= n)
        y[i] = 2 * x[min(i, n - 1)];
}
