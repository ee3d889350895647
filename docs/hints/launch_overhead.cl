// n steps on a small buffer: a launch for each, or a loop in the kernel.
kernel void k(global float *o, int n)
{
    float value = o[get_global_id(0)];
    for (int step = 0; step < (AFTER ? n : 1); step++)
        value = value * 0.999f + 0.5f;
    o[get_global_id(0)] = value;
}
