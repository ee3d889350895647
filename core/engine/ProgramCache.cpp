#include "core/engine/ProgramCache.h"

#include "core/protocol/SpirV.h"
#include "core/protocol/system/Blob.h"

#include <kernelpad/names.hpp>
#include <kernelpad/program.hpp>

#include <QElapsedTimer>
#include <QUuid>

namespace kp {
namespace {

constexpr std::size_t keptPrograms = 8;
constexpr const char* argumentInfoOption = " -cl-kernel-arg-info";

Argument toArgument(const kernelpad::ArgumentInfo& info)
{
    const QString address =
        toText(kernelpad::name(kernelpad::Enumeration::AddressQualifier, info.address)).section('_', -1).toLower();
    const bool isPipe = info.qualifiers & CL_KERNEL_ARG_TYPE_PIPE;
    return {toText(info.name), (isPipe ? "pipe " : "") + toText(info.typeName), address,
            info.access == CL_KERNEL_ARG_ACCESS_READ_ONLY || (info.qualifiers & CL_KERNEL_ARG_TYPE_CONST) ||
                address == "constant",
            info.access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY};
}

/// `described` is the same kernel, from a program that was built with argument information.
KernelSignature reflect(const QString& name, const cl::Kernel& kernel, const cl::Kernel& described,
                        const cl::Device& device)
{
    const kernelpad::WorkGroupInfo group = kernelpad::workGroupInfo(kernel, device);
    KernelSignature signature{name,
                              {},
                              true,
                              group.maxSize,
                              group.preferredMultiple,
                              {group.requiredSize[0], group.requiredSize[1], group.requiredSize[2]},
                              group.localMemoryBytes,
                              group.privateMemoryBytes};
    signature.args.resize(kernel.getInfo<CL_KERNEL_NUM_ARGS>());
    if (signature.args.empty())
        return signature;
    if (const auto arguments = kernelpad::argumentInfo(described))
        std::ranges::transform(*arguments, signature.args.begin(), toArgument);
    else
        signature.hasArgumentInfo = false;
    return signature;
}

bool hasGlobalVariables(const cl::Program& program, const cl::Device& device, const Program& text)
{
    std::size_t bytes = 0;
    if (text.options.contains("-cl-std=CL2") || text.options.contains("-cl-std=CL3") || !text.binary.isEmpty())
        clGetProgramBuildInfo(program(), device(), CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, sizeof bytes, &bytes,
                              nullptr);
    return bytes > 0;
}

cl::Program buildBinary(const cl::Context& context, const QByteArray& binary, const std::string& options)
{
    if (!isSpirV(binary))
        return kernelpad::buildProgramFromBinaries(context, {{binary.begin(), binary.end()}}, options);
    cl_int code = CL_SUCCESS;
    cl::Program program(clCreateProgramWithIL(context(), binary.constData(), binary.size(), &code));
    if (code != CL_SUCCESS)
        throw cl::Error(code, "clCreateProgramWithIL");
    code = clBuildProgram(program(), 0, nullptr, options.c_str(), nullptr, nullptr);
    if (code != CL_SUCCESS)
        throw kernelpad::BuildError(code, kernelpad::buildLog(program));
    return program;
}

/// NVIDIA's assembler refuses a kernel without arguments when it is to keep argument information.
bool isEmptyKernelFault(const kernelpad::BuildError& error)
{
    return error.log().find("ptxas") != std::string::npos &&
           error.log().find("Parsing error near '}'") != std::string::npos;
}

/// The source, with macros that give an argument to each kernel of the program that has none.
std::string withoutEmptyKernels(const std::string& source, const cl::Program& program)
{
    std::string macros;
    for (const std::string& name : kernelpad::kernelNames(program)) {
        if (kernelpad::makeKernel(program, name).getInfo<CL_KERNEL_NUM_ARGS>() == 0)
            macros.append("#define ").append(name).append("(nothing) ").append(name).append("(int kernelpad_unused)\n");
    }
    return macros + source;
}

} // namespace

ProgramCache::ProgramCache(cl::Context context, cl::Device device, const DeviceDescription& description)
    : m_context(std::move(context)), m_device(std::move(device)),
      m_cachesOldWarnings(description.has(Quirk::CachesOldWarnings))
{
}

BuiltProgram ProgramCache::compile(const Program& text) const
{
    layOutHeaders(text);
    BuiltProgram built{text};
    std::string options = text.options.toStdString();
    // The options are part of the key of the driver's cache, so this makes all of the text part of it.
    if (m_cachesOldWarnings && text.binary.isEmpty())
        options += " -DKERNELPAD_TEXT_" + hashOf(text.source).toStdString();
    const std::string source = text.source.toStdString();
    try {
        cl::Program described;
        try {
            described = built.program = text.binary.isEmpty()
                                            ? kernelpad::buildProgram(m_context, {source}, options + argumentInfoOption)
                                            : buildBinary(m_context, text.binary, options + argumentInfoOption);
        } catch (const kernelpad::BuildError& error) {
            if (!isEmptyKernelFault(error))
                throw;
            built.program = kernelpad::buildProgram(m_context, {source}, options);
            described = kernelpad::buildProgram(m_context, {withoutEmptyKernels(source, built.program)},
                                                options + argumentInfoOption);
        }
        built.reply.log = toText(kernelpad::buildLog(built.program));
        for (const std::string& name : kernelpad::kernelNames(built.program)) {
            const cl::Kernel& kernel = built.kernels[toText(name)] = kernelpad::makeKernel(built.program, name);
            built.reply.kernels.push_back(
                reflect(toText(name), kernel,
                        described() == built.program() ? kernel : kernelpad::makeKernel(described, name), m_device));
        }
        built.hasGlobalVariables = hasGlobalVariables(built.program, m_device, text);
        built.reply.isBuilt = true;
    } catch (const kernelpad::BuildError& error) {
        built.reply.log = toText(error.log());
        if (error.err() == CL_INVALID_BUILD_OPTIONS)
            built.reply.log += phrase("\nerror: the compiler does not accept the options '%1'", text.options);
    } catch (const cl::Error& error) {
        built.reply.log += "\nerror: " + toText(kernelpad::describe(error));
    }
    return built;
}

BuildReply ProgramCache::build(const Program& text, bool wantsBinary)
{
    QElapsedTimer timer;
    timer.start();
    const auto known = std::ranges::find(m_programs, text, &BuiltProgram::text);
    const bool wasCached = known != m_programs.end();
    if (wasCached)
        m_programs.splice(m_programs.begin(), m_programs, known);
    else
        m_programs.push_front(compile(text));
    if (m_programs.size() > keptPrograms)
        m_programs.pop_back();

    BuildReply reply = m_programs.front().reply;
    reply.durationNs = timer.nsecsElapsed();
    reply.wasCached = wasCached;
    if (!reply.isBuilt) {
        m_programs.pop_front(); // the cause may lie outside the text, as a full disk does
    } else if (wantsBinary) {
        const kernelpad::Binary binary = m_programs.front().program.getInfo<CL_PROGRAM_BINARIES>().front();
        reply.binary = {reinterpret_cast<const char*>(binary.data()), std::ssize(binary)};
    }
    return reply;
}

BuildReply ProgramCache::warmUp()
{
    // A program that the driver has in its cache would not load the compiler.
    if (!std::exchange(m_isWarm, true))
        compile({"kernel void k" + QUuid::createUuid().toByteArray(QUuid::Id128) +
                 "(global float *x) { x[0] = sin(x[1]); }"});
    return {};
}

BuiltProgram& ProgramCache::forRun(const Program& text, bool startsAnew)
{
    std::erase_if(m_programs,
                  [&](const BuiltProgram& built) { return startsAnew && built.hasGlobalVariables && built.hasRun; });
    if (const BuildReply reply = build(text, false); !reply.isBuilt)
        throw Failure{Status::BuildFailed, reply.log};
    m_programs.front().hasRun = true;
    return m_programs.front();
}

} // namespace kp
