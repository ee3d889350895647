#include <kernelpad/program.hpp>

#include <kernelpad/names.hpp>

#include "words.hpp"

#include <algorithm>

namespace kernelpad {
namespace {

constexpr std::string_view renamedPrefix = "_cl_";

std::string asInSource(const std::string& reported)
{
    return reported.starts_with(renamedPrefix) ? reported.substr(renamedPrefix.size()) : reported;
}

std::vector<std::string> reportedKernelNames(const cl::Program& program)
{
    if (program.getInfo<CL_PROGRAM_NUM_KERNELS>() == 0)
        return {};
    return splitWords(program.getInfo<CL_PROGRAM_KERNEL_NAMES>(), ';');
}

cl::Program built(cl::Program program, const std::string& options)
{
    const cl_int code = clBuildProgram(program(), 0, nullptr, options.c_str(), nullptr, nullptr);
    if (code != CL_SUCCESS)
        throw BuildError(code, buildLog(program));
    return program;
}

} // namespace

BuildError::BuildError(cl_int code, std::string log)
    : cl::Error(code, "clBuildProgram"),
      m_log(log.empty() ? describe(cl::Error(code, "clBuildProgram")) : std::move(log))
{
}

cl::Program buildProgram(const cl::Context& context, const std::vector<std::string>& sources,
                         const std::string& options)
{
    // A source that ends in a comment or a directive must not swallow the start of the next.
    return built(cl::Program(context, joinWords(sources, "\n") + '\n'), options);
}

cl::Program buildProgramFromBinaries(const cl::Context& context, const std::vector<Binary>& binaries,
                                     const std::string& options)
{
    return built(cl::Program(context, context.getInfo<CL_CONTEXT_DEVICES>(), binaries), options);
}

std::string buildLog(const cl::Program& program)
{
    std::vector<std::string> logs;
    for (const auto& [device, log] : program.getBuildInfo<CL_PROGRAM_BUILD_LOG>()) {
        if (log.find_first_not_of(" \n") != std::string::npos && std::ranges::find(logs, log) == logs.end())
            logs.push_back(log);
    }
    return joinWords(logs, "\n");
}

std::vector<std::string> kernelNames(const cl::Program& program)
{
    auto names = reportedKernelNames(program);
    std::ranges::transform(names, names.begin(), asInSource);
    return names;
}

cl::Kernel makeKernel(const cl::Program& program, const std::string& name)
{
    const auto reported = reportedKernelNames(program);
    const std::string renamed = std::string(renamedPrefix) + name;
    return {program, (std::ranges::find(reported, renamed) != reported.end() ? renamed : name).c_str()};
}

std::optional<std::vector<ArgumentInfo>> argumentInfo(const cl::Kernel& kernel)
{
    std::vector<ArgumentInfo> arguments;
    try {
        for (cl_uint index = 0, count = kernel.getInfo<CL_KERNEL_NUM_ARGS>(); index < count; ++index) {
            arguments.push_back({asInSource(kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index)),
                                 asInSource(kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index)),
                                 kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index),
                                 kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(index),
                                 kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(index)});
        }
    } catch (const cl::Error& error) {
        if (error.err() != CL_KERNEL_ARG_INFO_NOT_AVAILABLE)
            throw;
        return std::nullopt;
    }
    return arguments;
}

WorkGroupInfo workGroupInfo(const cl::Kernel& kernel, const cl::Device& device)
{
    return {kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device),
            kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(device),
            kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device),
            kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device),
            kernel.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(device)};
}

} // namespace kernelpad
