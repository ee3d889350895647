// Local, private and constant arrays, and the functions that take pointers.

constant int table[3] = {1, 2, 3};
typedef struct { int few[4]; int after; } Holder;

int sum(private int *p, int count) { int s = 0; for (int n = 0; n < count; n++) s += p[n]; return s; } // out_of_bounds: three[3]

kernel void shared(global int *o) { int l = get_local_id(0);
    local int t[64];
    t[l] = l;
    barrier(CLK_LOCAL_MEM_FENCE);
    o[get_global_id(0)] = t[l + 1]; // out_of_bounds: reads t[64], but 't' has 64 elements (and 1 more like it)
}
kernel void given(global int *o, local int *scratch) { int l = get_local_id(0);
    scratch[l + 1] = l; // out_of_bounds: writes scratch[64]
}
kernel void rows(global int *o) { int l = get_local_id(0);
    local int tile[8][8];
    tile[l / 8][l % 8] = l;
    barrier(CLK_LOCAL_MEM_FENCE);
    o[get_global_id(0)] = tile[0][l % 9]; // out_of_bounds: index 8 of an array of 8 within 'tile'
    o[get_global_id(0)] += tile[l % 9][2]; // out_of_bounds: tile[8][2], but 'tile' has 8×8 elements
}
kernel void own(global int *a, global int *o) { int i = get_global_id(0);
    int few[4] = {0};
    few[a[i] % 5] = 1; // out_of_bounds: few[4]
    o[i] = few[0];
}
kernel void handed(global int *o) { int i = get_global_id(0);
    int three[3] = {1, 2, 3};
    o[i] = sum(three, i == 5 ? 4 : 3);
}
kernel void fixed(global int *o) { int i = get_global_id(0);
    o[i] = table[i % 4]; // out_of_bounds: table[3]
}
kernel void literal(global int *o) { int i = get_global_id(0);
    o[i] = "abc"[i % 5]; // out_of_bounds: index 4 of an array of 4
    o[i] = (int[]){1, 2, 3}[i % 4]; // out_of_bounds: index 3 of an array of 3
}
kernel void inner(global int *o) { int i = get_global_id(0);
    Holder holder = {{0}, 7};
    o[i] = holder.few[i % 5]; // out_of_bounds: index 4 of an array of 4 within 'holder'
}
kernel void vectors(global int *a, global int *o) { int i = get_global_id(0);
    int w = vload4(0, a + i).w; // out_of_bounds: reads vectors_a[128]
    if (i < 43) vstore3((int3)w, i, o); // out_of_bounds: work-item 42 writes vectors_o[128]
}
kernel void halves(global float *o) { int i = get_global_id(0);
    vstore_half(1.0f, 2 * i + 2, (global half *)o); // out_of_bounds: work-item 127 writes halves_o[128]
}
kernel void atomic(global int *o) { int i = get_global_id(0);
    atomic_add(o + i + 1, 1); // out_of_bounds: o[128]
}
kernel void second(global float *o) { int i = get_global_id(0);
    sincos(1.0f, o + i + 1); // out_of_bounds: o[128]
}
kernel void copied(global int *a) {
    local int t[64];
    event_t copy = async_work_group_copy(t, a, 100, 0); // out_of_bounds: writes t[64]
    wait_group_events(1, &copy);
}
kernel void divided(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = 100 / (a[i] - 7); // division_by_zero: work-item 7 divides
    o[i] %= a[i] - 9; // division_by_zero: work-item 9 takes the remainder
    o[i] += ((int2)5 / (int2)(1, a[i] - 11)).x; // division_by_zero: work-item 11
}
