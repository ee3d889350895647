// Each way in which a pointer can leave its buffer.

#define AT(p, n) (*((p) + (n)))
typedef struct { int x, y; } Pair;
typedef struct { global int *data; int step; } Cursor;

int at(global int *p, int n) { return p[n]; } // out_of_bounds: argument_a[128]
global int *row(global int *p, int n) { return p + n; }
void advance(global int **p) { *p += 1; }

kernel void after(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = a[i + 1]; // out_of_bounds: work-item 127 reads after_a[128], but 'after_a' has 128 elements
}
kernel void before(global int *a, global int *o) { int i = get_global_id(0);
    o[i - 1] = a[i]; // out_of_bounds: work-item 0 writes before_o[-1]
}
kernel void macro(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = AT(a, i - 1); // out_of_bounds: a[-1]
}
kernel void argument(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = at(o, i) + at(a + 1, i);
}
kernel void result(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = *row(a, i + 1); // out_of_bounds: a[128]
}
kernel void chosen(global int *a, global int *o) { int i = get_global_id(0);
    global int *p = i < 64 ? a : o;
    p += i;
    ++p;
    *p = 1; // out_of_bounds: writes chosen_o[128]
}
kernel void swapped(global int *a, global int *o) { int i = get_global_id(0);
    global int *from = a, *to = o;
    for (int pass = 0; pass < 3; pass++) { global int *kept = from; from = to; to = kept; }
    if (i == 3) to[128] = from[0]; // out_of_bounds: swapped_a[128]
}
kernel void member(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = i < 65 ? ((global Pair *)a + i)->y : 0; // out_of_bounds: work-item 64 reads member_a[129]
}
kernel void reversed(global int *a, global int *o) { int i = get_global_id(0);
    o[i] = (i + 1)[a]; // out_of_bounds: a[128]
}
kernel void updated(global int *o) { int i = get_global_id(0);
    o[i + 1] += 2; // out_of_bounds: writes updated_o[128]
}
kernel void stepped(global int *o) { int i = get_global_id(0);
    o[i + 1]++; // out_of_bounds: o[128]
}
kernel void loaded(global int *a, global int *o) { int i = get_global_id(0);
    Cursor cursor = {a, 1};
    o[i] = cursor.data[i + cursor.step]; // out_of_bounds: work-item 127 reads
}
kernel void exposed(global int *a, global int *o) { int i = get_global_id(0);
    global int *p = a + i;
    advance(&p);
    o[i] = *p; // out_of_bounds: work-item 127 reads
}
