#include "core/data/Coverage.h"

namespace kp {

Array withLowestBitsFlipped(const Array& array)
{
    Array flipped = array.clone();
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (const Leaf& leaf : array.type().leaves)
            flipped.element(index)[leaf.offset + leaf.scalar.shift / 8] ^= std::byte{1} << leaf.scalar.shift % 8;
    }
    return flipped;
}

Array writtenElements(const Array& initial, const Array& plain, const Array& flipped)
{
    Array written(ElementType::of(scalars::uint8), plain.extent());
    for (std::uint64_t index = 0; index < plain.count(); ++index) {
        const bool isChanged = std::ranges::any_of(plain.type().leaves, [&](const Leaf& leaf) {
            const auto bits = [&](const Array& array) {
                return leaf.scalar.loadBits(array.element(index) + leaf.offset);
            };
            return bits(plain) != bits(initial) || bits(flipped) != (bits(initial) ^ 1);
        });
        written.data()[index] = std::byte{isChanged};
    }
    return written;
}

} // namespace kp
