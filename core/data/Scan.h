#pragma once

#include "core/data/Array.h"

#include <future>
#include <span>
#include <stop_token>
#include <thread>

/// For a function whose loops are worth compiling a second time, for processors with wider vectors.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define KP_WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define KP_WIDE_VECTORS
#endif

namespace kp {

// What every pass over a large array is made of.

/// As many doubles as stay in the first-level cache.
constexpr std::size_t scanBlock = 1024;

/// One leaf of every `step`-th element from `first` on.
void loadDoubles(const Array& array, std::size_t leaf, std::uint64_t first, std::span<double> to,
                 std::uint64_t step = 1);

/// Calls `work(first, count)` for consecutive blocks of the range, until it is stopped.
template <class Work>
void forBlocks(std::uint64_t first, std::uint64_t end, const std::stop_token& stop, Work work)
{
    for (; first < end && !stop.stop_requested(); first += scanBlock)
        work(first, std::min<std::size_t>(scanBlock, end - first));
}

/// Gives `work(first, end)` of consecutive parts of `count` things, one for each core. Parts are multiples of `grain`.
template <class Work>
auto inParallel(std::uint64_t count, std::uint64_t grain, Work work)
{
    static const std::uint64_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, 16U);
    const std::uint64_t share = (count / cores / grain + 1) * grain;
    std::vector<std::future<decltype(work(count, count))>> others;
    for (std::uint64_t first = share; first < count; first += share)
        others.push_back(std::async(std::launch::async, work, first, std::min(first + share, count)));
    std::vector<decltype(work(count, count))> parts{work(0, std::min(share, count))};
    for (auto& other : others)
        parts.push_back(other.get());
    return parts;
}

/// Fewer elements than this are not worth a thread.
constexpr std::uint64_t scanGrain = 256 * scanBlock;

} // namespace kp
