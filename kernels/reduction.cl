// Reduction
// Groups add their elements as a tree in local memory.

kernel void group_sums(global const int *from, global int *to,
                       local int *part, int count)
{
    const int i = get_global_id(0), l = get_local_id(0);
    part[l] = i < count ? from[i] : 0;

    // Each round halves what is left. Every item must reach the barrier.
    for (int left = get_local_size(0) / 2; left > 0; left /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < left)
            part[l] += part[l + left];
    }
    if (l == 0)
        to[get_group_id(0)] = part[0];
}
