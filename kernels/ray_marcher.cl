// Ray marcher
// Each ray advances by its distance from the scene. Press Animate.

// The distance to the nearest thing, and its number: 0 is the floor.
float2 scene(float3 p)
{
    const float4 balls[] = {(float4)(0, 1, 0, 1),
                            (float4)(-1.7f, 0.6f, -0.8f, 0.6f),
                            (float4)(1.5f, 0.45f, -1.1f, 0.45f)};
    float2 nearest = (float2)(p.y, 0);
    for (int k = 0; k < 3; k++) {
        const float d = fast_distance(p, balls[k].xyz) - balls[k].w;
        nearest = d < nearest.x ? (float2)(d, k + 1) : nearest;
    }
    return nearest;
}

// The closer a ray to the sun passes something, the darker its shadow.
float sunlight(float3 p, float3 sun)
{
    float light = 1;
    for (float t = 0.05f; t < 6 && light > 0.01f;) {
        const float d = scene(p + t * sun).x;
        light = min(light, 8 * d / t);
        t += max(d, 0.05f);
    }
    return smoothstep(0.0f, 1.0f, light);
}

kernel void render(write_only image2d_t picture, float time)
{
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    const float2 size = convert_float2(get_image_dim(picture));
    const float2 at = (convert_float2(pixel) + 0.5f - size / 2) / size.y;
    const float3 eye = (float3)(0, 1.6f, -5.5f);
    const float3 ray = normalize((float3)(at.x, -at.y - 0.18f, 1.3f));
    const float3 sun = normalize((float3)(-cos(time), 0.9f, -0.6f));

    float t = 0;
    float2 hit = scene(eye);
    for (int n = 0; n < 160 && hit.x > 0.001f * t && t < 50; n++) {
        t += hit.x;
        hit = scene(eye + t * ray);
    }
    const float3 p = eye + t * ray, e = (float3)(0.002f, 0, 0);
    const float3 normal = normalize((float3)(scene(p + e.xyy).x,
        scene(p + e.yxy).x, scene(p + e.yyx).x) - hit.x);

    const float3 paints[] = {
        (float3)(0.6f, 0.55f, 0.5f), (float3)(0.9f, 0.17f, 0.1f),
        (float3)(0.04f, 0.45f, 0.55f), (float3)(0.95f, 0.6f, 0.06f)};
    const bool isDark = hit.y == 0 && (int)(floor(p.x) + floor(p.z)) % 2;
    const float direct = max(dot(normal, sun), 0.0f) * sunlight(p, sun);
    const float shine = pown(max(dot(normal, normalize(sun - ray)), 0.0f), 80);
    const float3 paint = paints[(int)hit.y] * (isDark ? 0.6f : 1);
    const float3 soft = (0.7f + 0.3f * normal.y) * (float3)(0.2f, 0.25f, 0.35f);
    const float3 lit = paint * (direct + soft) + shine * direct;

    const float3 sky =
        mix((float3)(0.95f, 0.8f, 0.7f), (float3)(0.2f, 0.45f, 0.85f),
            clamp(4 * ray.y, 0.0f, 1.0f));
    const float haze = smoothstep(6.0f, 35.0f, t);
    write_imagef(picture, pixel,
                 (float4)(sqrt(haze < 1 ? mix(lit, sky, haze) : sky), 1));
}
