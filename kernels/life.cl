// Game of Life
// Press Animate: buffers with `keep` carry over from frame to frame.

kernel void live(global const uchar *cells, global uchar *other)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const int width = get_global_size(0), height = get_global_size(1);

    // The cell and its eight neighbours, on a board that wraps around.
    int alive = 0;
    for (int row = y + height - 1; row <= y + height + 1; row++) {
        for (int col = x + width - 1; col <= x + width + 1; col++)
            alive += cells[row % height * width + col % width] != 0;
    }
    const bool lives = alive == 3 || (alive == 4 && cells[y * width + x]);
    other[y * width + x] = lives ? 255 : 0;
}
