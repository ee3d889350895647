// A box blur whose cost does not grow with its radius. The launch has a work-item for each pixel; the first of every
// STRETCH does the work of them all, by sliding the box along.
#ifndef STRETCH
#define STRETCH 4
#endif

#define PIXEL(place) read_imagef(source, start + (place) * step)

void blur_along(write_only image2d_t target, read_only image2d_t source, int radius, int axis)
{
    int first = get_global_id(axis), length = get_global_size(axis);
    if (first % STRETCH != 0)
        return;
    int2 step = (int2)(axis == 0, axis == 1);
    int2 start = (int2)(get_global_id(0), get_global_id(1)) - first * step;
    float4 sum = 0;
    for (int centre = first; centre < min(first + STRETCH, length); centre++) {
        int low = max(centre - radius, 0), high = min(centre + radius, length - 1);
        // At the border, a mean can lie halfway between two levels, where the order of the additions decides.
        if (centre > first && low > 0 && centre + radius < length) {
            sum += PIXEL(high) - PIXEL(low - 1);
        } else {
            sum = 0;
            for (int place = low; place <= high; place++)
                sum += PIXEL(place);
        }
        write_imagef(target, start + centre * step, sum / (high - low + 1));
    }
}

kernel void avgblur_horiz(write_only image2d_t dst, read_only image2d_t src, int rad)
{
    blur_along(dst, src, rad, 0);
}

kernel void avgblur_vert(write_only image2d_t dst, read_only image2d_t src, int radv)
{
    blur_along(dst, src, radv, 1);
}
