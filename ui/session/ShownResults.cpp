#include "ui/session/ShownResults.h"

#include "ui/Widgets.h"

namespace kp {
namespace {

std::uint64_t bytesOf(const ShownResults::ResultPtr& result)
{
    std::uint64_t bytes = 0;
    for (std::size_t index = 0; result && index < result->memories.size(); ++index)
        bytes += result->memories[index].contents.sizeBytes();
    return bytes;
}

} // namespace

void ShownResults::noteEdit()
{
    m_shown.edits = ++m_lastEdit;
    emit resultStale();
}

void ShownResults::switchTo(const QObject* pad, const Fingerprint& fingerprint)
{
    if (m_shown.pad) {
        m_shown.fingerprint = fingerprint(*m_shown.pad, m_shown.files);
        m_setAside.push_front(m_shown);
    }
    m_shown = {pad};
    m_previous.reset();
    const auto known = std::ranges::find_if(m_setAside, [pad](const OfPad& each) { return pad && each.pad == pad; });
    if (known != m_setAside.end()) {
        m_shown = *known;
        m_setAside.erase(known);
    }
    if (!pad || m_shown.fingerprint != fingerprint(*pad, m_shown.files))
        m_shown.edits = ++m_lastEdit;
    trimSetAside();
    emit programChanged();
    emit resultChanged();
    emit printedChanged();
    if (!isResultCurrent())
        emit resultStale();
}

void ShownResults::trimSetAside()
{
    constexpr std::uint64_t mostBytes = hugeBytes;
    std::erase_if(m_setAside, [](const OfPad& each) { return !each.pad; });
    std::uint64_t total = 0;
    for (OfPad& each : m_setAside) {
        const std::uint64_t bytes = bytesOf(each.result);
        if (total + bytes > mostBytes)
            each.result.reset();
        else
            total += bytes;
    }
}

void ShownResults::show(ResultPtr result, ResultPtr previous)
{
    m_previous = std::move(previous);
    m_shown.result = std::move(result);
    emit resultChanged();
}

void ShownResults::complete(const ResultPtr& partial, const ResultPtr& fuller)
{
    if (partial != m_shown.result)
        return;
    emit resultCompleted(partial, fuller);
    show(fuller, m_previous);
    if (!isResultCurrent())
        emit resultStale();
}

/// The device, the engine's initial contents, the coming result and the two that are shown would make five copies.
void ShownResults::makeRoom(bool mayDropResult)
{
    if (mayDropResult && bytesOf(m_shown.result) > hugeBytes)
        show(nullptr, nullptr);
    else if (bytesOf(m_previous) > hugeBytes / 2)
        show(m_shown.result, nullptr);
}

bool ShownResults::isKnown(const ProgramInfo& program) const
{
    return program.wasCached && m_shown.program && program.text == m_shown.program->text &&
           std::ranges::includes(m_shown.program->types, program.types);
}

void ShownResults::receive(const Outcome& outcome, std::uint64_t edits, bool wasOnlyBuilt, bool wasRun)
{
    m_shown.editsOfOutcome = edits;
    if (outcome.program && (wasOnlyBuilt || !isKnown(*outcome.program))) {
        // A run looks up only the types that it needs, and the form shows those of other kernels too.
        const auto program = std::make_shared<ProgramInfo>(*outcome.program);
        if (m_shown.program)
            program->types.insert(m_shown.program->types.begin(), m_shown.program->types.end());
        m_shown.program = program;
        emit programChanged();
    }
    if (outcome.result) {
        m_shown.editsOfResult = edits;
        show(outcome.result, m_shown.result);
    }
    if (!outcome.files.isEmpty())
        m_shown.files = outcome.files;
    if (wasRun) {
        m_shown.printed = outcome.lostOutput.isEmpty()
                              ? outcome.printed
                              : phrase("[%1.]\n%2", asSentence(outcome.lostOutput), outcome.printed);
    }
    if (wasRun && (!outcome.result || !isOutcomeCurrent()))
        emit resultStale();
    if (wasRun)
        emit printedChanged();
}

} // namespace kp
