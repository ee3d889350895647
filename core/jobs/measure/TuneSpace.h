#pragma once

#include "core/client/Runner.h"
#include "core/pad/PadEditor.h"

namespace kp {

/// The variants of a pad: the combinations of its params' `tune` lists, or without any, the local sizes that fit its
/// slowest launch. A variant is a table with a value for each axis. Everything here throws InputError.
class TuneSpace {
public:
    struct Axis {
        QString name;
        std::vector<Value> values;
    };

    /// `present` is the outcome of the pad as it stands.
    TuneSpace(const Task& task, const Device& device, const Outcome& present);

    const std::vector<Axis>& axes() const { return m_axes; }
    std::uint64_t size() const { return m_size; }
    /// The last axis counts fastest.
    Value at(std::uint64_t index) const;
    /// Whether it meets `[tune] where`.
    bool allows(const Value& variant) const;
    Task taskFor(const Value& variant) const;
    /// The launch whose local size is searched; -1 if params are.
    int launch() const { return m_launch; }

private:
    void addLocalSizes(const Device& device, const Outcome& present);

    Task m_task;
    Pad m_pad;
    ScopeInputs m_inputs;
    std::vector<Axis> m_axes;
    int m_launch = -1;
    std::uint64_t m_size = 1;
};

/// Makes the variant the pad's own. `launch` is as for the space.
void applyVariant(PadEditor& pad, const Value& variant, int launch);
/// "16", "8×4", or "driver's" for a local size that is left to it.
QString tunedValueText(const Value& value);
/// "tile = 16, unroll = 4"
QString variantText(const Value& variant);

} // namespace kp
