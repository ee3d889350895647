// The state of a checked work-item, and how it reports a fault. core/protocol/CheckTable.h has the same constants, and
// the engine's FaultLog reads the log.
//
// The log is made of records of 16 words. The first has the gaps, and then the local size that the driver chooses. The
// others have a key, a count, two unused words, the work-item and the launch, two numbers of two words, and four more.

#define KPX_INLINE static inline __attribute__((always_inline))
#define KPX_APART static __attribute__((noinline))
#define KPX_LIKELY(condition) __builtin_expect(condition, 1)

enum {
    KPX_OUTSIDE, KPX_BAD_INDEX, KPX_MISALIGNED, KPX_FORBIDDEN, KPX_DIVISION_BY_ZERO, KPX_OUTSIDE_IMAGE,
    KPX_WRONG_CHANNELS, KPX_WRONG_SAMPLER, KPX_SIGNED_OVERFLOW, KPX_BAD_CONVERSION, KPX_RACE, KPX_UNINITIALIZED,
    KPX_DIVERGENCE, KPX_DIFFERENT_COPIES, KPX_COPY_NOT_AWAITED, KPX_NOTHING_TO_AWAIT
};
// What could not be checked, as bits of the log's first word.
enum { KPX_UNKNOWN_POINTER = 1, KPX_LOG_FULL = 2, KPX_NO_LOCAL_SHADOW = 4, KPX_MANY_BARRIERS = 8 };
enum { KPX_GLOBAL, KPX_CONSTANT, KPX_LOCAL, KPX_ELSEWHERE };
// The bits of kpx_bounds.flags. The lowest two are the logarithm of the bytes for each cell of shadow memory.
enum { KPX_HAS_CELLS = 4, KPX_IS_LOCAL = 8, KPX_MAY_BE_UNDEFINED = 16, KPX_NO_READS = 64, KPX_NO_WRITES = 128 };

// The object that a pointer came from. For an image, `base` and `size` have its kind of channels and its size.
typedef struct {
    ulong base;
    ulong size;
    uint object;
#if KPX_SANITIZES
    uint flags;
    global ulong *cells;
    global uchar *defined;
    bool hasSetFlags; // not among the flags, so that compilers see it: llvmpipe crashes on private memory that a kernel lacks
    private uchar *set;
#elif KPX_TRACES
    ulong soughtEnd; // of the element whose writer is looked for; 0 if this object does not have it
    uint argument;
#endif
} kpx_bounds;

typedef struct {
    global uint *log;
    uint launch;
    uint badAccesses;
    kpx_bounds returned;
#if KPX_RUNS_SINGLE_GROUPS
    ulong grid[16];
#endif
#if KPX_ARGUMENTS
    uint count;
    kpx_bounds arguments[KPX_ARGUMENTS];
    uchar spaces[KPX_ARGUMENTS];
#endif
#if KPX_SANITIZES
    uint who; // this work-item, counted group by group
    uint firstOfGroup;
    uint groupSize;
    uint localEpoch; // the barriers passed that order local memory
    uint globalEpoch;
    uint copySite; // of an asynchronous copy that was not waited for
    uint copyHash;
    bool hasCopied;
    bool isMuted;
    bool hasLocalCells;
    global ulong *localCells;
    local int *vote;
#endif
#if KPX_TRACES
    global uint *header;
    global uint *trace; // the same for the work-item that is recorded, and null for the others
    bool isTracing;     // in this launch
    bool seeksMarks;
    bool hasGivenUp; // it was made to leave a loop, so its values are not the program's
    uint soughtBytes;
    uint passes;
    uint groupPasses;
    uint mostGroupPasses;
    uint barriers;
#endif
#if KPX_PROFILES
    ulong shift[4]; // from the group that was launched to the one that the program sees
    global uint4 *slots;
    bool counts;
    bool marks;
#endif
#if KPX_LOCALS
    struct {
        local const uchar *start;
        uint size;
        uint number;
    } locals[KPX_LOCALS];
#endif
} kpx_state;

#if KPX_PROFILES
#define KPX_SHIFT(axis) kpx->shift[min(axis, 3u)]

KPX_INLINE size_t kpx_global_id(private kpx_state *kpx, uint axis)
{
    return get_global_id(axis) + KPX_SHIFT(axis) * get_local_size(axis);
}
#undef get_global_id
#define get_global_id(axis) kpx_global_id(kpx, axis)
#else
#define KPX_SHIFT(axis) 0
#endif

#if KPX_TRACES
static void kpx_put_fault(global uint *trace, uint key, ulong first, ulong second, uint4 other);
#endif

// Each site, fault and object has a record of its own, so that a flood of one cannot hide another. The first work-item
// to get there fills it in, and the others only count.
#if KPX_TRACES
KPX_APART void kpx_log(global uint *log, uint key, uint4 item, ulong first, ulong second, uint4 other, global uint *trace)
{
    kpx_put_fault(trace, key, first, second, other);
#define kpx_log(log, key, item, first, second, other) kpx_log(log, key, item, first, second, other, kpx->trace)
#else
KPX_APART void kpx_log(global uint *log, uint key, uint4 item, ulong first, ulong second, uint4 other)
{
#endif
    for (uint tried = 0; tried < KPX_LOG_RECORDS; tried++) {
        global uint *record = log + 16 * (1 + ((key * 2654435761u >> 8) + tried) % KPX_LOG_RECORDS);
        uint holder = *(volatile global uint *)record;
        if (holder == 0)
            holder = atomic_cmpxchg(record, 0, key);
        if (holder == 0) {
            ((global uint4 *)record)[1] = item;
            ((global uint4 *)record)[2] = as_uint4((ulong2)(first, second));
            ((global uint4 *)record)[3] = other;
        }
        if (holder == 0 || holder == key) {
            if (((volatile global uint *)record)[1] < 1000000)
                atomic_inc(record + 1);
            return;
        }
    }
    atomic_or(log, KPX_LOG_FULL);
}

KPX_INLINE void kpx_report_pair(private kpx_state *kpx, uint site, uint fault, uint object, ulong first, ulong second, uint4 other)
{
#if KPX_SANITIZES
    if (kpx->isMuted)
        return;
#endif
    const uint4 item = (uint4)(get_global_id(0), get_global_id(1), get_global_id(2), kpx->launch);
    kpx_log(kpx->log, site << 15 | fault << 11 | object, item, first, second, other);
}

KPX_INLINE void kpx_report(private kpx_state *kpx, uint site, uint fault, uint object, ulong first, ulong second)
{
    kpx_report_pair(kpx, site, fault, object, first, second, (uint4)0);
}

KPX_INLINE void kpx_note_gap(private kpx_state *kpx, uint gap)
{
    if (!(*(volatile global uint *)kpx->log & gap))
        atomic_or(kpx->log, gap);
}

// No kernel may gain a way around its barriers, not even one that a whole group takes: PoCL miscompiles some of those.
#if KPX_SANITIZES
#define KPX_BEGIN_SANITIZING local int kpx_ballot; kpx_begin_sanitizing(kpx, kernelpad_shadow, kernelpad_launch, &kpx_ballot);
#else
#define KPX_BEGIN_SANITIZING
#endif
#define KPX_BEGIN_KERNEL \
    kpx_state kpx_own = {kernelpad_log, kernelpad_launch.x}; \
    private kpx_state *kpx = &kpx_own; \
    KPX_BEGIN_GRID \
    KPX_BEGIN_SANITIZING
