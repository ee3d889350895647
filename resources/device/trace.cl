// Records the steps of one work-item, or finds the one to record. core/protocol/Trace.h has the same constants, and
// describes the records. In a search, the header is followed by slots for the work-items that were found.
//
// Whether a work-item is the recorded one is tested only within functions that are not inlined: where PoCL 3.1 sees that
// test in a loop with a barrier, it drops records. A search is faster if it skips those calls. But LLVM joins the repeated
// tests for that into loops with two ways in, and in a kernel with a barrier PoCL then compiles for ever.
#define KPX_MAY_RECORD (KPX_HAS_BARRIERS || kpx->isTracing)

enum { KPX_USED_WORDS, KPX_CAPACITY, KPX_STEPS, KPX_MOST_STEPS, KPX_IS_FULL, KPX_SNAPSHOT_WORDS_LEFT, KPX_MAY_GIVE_UP,
       KPX_GAVE_UP_AT_STEP, KPX_LOCAL_ID, KPX_GROUP_ID = KPX_LOCAL_ID + 3, KPX_HEADER_WORDS = 16, KPX_SLOTS = 256 };
enum { KPX_STEP, KPX_ENTER, KPX_LEAVE, KPX_FORGET, KPX_MARK, KPX_BARRIER, KPX_VALUE, KPX_POINTER, KPX_SNAPSHOT, KPX_FAULT };
enum { KPX_WROTE_ELEMENT, KPX_MADE_NAN, KPX_FIRST_BREAKPOINT };
// What a launch is for.
enum { KPX_RECORDS = 1, KPX_RUNS_ALONE = 2, KPX_SEEKS_MARKS = 4 };

// Once a record has not fitted, no later one does.
KPX_INLINE bool kpx_has_room(global uint *trace, uint words)
{
    if (!trace)
        return false;
    if (words > trace[KPX_CAPACITY] - trace[KPX_USED_WORDS])
        trace[KPX_IS_FULL] = 1;
    return !trace[KPX_IS_FULL];
}

KPX_APART void kpx_put_word(global uint *trace, uint word)
{
    if (!kpx_has_room(trace, 1))
        return;
    if ((word & 15) == KPX_STEP && trace[KPX_STEPS]++ == trace[KPX_MOST_STEPS])
        trace[KPX_IS_FULL] = 1;
    else
        trace[trace[KPX_USED_WORDS]++] = word;
}

KPX_APART void kpx_put_piece(global uint *trace, uint4 piece)
{
    if (!kpx_has_room(trace, 4))
        return;
    global uint *next = trace + trace[KPX_USED_WORDS];
    next[0] = piece.x, next[1] = piece.y, next[2] = piece.z, next[3] = piece.w;
    trace[KPX_USED_WORDS] += 4;
}

KPX_APART void kpx_put_value(global uint *trace, uint word, uint size, ulong offset, uint4 firstPiece)
{
    kpx_put_piece(trace, (uint4)(word, size, as_uint2(offset)));
    kpx_put_piece(trace, firstPiece);
}

static void kpx_put_fault(global uint *trace, uint key, ulong first, ulong second, uint4 other)
{
    kpx_put_value(trace, KPX_FAULT, 32, key, as_uint4((ulong2)(first, second)));
    kpx_put_piece(trace, other);
}

// `purpose` has the bits above, the size of the sought element, and the limit for loops with barriers.
KPX_INLINE void kpx_begin_tracing(private kpx_state *kpx, global uint *header, ulong4 item, uint4 purpose)
{
    kpx->header = header;
    kpx->isTracing = purpose.x & KPX_RECORDS;
    kpx->seeksMarks = purpose.x & KPX_SEEKS_MARKS;
    kpx->soughtBytes = purpose.y;
    kpx->mostGroupPasses = purpose.z;
    if (kpx->isTracing && get_global_id(0) == item.x && get_global_id(1) == item.y && get_global_id(2) == item.z) {
        kpx->trace = header;
        header[KPX_LOCAL_ID] = get_local_id(0), header[KPX_GROUP_ID] = get_group_id(0);
        header[KPX_LOCAL_ID + 1] = get_local_id(1), header[KPX_GROUP_ID + 1] = get_group_id(1);
        header[KPX_LOCAL_ID + 2] = get_local_id(2), header[KPX_GROUP_ID + 2] = get_group_id(2);
    }
}

KPX_INLINE void kpx_trace(private kpx_state *kpx, uint kind, uint number)
{
    if (KPX_MAY_RECORD)
        kpx_put_word(kpx->trace, kind | number << 4);
}

// For a struct or an array. It goes byte by byte, since rusticl 22 crashes on some copies within private memory.
static void kpx_trace_bytes(private kpx_state *kpx, uint number, ulong offset, private const uchar *bytes, uint size)
{
    if (!KPX_MAY_RECORD)
        return;
    kpx_put_piece(kpx->trace, (uint4)(KPX_VALUE | number << 4, size, as_uint2(offset)));
    ulong2 piece = 0;
#pragma unroll 1
    for (uint at = 0; at < size; at++) {
        const ulong moved = (ulong)bytes[at] << at % 8 * 8;
        piece |= at & 8 ? (ulong2)(0, moved) : (ulong2)(moved, 0);
        if (at % 16 == 15 || at == size - 1) {
            kpx_put_piece(kpx->trace, as_uint4(piece));
            piece = 0;
        }
    }
}

KPX_INLINE void kpx_trace_pointer(private kpx_state *kpx, uint number, ulong address, kpx_bounds bounds)
{
    if (KPX_MAY_RECORD)
        kpx_put_value(kpx->trace, KPX_POINTER | number << 4, 16, bounds.object, as_uint4((ulong2)(address, bounds.base)));
}

// From 1, with x fastest.
KPX_INLINE uint kpx_item_number(private kpx_state *kpx)
{
    const uint x = get_global_id(0) - get_global_offset(0), y = get_global_id(1) - get_global_offset(1);
    return 1 + x + get_global_size(0) * (y + get_global_size(1) * (get_global_id(2) - get_global_offset(2)));
}

// Each argument's slot keeps the last writer. The one that lies KPX_SLOTS further on says that there were others.
KPX_APART void kpx_put_writer(global uint *header, global uint *trace, bool isTracing, uint argument, uint item)
{
    kpx_put_word(trace, KPX_MARK | KPX_WROTE_ELEMENT << 4);
    if (isTracing)
        return;
    global uint *slot = header + KPX_HEADER_WORDS + argument;
    const uint before = atomic_xchg(slot, item);
    if (before != 0 && before != item)
        slot[KPX_SLOTS] = 1;
}

KPX_INLINE void kpx_note_store(private kpx_state *kpx, kpx_bounds bounds, ulong offset, ulong size)
{
#if !KPX_SANITIZES
    if (KPX_LIKELY(bounds.soughtEnd - offset - 1 >= size + kpx->soughtBytes - 1))
        return;
    kpx_put_writer(kpx->header, kpx->trace, kpx->isTracing, bounds.argument, kpx_item_number(kpx));
#endif
}

// A slot keeps the lowest work-item. A NaN spreads at barriers, so there is a slot for each count of those passed.
KPX_APART void kpx_put_mark(global uint *header, global uint *trace, bool seeksMarks, uint mark, uint barriers, uint item)
{
    kpx_put_word(trace, KPX_MARK | mark << 4);
    volatile global uint *slot = header + KPX_HEADER_WORDS + (mark == KPX_MADE_NAN ? min(barriers, KPX_SLOTS - 1u) : 0);
    if (seeksMarks && *slot < ~item) {
        atomic_max(slot, ~item);
        header[KPX_MAY_GIVE_UP] = 1;
    }
}

KPX_INLINE void kpx_mark(private kpx_state *kpx, uint mark, bool isMet)
{
    if (isMet && !kpx->hasGivenUp)
        kpx_put_mark(kpx->header, kpx->trace, kpx->seeksMarks, mark, kpx->barriers, kpx_item_number(kpx));
}

KPX_APART void kpx_put_giving_up(volatile global uint *header)
{
    if (!header[KPX_IS_FULL] && !header[KPX_GAVE_UP_AT_STEP])
        header[KPX_GAVE_UP_AT_STEP] = header[KPX_STEPS] + 1;
}

// The recorded work-item leaves its loops when the recording is full. The others must too, and on a CPU they may run
// before it. Once one has taken that long, the rest get much less time.
KPX_APART bool kpx_gives_up(volatile global uint *header, global uint *trace, uint passes)
{
    if (header[KPX_IS_FULL])
        return true;
    if (trace || !header[KPX_MAY_GIVE_UP] || passes < (header[KPX_GAVE_UP_AT_STEP] ? 1 << 10 : 1 << 24))
        return false;
    kpx_put_giving_up(header);
    return true;
}

KPX_INLINE bool kpx_goes_on(private kpx_state *kpx)
{
    if (KPX_LIKELY(++kpx->passes % 1024) || !kpx_gives_up(kpx->header, kpx->trace, kpx->passes))
        return true;
    kpx->hasGivenUp = true;
    kpx->passes--; // so that it leaves the outer loops too
    return false;
}

// For a loop with a barrier, which all of a group must leave in the same pass.
KPX_INLINE bool kpx_group_goes_on(private kpx_state *kpx)
{
    const bool goesOn = ++kpx->groupPasses <= kpx->mostGroupPasses;
    if (!goesOn)
        kpx_put_giving_up(kpx->header);
    return goesOn;
}

#if KPX_LOCALS
KPX_INLINE void kpx_add_local(private kpx_state *kpx, uint slot, local const uchar *start, uint size, uint number)
{
    kpx->locals[slot].start = start;
    kpx->locals[slot].size = size;
    kpx->locals[slot].number = number;
}

// Snapshots have a share of their own, so that they cannot crowd out the steps.
KPX_APART void kpx_put_snapshot(global uint *trace, local const uchar *start, uint size, uint number)
{
    const uint words = (size + 15) / 16 * 4;
    if (!trace || size == 0 || words + 4 > trace[KPX_SNAPSHOT_WORDS_LEFT] || !kpx_has_room(trace, words + 4))
        return;
    trace[KPX_SNAPSHOT_WORDS_LEFT] -= words + 4;
    kpx_put_piece(trace, (uint4)(KPX_SNAPSHOT | number << 4, size, 0, 0));
    global uchar *bytes = (global uchar *)(trace + trace[KPX_USED_WORDS]);
    for (uint at = 0; at < size; at++)
        bytes[at] = start[at];
    trace[KPX_USED_WORDS] += words;
}
#endif

KPX_INLINE void kpx_trace_barrier(private kpx_state *kpx)
{
    kpx->barriers++;
#if KPX_LOCALS
    kpx_trace(kpx, KPX_BARRIER, 0);
#pragma unroll
    for (uint slot = 0; slot < KPX_LOCALS; slot++)
        kpx_put_snapshot(kpx->trace, kpx->locals[slot].start, kpx->locals[slot].size, kpx->locals[slot].number);
    barrier(CLK_LOCAL_MEM_FENCE); // or the snapshot would show later writes
#endif
}
