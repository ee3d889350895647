// A polynomial, with constants that are doubles or floats.
kernel void k(global const float *a, global float *o)
{
    float value = a[get_global_id(0)];
    for (int step = 0; step < 100; step++)
#if AFTER
        value = value * 0.3f + 0.1f;
#else
        value = value * 0.3 + 0.1;
#endif
    o[get_global_id(0)] = value;
}
