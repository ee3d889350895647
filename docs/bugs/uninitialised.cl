// Sums each row.
// It has a planted bug, which shows only when the register is not 0:
// press Sanitize.
kernel void row_sums(global const float *matrix, global float *sums, int width)
{
    int row = get_global_id(0);
    float sum;
    for (int col = 0; col < width; col++)
        sum += matrix[row * width + col];
    sums[row] = sum;
}
