// Barriers and asynchronous copies, which all work-items of a group must reach together.

KPX_INLINE void kpx_passed_barrier(private kpx_state *kpx, bool ordersLocal, bool ordersGlobal)
{
    kpx->localEpoch += ordersLocal && kpx->localEpoch < KPX_LAST_EPOCH;
    kpx->globalEpoch += ordersGlobal && kpx->globalEpoch < KPX_LAST_EPOCH;
    if (max(kpx->localEpoch, kpx->globalEpoch) == KPX_LAST_EPOCH)
        kpx_note_gap(kpx, KPX_MANY_BARRIERS);
}

// Gives the value of the group's first work-item. These barriers are not the program's, so they order nothing for it.
KPX_INLINE int kpx_first_value(private kpx_state *kpx, int value)
{
    if (kpx->who == kpx->firstOfGroup)
        *kpx->vote = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    const int first = *(volatile local int *)kpx->vote;
    barrier(CLK_LOCAL_MEM_FENCE);
    return first;
}

KPX_INLINE void kpx_report_group(private kpx_state *kpx, uint site, uint fault)
{
    kpx_report_pair(kpx, site, fault, 0, 0, 0, (uint4)(get_group_id(0), get_group_id(1), get_group_id(2), 0));
}

KPX_INLINE int kpx_vote(private kpx_state *kpx, uint site, int value)
{
    const int first = kpx_first_value(kpx, value);
    if (value != first) {
        kpx_report_group(kpx, site, KPX_DIVERGENCE);
        kpx->isMuted = true;
    }
    return first;
}

// What the work-items must agree on is compared at the next kpx_require_same_copies.
KPX_INLINE void kpx_add_copy(private kpx_state *kpx, size_t target, size_t source, size_t count)
{
    kpx->hasCopied = true;
    kpx->copyHash = ((kpx->copyHash * 31 + (uint)target) * 31 + (uint)source) * 1000003 + (uint)count;
}

KPX_INLINE void kpx_require_same_copies(private kpx_state *kpx, uint site)
{
    if (kpx_first_value(kpx, kpx->copyHash) != (int)kpx->copyHash)
        kpx_report_group(kpx, site, KPX_DIFFERENT_COPIES);
    kpx->copyHash = 0;
}

// The copy's stamps were made by all of the group, so all must have got here before anyone looks at them.
KPX_INLINE void kpx_waited_for_copy(private kpx_state *kpx, uint site, size_t eventsOffset, int count)
{
    if (count > 0 && !kpx->hasCopied)
        kpx_report_group(kpx, site, KPX_NOTHING_TO_AWAIT);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    kpx_add_copy(kpx, eventsOffset, 0, count);
    kpx_require_same_copies(kpx, site);
    kpx_passed_barrier(kpx, true, true);
    kpx->copySite = 0;
}

KPX_INLINE void kpx_require_no_copy(private kpx_state *kpx)
{
    if (kpx->copySite)
        kpx_report_group(kpx, kpx->copySite, KPX_COPY_NOT_AWAITED);
}
