#pragma once

#include "core/protocol/Messages.h"

#include <kernelpad/bindings.hpp>

#include <list>

namespace kp {

struct BuiltProgram {
    Program text;
    BuildReply reply;
    cl::Program program;
    std::map<QString, cl::Kernel> kernels;
    bool hasGlobalVariables = false;
    bool hasRun = false;
};

/// Builds programs for one device, and keeps the newest by their content.
class ProgramCache {
public:
    ProgramCache(cl::Context context, cl::Device device, const DeviceDescription& description);

    BuildReply build(const Program& text, bool wantsBinary);
    /// Loads the compiler, the first time.
    BuildReply warmUp();
    /// Good until the next build. With `startsAnew`, its global variables have their initial values. Throws Failure
    /// if the program does not build.
    BuiltProgram& forRun(const Program& text, bool startsAnew);

private:
    BuiltProgram compile(const Program& text) const;

    cl::Context m_context;
    cl::Device m_device;
    bool m_isWarm = false;
    bool m_cachesOldWarnings;
    std::list<BuiltProgram> m_programs; // newest first
};

} // namespace kp
