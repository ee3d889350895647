#include "core/pad/formula/BlockProgram.h"

namespace kp {

BlockProgram::Integers BlockProgram::constant(std::int64_t value)
{
    m_start.integers.emplace_back().fill(value);
    return {m_start.integers.size() - 1};
}

BlockProgram::Reals BlockProgram::constant(double value)
{
    m_start.reals.emplace_back().fill(value);
    return {m_start.reals.size() - 1};
}

std::vector<std::uint64_t> BlockProgram::run(std::uint64_t count) const
{
    const auto runPart = [this](std::uint64_t start, std::uint64_t end) {
        Block block = m_start;
        std::vector<std::uint64_t> givenUp;
        forBlocks(start, end, {}, [&](std::uint64_t first, std::size_t size) {
            block.first = first;
            block.count = size;
            if (!std::ranges::all_of(m_steps, [&](const Step& step) { return step(block); }))
                givenUp.push_back(first);
        });
        return givenUp;
    };
    std::vector<std::uint64_t> all;
    for (const std::vector<std::uint64_t>& part : inParallel(count, 64 * scanBlock, runPart))
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

} // namespace kp
