#include "core/capture/Programs.h"

#include "core/capture/SavedFiles.h"
#include "core/capture/Session.h"

#include <algorithm>
#include <climits>
#include <span>
#include <unistd.h>

namespace kp::capture {
namespace {

std::string binaryName(cl_device_id device)
{
    return programFiles::binary + std::to_string(reinterpret_cast<std::uintptr_t>(device));
}

int storeFiles(const Build& build)
{
    static auto* const storing = new std::recursive_mutex;
    const std::scoped_lock lock(*storing);
    const std::string folder = programFolder(build.number);
    if (access(sharedPath(folder + programFiles::options).c_str(), F_OK) == 0)
        return 0;
    int error = 0;
    const auto write = [&](const std::string& name, std::string_view bytes) {
        error = error ? error : writeShared(folder + name, bytes);
    };
    if (build.source)
        write(programFiles::source, *build.source);
    if (!build.intermediate.empty())
        write(programFiles::intermediate, build.intermediate);
    for (const auto& [device, binary] : build.binaries)
        write(binaryName(device), binary);
    std::string names;
    for (std::size_t index = 0; index < build.headers.size(); ++index) {
        names += build.headers[index].first + '\n';
        write(programFiles::header + std::to_string(index), build.headers[index].second);
    }
    std::string units;
    for (const auto& unit : build.units) {
        units += std::to_string(unit ? unit->number : 0) + '\n';
        error = error || !unit ? error : storeFiles(*unit);
    }
    write(programFiles::headerNames, names);
    write(programFiles::units, units);
    write(programFiles::workingFolder, build.workingFolder);
    write(programFiles::options, build.options); // last, as it shows that all are there
    return error;
}

std::string binaryOf(cl_program program, cl_device_id device)
{
    const auto devices = queryList<cl_device_id>(driver.clGetProgramInfo, program, CL_PROGRAM_DEVICES);
    std::vector<std::string> binaries;
    std::vector<char*> pointers;
    for (const std::size_t size : queryList<std::size_t>(driver.clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES))
        binaries.emplace_back(size, '\0');
    std::ranges::transform(binaries, std::back_inserter(pointers), [](std::string& binary) { return binary.data(); });
    const auto index = static_cast<std::size_t>(std::ranges::find(devices, device) - devices.begin());
    if (index >= binaries.size() ||
        driver.clGetProgramInfo(program, CL_PROGRAM_BINARIES, pointers.size() * sizeof(char*), pointers.data(),
                                nullptr) != CL_SUCCESS)
        return {};
    return binaries[index];
}

/// `describe` fills in a Build. Its texts are only kept if they may be needed.
cl_program trackProgram(cl_program program, auto describe)
{
    quietly([&] {
        Build build;
        if (program && board().maySave)
            describe(build);
        if (program)
            Programs::add(
                program, std::make_shared<ProgramState>(ProgramState{std::make_shared<const Build>(std::move(build))}));
    });
    return program;
}

/// Before the driver builds it, since the program may make kernels as soon as the driver calls it back.
void changeBuild(cl_program program, auto change)
{
    quietly([&] {
        const auto state = Programs::find(program);
        if (!state)
            return;
        ProgramState changed{change(Build(*buildOf(program)))};
        const std::scoped_lock lock(stateMutex);
        std::swap(*state, changed);
    });
}

/// Calls `work`, and undoes the change to the program's state if the driver has refused to start.
cl_int buildAnew(cl_program program, auto change, auto work)
{
    const std::shared_ptr<const Build> before = buildOf(program);
    changeBuild(program, change);
    const cl_int status = work();
    if (status != CL_SUCCESS)
        changeBuild(program, [&](const Build&) { return std::shared_ptr(before); });
    return status;
}

cl_program createWithSource(cl_context context, cl_uint count, const char** texts, const std::size_t* lengths,
                            cl_int* status)
{
    return trackProgram(driver.clCreateProgramWithSource(context, count, texts, lengths, status), [&](Build& build) {
        build.source.emplace();
        for (cl_uint index = 0; index < count; ++index) // a length often counts the closing zero
            build.source->append(texts[index],
                                 strnlen(texts[index], lengths && lengths[index] ? lengths[index] : SSIZE_MAX));
    });
}

cl_program createWithBinary(cl_context context, cl_uint count, const cl_device_id* devices, const std::size_t* lengths,
                            const unsigned char** binaries, cl_int* statuses, cl_int* status)
{
    if (board().refusesBinaries) {
        std::fill_n(statuses, statuses ? count : 0, CL_INVALID_BINARY);
        std::fill_n(status, status ? 1 : 0, CL_INVALID_BINARY);
        return nullptr;
    }
    return trackProgram(driver.clCreateProgramWithBinary(context, count, devices, lengths, binaries, statuses, status),
                        [&](Build& build) {
                            for (cl_uint index = 0; index < count; ++index)
                                build.binaries[devices[index]].assign(binaries[index],
                                                                      binaries[index] + lengths[index]);
                        });
}

cl_program createWithIl(cl_context context, const void* bytes, std::size_t length, cl_int* status)
{
    return trackProgram(driver.clCreateProgramWithIL(context, bytes, length, status),
                        [&](Build& build) { build.intermediate.assign(static_cast<const char*>(bytes), length); });
}

cl_int specialize(cl_program program, cl_uint constant, std::size_t size, const void* value)
{
    changeBuild(program, [](Build build) {
        build.isSpecialized = true;
        return std::make_shared<const Build>(std::move(build));
    });
    return driver.clSetProgramSpecializationConstant(program, constant, size, value);
}

using Notify = void(CL_CALLBACK*)(cl_program, void*);

cl_int buildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options, Notify notify,
                    void* data)
{
    const auto change = [&](Build build) {
        const std::vector own(devices, devices + (devices ? count : 0));
        if (own != build.devices)
            build.earlier = own.empty() || build.number == 0 ? nullptr : buildOf(program);
        build.devices = own;
        build.options = options ? options : "";
        return announce(std::move(build));
    };
    return buildAnew(program, change,
                     [&] { return driver.clBuildProgram(program, count, devices, options, notify, data); });
}

cl_int compileProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      cl_uint headerCount, const cl_program* headers, const char** names, Notify notify, void* data)
{
    const auto change = [&](Build build) {
        build.options = options ? options : "";
        build.headers.clear();
        for (cl_uint index = 0; headers && names && index < headerCount; ++index) {
            if (const auto header = buildOf(headers[index]); header && header->source && names[index])
                build.headers.emplace_back(names[index], *header->source);
        }
        return announce(std::move(build));
    };
    return buildAnew(program, change, [&] {
        return driver.clCompileProgram(program, count, devices, options, headerCount, headers, names, notify, data);
    });
}

cl_program linkProgram(cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
                       cl_uint unitCount, const cl_program* units, Notify notify, void* data, cl_int* status)
{
    cl_program program = trackProgram(
        driver.clLinkProgram(context, count, devices, options, unitCount, units, notify, data, status), [](Build&) {});
    changeBuild(program, [&](Build build) {
        build.options = options ? options : "";
        for (cl_program unit : std::span(units, unitCount))
            build.isSpecialized |= build.units.emplace_back(buildOf(unit)) && build.units.back()->isSpecialized;
        return announce(std::move(build));
    });
    return program;
}

} // namespace

std::shared_ptr<const Build> buildOf(cl_program program)
{
    const auto state = Programs::find(program);
    const std::scoped_lock lock(stateMutex);
    return state ? state->build : nullptr;
}

std::shared_ptr<const Build> announce(Build build)
{
    build.number = ++board().programs;
    if (std::array<char, PATH_MAX> folder{}; getcwd(folder.data(), folder.size()))
        build.workingFolder = folder.data();
    const std::string waiting = programFolder(build.number) + programFiles::waiting;
    if (board().maySave && build.source && build.source->find("include") != std::string::npos &&
        storeFiles(build) == 0 && writeShared(waiting, {}) == 0) {
        post({.kind = Record::Kind::Building, .number = build.number});
        waitForRemoval(waiting);
    }
    return std::make_shared<const Build>(std::move(build));
}

int store(const Build& build, cl_program program, cl_device_id device)
{
    const std::string binary = programFolder(build.number) + binaryName(device);
    const int error = storeFiles(build);
    if (error != 0 || build.units.empty() || access(sharedPath(binary).c_str(), F_OK) == 0)
        return error;
    return writeShared(binary, binaryOf(program, device));
}

void hookPrograms(Dispatch& table)
{
    if (board().refusesBinaries)
        table.clCreateProgramWithBinary = createWithBinary;
    if (!board().maySave && board().replacementCount == 0)
        return;
    table.clCreateProgramWithSource = createWithSource;
    table.clCreateProgramWithBinary = createWithBinary;
    table.clCreateProgramWithIL = createWithIl;
    table.clSetProgramSpecializationConstant = specialize;
    table.clBuildProgram = buildProgram;
    table.clCompileProgram = compileProgram;
    table.clLinkProgram = linkProgram;
    table.clRetainProgram = Programs::retaining<&Dispatch::clRetainProgram>;
    table.clReleaseProgram = Programs::releasing<&Dispatch::clReleaseProgram>;
}

} // namespace kp::capture
