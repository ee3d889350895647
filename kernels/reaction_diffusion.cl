// Reaction-diffusion
// Gray and Scott's two chemicals. Press Animate, and draw on them.

kernel void react(global const float2 *state, global float2 *other,
                  float feed, float kill, float3 pointer)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const int w = get_global_size(0), h = get_global_size(1);
    const float2 own = state[y * w + x];
    const float2 spread =
        state[y * w + (x + 1) % w] + state[y * w + (x + w - 1) % w] +
        state[(y + 1) % h * w + x] + state[(y + h - 1) % h * w + x] - 4 * own;

    // y eats x to make more of itself. x is fed in, and y drains away.
    const float eaten = own.x * own.y * own.y;
    float2 next =
        own + spread * (float2)(0.2f, 0.1f) +
        (float2)(feed * (1 - own.x) - eaten, eaten - (feed + kill) * own.y);
    if (pointer.z > 0 && distance(pointer.xy, (float2)(x, y)) < 4)
        next = (float2)(1, 0);
    other[y * w + x] = next;
}

kernel void paint(global const float2 *state, global float4 *picture)
{
    const int i = get_global_id(0);
    const float t = smoothstep(0.05f, 0.35f, state[i].y);
    picture[i] =
        mix((float4)(0.04f, 0.13f, 0.25f, 1), (float4)(1, 0.7f, 0.45f, 1), t);
}
