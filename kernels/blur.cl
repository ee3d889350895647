// Separable blur
// Two passes of 2r + 1 reads do the work of one with (2r + 1)².

constant sampler_t edges = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float weight(int k, int radius)
{
    return exp(-2.0f * k * k / (radius * radius));
}

kernel void blur(read_only image2d_t from, write_only image2d_t to,
                 int2 along, int radius)
{
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    float weights = 0;
    for (int k = -radius; k <= radius; k++) {
        sum += weight(k, radius) * read_imagef(from, edges, pixel + k * along);
        weights += weight(k, radius);
    }
    write_imagef(to, pixel, sum / weights);
}

// The slow way, for the check.
kernel void blur_at_once(read_only image2d_t photo, global float4 *want,
                         int radius)
{
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    float weights = 0;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            const float w = weight(x, radius) * weight(y, radius);
            sum += w * read_imagef(photo, edges, pixel + (int2)(x, y));
            weights += w;
        }
    }
    want[pixel.y * get_global_size(0) + pixel.x] = sum / weights;
}
