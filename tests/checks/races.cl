// Races. Each is marked on the line of either side.

kernel void unfenced(global int *o) { int l = get_local_id(0);
    local int t[64];
    t[l] = l;
    if (l == 0) o[get_group_id(0)] = t[1]; // data_race: t[1]
}
kernel void overwritten(global int *o) { int l = get_local_id(0);
    local int t[64];
    t[l] = l;
    barrier(CLK_LOCAL_MEM_FENCE);
    int next = t[(l + 1) % 64];
    t[l] = next; // data_race: no barrier for this memory lies between them
}
kernel void counted(global int *o) {
    o[0] += 1; // data_race: o[0]
}
kernel void differing(global int *o) {
    o[3] = get_global_id(0); // data_race: writes differing_o[3]
}
kernel void groups(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (i == 5) a[i] = o[100]; // data_race: they are in different groups, where no barrier can help
}
kernel void wrongFence(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    a[i] = o[i ^ 1]; // data_race: no barrier for this memory
}
kernel void halfAtomic(global int *a, global int *o) { int i = get_global_id(0);
    atomic_inc(o);
    if (i == 70) a[0] = o[0]; // data_race: halfAtomic_o[0]
}
kernel void lastOfAll(global int *a, global int *o) { int i = get_global_id(0);
    if (i < 64) atomic_inc(o);
    if (i == 63) a[0] = o[0]; // data_race: lastOfAll_o[0]
}
kernel void bytes(global int *o) { int i = get_global_id(0);
    ((global uchar *)o)[i] = i;
    if (i == 99) o[1] = 77; // data_race: o[1]
}
kernel void besideSwap(global int *a, global int *o) { int was;
    do was = o[0]; while (atomic_cmpxchg(o, was, was + 1) != was);
    atomic_inc(o + 5);
    a[get_global_id(0)] = o[5]; // data_race: o[5]
}
