#pragma once

#include "core/engine/RunMemory.h"

namespace kp {

/// What an argument of a launch has got: a buffer or an image, local memory, a sampler, or else a value or null.
struct BoundArgument {
    const Argument& argument;
    Argument::Kind kind;
    TypePtr type; ///< what it points to; null for void
    Resource* resource = nullptr;
    std::uint64_t localBytes = 0;
    const SamplerSpec* sampler = nullptr;
};

/// A launch whose own arguments are set.
struct BoundLaunch {
    int index;
    const KernelSignature& signature;
    cl::Kernel& kernel;
    std::vector<BoundArgument> arguments;
    Extent global;
    Extent local; ///< a count of 0 if the driver chooses
    std::optional<Extent> offset;
    std::uint64_t occurrence = 1; ///< which run of this launch

    WorkItem firstItem() const;
    // These two need a local size.
    Extent groups() const;
    /// Leaves only the work-group with that id.
    void narrowTo(const WorkItem& group);
    void enqueue(const cl::CommandQueue& queue, cl::Event* event = nullptr) const;
};

/// The engine's side of an instrumented program.
class Instrument {
public:
    virtual ~Instrument() = default;

    virtual void beginFrame(Scope&) {}
    /// Sets the arguments that the instrumenter has added. It may choose a local size that the pad leaves open, and
    /// narrow the launch.
    virtual void prepare(BoundLaunch& launch) = 0;
    /// Called after each launch. If so, the run ends there, and gives no buffers.
    virtual bool hasSeenEnough() { return false; }
    virtual void endFrame(Scope&) {}
    /// Waits for the device.
    virtual FaultReport faultsSoFar() { return {}; }
    /// After the last frame. Throws InputError.
    virtual void addTo(RunResult& result) = 0;
};

} // namespace kp
