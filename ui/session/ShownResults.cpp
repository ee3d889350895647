#include "ui/session/ShownResults.h"

namespace kp {

void ShownResults::noteEdit()
{
    ++m_edits;
    emit resultStale();
}

void ShownResults::clear()
{
    m_program.reset();
    m_result.reset();
    m_previous.reset();
    emit programChanged();
    emit resultChanged();
}

void ShownResults::show(ResultPtr result, ResultPtr previous)
{
    m_previous = std::move(previous);
    m_result = std::move(result);
    emit resultChanged();
}

void ShownResults::complete(const ResultPtr& partial, const ResultPtr& fuller)
{
    if (partial != m_result)
        return;
    emit resultCompleted(partial, fuller);
    show(fuller, m_previous);
    if (!isResultCurrent())
        emit resultStale();
}

/// The device, the engine's initial contents, the coming result and the two that are shown would make five copies.
void ShownResults::makeRoom(bool mayDropResult)
{
    const auto hasHugeInput = [](const MemoryResult& memory) {
        return memory.contents.sizeBytes() > hugeBytes && !memory.initialKey.isEmpty();
    };
    const auto isLarge = [](const MemoryResult& memory) { return memory.contents.sizeBytes() > hugeBytes / 2; };
    if (mayDropResult && m_result && std::ranges::any_of(m_result->memories, hasHugeInput))
        show(nullptr, nullptr);
    else if (m_previous && std::ranges::any_of(m_previous->memories, isLarge))
        show(m_result, nullptr);
}

bool ShownResults::isKnown(const ProgramInfo& program) const
{
    return program.wasCached && m_program && program.text == m_program->text &&
           std::ranges::includes(m_program->types, program.types);
}

void ShownResults::receive(const Outcome& outcome, std::uint64_t edits, bool wasOnlyBuilt, bool wasRun)
{
    m_editsOfOutcome = edits;
    if (outcome.program && (wasOnlyBuilt || !isKnown(*outcome.program))) {
        // A run looks up only the types that it needs, and the form shows those of other kernels too.
        const auto program = std::make_shared<ProgramInfo>(*outcome.program);
        if (m_program)
            program->types.insert(m_program->types.begin(), m_program->types.end());
        m_program = program;
        emit programChanged();
    }
    if (outcome.result) {
        m_editsOfResult = edits;
        show(outcome.result, m_result);
    }
    if (wasRun && (!outcome.result || !isOutcomeCurrent()))
        emit resultStale();
}

} // namespace kp
