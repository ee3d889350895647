// Mandelbrot
// Press F5, switch on Live and move a slider. Or Animate, and drag.

float3 palette(float t)
{
    return 0.5f + 0.5f * cos(t + (float3)(3.0f, 3.6f, 4.1f));
}

// Each work-item colours a pixel by how soon z = z * z + c escapes.
kernel void mandelbrot(write_only image2d_t picture, float2 centre,
                       float zoom, int steps, float3 pointer)
{
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    const float2 size = convert_float2(get_image_dim(picture));
    const float2 offset = (convert_float2(pixel) - size / 2) / size.y;
    const float scale = 2.5f * exp2(-zoom);
    float2 z = 0, c = centre + offset * scale;

    // While the button is down: the Julia set of the point under it.
    if (pointer.z > 0) {
        z = 2.5f * offset;
        c = centre + (pointer.xy - size / 2) / size.y * scale;
    }
    int n = 0;
    for (; n < steps && dot(z, z) < 256; n++)
        z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;

    // The fraction of a step hides the bands between whole numbers.
    const float smooth = n + 4 - log2(log2(dot(z, z)));
    const float3 colour = n < steps ? palette(0.9f * sqrt(smooth)) : 0;
    write_imagef(picture, pixel, (float4)(colour, 1));
}
