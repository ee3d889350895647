// Correct kernels in many styles. They must raise no alarm, and give the bits of a plain run.

#define TWICE(x) (2 * (x))
#define DEFINE_ADDER(name, type) type name(global const type *p, int n) { return p[n] + p[0]; }
#define KERNEL(name) kernel void name(global int *a, global int *o)
typedef struct { float3 v; int n; } Padded;
typedef struct __attribute__((packed)) { char tag; int value; } Packed;
typedef union { int whole; uchar bytes[4]; } Either;
typedef struct { const int fixed; struct { int x, y; } inner; int list[2]; } Nested;
enum Colour { Red, Green = 5 };
constant int weights[2][3] = {{1, 2, 3}, {4, 5, 6}};
constant float third = 1.0f / 3;

DEFINE_ADDER(addFirst, int)
int later(global int *p);
static inline int2 both(int x) { return (int2)(x, -x); }
Padded padded(int n) { Padded p; p.v = (float3)(n, 2, 3); p.n = n; return p; }
void fill(int values[3], int with) { for (int n = 0; n < 3; n++) values[n] = with + n; }
int total(local int *t, int l) {
    for (int s = get_local_size(0) / 2; s > 0; s >>= 1) {
        if (l < s) t[l] += t[l + s];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return t[0];
}
__attribute__((overloadable)) int kind(int x) { return 1; }
__attribute__((overloadable)) int kind(global int *x) { return x[2]; }

KERNEL(edges) { int i = get_global_id(0);
    global int *end = a + 128, *before = a - 1;
    int n = 0, j = i;
    o[j++] += end[-1] + before[1] + (int)sizeof(a[9999]);
    n += i > 200 && a[i + 5000];
    o[i] += j - i + n + (&a[128] - a) + (&*end == end);
}
KERNEL(order) { int i = get_global_id(0), j = i;
    global int *p = o + i;
    *p++ = TWICE(a[j++ % 128]);
    p[-1] += (j += 2, a[j - 3]) + (a[i] = 3) + a[i]++ + ++a[i] / 2 * 0;
    *--p ^= i ? a[i] : -1;
    o[i] <<= 1;
    o[i] = o[i] = 0 ? 1 : o[i];
}
KERNEL(calls) { int i = get_global_id(0), values[3];
    fill(values, i);
    o[i] = addFirst(a, i) + later(a + i) + both(values[2]).y + padded(i).n + kind(i) + kind(a) + weights[i % 2][i % 3] + "abc"[i % 3];
}
int later(global int *p) { return *p; }
KERNEL(structs) { int i = get_global_id(0);
    Padded p = padded(i);
    if (i < 2) ((global Padded *)o)[i].n = p.n + (int)p.v.x;
    Either either;
    either.whole = a[i];
    Nested nested = {.fixed = 1, .inner = {i, 2}, .list = {a[i], 4}}, *pointer = &nested;
    pointer->inner.y += pointer->list[i % 2];
    struct { int u, w; } nameless[2] = {{1, 2}, {3, i}};
    nameless[i % 2].u++;
    enum Colour colour = i % 2 ? Red : Green;
    if (i >= 16) o[i] = either.bytes[0] + nested.inner.y + nameless[1].u + colour + (Nested){3}.fixed;
}
KERNEL(packed) { int i = get_global_id(0);
    global Packed *list = (global Packed *)o;
    if (i < 100) { list[i].tag = i; list[i].value = a[i]; list[i].value += list[i].tag; }
}
kernel void swizzles(global float4 *a, global float4 *o) { int i = get_global_id(0);
    float4 v = a[i];
    v.wx = v.yz * 3;
    o[i].xy = v.lo;
    o[i].hi.x = a[i].s3;
    o[i].w += 1;
    o[i].even *= (o + i)->odd;
    o[i] += select(v, -v, v > 9) + (v < 5 ? v : 2 * v) + as_float4(as_int4(v) & 0x7fff0000);
}
float4 colourOf(float x) { float4 c; c.xyz = x; return c; }
kernel void partial(global float4 *o) { int i = get_global_id(0);
    float4 colour = colourOf(i) * 2, sum;
    sum.xy = 0;
    sum += colour;
    colour.w = sum.y;
    Padded some, copy;
    some.n = i;
    copy = some;
    o[i] = colour + copy.n;
}
kernel void floats(global float *a, global float *o) { int i = get_global_id(0);
    float x = a[i] * third, c, whole;
    int exponent;
    o[i] = x * 1.1f + a[127 - i] * 0.7f;
    o[i] += x * a[i];
    o[i] -= sincos(x, &c) * c + fract(x, &whole) + whole + frexp(x, &exponent) * exponent + M_PI_F + FLT_EPSILON;
    o[i] += isnan(NAN) + (x < INFINITY) + min(x, MAXFLOAT);
    o[i] /= 3 + (int)x + convert_int_sat(1 / x) % 5;
}
kernel void splats(global float *a, global float4 *o) { int i = get_global_id(0);
    float unused, c, s = sincos(a[i], &c), trunc = 2.5f;
    int4 any = (int4)(7) / (int4)(i + 1);
    int next(int n);
    (void)unused;
    o[i] = (float4)(0.0f);
    for (int n = 0; n < 3; n++) o[i] += (float4)(a[n]);
    vstore4(o[i] + (float4)(s + c + (int)trunc + any.x + next(i)), i, (global float *)o);
}
int next(int n) { return n + 1; }
kernel void unfused(global float *a, global float *o) {
#pragma OPENCL FP_CONTRACT OFF
    float x, square;
    x = a[get_global_id(0)] * 1.1f;
    square = x * x;
    o[get_global_id(0)] = x * x - square;
}
int trySwap(volatile global int *p, int was) { return atomic_cmpxchg(p, was, was + 2); }
KERNEL(swaps) { int was;
    volatile global uint *alias = (volatile global uint *)o;
    do was = *o; while (atomic_cmpxchg(alias, was, was + 1) != was);
    do was = o[1]; while (trySwap(o + 1, was) != was);
}
KERNEL(shortCut) { int i = get_global_id(0);
    if (a[1] == 1 && get_group_id(0) == 0) { if (i >= 9) return; o[i] = 5; return; }
    switch (a[2]) {
    case 2: if (i >= 100) return; o[i] = 6; break;
    case 3: barrier(CLK_LOCAL_MEM_FENCE);
    }
}
KERNEL(control) { int i = get_global_id(0), s = 0;
#pragma unroll 4
    for (int n = 0; n < 8; n++) s += a[(i + n) % 128];
    __attribute__((opencl_unroll_hint(2)))
    for (int n = 0; n < 4; n++) { if (n == i) continue; s++; }
    if (i % 3) for (size_t n = i; n < 128; n += get_local_size(0)) s += a[n]; else for (int n = 9; n < 0; n++) s += a[n + 500];
    for (int n = 0; n <= 7; n += 2) { int at = 16 * n + 1; if (at > 100) break; s += a[at + 14] + weights[1][n % 3]; }
    switch (a[i] % 4) { case 0: s++; case 1 + 1: s *= 2; break; default: s--; }
    do s--; while (s % 5);
    int n = 0;
    while (1) if (++n > a[i] % 3) break; else s += n;
    if (i % 2) while (n < 5) n++; else s += 100;
    for (;;) { if (n-- < 0) goto done; }
done:
    o[i] = s + n;
}
KERNEL(reduced) { int l = get_local_id(0);
    local int t[64], flag;
    t[l] = a[get_global_id(0)];
    if (l == 0) flag = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (flag == 0) return;
    int sum = total(t, l);
    if (l == 0) o[get_group_id(0)] = sum;
}
KERNEL(together) { int l = get_local_id(0), group = get_group_id(0);
    local int more;
    for (int pass = 0;; pass++) {
        if (l == 0) more = pass < 2 + group;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!more) break;
        o[get_global_id(0)]++;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (a[group] == 1) barrier(CLK_GLOBAL_MEM_FENCE);
    if (l > 10) return;
    o[get_global_id(0)] += 10;
}
KERNEL(atomics) { int i = get_global_id(0), was;
    do was = o[0]; while (atomic_cmpxchg(o, was, as_int(as_float(was) + 1)) != was);
    atomic_max(o + 1, a[i]);
    atomic_add(&o[2 + i % 4], 2);
    o[9] = 1;
}
KERNEL(staged) { int l = get_local_id(0);
    local int t[64];
    event_t copy = async_work_group_strided_copy(t, a, 64, 2, 0);
    wait_group_events(1, &copy);
    t[l] += l;
    barrier(CLK_LOCAL_MEM_FENCE);
    copy = async_work_group_copy(o + get_group_id(0) * 64, t, 64, 0);
    wait_group_events(1, &copy);
}
KERNEL(wrapping) { int i = get_global_id(0);
    uint hash = a[i] * 2654435761u;
    char small = 120;
    small += 5;
    o[i] = (hash ^ hash >> 7) / (i + 1u) % 1000 + small + mul24(i, 3) + (long)a[i] * 40000000 / 40000000;
}
KERNEL(caller) {
    wrapping(a, o);
}
kernel void constants(constant int *a, global const int *restrict b, volatile global int *o) { int i = get_global_id(0);
    constant int *p = i % 2 ? a : weights[1];
    global const void *untyped = b;
    o[i] = p[i % 3] + ((global const short *)untyped)[2 * i] + vload2(i / 2, a).y;
#if defined(cl_khr_fp64) && __OPENCL_VERSION__ >= 120 && !defined(NEVER_DEFINED)
    o[i] += 1000;
#endif
#if __OPENCL_C_VERSION__ >= 200 || defined(__x86_64__) || defined(__NV_CL_C_VERSION)
    o[i] += 20000;
#endif
}
