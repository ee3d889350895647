// A histogram of 16 bins: straight in global memory, or first in each group's local memory.
kernel void k(global const uint *a, global uint *o)
{
    const uint bin = a[get_global_id(0)] % 16;
#if AFTER
    local uint counts[16];
    const int own = get_local_id(0);
    if (own < 16)
        counts[own] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(counts + bin);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own < 16)
        atomic_add(o + own, counts[own]);
#else
    atomic_inc(o + bin);
#endif
}
