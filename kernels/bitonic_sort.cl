// Bitonic sort
// A fixed network of comparisons, with one launch for each stage.

kernel void order_pairs(global int *keys, int block, int gap)
{
    // Each item has one pair: its own index with a 0 put in at `gap`.
    const int item = get_global_id(0);
    const int low = item / gap * 2 * gap + item % gap, high = low + gap;

    // Neighbouring blocks are sorted in opposite directions.
    const bool rises = (low & block) == 0;
    const int a = keys[low], b = keys[high];
    keys[low] = rises ? min(a, b) : max(a, b);
    keys[high] = rises ? max(a, b) : min(a, b);
}
