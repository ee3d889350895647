// Records watched values. The engine's Recorder reads the two buffers of each watch.
//
// `values` has one for each work-item, and after those, from a multiple of 4 bytes, an int for each. The value is stored
// while that is at most 0, and it is counted up.
//
// `table` has all evaluations of one group. After its header come a count for each work-item, and then each one's
// entries: the passes of the loops that it was in, and the value in whole words.

enum { KPX_GROUP, KPX_MOST_ITEMS, KPX_MOST_ENTRIES, KPX_LOCAL_SIZE, KPX_HEADER_WORDS = 8, KPX_LEVELS = 7 };

typedef struct {
    global uchar *values[KPX_WATCHES]; // null unless this launch is the one to record
    global uint *tables[KPX_WATCHES];
    uint passes[KPX_LEVELS + 1]; // for each depth, the number of the loop and then 20 bits for its pass
} kpx_state;

static void kpx_begin_pass(private kpx_state *kpx, uint depth, uint loop)
{
    if (depth >= KPX_LEVELS)
        return;
    if (kpx->passes[depth] >> 20 != loop)
        kpx->passes[depth] = loop << 20;
    kpx->passes[depth] += (~kpx->passes[depth] & 0xfffff) != 0;
    kpx->passes[depth + 1] = 0;
}

static void kpx_begin_watch(private kpx_state *kpx, uint watch, global uchar *values, global uint *table)
{
    kpx->values[watch] = values;
    kpx->tables[watch] = table;
    bool isFirst = values != 0;
    for (uint axis = 0; axis < 3; axis++)
        isFirst &= get_global_id(axis) == get_global_offset(axis);
    for (uint axis = 0; isFirst && axis < 3; axis++)
        table[KPX_LOCAL_SIZE + axis] = get_local_size(axis);
}

static void kpx_add_to_table(private kpx_state *kpx, global uint *table, uint depth, private const uchar *value, size_t size)
{
    const size_t group = get_group_id(0) + get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2));
    const size_t item = get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
    if (group != table[KPX_GROUP] || item >= table[KPX_MOST_ITEMS])
        return;
    global uint *count = table + KPX_HEADER_WORDS + item;
    if (*count < table[KPX_MOST_ENTRIES]) {
        global uint *entry = table + KPX_HEADER_WORDS + table[KPX_MOST_ITEMS] +
                             (item * table[KPX_MOST_ENTRIES] + *count) * (KPX_LEVELS + (size + 3) / 4);
        for (uint level = 0; level < KPX_LEVELS; level++)
            entry[level] = level < depth ? kpx->passes[level] : 0;
        for (size_t at = 0; at < size; at++)
            ((global uchar *)(entry + KPX_LEVELS))[at] = value[at];
    }
    *count += *count <= table[KPX_MOST_ENTRIES];
}

static void kpx_record(private kpx_state *kpx, uint watch, uint depth, private const uchar *value, size_t size)
{
    global uchar *values = kpx->values[watch];
    if (!values)
        return;
    size_t item = 0, items = 1;
    for (uint axis = 0; axis < get_work_dim(); axis++) {
        item += (get_global_id(axis) - get_global_offset(axis)) * items;
        items *= get_global_size(axis);
    }
    global int *count = (global int *)values + (items * size + 3) / 4 + item;
    for (size_t at = 0; at < size && *count <= 0; at++)
        values[item * size + at] = value[at];
    if (*count < INT_MAX)
        ++*count;
    kpx_add_to_table(kpx, kpx->tables[watch], depth, value, size);
}
