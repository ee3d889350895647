// The images have 8×4 pixels of floats. `edge` clamps, and `smooth` is linear.

#define SPOT ((int2)(get_global_id(0) % 8, get_global_id(0) / 32))

kernel void raced(write_only image2d_t to) {
    if (get_global_id(0) < 2) write_imagef(to, (int2)(3, 2), get_global_id(0)); // data_race: pixel (3, 2) of 'raced_to'
}
kernel void written(write_only image2d_t to) {
    write_imagef(to, SPOT + (int2)(1, 0), 1); // out_of_bounds: of 'written_to', which has 8×4 pixels
}
kernel void unsampled(read_only image2d_t from, global float *o) {
    o[get_global_id(0)] = read_imagef(from, SPOT + (int2)(0, 1)).x; // out_of_bounds: , 4) of 'unsampled_from'
}
kernel void channels(read_only image2d_t from, sampler_t edge, global int *o) {
    o[get_global_id(0)] = read_imageui(from, edge, SPOT).x; // image_misuse: its format RGBA float needs read_imagef
}
kernel void filtered(read_only image2d_t from, sampler_t smooth, global float *o) {
    o[get_global_id(0)] = read_imagef(from, smooth, SPOT).x; // image_misuse: integer coordinates with a linear sampler
}
