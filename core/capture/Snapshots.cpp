#include "core/capture/Snapshots.h"

#include "core/capture/Memories.h"

#include <algorithm>
#include <unistd.h>

namespace kp::capture {
namespace {

constexpr std::uint64_t pageBytes = 4096;
constexpr std::array<std::size_t, 3> imageOrigin{};

std::uint64_t numberOf(const void* handle)
{
    return reinterpret_cast<std::uintptr_t>(handle);
}

SavedMemory describeMemory(cl_mem handle)
{
    const auto info = [&]<class T>(T, cl_mem_info question) {
        return query<T>(driver.clGetMemObjectInfo, handle, question);
    };
    SavedMemory memory{.objectType = info(cl_mem_object_type(), CL_MEM_TYPE), .storage = numberOf(handle)};
    if (memory.objectType == CL_MEM_OBJECT_PIPE)
        throw NotSaved{Obstacle::Pipe};
    if (cl_mem parent = info(cl_mem(), CL_MEM_ASSOCIATED_MEMOBJECT))
        memory.storage = numberOf(parent);
    if (memory.objectType == CL_MEM_OBJECT_BUFFER) {
        memory.offsetBytes = info(std::size_t(), CL_MEM_OFFSET);
        memory.before.sizeBytes = info(std::size_t(), CL_MEM_SIZE);
        return memory;
    }
    const auto size = [&](cl_image_info question) {
        return std::max<std::uint64_t>(query<std::size_t>(driver.clGetImageInfo, handle, question), 1);
    };
    const auto format = query<cl_image_format>(driver.clGetImageInfo, handle, CL_IMAGE_FORMAT);
    memory.channelOrder = format.image_channel_order;
    memory.channelType = format.image_channel_data_type;
    memory.region = {size(CL_IMAGE_WIDTH), 1, 1};
    if (memory.objectType == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        memory.region[1] = size(CL_IMAGE_ARRAY_SIZE);
    else if (memory.objectType != CL_MEM_OBJECT_IMAGE1D && memory.objectType != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        memory.region[1] = size(CL_IMAGE_HEIGHT);
    if (memory.objectType == CL_MEM_OBJECT_IMAGE2D_ARRAY || memory.objectType == CL_MEM_OBJECT_IMAGE3D)
        memory.region[2] = size(memory.objectType == CL_MEM_OBJECT_IMAGE3D ? CL_IMAGE_DEPTH : CL_IMAGE_ARRAY_SIZE);
    memory.before.sizeBytes = size(CL_IMAGE_ELEMENT_SIZE) * memory.region[0] * memory.region[1] * memory.region[2];
    return memory;
}

void takeFromLimit(std::uint64_t sizeBytes)
{
    const auto needed = static_cast<std::int64_t>(sizeBytes);
    std::int64_t left = board().bytesLeft;
    do {
        if (left < needed)
            throw NotSaved{Obstacle::SizeLimit, needed};
    } while (!board().bytesLeft.compare_exchange_weak(left, left - needed));
}

} // namespace

LaunchSnapshot::LaunchSnapshot(std::uint64_t number, SavedLaunch launch, cl_command_queue queue, cl_kernel kernel,
                               const KernelState& state)
    : m_queue(queue), m_fileName(launchFile(number))
{
    if (state.hasHiddenPointers)
        throw NotSaved{Obstacle::SharedVirtualMemory};
    auto* device = query<cl_device_id>(driver.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
    const Build* build = state.build ? &state.build->forDevice(device) : nullptr;
    if (!build || build->number == 0)
        throw NotSaved{Obstacle::UnknownProgram};
    if (build->isSpecialized)
        throw NotSaved{Obstacle::SpecializationConstants};
    std::vector<SavedArgument> arguments;
    arguments.reserve(state.arguments.size());
    for (const KernelArgument& argument : state.arguments)
        arguments.push_back(describe(argument));
    for (const SavedMemory& memory : m_memories) {
        if (memory.objectType != CL_MEM_OBJECT_BUFFER &&
            std::ranges::count(m_memories, memory.storage, &SavedMemory::storage) > 1)
            throw NotSaved{Obstacle::ImageOverBuffer};
    }

    const std::uint64_t textsAt =
        sizeof launch + std::span(arguments).size_bytes() + std::span(m_memories).size_bytes();
    std::string texts;
    const auto addText = [&](const std::string& text) {
        texts += text;
        return FileSpan{textsAt + texts.size() - text.size(), text.size()};
    };
    launch.program = build->number;
    launch.device = numberOf(device);
    launch.kernelName = addText(state.name);
    launch.deviceName = addText(queryText(driver.clGetDeviceInfo, device, CL_DEVICE_NAME));
    launch.argumentCount = arguments.size();
    launch.memoryCount = m_memories.size();
    for (std::size_t index = 0; index < arguments.size(); ++index)
        arguments[index].value = addText(state.arguments[index].bytes);
    std::uint64_t end = textsAt + texts.size();
    for (SavedMemory& memory : m_memories) {
        memory.after = memory.before;
        for (FileSpan* part : {&memory.before, &memory.after}) {
            part->start = (end + pageBytes - 1) / pageBytes * pageBytes;
            end = part->start + part->sizeBytes;
        }
    }

    takeFromLimit(end);
    m_sizeBytes = end;
    int error = store(*build, query<cl_program>(driver.clGetKernelInfo, kernel, CL_KERNEL_PROGRAM), device);
    error = error ? error : m_file.emplace(m_fileName, end).error();
    if (error != 0) {
        board().bytesLeft += static_cast<std::int64_t>(end);
        throw NotSaved{Obstacle::Disk, error};
    }
    auto* next = reinterpret_cast<std::byte*>(m_file->data());
    for (const auto bytes : {std::as_bytes(std::span<SavedLaunch>(&launch, 1)), std::as_bytes(std::span(arguments)),
                             std::as_bytes(std::span(m_memories)), std::as_bytes(std::span(texts))})
        next = std::ranges::copy(bytes, next).out;
}

LaunchSnapshot::~LaunchSnapshot()
{
    for (cl_mem buffer : m_ownBuffers)
        driver.clReleaseMemObject(buffer);
    for (cl_event event : m_events)
        driver.clReleaseEvent(event);
}

void LaunchSnapshot::discard()
{
    unlink(sharedPath(m_fileName).c_str());
    board().bytesLeft += static_cast<std::int64_t>(m_sizeBytes);
}

SavedArgument LaunchSnapshot::describe(const KernelArgument& argument)
{
    using Kind = KernelArgument::Kind;
    if (argument.kind == Kind::Unset || argument.kind == Kind::SharedPointer)
        throw NotSaved{argument.kind == Kind::Unset ? Obstacle::UnsetArgument : Obstacle::SharedVirtualMemory};
    SavedArgument saved{.sizeWithoutValue = argument.kind == Kind::SizeOnly ? argument.sizeBytes : 0};
    void* handle = nullptr;
    if (argument.bytes.size() == sizeof handle)
        std::memcpy(&handle, argument.bytes.data(), sizeof handle);
    if (isLiveSampler(handle)) {
        auto* sampler = static_cast<cl_sampler>(handle);
        saved.isNormalized = query<cl_bool>(driver.clGetSamplerInfo, sampler, CL_SAMPLER_NORMALIZED_COORDS);
        saved.addressing = query<cl_addressing_mode>(driver.clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE);
        saved.filter = query<cl_filter_mode>(driver.clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE);
    }
    if (isLiveMemory(handle)) {
        auto* memory = static_cast<cl_mem>(handle);
        saved.memory = static_cast<std::int32_t>(std::ranges::find(m_handles, memory) - m_handles.begin());
        if (saved.memory == std::ssize(m_handles)) {
            m_memories.push_back(describeMemory(memory));
            m_handles.push_back(memory);
        }
    }
    return saved;
}

cl_mem LaunchSnapshot::makeBuffer(std::size_t sizeBytes, void* contents)
{
    cl_int status = CL_SUCCESS;
    cl_mem buffer =
        driver.clCreateBuffer(query<cl_context>(driver.clGetCommandQueueInfo, m_queue, CL_QUEUE_CONTEXT),
                              contents ? CL_MEM_COPY_HOST_PTR : CL_MEM_READ_WRITE, sizeBytes, contents, &status);
    if (!buffer)
        throw NotSaved{Obstacle::Driver, status};
    return m_ownBuffers.emplace_back(buffer);
}

void LaunchSnapshot::append(std::span<const cl_event>& after, auto enqueue)
{
    cl_event event = nullptr;
    if (const cl_int status = enqueue(cl_uint(after.size()), after.empty() ? nullptr : after.data(), &event))
        throw NotSaved{Obstacle::Driver, status};
    after = {&m_events.emplace_back(event), 1};
}

void LaunchSnapshot::readAll(std::span<const cl_event> after, FileSpan SavedMemory::*part, std::size_t flagAt)
{
    const auto readBuffer = [&](cl_mem buffer, const FileSpan& span) {
        append(after, [&](auto... events) {
            return driver.clEnqueueReadBuffer(m_queue, buffer, CL_FALSE, 0, span.sizeBytes, m_file->data() + span.start,
                                              events...);
        });
    };
    for (std::size_t index = 0; index < m_handles.size(); ++index) {
        cl_mem handle = m_handles[index];
        const SavedMemory& memory = m_memories[index];
        const FileSpan& span = memory.*part;
        const bool isImage = memory.objectType != CL_MEM_OBJECT_BUFFER;
        const std::array<std::size_t, 3> region{memory.region[0], memory.region[1], memory.region[2]};
        if (query<cl_mem_flags>(driver.clGetMemObjectInfo, handle, CL_MEM_FLAGS) &
            (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) {
            cl_mem staging = makeBuffer(span.sizeBytes, nullptr);
            append(after, [&](auto... events) {
                return isImage ? driver.clEnqueueCopyImageToBuffer(m_queue, handle, staging, imageOrigin.data(),
                                                                   region.data(), 0, events...)
                               : driver.clEnqueueCopyBuffer(m_queue, handle, staging, 0, 0, span.sizeBytes, events...);
            });
            readBuffer(staging, span);
        } else if (isImage) {
            append(after, [&](auto... events) {
                return driver.clEnqueueReadImage(m_queue, handle, CL_FALSE, imageOrigin.data(), region.data(), 0, 0,
                                                 m_file->data() + span.start, events...);
            });
        } else {
            readBuffer(handle, span);
        }
    }
    std::uint32_t one = 1;
    readBuffer(makeBuffer(sizeof one, &one), {flagAt, sizeof one});
}

void LaunchSnapshot::readInputs(std::span<const cl_event> after)
{
    readAll(after, &SavedMemory::before, offsetof(SavedLaunch, hasInputs));
}

void LaunchSnapshot::readOutputs(cl_event launch)
{
    driver.clRetainEvent(launch);
    readAll({&m_events.emplace_back(launch), 1}, &SavedMemory::after, offsetof(SavedLaunch, hasOutputs));
}

} // namespace kp::capture
