// Whether an access stays within the object that its pointer came from.

KPX_INLINE kpx_bounds kpx_bounds_of(ulong base, ulong size, uint object)
{
    kpx_bounds bounds = {base, size, object};
    return bounds;
}

// Objects 0 and 1 have no name.
#define KPX_NULL kpx_bounds_of(0, 0, 0)
#define KPX_UNKNOWN kpx_bounds_of(0, 0, 1)
#define KPX_ANYWHERE kpx_bounds_of(0, ULONG_MAX, 0)

// `about` has the size, the object with its flags, and the places of its cells and of its bytes' definedness. An
// image has its kind of channels for the last. A traced run without Sanitize uses the flags' upper half and the place of
// the cells for its search.
KPX_INLINE kpx_bounds kpx_argument(private kpx_state *kpx, ulong base, ulong4 about, uint space, global ulong *shadow, global uchar *defined)
{
    kpx_bounds bounds = kpx_bounds_of(space == KPX_ELSEWHERE ? about.w : base, about.x, about.y & 0xffff);
#if KPX_SANITIZES
    bounds.flags = about.y >> 16;
    bounds.cells = (space == KPX_LOCAL ? kpx->localCells : shadow) + 4 * about.z;
    bounds.defined = defined + about.w;
    if (space == KPX_LOCAL && !kpx->hasLocalCells)
        bounds.flags = 0;
#elif KPX_TRACES
    bounds.soughtEnd = about.z;
    bounds.argument = about.y >> 32;
#endif
#if KPX_ARGUMENTS
    kpx->spaces[kpx->count] = space;
    kpx->arguments[kpx->count++] = bounds;
#endif
    return bounds;
}
#define KPX_ARGUMENT(base, about, space) kpx_argument(kpx, base, about, space, kernelpad_shadow, kernelpad_defined)

#if KPX_ARGUMENTS
// A pointer that was loaded from memory has no side variable, so its buffer is the one that has the address.
static kpx_bounds kpx_look_up(private kpx_state *kpx, ulong address, uint space)
{
    for (uint index = 0; index < kpx->count && space != KPX_ELSEWHERE; index++) {
        if (kpx->spaces[index] == space && address - kpx->arguments[index].base < kpx->arguments[index].size)
            return kpx->arguments[index];
    }
    if (space == KPX_GLOBAL && !KPX_HAS_GLOBAL_VARIABLES)
        return KPX_UNKNOWN;
    kpx_note_gap(kpx, KPX_UNKNOWN_POINTER);
    return KPX_ANYWHERE;
}

KPX_INLINE kpx_bounds kpx_resolved(private kpx_state *kpx, kpx_bounds bounds, ulong address, uint space)
{
    return bounds.object == 1 ? kpx_look_up(kpx, address, space) : bounds;
}
#define KPX_RESOLVED(bounds, address, space) kpx_resolved(kpx, bounds, address, space)
#else
#define KPX_RESOLVED(bounds, address, space) bounds
#endif

#define KPX_HAS_RUN_AWAY (kpx->badAccesses > 256)

KPX_INLINE bool kpx_allows(private kpx_state *kpx, uint site, kpx_bounds bounds, size_t offset, ulong size)
{
    // The limit does not change within a loop, which leaves one comparison for each access.
    const ulong limit = size <= bounds.size ? bounds.size - size + 1 : 0;
    if (KPX_LIKELY(offset < limit) || size == 0)
        return true;
    kpx->badAccesses++;
    kpx_report(kpx, site, KPX_OUTSIDE, bounds.object, offset < bounds.size ? bounds.size : (ptrdiff_t)offset, bounds.size);
    return false;
}

KPX_INLINE bool kpx_index_fits(private kpx_state *kpx, uint site, kpx_bounds bounds, long index, ulong length)
{
    if (KPX_LIKELY((ulong)index < length))
        return true;
    kpx->badAccesses++;
    kpx_report(kpx, site, KPX_BAD_INDEX, bounds.object, index, length);
    return false;
}

KPX_INLINE bool kpx_is_aligned(private kpx_state *kpx, uint site, kpx_bounds bounds, ulong address, ulong alignment)
{
    if (KPX_LIKELY(address % alignment == 0))
        return true;
    kpx_report(kpx, site, KPX_MISALIGNED, bounds.object, address - bounds.base, alignment);
    return false;
}

// How far a loop's counter gets from its start. Small numbers are needed to be sure of it, as they cannot wrap.
typedef struct {
    bool isKnown;
    int distance;
} kpx_range;

KPX_INLINE bool kpx_is_small(long number)
{
    return (ulong)number + (1 << 29) < 1 << 30;
}

KPX_INLINE kpx_range kpx_range_of(long start, bool isSigned, long end, bool includesEnd, long step)
{
    kpx_range range = {kpx_is_small(start) && kpx_is_small(end) && kpx_is_small(step) && step > 0 && (isSigned || (start | end) >= 0)};
    if (range.isKnown)
        range.distance = max((int)end - (int)start - !includesEnd, 0) / (int)step * (int)step;
    return range;
}

// `first` is the index at the counter's start, and `second` what it would be at the next number.
KPX_INLINE bool kpx_stays_within(kpx_bounds bounds, size_t pointer, ulong elementSize, kpx_range range, long first, long second)
{
    const long last = first + (long)(int)(second - first) * range.distance;
    const long offset = (ptrdiff_t)(pointer - bounds.base);
    return range.isKnown && kpx_is_small(first) && kpx_is_small(second) && kpx_is_small(last) && (ulong)offset <= bounds.size &&
           offset + min((int)first, (int)last) * (long)elementSize >= 0 && offset + (max((int)first, (int)last) + 1) * (long)elementSize <= (long)bounds.size;
}
