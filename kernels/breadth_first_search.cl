// Breadth-first search
// A launch for each level of a maze, until nothing new is reached.

// `steps` is 0 where a cell has not been reached. The border is a wall.
kernel void widen(global const uchar *walls, global int *steps,
                  global int *grew, int level)
{
    const int width = get_global_size(0);
    const int cell = get_global_id(1) * width + get_global_id(0);
    if (atomic_or(steps + cell, 0) != level)
        return;

    const int neighbours[] = {cell - 1, cell + 1, cell - width, cell + width};
    for (int k = 0; k < 4; k++) {
        // Several items may reach a cell, and one of them wins it.
        const int next = neighbours[k];
        if (!walls[next] && atomic_cmpxchg(steps + next, 0, level + 1) == 0)
            atomic_max(grew, level);
    }
}
