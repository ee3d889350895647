// Bilinear resize
// A sampler blends four pixels in one read.

kernel void resize(read_only image2d_t photo, write_only image2d_t resized,
                   sampler_t smooth)
{
    // Normalised coordinates go from 0 to 1, and a pixel's centre is at 0.5.
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    const float2 size = convert_float2(get_image_dim(resized));
    const float2 at = (convert_float2(pixel) + 0.5f) / size;
    write_imagef(resized, pixel, read_imagef(photo, smooth, at));
}
