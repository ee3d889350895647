// Grey scale
// Reads an image, and writes one. Drop your own picture on `photo`.

kernel void to_grey(read_only image2d_t photo, write_only image2d_t grey,
                    float amount)
{
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    const float4 colour = read_imagef(photo, pixel);

    // The eye is most sensitive to green.
    const float luma = dot(colour.xyz, (float3)(0.2126f, 0.7152f, 0.0722f));
    write_imagef(grey, pixel,
                 mix(colour, (float4)(luma, luma, luma, 1), amount));
}
