// Transposes a matrix.
// It has a planted bug: press Run, and then map the unwritten elements
// (Shift+F9).
kernel void transpose(global const float *from, global float *to, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height && x < height)
        to[x * height + y] = from[y * width + x];
}
