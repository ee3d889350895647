// Whether an image is read or written as its format, its size and the sampler allow.

// A sampler's flags, and an image's kind of channels.
enum { KPX_NORMALIZED = 1, KPX_LINEAR = 2, KPX_NO_ADDRESSING = 4 };
enum { KPX_FLOATS, KPX_SIGNED, KPX_UNSIGNED };

// The width has 32 bits, and the height and the depth 16 each, less 1.
KPX_INLINE int4 kpx_image_size(kpx_bounds image)
{
    return (int4)((int)(image.size & 0xffffffff), (int)(image.size >> 32 & 0xffff) + 1, (int)(image.size >> 48) + 1, 1);
}

KPX_INLINE bool kpx_is_right_usage(kpx_bounds image, uint channels, uint sampler, bool hasIntegerCoordinates)
{
    const bool isWrongSampler = (hasIntegerCoordinates && (sampler & (KPX_NORMALIZED | KPX_LINEAR))) || (channels != KPX_FLOATS && (sampler & KPX_LINEAR));
    return channels == image.base && !isWrongSampler;
}

KPX_INLINE bool kpx_suits_image(private kpx_state *kpx, uint site, kpx_bounds image, uint channels, uint sampler, bool hasIntegerCoordinates)
{
    if (KPX_LIKELY(kpx_is_right_usage(image, channels, sampler, hasIntegerCoordinates)))
        return true;
    kpx_report(kpx, site, channels != image.base ? KPX_WRONG_CHANNELS : KPX_WRONG_SAMPLER, image.object, hasIntegerCoordinates, sampler);
    return false;
}

KPX_INLINE bool kpx_is_in_image_int(private kpx_state *kpx, uint site, kpx_bounds image, uint sampler, int4 at)
{
    if (!(sampler & KPX_NO_ADDRESSING) || KPX_LIKELY(all(as_uint4(at) < as_uint4(kpx_image_size(image)))))
        return true;
    kpx_report_pair(kpx, site, KPX_OUTSIDE_IMAGE, image.object, 0, 0, as_uint4(at));
    return false;
}

KPX_INLINE size_t kpx_pixel_number(kpx_bounds image, int4 at)
{
    const int4 size = kpx_image_size(image);
    return at.x + size.x * (at.y + (size_t)size.y * at.z);
}

KPX_INLINE bool kpx_is_in_image_float(private kpx_state *kpx, uint site, kpx_bounds image, uint sampler, float4 at)
{
    if (!(sampler & KPX_NO_ADDRESSING))
        return true;
    if (sampler & KPX_NORMALIZED)
        at *= convert_float4(kpx_image_size(image));
    return kpx_is_in_image_int(kpx, site, image, sampler, convert_int4_sat(floor(at)));
}
