// Loops whose bounds could be proved before them, each wrong in one pass, and faults behind unroll hints.

constant sampler_t bare = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
typedef struct { int few[2]; } Two;

kernel void last(global int *a, global int *o) { int i = get_global_id(0);
    for (int k = 0; k <= 64; k++) o[i] += a[2 * k]; // out_of_bounds: a[128]
}
kernel void first(global int *a, global int *o) { int i = get_global_id(0);
    for (int k = -1; k < 5; ++k) o[i] += a[i % 100 + k]; // out_of_bounds: a[-1]
}
kernel void falling(global int *a, global int *o) { int i = get_global_id(0), k;
    for (k = 0; k < 130; k += 3) o[i] += a[127 - k]; // out_of_bounds: a[-2]
}
kernel void named(global int *a, global int *o) { int i = get_global_id(0);
    global int *row = a + 64;
    for (uint k = 0; k < 9; k++) {
        const int at = k * 8;
        o[i] += row[at]; // out_of_bounds: a[128]
    }
}
kernel void squared(global int *a, global int *o) { int i = get_global_id(0);
    for (int k = 0; k < 25; k++) o[i] += a[k * (24 - k)]; // out_of_bounds: a[128]
}
kernel void moved(global int *a, global int *o) { int i = get_global_id(0), end = 4;
    for (int k = 0; k < 100; k++) o[i] += (a++)[k]; // out_of_bounds: a[128]
    a -= 100;
    for (int k = 0; k < end; k++) { o[i] += a[k]; end = 129; } // out_of_bounds: a[128]
    for (int k = 0; k < 100; k++) { if (k == 99) k = 128; o[i] += a[k]; } // out_of_bounds: a[128]
}
kernel void within(global int *a, global int *o) { int i = get_global_id(0), few[4] = {0};
    global Two *twos = (global Two *)a;
    for (int k = 0; k < 3; k++) o[i] += twos[k].few[k]; // out_of_bounds: index 2 of an array of 2
    for (int k = 0; k < 5; k++) few[k] += i; // out_of_bounds: few[4]
    for (int k = 0; k < 1; k++) o[i] /= a[k]; // division_by_zero: divides
}
kernel void pixels(read_only image2d_t from, global float *o) {
    for (int k = 0; k < 9; k++) o[get_global_id(0)] += read_imagef(from, bare, (int2)(k, 0)).x; // out_of_bounds: pixel (8, 0)
}
kernel void hinted(global int *a, global int *o) { int i = get_global_id(0);
#pragma unroll
    for (int k = 0; k < 2; k++) o[i] += a[i + k]; // out_of_bounds: a[128]
    _Pragma("unroll 2") while (o[i] >= 0) o[i] = -1 - a[i + 1]; // out_of_bounds: a[128]
    __attribute__((opencl_unroll_hint)) for (int k = 0; k < 2; k++) o[i] += a[i - k]; // out_of_bounds: a[-1]
}
