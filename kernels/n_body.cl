// N-body
// Structs in a buffer: the table has a column for each field.

typedef struct {
    float2 position;
    float2 velocity;
    float mass;
} Body;

kernel void pull(global Body *bodies, float dt)
{
    global Body *own = bodies + get_global_id(0);
    float2 force = 0;
    for (int k = 0; k < get_global_size(0); k++) {
        // The added 0.01 softens close passes, and cancels a body's own pull.
        const float2 to = bodies[k].position - own->position;
        const float inverse = rsqrt(dot(to, to) + 0.01f);
        force += bodies[k].mass * inverse * inverse * inverse * to;
    }
    own->velocity += dt * force;
}

// A launch of its own, since `pull` must see the old positions.
kernel void move(global Body *bodies, float dt)
{
    bodies[get_global_id(0)].position += dt * bodies[get_global_id(0)].velocity;
}

kernel void draw(global const Body *bodies, global float4 *sky, int count)
{
    const float2 size = (float2)(get_global_size(0), get_global_size(1));
    const float2 pixel = (float2)(get_global_id(0), get_global_id(1));
    const float2 at = (pixel - size / 2) * 2.4f / size.y;
    float glow = 0;
    for (int k = 0; k < count; k++) {
        const float2 to = bodies[k].position - at;
        glow += 1e-4f / (dot(to, to) + 8e-5f);
    }
    sky[get_global_id(1) * get_global_size(0) + get_global_id(0)] =
        (float4)(min(glow * (float3)(0.7f, 0.8f, 1.3f), 1.0f), 1);
}
