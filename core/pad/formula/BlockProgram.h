#pragma once

#include "core/data/Scan.h"

#include <functional>

namespace kp {

/// Steps that each work on a block of numbers at once. A step may give up on a block, as it does wherever Lua would
/// raise an error or might come to another result.
class BlockProgram {
public:
    /// A block of values, by its number among those of its type.
    template <class T>
    struct Column {
        std::size_t number = 0;
    };
    using Integers = Column<std::int64_t>;
    using Reals = Column<double>;

    /// What one thread works in.
    struct Block {
        std::uint64_t first = 0; ///< the index in the array that is filled
        std::size_t count = 0;
        std::vector<std::array<std::int64_t, scanBlock>> integers;
        std::vector<std::array<double, scanBlock>> reals;

        std::int64_t* operator[](Integers column) { return integers[column.number].data(); }
        double* operator[](Reals column) { return reals[column.number].data(); }
    };
    /// False if it gives up.
    using Step = std::function<bool(Block&)>;

    template <class T>
    Column<T> add(std::function<bool(Block&, T* results)> step)
    {
        const Column<T> column = constant(T{});
        m_steps.emplace_back([column, step = std::move(step)](Block& block) { return step(block, block[column]); });
        return column;
    }

    Integers constant(std::int64_t value);
    Reals constant(double value);

    /// `operation` for each number of the block.
    template <class Operation, class... T>
    auto map(Operation operation, Column<T>... operands)
    {
        using Result = std::conditional_t<std::is_same_v<decltype(operation(T{}...)), double>, double, std::int64_t>;
        return add<Result>([=](Block& block, Result* results) {
            apply(operation, block.count, results, block[operands]...);
            return true;
        });
    }

    /// Gives up on a block unless `test` holds for all of it.
    template <class Test, class T>
    void require(Test test, Column<T> operand)
    {
        m_steps.emplace_back([=](Block& block) { return holdsForAll(test, block.count, block[operand]); });
    }

    void append(Step step) { m_steps.push_back(std::move(step)); }

    /// On all cores. Gives the first index of each block that was given up, in order.
    std::vector<std::uint64_t> run(std::uint64_t count) const;

private:
    template <class Operation, class Result, class... T>
    KP_WIDE_VECTORS static void apply(Operation operation, std::size_t count, Result* __restrict results,
                                      const T*... operands)
    {
        for (std::size_t at = 0; at < count; ++at)
            results[at] = operation(operands[at]...);
    }

    template <class Test, class T>
    KP_WIDE_VECTORS static bool holdsForAll(Test test, std::size_t count, const T* values)
    {
        std::int64_t failures = 0;
        for (std::size_t at = 0; at < count; ++at)
            failures += test(values[at]) ? 0 : 1;
        return failures == 0;
    }

    std::vector<Step> m_steps;
    Block m_start; // with the constants
};

} // namespace kp
