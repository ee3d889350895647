// Lets the engine launch a single work-group, by its offset, while the program sees the whole launch.

#if KPX_RUNS_SINGLE_GROUPS
// The whole launch has four numbers each for its global size, its offset and its local size. The last are 0
// where the driver chooses them, and then all groups run.
#define KPX_BEGIN_GRID \
    for (int kpx_index = 0; kpx_index < 16; kpx_index++) \
        kpx->grid[kpx_index] = ((private const ulong *)&kernelpad_grid)[kpx_index];
#define KPX_GRID(part, axis) kpx_grid(kpx, part, axis)

KPX_INLINE size_t kpx_grid(private kpx_state *kpx, uint part, uint axis)
{
    return kpx->grid[4 * part + min(axis, 3u)];
}

KPX_INLINE size_t kpx_group_id(private kpx_state *kpx, uint axis)
{
    return axis < get_work_dim() ? get_group_id(axis) + KPX_SHIFT(axis) + (get_global_offset(axis) - KPX_GRID(1, axis)) / max(KPX_GRID(2, axis), (size_t)1) : 0;
}

KPX_INLINE size_t kpx_enqueued_local_size(private kpx_state *kpx, uint axis)
{
    return KPX_GRID(2, axis) ? KPX_GRID(2, axis) : get_local_size(axis);
}

KPX_INLINE size_t kpx_num_groups(private kpx_state *kpx, uint axis)
{
    return KPX_GRID(2, axis) ? (KPX_GRID(0, axis) + KPX_GRID(2, axis) - 1) / KPX_GRID(2, axis) : get_num_groups(axis);
}

KPX_INLINE size_t kpx_global_linear_id(private kpx_state *kpx)
{
    size_t id = 0;
    for (int axis = 2; axis >= 0; axis--)
        id = id * KPX_GRID(0, axis) + get_global_id(axis) - KPX_GRID(1, axis);
    return id;
}

#undef get_global_size
#undef get_global_offset
#undef get_enqueued_local_size
#undef get_group_id
#undef get_num_groups
#undef get_global_linear_id
#define get_global_size(axis) KPX_GRID(0, axis)
#define get_global_offset(axis) KPX_GRID(1, axis)
#define get_enqueued_local_size(axis) kpx_enqueued_local_size(kpx, axis)
#define get_group_id(axis) kpx_group_id(kpx, axis)
#define get_num_groups(axis) kpx_num_groups(kpx, axis)
#define get_global_linear_id() kpx_global_linear_id(kpx)
#else
#define KPX_BEGIN_GRID
#endif
