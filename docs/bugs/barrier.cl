// Reverses each block through local memory.
// It has a planted bug, in the last block only: press Sanitize.
kernel void reverse(global int *data, local int *block, int n)
{
    int i = get_global_id(0), l = get_local_id(0);
    int last = min((int)get_local_size(0), n - (i - l)) - 1;
    if (i >= n)
        return;
    block[l] = data[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[i] = block[last - l];
}
