// Counts how often each value occurs.
// It has a planted bug, which some devices hide: press Sanitize.
kernel void histogram(global const uchar *values, global int *bins)
{
    uchar value = values[get_global_id(0)];
    bins[value] += 1;
}
