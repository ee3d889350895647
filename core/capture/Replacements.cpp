#include "core/capture/Replacements.h"

#include "core/capture/SavedFiles.h"
#include "core/capture/Session.h"

#include <algorithm>
#include <sstream>

namespace kp::capture {
namespace {

std::vector<std::string> kernelNamesIn(cl_program program)
{
    std::istringstream list(queryText(driver.clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES));
    std::vector<std::string> names;
    for (std::string name; std::getline(list, name, ';');)
        names.push_back(name);
    return names;
}

/// Nothing if the program has no such kernel.
std::optional<cl_uint> argumentCount(cl_program program, const std::string& name)
{
    cl_kernel kernel = driver.clCreateKernel(program, name.c_str(), nullptr);
    if (!kernel)
        return std::nullopt;
    const auto count = query<cl_uint>(driver.clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
    driver.clReleaseKernel(kernel);
    return count;
}

Replacing fitOf(cl_program edited, cl_program original)
{
    for (const std::string& name : kernelNamesIn(original)) {
        if (const auto count = argumentCount(edited, name); count != argumentCount(original, name))
            return count ? Replacing::OtherArguments : Replacing::KernelMissing;
    }
    return Replacing::Done;
}

/// Those of a linked program are its first unit's.
const std::string& compilerOptions(const Build& build)
{
    return build.units.empty() || !build.units.front() ? build.options : compilerOptions(*build.units.front());
}

std::shared_ptr<const Replacement> buildReplacement(std::uint32_t index, cl_program original,
                                                    const Build& originalBuild)
{
    const std::string folder = replacementFolder(index);
    const std::string& ownOptions = compilerOptions(originalBuild);
    const auto build = announce(
        {.source = readShared(folder + programFiles::source).value_or(""),
         .options = "-I" + sharedPath(folder) + ' ' + readShared(folder + programFiles::options).value_or(ownOptions)});
    std::vector<cl_device_id> devices = queryList<cl_device_id>(driver.clGetProgramInfo, original, CL_PROGRAM_DEVICES);
    std::erase_if(devices, [&](cl_device_id device) {
        return query<cl_build_status>(driver.clGetProgramBuildInfo, original, device, CL_PROGRAM_BUILD_STATUS) !=
               CL_BUILD_SUCCESS;
    });
    const char* source = build->source->c_str();
    cl_program edited = driver.clCreateProgramWithSource(
        query<cl_context>(driver.clGetProgramInfo, original, CL_PROGRAM_CONTEXT), 1, &source, nullptr, nullptr);
    auto replacement = edited ? std::make_shared<const Replacement>(edited, build) : nullptr;

    Replacing result = Replacing::BuildFailed;
    if (edited && driver.clBuildProgram(edited, devices.size(), devices.empty() ? nullptr : devices.data(),
                                        build->options.c_str(), nullptr, nullptr) == CL_SUCCESS)
        result = fitOf(edited, original);
    else if (edited && !devices.empty())
        writeShared(folder + replacementFiles::log,
                    queryText(driver.clGetProgramBuildInfo, edited, devices.front(), CL_PROGRAM_BUILD_LOG));
    post({.kind = Record::Kind::Replaced,
          .number = index,
          .values = {static_cast<std::uint64_t>(result), std::hash<std::string>()(ownOptions)}});
    return result == Replacing::Done ? replacement : nullptr;
}

} // namespace

std::string sourceName(const std::string& reported)
{
    return reported.starts_with("_cl_") ? reported.substr(4) : reported;
}

std::shared_ptr<const Replacement> replacementFor(cl_program program)
{
    const auto state = board().replacementCount > 0 ? Programs::find(program) : nullptr;
    if (!state)
        return nullptr;
    if (const std::scoped_lock lock(stateMutex); state->replacement)
        return *state->replacement;

    std::vector<std::string> names = kernelNamesIn(program);
    std::ranges::transform(names, names.begin(), sourceName);
    std::shared_ptr<const Replacement> replacement;
    for (std::uint32_t index = 0; index < board().replacementCount; ++index) {
        const std::string folder = replacementFolder(index);
        if (std::ranges::count(names, readShared(folder + replacementFiles::kernel)) == 0)
            continue;
        if (!replacement) {
            replacement = buildReplacement(index, program, *buildOf(program));
            continue;
        }
        const bool isSame = readShared(folder + programFiles::source) == replacement->build->source;
        post({.kind = Record::Kind::Replaced,
              .number = index,
              .values = {static_cast<std::uint64_t>(isSame ? Replacing::Done : Replacing::TakenByOther)}});
    }
    const std::scoped_lock lock(stateMutex);
    if (!state->replacement) // else another thread was faster
        state->replacement = replacement;
    return *state->replacement;
}

} // namespace kp::capture
