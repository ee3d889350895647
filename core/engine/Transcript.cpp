#include "core/engine/Transcript.h"

#include "core/data/InputError.h"
#include "core/data/Phrase.h"

namespace kp {

void Transcript::declare(const void* handle, const QString& name, HostStep step, bool mayReuse)
{
    const QString stem = name + '_' + step.verb;
    std::vector<HostStep>& namesakes = m_declared[stem];
    for (const HostStep& earlier : namesakes) {
        if (mayReuse && earlier.names.mid(1) == step.names && earlier.numbers == step.numbers &&
            earlier.words == step.words) {
            m_names[handle] = earlier.names.front();
            return;
        }
    }
    step.names.prepend(m_names[handle] = namesakes.empty() ? stem : stem + toText(namesakes.size() + 1));
    add(namesakes.emplace_back(std::move(step)));
}

void Transcript::add(HostStep step)
{
    constexpr std::size_t mostSteps = 100'000;
    if (m_steps.size() == mostSteps)
        throw InputError(phrase("an exported program has at most %1 commands; make the run shorter", mostSteps));
    m_steps.push_back(std::move(step));
}

} // namespace kp
