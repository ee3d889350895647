#include "core/capture/Kernels.h"

#include "core/capture/Replacements.h"
#include "core/capture/SavedFiles.h"
#include "core/capture/Session.h"

#include <fnmatch.h>
#include <span>
#include <sstream>
#include <utility>

namespace kp::capture {
namespace {

using Kernels = Registry<KernelState>;

bool matchesPatterns(const std::string& name)
{
    static const auto* const patterns = new std::string(readShared(patternsFile).value_or(""));
    std::istringstream lines(*patterns);
    for (std::string pattern; std::getline(lines, pattern);) {
        if (fnmatch(pattern.c_str(), name.c_str(), 0) == 0)
            return true;
    }
    return patterns->empty();
}

KernelState describeKernel(cl_kernel kernel)
{
    KernelState state{sourceName(queryText(driver.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME))};
    if (state.name.empty())
        return state;
    state.index = kernelIndexOf(state.name);
    if (board().maySave) {
        state.matchesPatterns = matchesPatterns(state.name);
        state.arguments.resize(query<cl_uint>(driver.clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS));
    }
    return state;
}

/// A kernel keeps its program alive.
void trackKernel(cl_kernel kernel, KernelState state)
{
    Programs::retain(state.program);
    Kernels::add(kernel, std::make_shared<KernelState>(std::move(state)));
}

/// Gives the kernel that the captured program is to have in place of a new one.
cl_kernel adopt(cl_kernel kernel, cl_program program)
{
    quietly([&] {
        KernelState state = describeKernel(kernel);
        state.program = program;
        state.build = buildOf(program);
        if (const auto replacement = replacementFor(program)) {
            const std::string name = queryText(driver.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
            if (cl_kernel edited = driver.clCreateKernel(replacement->program, name.c_str(), nullptr)) {
                driver.clReleaseKernel(std::exchange(kernel, edited));
                state.build = replacement->build;
            }
        }
        if (board().replacementCount > 0)
            driver.clRetainProgram(program);
        trackKernel(kernel, std::move(state));
    });
    return kernel;
}

cl_kernel createKernel(cl_program program, const char* name, cl_int* status)
{
    cl_kernel kernel = driver.clCreateKernel(program, name, status);
    return kernel ? adopt(kernel, program) : nullptr;
}

cl_int createKernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count)
{
    cl_uint ownCount = 0;
    count = count ? count : &ownCount;
    const cl_int status = driver.clCreateKernelsInProgram(program, room, kernels, count);
    for (cl_kernel& kernel : std::span(kernels, status == CL_SUCCESS && kernels ? std::min(room, *count) : 0))
        kernel = adopt(kernel, program);
    return status;
}

cl_kernel cloneKernel(cl_kernel original, cl_int* status)
{
    cl_kernel kernel = driver.clCloneKernel(original, status);
    quietly([&] {
        if (const auto state = kernel ? Kernels::find(original) : nullptr) {
            if (board().replacementCount > 0)
                driver.clRetainProgram(state->program);
            trackKernel(kernel, *state);
        }
    });
    return kernel;
}

cl_int releaseKernel(cl_kernel kernel)
{
    const auto last = Kernels::release(kernel);
    const cl_int status = driver.clReleaseKernel(kernel);
    if (last)
        Programs::release(last->program);
    if (last && board().replacementCount > 0)
        driver.clReleaseProgram(last->program);
    return status;
}

/// The kernel of a replacement still names the program that it was asked of, which is retained for that.
cl_int getKernelInfo(cl_kernel kernel, cl_kernel_info question, std::size_t room, void* value, std::size_t* needed)
{
    if (const auto state = question == CL_KERNEL_PROGRAM ? Kernels::find(kernel) : nullptr)
        return answerWith(&state->program, sizeof(void*), room, value, needed);
    return driver.clGetKernelInfo(kernel, question, room, value, needed);
}

cl_int noteArgument(cl_int status, cl_kernel kernel, cl_uint position, KernelArgument::Kind kind,
                    std::size_t sizeBytes = 0, const void* value = nullptr)
{
    const auto state = status == CL_SUCCESS ? Kernels::find(kernel) : nullptr;
    if (!state || position >= state->arguments.size())
        return status;
    KernelArgument& argument = state->arguments[position];
    argument.kind = KernelArgument::Kind::Unset;
    quietly([&] {
        argument.bytes.assign(value ? static_cast<const char*>(value) : "", value ? sizeBytes : 0);
        argument.sizeBytes = sizeBytes;
        argument.kind = kind;
    });
    return status;
}

cl_int setArgument(cl_kernel kernel, cl_uint position, std::size_t sizeBytes, const void* value)
{
    return noteArgument(driver.clSetKernelArg(kernel, position, sizeBytes, value), kernel, position,
                        value ? KernelArgument::Kind::Value : KernelArgument::Kind::SizeOnly, sizeBytes, value);
}

cl_int setSharedPointer(cl_kernel kernel, cl_uint position, const void* pointer)
{
    return noteArgument(driver.clSetKernelArgSVMPointer(kernel, position, pointer), kernel, position,
                        pointer ? KernelArgument::Kind::SharedPointer : KernelArgument::Kind::SizeOnly, sizeof pointer);
}

cl_int setExecutionInfo(cl_kernel kernel, cl_kernel_exec_info what, std::size_t sizeBytes, const void* value)
{
    const cl_int status = driver.clSetKernelExecInfo(kernel, what, sizeBytes, value);
    if (const auto state = Kernels::find(kernel); state && status == CL_SUCCESS && what == CL_KERNEL_EXEC_INFO_SVM_PTRS)
        state->hasHiddenPointers = sizeBytes > 0;
    return status;
}

} // namespace

std::shared_ptr<const KernelState> stateOf(cl_kernel kernel)
{
    if (auto state = Kernels::find(kernel))
        return state;
    KernelState state = describeKernel(kernel);
    return state.name.empty() ? nullptr : std::make_shared<KernelState>(std::move(state));
}

void hookKernels(Dispatch& table)
{
    table.clCreateKernel = createKernel;
    table.clCreateKernelsInProgram = createKernels;
    table.clCloneKernel = cloneKernel;
    table.clRetainKernel = Kernels::retaining<&Dispatch::clRetainKernel>;
    table.clReleaseKernel = releaseKernel;
    if (board().replacementCount > 0)
        table.clGetKernelInfo = getKernelInfo;
    if (!board().maySave)
        return;
    table.clSetKernelArg = setArgument;
    table.clSetKernelArgSVMPointer = setSharedPointer;
    table.clSetKernelExecInfo = setExecutionInfo;
}

} // namespace kp::capture
