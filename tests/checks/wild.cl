// Accesses that would end a plain run. Not for a GPU.

kernel void nothing(global int *o) { int i = get_global_id(0);
    global int *p = 0;
    if (i != 9) p = o;
    p[i] = 1; // out_of_bounds: work-item 9 writes through a null pointer
}
kernel void search(global int *a, global int *o) { int i = get_global_id(0), at = 0;
    while (i == 0 && a[at] != -5) // out_of_bounds: a[128]
        at++;
    o[i] = at;
}
kernel void wide(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = i < 32 ? ((global int4 *)(a + 1))[i].x : 0; // misaligned: must be aligned to 16 bytes
}
kernel void wrapping(global int *a, global int *o) { int i = get_global_id(0);
    for (uint k = 0; k < 5; k++) o[i] += a[k * 0x40000000u]; // out_of_bounds: a[1073741824]
}
