// Smooths a signal with the weights 1/4, 1/2, 1/4.
// It has a planted bug: select `weight`, and watch it (F9).
kernel void smooth(global const float *x, global float *y, int n)
{
    int i = get_global_id(0);
    if (i == 0 || i >= n - 1)
        return;
    float sum = 0;
    for (int k = -1; k <= 1; k++) {
        float weight = (2 - abs(k)) / 4;
        sum += weight * x[i + k];
    }
    y[i] = sum;
}
