#pragma once

#include "bindings.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace kernelpad {

/// A failed build. Unlike that of cl::BuildError, what() is the compiler's log.
class BuildError : public cl::Error {
public:
    BuildError(cl_int code, std::string log);
    const char* what() const noexcept override { return m_log.c_str(); }
    const std::string& log() const { return m_log; }

private:
    std::string m_log;
};

using Binary = std::vector<unsigned char>;

/// Joins the sources and builds them for every device of the context.
cl::Program buildProgram(const cl::Context& context, const std::vector<std::string>& sources,
                         const std::string& options = {});
/// Takes one binary per device of the context, as `program.getInfo<CL_PROGRAM_BINARIES>()` gives them.
cl::Program buildProgramFromBinaries(const cl::Context& context, const std::vector<Binary>& binaries,
                                     const std::string& options = {});
/// The logs of all devices, joined; warnings are here after a build that succeeded.
std::string buildLog(const cl::Program& program);

// PoCL puts "_cl_" before names that are also built-in functions (dot, step, length). These functions take and give
// the names as the source has them.
std::vector<std::string> kernelNames(const cl::Program& program);
cl::Kernel makeKernel(const cl::Program& program, const std::string& name);

struct ArgumentInfo {
    std::string name;
    std::string typeName; ///< "float4*"; typedefs and structs by name only
    cl_kernel_arg_address_qualifier address = 0;
    cl_kernel_arg_access_qualifier access = 0;
    cl_kernel_arg_type_qualifier qualifiers = 0;
};

/// Nothing if the driver kept no information: build with "-cl-kernel-arg-info".
std::optional<std::vector<ArgumentInfo>> argumentInfo(const cl::Kernel& kernel);

struct WorkGroupInfo {
    std::size_t maxSize = 0;
    std::size_t preferredMultiple = 0;
    std::array<std::size_t, 3> requiredSize{}; ///< zeros without reqd_work_group_size
    cl_ulong localMemoryBytes = 0;
    cl_ulong privateMemoryBytes = 0;
};

WorkGroupInfo workGroupInfo(const cl::Kernel& kernel, const cl::Device& device);

} // namespace kernelpad
