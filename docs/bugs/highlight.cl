// Lights a shiny ball from the upper left.
// It has a planted bug: right-click a magenta pixel, and debug it.
float shine(float3 normal, float3 light)
{
    float3 ray = 2 * dot(normal, light) * normal - light;
    float facing = ray.z;
    return pow(facing, 12.5f);
}

kernel void ball(write_only image2d_t picture)
{
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    float2 at = convert_float2(pixel) / 100 - 1.2f;
    float3 light = normalize((float3)(-1, -1, 2));
    float3 colour = 0.1f;
    if (length(at) < 1) {
        float3 normal = (float3)(at, sqrt(1 - dot(at, at)));
        float lit = max(dot(normal, light), 0.0f);
        colour = lit * (float3)(0.1f, 0.4f, 0.8f);
        colour += shine(normal, light);
    }
    write_imagef(picture, pixel, (float4)(colour, 1));
}
