// Images and samplers that are handed to a function.

constant sampler_t bare = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
constant sampler_t clamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
#define SPOT ((int2)(get_global_id(0) % 8, get_global_id(0) / 32))

float4 fetch(read_only image2d_t from, sampler_t how, int2 p) { return read_imagef(from, how, p); } // out_of_bounds: pixel (-1,

kernel void helped(read_only image2d_t from, global float *o) {
    o[get_global_id(0)] = fetch(from, clamped, SPOT + 20).x + fetch(from, bare, SPOT - (int2)(1, 0)).x;
}
