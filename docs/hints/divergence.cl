// Every eighth element needs much work. Its work-items are spread over the launch, or lie together.
kernel void k(global const float *a, global float *o, int n)
{
    const int id = get_global_id(0);
    const int at = AFTER ? id % (n / 8) * 8 + id / (n / 8) : id;
    float value = a[at];
    if (at % 8 == 0) {
        for (int step = 0; step < 10000; step++)
            value = value * 0.999f + 0.5f;
    }
    o[at] = value;
}
