// Asynchronous copies that go wrong. Not for a GPU, which they could hang.

kernel void early(global int *a, global int *o) { int l = get_local_id(0);
    local int t[64];
    event_t copy = async_work_group_copy(t, a, 64, 0);
    o[get_global_id(0)] = t[l]; // data_race: t[
    wait_group_events(1, &copy);
}
kernel void copies(global int *a) {
    local int t[64];
    event_t copy = async_work_group_copy(t, a + (get_local_id(0) == 9), 8, 0); // barrier_divergence: the same asynchronous copy
    wait_group_events(1, &copy);
}
kernel void otherEvents(global int *a) {
    local int t[64];
    event_t copies[2];
    copies[0] = async_work_group_copy(t, a, 1, 0);
    copies[1] = async_work_group_copy(t + 1, a + 1, 1, 0);
    wait_group_events(1, copies + get_local_id(0) % 2); // barrier_divergence: wait for the same asynchronous copy
}
kernel void noEvent(global int *a) {
    event_t none = 0;
    wait_group_events(1, &none); // invalid_access: has started no asynchronous copy
}
kernel void unawaited(global int *a) {
    local int t[64];
    async_work_group_copy(t, a, 8, 0); // barrier_divergence: without waiting
}
kernel void inBranch(global int *a, global int *o) { int l = get_local_id(0);
    local int t[64];
    event_t copy = async_work_group_copy(t, a, 63, 0);
    if (a[0] == 0)
        copy = async_work_group_copy(t + 63, a, 1, copy);
    wait_group_events(1, &copy);
    o[get_global_id(0)] = t[l];
}
