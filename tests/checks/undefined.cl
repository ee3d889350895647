// Values that nothing has set, and arithmetic without a defined result. A buffer `u` is undefined.

typedef struct { char tag; int first, second; } Record;

void setSometimes(private int *p, int i) { if (i != 40) *p = 1; }

kernel void shared(global int *o) { int l = get_local_id(0);
    local int t[64];
    if (l) t[l] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    o[get_global_id(0)] = t[63 - l]; // uninitialized: reads t[0] before anything has written it
}
kernel void given(global int *o, local int *scratch) {
    atomic_inc(scratch + 2); // uninitialized: scratch[2]
}
kernel void scalar(global int *a, global int *o) { int i = get_global_id(0);
    int sum;
    for (int n = 0; n < 3; n++)
        sum ^= a[n]; // uninitialized: reads 'sum'
    o[i] = sum;
}
kernel void again(global int *o) { int i = get_global_id(0);
    for (int n = 0; n < 2; n++) {
        int fresh;
        if (n == 0) fresh = 1;
        o[i] = fresh; // uninitialized: 'fresh'
    }
}
kernel void element(global int *o) { int i = get_global_id(0);
    int few[4];
    for (int n = 0; n < 3; n++) few[n] = n;
    o[i] = few[i % 4]; // uninitialized: few[3]
}
kernel void pointed(global int *o) { int i = get_global_id(0), value;
    setSometimes(&value, i);
    o[i] = value; // uninitialized: work-item 40 reads 'value'
}
kernel void lane(global int4 *a, global int *o) { int i = get_global_id(0);
    int4 v;
    v.xy = 1;
    v.w = 2;
    o[i] = v.x + v.w;
    o[i] += v.z; // uninitialized: 'v'
    a[i] = v; // uninitialized: 'v'
}
float4 halfSet(float x) { float4 v; v.xy = x; return v; } // uninitialized: reads 'v' before anything has written its byte 8
kernel void carried(global float *o) { int i = get_global_id(0);
    float4 twice = 2 * fabs(halfSet(i));
    o[i] = twice.z;
    float4 three;
    three.xyz = 1;
    o[i] += dot(three, three); // uninitialized: 'three'
    Record record, copy;
    record.first = 1;
    copy = record; // uninitialized: 'record'
    o[i] += copy.second;
}
kernel void field(global int *o) {
    Record record;
    record.tag = 1;
    record.first = 2;
    if (get_global_id(0) == 0)
        *(global Record *)o = record; // uninitialized: 'record'
}
kernel void buffer(global int *u, global int *o) { int i = get_global_id(0);
    if (i != 17) u[i] = i;
    o[i] = u[i]; // uninitialized: work-item 17 reads buffer_u[17]
}
kernel void overflow(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = a[i] == 60 ? a[i] * 40000000 : 0; // signed_overflow: computes 60 * 40000000, which overflows int
    int most = INT_MAX - 126 + i * (i < 127);
    most++; // signed_overflow: work-item 126 computes 2147483647 + 1
    long large = LONG_MIN + i;
    o[i] += -large > 0; // signed_overflow: overflows long
    o[i] = (INT_MIN + i) / (a[0] - 1); // signed_overflow: work-item 0 computes -2147483648 / -1
}
kernel void converted(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = (int)(1.0f / a[i]); // bad_conversion: work-item 0 converts infinity to int
    o[i] = (uchar)(a[i] * 2.02f); // bad_conversion: work-item 127 converts 256.54 to uchar
    o[i] = convert_uint2((float2)(1, a[i] - 1)).x; // bad_conversion: converts -1 to uint
}
kernel void rounded(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = convert_uchar_rte(a[i] + 128.7f); // bad_conversion: work-item 127 converts 255.7 to uchar
    o[i] = convert_char_rtn(-a[i] - 1.5f); // bad_conversion: work-item 127 converts -128.5 to char
    o[i] += i == 3 ? 3e9f : 0; // bad_conversion: work-item 3
}
kernel void counter(global int *o) {
    for (int n; n < 0 && n > 0;) {} // uninitialized: 'n'
}
kernel void staged(global int *o) { int l = get_local_id(0);
    local int t[64];
    if (l != 9) t[l] = l;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t copy = async_work_group_copy(o + 64 * get_group_id(0), t, 64, 0); // uninitialized: t[9]
    wait_group_events(1, &copy);
}
