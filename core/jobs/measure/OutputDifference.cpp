#include "core/jobs/measure/OutputDifference.h"

#include "core/pad/Pad.h"

namespace kp {
namespace {

Tolerance toleranceFor(const QString& name, const RunResult& result)
{
    const bool isChecked = std::ranges::count(result.checks, name, &CheckResult::memory) > 0;
    Tolerance widest;
    for (const CheckResult& check : result.checks) {
        if (check.memory.isEmpty() || (isChecked && check.memory != name))
            continue;
        widest = {std::max(widest.atol, check.tolerance.atol), std::max(widest.rtol, check.tolerance.rtol),
                  isChecked || check.tolerance.ulp > 4U ? std::max(widest.ulp, check.tolerance.ulp) : widest.ulp};
    }
    return widest;
}

} // namespace

OutputDifference OutputDifference::of(const RunResult& result, const RunResult& reference)
{
    OutputDifference difference{.hasCommonOutput = std::ranges::none_of(result.memories, &MemoryResult::isWritten)};
    for (const MemoryResult& memory : result.memories) {
        const MemoryResult* other = findNamed(reference.memories, memory.name);
        if (!other || !(memory.isWritten || other->isWritten))
            continue;
        Comparison comparison{.mismatches = std::max(memory.extent.count(), other->extent.count())};
        // A kernel that reads float4 where the other reads float has the same output.
        const bool isRegrouped = memory.type->isDense() && other->type->isDense() &&
                                 memory.type->commonScalar() == other->type->commonScalar();
        if (memory.isLeftBehind() || other->isLeftBehind()) {
            difference.uncompared = memory.name; // a far machine sends all that may have been written
            continue;
        }
        if (memory.contents.sizeBytes() == other->contents.sizeBytes() &&
            (isRegrouped || memory.type->hasLayoutOf(*other->type))) {
            comparison = compare(memory.contents, other->contents.view(memory.type, memory.extent),
                                 toleranceFor(memory.name, result));
        } else if (std::ranges::count(result.checks, memory.name, &CheckResult::memory) == 0 &&
                   !result.checks.empty()) {
            continue; // room for partial results, which follows the group size
        }
        difference.hasCommonOutput = true;
        if (comparison.mismatches == 0)
            continue;
        if (difference.elements == 0) {
            difference.memory = memory.name;
            difference.first = comparison.first;
        }
        difference.elements += comparison.mismatches;
        difference.largestError = std::max(difference.largestError, comparison.worstError);
    }
    return difference;
}

QString OutputDifference::text(const char* verb) const
{
    if (elements == 0 && !uncompared.isEmpty())
        return phrase("same output, but '%1' was not compared, as only one of them may write it", uncompared);
    if (elements == 0)
        return hasCommonOutput ? "same output" : "no output of the same name";
    return first ? phrase("output %1 in %2", verb, counted(elements, "element"))
                 : phrase("output '%1' %2 in type or size", memory, verb);
}

} // namespace kp
