// Races and reads of what was never written, from shadow memory that notes who touched each piece of an object.
//
// A piece has four stamps: its last write, its last atomic change, its last read, and an earlier read by someone else.
// Two accesses race if one of them writes, not both are atomic, and they are from different groups, or from different
// work-items with no barrier between. Writes of the same value do not. The engine clears the stamps for each launch.

enum { KPX_WRITTEN, KPX_CHANGED, KPX_READ, KPX_ALSO_READ };
// How a read is made.
enum { KPX_MAY_BE_PARTIAL = 1, KPX_ATOMIC = 2, KPX_MAY_FEED_SWAP = 4 };

// A stamp has the work-item in 27 bits, the site in 12, the epoch in 15 and a hash of the written value in 8.
#define KPX_LAST_EPOCH 0x7fff
// In place of the hash, an atomic change can say that others made one too: in the same epoch, or in other groups.
#define KPX_BY_SEVERAL (1UL << 54)
#define KPX_BY_GROUPS (1UL << 55)
// Also that it is a compare-and-swap, and a read that it may feed one. Those two do not race.
#define KPX_OF_SWAP (1UL << 56)
#define KPX_IS_ATOMIC (1UL << 62)
#define KPX_IS_COPY (1UL << 63)
#define KPX_WHO(stamp) ((uint)(stamp) & 0x7ffffff)
#define KPX_SITE(stamp) ((uint)((stamp) >> 27) & 0xfff)
#define KPX_EPOCH(stamp) ((uint)((stamp) >> 39) & KPX_LAST_EPOCH)
#define KPX_HASH(stamp) ((uchar)((stamp) >> 54))

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define kpx_exchange atom_xchg
#else
// Work-items that run in step all find the old stamp, but only one of them finds its own afterwards.
KPX_INLINE ulong kpx_exchange(volatile global ulong *cell, ulong stamp)
{
    const ulong before = *cell;
    *cell = stamp;
    const ulong after = *cell;
    return after == stamp ? before : after;
}
#endif

kernel void kernelpad_note_local_size(global uint *log)
{
    for (uint axis = 0; axis < 3 && get_global_id(0) + get_global_id(1) + get_global_id(2) == 0; axis++)
        log[1 + axis] = get_local_size(axis);
}

#if KPX_HAS_PARTIAL_GROUPS
#define KPX_FULL_SIZE get_enqueued_local_size
#else
#define KPX_FULL_SIZE get_local_size
#endif

// `launch` has the launch's number, and of the groups' local cells the first, how many each has, and how many groups fit.
KPX_INLINE void kpx_begin_sanitizing(private kpx_state *kpx, global ulong *shadow, ulong4 launch, local int *vote)
{
    const uint3 size = (uint3)(KPX_FULL_SIZE(0), KPX_FULL_SIZE(1), KPX_FULL_SIZE(2));
    const size_t group = get_group_id(0) + get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2));
    kpx->groupSize = size.x * size.y * size.z;
    kpx->firstOfGroup = group * kpx->groupSize;
    kpx->who = kpx->firstOfGroup + get_local_id(0) + size.x * (get_local_id(1) + size.y * get_local_id(2));
    kpx->hasLocalCells = group < launch.w;
    kpx->localCells = shadow + 4 * (launch.y + group * launch.z);
    kpx->vote = vote;
    if (!kpx->hasLocalCells && launch.z > 0)
        kpx_note_gap(kpx, KPX_NO_LOCAL_SHADOW);
}

KPX_INLINE kpx_bounds kpx_with_local_cells(private kpx_state *kpx, kpx_bounds bounds, ulong first, uint shift)
{
    bounds.flags = kpx->hasLocalCells ? KPX_HAS_CELLS | KPX_IS_LOCAL | shift : 0;
    bounds.cells = kpx->localCells + 4 * first;
    return bounds;
}

KPX_INLINE kpx_bounds kpx_with_set_flags(kpx_bounds bounds, private uchar *set)
{
    bounds.hasSetFlags = true;
    bounds.set = set;
    return bounds;
}

KPX_INLINE void kpx_forget(private uchar *set, uint size)
{
    for (uint at = 0; at < size; at++)
        set[at] = 0;
}

KPX_INLINE uchar kpx_hash(private const uchar *value, uint size)
{
    uint hash = 0;
    for (uint at = size; at > 0; at--)
        hash = hash * 167 + value[at - 1];
    return hash;
}

KPX_INLINE ulong kpx_stamp(private kpx_state *kpx, uint site, kpx_bounds bounds)
{
    const ulong epoch = bounds.flags & KPX_IS_LOCAL ? kpx->localEpoch : kpx->globalEpoch;
    return kpx->who | (ulong)min(site, 0xfffu) << 27 | epoch << 39;
}

// `group` has the first work-item of this group, and their number.
KPX_INLINE bool kpx_is_of_other_group(ulong stamp, uint2 group)
{
    return stamp != 0 && KPX_WHO(stamp) - group.x >= group.y;
}

// Beyond the last epoch that a stamp can hold, a barrier is assumed. An asynchronous copy is nobody's own.
KPX_INLINE bool kpx_is_unordered(ulong stamp, ulong own, uint2 group)
{
    if (stamp == 0 || kpx_is_of_other_group(stamp, group))
        return stamp != 0;
    const bool isOther = (stamp | own) & KPX_IS_COPY ? !(stamp & own & KPX_IS_COPY) : KPX_WHO(stamp) != KPX_WHO(own);
    return isOther && KPX_EPOCH(stamp) == KPX_EPOCH(own) && KPX_EPOCH(own) != KPX_LAST_EPOCH;
}

KPX_INLINE bool kpx_races_with_all(ulong changed, ulong own)
{
    return (changed & KPX_BY_GROUPS) || ((changed & KPX_BY_SEVERAL) && KPX_EPOCH(changed) == KPX_EPOCH(own) && KPX_EPOCH(own) != KPX_LAST_EPOCH);
}

KPX_INLINE void kpx_stamp_change(volatile global ulong *cell, ulong known, ulong own, uint2 group)
{
    if ((known & KPX_BY_GROUPS) || (kpx_races_with_all(known, own) && !kpx_is_of_other_group(known, group)))
        return;
    const ulong before = kpx_exchange(cell, own);
    if (kpx_is_unordered(before, own, group) || kpx_races_with_all(before, own))
        *cell = before | (kpx_is_of_other_group(before, group) ? KPX_BY_GROUPS : KPX_BY_SEVERAL);
}

// These give the stamp of the other side of a race, or 0, and beside it the piece. For a read, they count the pieces
// that nothing has written.
KPX_APART ulong4 kpx_stamp_read(volatile global ulong *cells, ulong first, ulong end, ulong own, uint2 group)
{
    ulong4 found = 0;
    for (ulong piece = first; piece < end; piece++) {
        volatile global ulong *cell = cells + 4 * piece;
        const ulong also = cell[KPX_ALSO_READ];
        const ulong last = cell[KPX_READ];
        // Once two groups have read it, any write races with one of them, and no later read matters.
        const bool isShared = also != 0 && KPX_WHO(also) / group.y != KPX_WHO(last) / group.y;
        if (!isShared && last != own) {
            const ulong before = kpx_exchange(cell + KPX_READ, own);
            if (kpx_is_unordered(before, own, group))
                cell[KPX_ALSO_READ] = before;
        }
        const ulong written = cell[KPX_WRITTEN];
        const ulong changed = cell[KPX_CHANGED];
        if (kpx_is_unordered(written, own, group))
            found.xy = (ulong2)(written, piece);
        else if (!(own & KPX_IS_ATOMIC) && !(own & changed & KPX_OF_SWAP) && (kpx_is_unordered(changed, own, group) || kpx_races_with_all(changed, own)))
            found.xy = (ulong2)(changed, piece);
        found.z += (written | changed) == 0;
    }
    return found;
}

KPX_APART ulong4 kpx_stamp_write(volatile global ulong *cells, ulong first, ulong end, ulong own, uint2 group)
{
    ulong4 found = 0;
    const bool isAtomic = own & KPX_IS_ATOMIC;
    for (ulong piece = first; piece < end; piece++) {
        volatile global ulong *cell = cells + 4 * piece;
        const ulong changed = cell[KPX_CHANGED];
        const ulong written = isAtomic ? cell[KPX_WRITTEN] : kpx_exchange(cell + KPX_WRITTEN, own);
        if (isAtomic)
            kpx_stamp_change(cell + KPX_CHANGED, changed, own, group);
        const bool isSameValue = !((written | own) & (KPX_IS_ATOMIC | KPX_IS_COPY)) && KPX_HASH(written) == KPX_HASH(own);
        if (!isAtomic && (kpx_is_unordered(changed, own, group) || kpx_races_with_all(changed, own)))
            found.xy = (ulong2)(changed, piece);
        for (int read = KPX_READ; read <= KPX_ALSO_READ; read++) {
            const ulong reader = cell[read];
            if (!(isAtomic && (reader & own & (KPX_IS_ATOMIC | KPX_OF_SWAP))) && kpx_is_unordered(reader, own, group))
                found.xy = (ulong2)(reader, piece);
        }
        if (!isSameValue && kpx_is_unordered(written, own, group))
            found.xy = (ulong2)(written, piece);
        found.z += (written | changed) == 0;
    }
    return found;
}

// Stamps the pieces of an access and reports a race. Gives the share of them that nothing has written: 0 for none, 1
// for some and 2 for all.
KPX_INLINE uint kpx_stamp_pieces(private kpx_state *kpx, uint site, kpx_bounds bounds, size_t offset, size_t size, ulong own, bool isWrite)
{
    if (!(bounds.flags & KPX_HAS_CELLS) || kpx->isMuted)
        return 0;
    const uint shift = bounds.flags & 3;
    const ulong first = offset >> shift, end = ((offset + size - 1) >> shift) + 1;
    const uint2 group = (uint2)(kpx->firstOfGroup, kpx->groupSize);
    const ulong4 found = isWrite ? kpx_stamp_write(bounds.cells, first, end, own, group) : kpx_stamp_read(bounds.cells, first, end, own, group);
    if (!KPX_LIKELY(found.x == 0))
        kpx_report(kpx, site, KPX_RACE, bounds.object, found.y << shift, found.x);
    return !(bounds.flags & KPX_IS_LOCAL) || found.z == 0 ? 0 : found.z < end - first ? 1 : 2;
}

// The same share for memory that has a byte for each of its own, which this then sets if `sets`.
#define KPX_UNSET_SHARE(name, space) \
    KPX_INLINE uint name(space uchar *flags, size_t size, bool sets) \
    { \
        size_t unset = 0; \
        for (size_t at = 0; at < size; at++) { \
            unset += !flags[at]; \
            if (sets) \
                flags[at] = 1; \
        } \
        return unset == 0 ? 0 : unset < size ? 1 : 2; \
    }
KPX_UNSET_SHARE(kpx_unset_private, private)
KPX_UNSET_SHARE(kpx_unset_global, global)

KPX_INLINE uint kpx_follow(private kpx_state *kpx, uint site, kpx_bounds bounds, size_t offset, size_t size, ulong marks, bool isWrite)
{
    if (bounds.flags & (isWrite ? KPX_NO_WRITES : KPX_NO_READS))
        kpx_report(kpx, site, KPX_FORBIDDEN, bounds.object, offset, bounds.size);
    if (bounds.hasSetFlags)
        return kpx_unset_private(bounds.set + offset, size, isWrite);
    const uint unset = kpx_stamp_pieces(kpx, site, bounds, offset, size, kpx_stamp(kpx, site, bounds) | marks, isWrite);
    return bounds.flags & KPX_MAY_BE_UNDEFINED ? kpx_unset_global(bounds.defined + offset, size, isWrite) : unset;
}

KPX_INLINE void kpx_note_read(private kpx_state *kpx, uint site, kpx_bounds bounds, size_t offset, size_t size, uint mode)
{
    const uint unset = kpx_follow(kpx, site, bounds, offset, size, mode & KPX_ATOMIC ? KPX_IS_ATOMIC : mode & KPX_MAY_FEED_SWAP ? KPX_OF_SWAP : 0, false);
    if (!KPX_LIKELY(unset <= (mode & KPX_MAY_BE_PARTIAL)))
        kpx_report(kpx, site, KPX_UNINITIALIZED, bounds.object, offset, bounds.size);
}

// For the part that matters of a read that was noted as a whole. The cells of a buffer have nothing more to tell.
KPX_INLINE void kpx_note_use(private kpx_state *kpx, uint site, kpx_bounds bounds, size_t offset, size_t size, uint mode)
{
    if (!(bounds.flags & KPX_IS_LOCAL))
        bounds.flags &= KPX_MAY_BE_UNDEFINED;
    kpx_note_read(kpx, site, bounds, offset, size, mode);
}

KPX_INLINE void kpx_note_write(private kpx_state *kpx, uint site, kpx_bounds bounds, size_t offset, size_t size, uchar hash)
{
    kpx_follow(kpx, site, bounds, offset, size, (ulong)hash << 54, true);
}

KPX_INLINE void kpx_note_atomic(private kpx_state *kpx, uint site, kpx_bounds bounds, size_t offset, size_t size, bool usesOldValue, bool isSwap)
{
    if (kpx_follow(kpx, site, bounds, offset, size, KPX_IS_ATOMIC | (isSwap ? KPX_OF_SWAP : 0), true) && usesOldValue)
        kpx_report(kpx, site, KPX_UNINITIALIZED, bounds.object, offset, bounds.size);
}

// The work-items of the group share the elements of an asynchronous copy between them.
KPX_INLINE void kpx_note_copy(private kpx_state *kpx, uint site, kpx_bounds bounds, size_t offset, size_t size, size_t elementSize, size_t stride, bool isWrite)
{
    kpx->copySite = site;
    const size_t step = max(stride, (size_t)1) * elementSize;
    const size_t item = get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
    for (size_t at = item * step; at < size; at += get_local_size(0) * get_local_size(1) * get_local_size(2) * step) {
        if (kpx_follow(kpx, site, bounds, offset + at, elementSize, KPX_IS_COPY, isWrite) == 2 && !isWrite)
            kpx_report(kpx, site, KPX_UNINITIALIZED, bounds.object, offset + at, bounds.size);
    }
}
