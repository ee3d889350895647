#pragma once

#include "core/protocol/RunResult.h"

#include <map>

namespace kp {

/// Writes down a run for an exported program. Each verb is a function of the templates in resources/export, which takes
/// the step's names, numbers, words and data in that order. The exceptions:
/// - buffer, sub_buffer, image and sampler make the object of their first name.
/// - launch has the kernel as its word, and arguments with the verbs object, value, local and null.
/// - result has an object, its region if it is an image, the pad's name for it as its word, and its first elements.
class Transcript {
public:
    explicit Transcript(std::vector<HostStep>& steps) : m_steps(steps) {}

    /// `step` lacks the object's own name, which is made from `name`. With `mayReuse`, an equal earlier one serves.
    void declare(const void* handle, const QString& name, HostStep step, bool mayReuse);

    const QString& nameOf(const void* handle) const { return m_names.at(handle); }
    /// Throws InputError when there are too many.
    void add(HostStep step);

private:
    std::vector<HostStep>& m_steps;
    std::map<const void*, QString> m_names;
    std::map<QString, std::vector<HostStep>> m_declared; // by the name that they were asked for with
};

inline std::vector<std::uint64_t> regionOf(const Extent& extent)
{
    return {extent.axes.begin(), extent.axes.end()};
}

} // namespace kp
