// Prefix sum
// Scan each block, scan the blocks' totals, and add those back.

kernel void scan(global const int *from, global int *to,
                 global int *totals, local int *part)
{
    const int i = get_global_id(0), l = get_local_id(0);
    int sum = from[i];

    // After each round, an item has the sum of twice as many elements.
    for (int reach = 1; reach < get_local_size(0); reach *= 2) {
        part[l] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l >= reach)
            sum += part[l - reach];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    to[i] = sum;
    if (l == get_local_size(0) - 1)
        totals[get_group_id(0)] = sum;
}

kernel void add_totals(global int *sums, global const int *totals)
{
    if (get_group_id(0) > 0)
        sums[get_global_id(0)] += totals[get_group_id(0) - 1];
}
