// 3D volume
// Rays gather the glow of a 3D image. Choose `cloud` to see its slices.

kernel void render(read_only image3d_t cloud, sampler_t smooth,
                   global float4 *picture, float angle)
{
    const float2 size = (float2)(get_global_size(0), get_global_size(1));
    const float2 pixel = (float2)(get_global_id(0), get_global_id(1));
    const float2 at = (pixel + 0.5f - size / 2) / size.y;
    const float c = cos(angle), s = sin(angle);

    // From front to back: what lies in front hides part of the rest.
    float3 colour = 0;
    float clear = 1;
    for (float z = -0.5f; z < 0.5f; z += 1.0f / 48) {
        const float4 p = (float4)(at.x, c * at.y - s * z, s * at.y + c * z, 0);
        const float4 cell = read_imagef(cloud, smooth, p + 0.5f);
        colour += clear * cell.w * cell.xyz;
        clear *= 1 - cell.w;
    }
    picture[get_global_id(1) * get_global_size(0) + get_global_id(0)] =
        (float4)(colour + clear * (float3)(0.05f, 0.06f, 0.12f), 1);
}
