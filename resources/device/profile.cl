// Counts what the work-items of some groups do. core/protocol/Profile.h has the counters, and the engine's GroupModel
// reads their slots.
//
// Work-items do not run in step here as they do on a GPU, so each visit has a key that stands for the calls and the
// loop passes that led to it. Visits with the same key are one request. The key chooses one of the counter's slots,
// and of all visits to a slot a work-item keeps the one whose key ranks highest. So the highest rank among
// neighbouring work-items is a request, chosen at random, that all its lanes have kept.
//
// A slot has the number of visits, the rank, and an offset of 48 bits with its object above it.

KPX_INLINE uint kpx_mix(uint key)
{
    key = (key ^ key >> 16) * 0x9e3779b1u;
    key = (key ^ key >> 13) * 0x9e3779b1u;
    return key ^ key >> 16;
}

// A loop has the key of its pass, and the key outside it. When that has changed, the loop has begun again.
#define KPX_NEXT_PASS(loop, number, outside) \
    (loop.x = select(kpx_mix(outside + number), loop.x, (uint)(loop.y == outside)) + 1, loop.y = outside)

// `groups` has x, y, z and the number of each group to count, in order. Gives the place of this group among them.
KPX_APART uint kpx_place_among(global const ulong4 *groups, uint count, ulong number)
{
    uint place = 0;
    for (uint left = count; left > 1; left -= left / 2)
        place += groups[place + left / 2].w <= number ? left / 2 : 0;
    return count > 0 && groups[place].w == number ? place : count;
}

// `sample` has the number of groups to count; whether only they were launched, in a row; the slots of a work-item, or 0
// to mark what it touches; and the work-item that is to do that, or else -1 for all. Gives the first key.
KPX_INLINE uint kpx_begin_profiling(private kpx_state *kpx, global uint4 *slots, global const ulong4 *groups, uint4 sample, uint groupSize)
{
    const ulong number = get_group_id(0) + get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2));
    const uint place = sample.y ? (uint)number : kpx_place_among(groups, sample.x, number);
    const uint lane = get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
    const ulong4 group = groups[sample.y ? place : 0];
    kpx->shift[0] = sample.y * (group.x - place);
    kpx->shift[1] = sample.y * group.y;
    kpx->shift[2] = sample.y * group.z;
    kpx->slots = slots + ((size_t)place * groupSize + lane) * sample.z;
    kpx->counts = (place < sample.x) & (sample.z != 0);
    kpx->marks = (place < sample.x) & (sample.z == 0) & ((sample.w == lane) | (sample.w == UINT_MAX));
    return kpx_mix(sample.y ? group.w : number);
}

KPX_APART void kpx_keep_visit(global uint4 *slots, bool counts, uint slot, uint key, ulong address)
{
    if (!counts)
        return;
    const uint4 kept = slots[slot];
    const uint rank = kpx_mix(key);
    slots[slot] = rank >= kept.y ? (uint4)(kept.x + 1, rank, as_uint2(address)) : kept + (uint4)(1, 0, 0, 0);
}

// The marks start with the object and the size of its elements, and after two more words have a byte for each element.
KPX_APART void kpx_keep_access(global uint4 *slots, bool counts, bool marks, uint slot, uint key, uint object, ulong offset, uint bytes, uint mark)
{
    kpx_keep_visit(slots, counts, slot, key, offset | (ulong)object << 48);
    global uint *words = (global uint *)slots;
    if (!marks || object != words[0])
        return;
    for (ulong element = offset / words[1]; element <= (offset + bytes - 1) / words[1]; element++)
        atomic_or(words + 4 + element / 4, mark << element % 4 * 8);
}

// In a kernel with barriers, many tests of one flag keep PoCL's compiler busy for minutes.
KPX_INLINE void kpx_count(private kpx_state *kpx, uint firstSlot, uint slots, uint key)
{
    if (KPX_HAS_BARRIERS || kpx->counts)
        kpx_keep_visit(kpx->slots, kpx->counts, firstSlot + key % slots, key, 0);
}

// A slot's visits all count for the object that it has kept. So an access that can go to several objects has its slots in
// that many `parts`, and the object's number chooses one.
KPX_INLINE void kpx_count_access(private kpx_state *kpx, uint firstSlot, uint slots, uint key, uint parts, kpx_bounds bounds, ulong offset, uint bytes, uint mark)
{
    if (KPX_HAS_BARRIERS || (kpx->counts | kpx->marks))
        kpx_keep_access(kpx->slots, kpx->counts, kpx->marks, firstSlot + (key * parts + bounds.object % parts) % slots, key, bounds.object, offset, bytes, mark);
}

// The pixel of the image that is nearest to where it is read.
KPX_INLINE size_t kpx_nearest_pixel_int(kpx_bounds image, uint sampler, int4 at)
{
    return kpx_pixel_number(image, clamp(at, (int4)0, kpx_image_size(image) - 1));
}

KPX_INLINE size_t kpx_nearest_pixel_float(kpx_bounds image, uint sampler, float4 at)
{
    const float4 scale = sampler & KPX_NORMALIZED ? convert_float4(kpx_image_size(image)) : (float4)1;
    return kpx_nearest_pixel_int(image, sampler, convert_int4_sat(floor(at * scale)));
}
