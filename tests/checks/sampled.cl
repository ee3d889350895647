// Correct reads through samplers of each kind. They must give the bits of a plain run.

constant sampler_t bare = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
constant sampler_t clamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
#define SPOT ((int2)(get_global_id(0) % 8, get_global_id(0) / 32))

kernel void sound(read_only image2d_t from, sampler_t edge, sampler_t smooth, global float *o) {
    o[get_global_id(0)] = read_imagef(from, edge, SPOT - 3).x + read_imagef(from, smooth, convert_float2(SPOT) * 9).y +
                          read_imagef(from, bare, convert_float2(SPOT) + 0.5f).z + get_image_width(from);
}
kernel void looped(read_only image2d_t from, global float *o) {
    const sampler_t own = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    o[get_global_id(0)] = read_imagef(from, clamped, SPOT).x + read_imagef(from, own, SPOT + 2).x;
    for (int k = -2; k < 3; k++) o[get_global_id(0)] += read_imagef(from, clamped, SPOT + k).x;
}
