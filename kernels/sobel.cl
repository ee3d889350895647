// Sobel
// Finds edges from the slope of each pixel's 3 × 3 neighbourhood.

float green(read_only image2d_t photo, int2 pixel)
{
    const sampler_t edges = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    return read_imagef(photo, edges, pixel).y;
}

kernel void sobel(read_only image2d_t photo, global float *edges, float gain)
{
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    float2 slope = 0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            // The middle row and column count twice.
            const float2 w = (float2)(x * (2 - y * y), y * (2 - x * x));
            slope += w * green(photo, pixel + (int2)(x, y));
        }
    }
    edges[pixel.y * get_global_size(0) + pixel.x] =
        min(gain * length(slope), 1.0f);
}
