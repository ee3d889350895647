// Barriers that not all of a group reach. Not for a GPU, which they could hang.

void wait(void) { barrier(CLK_LOCAL_MEM_FENCE); } // barrier_divergence: goes another way

kernel void branch(global int *o) {
    if (get_local_id(0) % 2)
        barrier(CLK_GLOBAL_MEM_FENCE); // barrier_divergence: not all work-items of group
}
kernel void returned(global int *o) {
    if (get_global_id(0) >= 100)
        return;
    barrier(CLK_LOCAL_MEM_FENCE); // barrier_divergence: group 1
    o[get_global_id(0)] = 1;
}
kernel void passes(global int *a) {
    for (int n = 0; n < a[get_global_id(0)] % 3 + 1; n++)
        barrier(CLK_LOCAL_MEM_FENCE); // barrier_divergence: goes another way than the group's first
}
kernel void broken(global int *o) {
    for (int n = 0; n < 4; n++) {
        if (n == 2 && get_local_id(0) == 7)
            break;
        barrier(CLK_LOCAL_MEM_FENCE); // barrier_divergence: goes another way
    }
}
kernel void called(global int *o) {
    if (get_local_id(0) < 32)
        wait();
}
kernel void twoBarriers(global int *o) {
    if (get_local_id(0) < 32)
        barrier(CLK_LOCAL_MEM_FENCE); // barrier_divergence: goes another way
    else
        barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void labelled(global int *o) {
again:
    if (get_local_id(0) > 5) return;
    barrier(CLK_LOCAL_MEM_FENCE); // barrier_divergence: goes another way
}
kernel void inCase(global int *a) {
    switch (a[0]) {
    case 0:
        if (get_local_id(0) > 5) return;
        barrier(CLK_LOCAL_MEM_FENCE); // barrier_divergence: goes another way
    }
}
kernel void continued(global int *o) { int passes = 0;
    for (int n = 0; n < 4; n++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) % 2) continue;
        passes++;
    }
    if (passes) barrier(CLK_LOCAL_MEM_FENCE); // barrier_divergence: goes another way
}
