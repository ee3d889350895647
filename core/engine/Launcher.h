#pragma once

#include "core/engine/LaunchLimits.h"
#include "core/engine/instruments/Instrument.h"

namespace kp {

/// Evaluates, checks, binds and enqueues one [[launch]], as often as it is run.
class Launcher {
public:
    /// Throws InputError if the launch names a kernel or an argument that the program does not have.
    Launcher(int index, Scope& scope, BuiltProgram& program, const DeviceState& device, Instrument* instrument);

    const LaunchSpec& spec() const { return m_spec; }
    /// Does not wait. `extra` is the table of names from the script's `run`.
    void enqueue(const Value& fromScript, EventLog& log, LaunchTotal& total);

private:
    struct Slot {
        Argument argument;
        Argument::Kind kind;
        TypePtr type; ///< null for images, samplers and void pointers
        Value given;
        QString padName;
        QString subject; ///< what its errors start with
    };

    void checkArgumentNames() const;
    /// The script's names, and this launch's own `group` if it has a use for that.
    Value withGroup(Value extra);
    Value valueFor(const Slot& slot, const Value& extra);
    /// Infers the argument from the value, for a binary without argument information.
    Slot inferredSlot(const Slot& slot, Value& value);
    void bind(cl_uint position, const Slot& slot, const Value& value);
    void bindMemory(cl_uint position, const Slot& slot, const Value& value);
    void bindLocalMemory(cl_uint position, const Slot& slot, const Value& value);
    void bindSampler(cl_uint position, const Value& value);

    int m_index;
    const LaunchSpec& m_spec;
    Scope& m_scope;
    const KernelSignature& m_signature;
    cl::Kernel m_kernel;
    cl::Context m_context;
    LaunchLimits m_limits;
    QString m_subject;
    Instrument* m_instrument; // null unless this kernel is instrumented
    std::vector<Slot> m_slots;
    std::map<QString, cl::Sampler> m_samplers;

    // Of the launch that is being bound.
    std::vector<BoundArgument> m_bound;
    std::uint64_t m_localBytes = 0;
    std::vector<MemoryView*> m_written;
    Transcript* m_transcript = nullptr;
    std::vector<HostStep> m_transcribed;
};

} // namespace kp
