#pragma once

#include "core/engine/instruments/FaultLog.h"
#include "core/engine/instruments/ShadowMemory.h"

namespace kp {

/// Tells checked kernels what their arguments are bound to, and collects their faults.
class Checker : public Instrument {
public:
    Checker(CheckedRun mode, const BuiltProgram& program, const DeviceState& device);

    void beginFrame(Scope& scope) override;
    void prepare(BoundLaunch& launch) override;
    FaultReport faultsSoFar() override;
    void addTo(RunResult& result) override { result.faults = faultsSoFar(); }

protected:
    /// Sets the arguments of the checks, from that position on. `hasGrid` is for a program that can run single groups.
    void setArguments(BoundLaunch& launch, cl_uint position, bool hasGrid);
    /// A chance to change what the kernel is told of its argument with that index.
    virtual void amend(const BoundLaunch&, std::size_t /*index*/, cl_ulong4& /*about*/) {}
    const CheckedRun& mode() const { return m_mode; }

private:
    cl_ulong4 about(const BoundArgument& bound, const ShadowMemory::Share& share);
    Extent localSizeFor(const BoundLaunch& launch);

    CheckedRun m_mode;
    const BuiltProgram& m_program;
    const DeviceState& m_device;
    FaultLog m_log;
    ShadowMemory m_shadow;
    std::map<WorkItem, Extent> m_localSizes; // by global size
};

} // namespace kp
