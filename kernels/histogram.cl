// Histogram
// Atomics in local memory, which few items contend for.

kernel void count(global const int *values, global int *bins, int n)
{
    local int own[BINS];
    const int l = get_local_id(0), group = get_local_size(0);
    for (int bin = l; bin < BINS; bin += group)
        own[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(own + clamp(values[i], 0, BINS - 1));
    barrier(CLK_LOCAL_MEM_FENCE);

    // Only one global atomic for each bin and group.
    for (int bin = l; bin < BINS; bin += group)
        atomic_add(bins + bin, own[bin]);
}

kernel void count_plainly(global const int *values, global int *want)
{
    atomic_inc(want + clamp(values[get_global_id(0)], 0, BINS - 1));
}
