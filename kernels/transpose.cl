// Transpose
// A tile in local memory lets both reads and writes go along rows.

kernel void transpose(global const uchar4 *from, global uchar4 *to,
                      int width, int height)
{
    // The spare column keeps a column's elements in different banks.
    local uchar4 tile[TILE][TILE + 1];
    const int x = get_local_id(0), y = get_local_id(1);
    const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

    if (left + x < width && top + y < height)
        tile[y][x] = from[(top + y) * width + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (top + x < height && left + y < width)
        to[(left + y) * height + top + x] = tile[x][y];
}
