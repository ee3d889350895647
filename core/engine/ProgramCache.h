#pragma once

#include "core/protocol/Messages.h"

#include <kernelpad/bindings.hpp>

#include <list>

namespace kp {

struct BuiltProgram {
    ProgramText text;
    BuildReply reply;
    cl::Program program;
    std::map<QString, cl::Kernel> kernels;
};

/// Builds programs for one device, and keeps the newest by their content.
class ProgramCache {
public:
    ProgramCache(cl::Context context, cl::Device device) : m_context(std::move(context)), m_device(std::move(device)) {}

    BuildReply build(const ProgramText& text, bool wantsBinary);
    /// Good until the next build. Throws Failure if the program does not build.
    BuiltProgram& get(const ProgramText& text);

private:
    BuiltProgram compile(const ProgramText& text) const;

    cl::Context m_context;
    cl::Device m_device;
    std::list<BuiltProgram> m_programs; // newest first
};

} // namespace kp
