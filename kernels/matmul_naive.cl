// Matrix multiply
// One work-item for each element: a row times a column.

kernel void multiply(global const float *a, global const float *b,
                     global float *c, int inner)
{
    const int col = get_global_id(0), row = get_global_id(1);
    const int width = get_global_size(0);
    float sum = 0;
    for (int k = 0; k < inner; k++)
        sum += a[row * inner + k] * b[k * width + col];
    c[row * width + col] = sum;
}
