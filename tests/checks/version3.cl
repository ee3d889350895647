// options: -cl-std=CL3.0

kernel void counted(global atomic_int *o) { int i = get_global_id(0);
    atomic_fetch_add_explicit(o, 1, memory_order_relaxed, memory_scope_work_group);
    atomic_store_explicit(o + 1 + i, i, memory_order_relaxed, memory_scope_work_group); // out_of_bounds: o[128]
}
kernel void fenced(global int *o) { int l = get_local_linear_id();
    local int t[64];
    t[l] = l;
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    o[get_global_linear_id()] = t[63 - l];
}

#ifdef __opencl_c_generic_address_space
int anywhere(int *p, int n) { return p[n]; }
#else
#define anywhere(p, n) (p)[n]
#endif
kernel void spaces(global int *a, global int *o) { int i = get_global_id(0), own[2] = {1, 2};
    local int t[64];
    t[i % 64] = i;
    o[i] = anywhere(a, i) + anywhere(own, i % 2) + anywhere(t, i % 64);
}
