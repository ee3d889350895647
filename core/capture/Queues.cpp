#include "core/capture/Queues.h"

#include "core/capture/Session.h"

#include <chrono>
#include <deque>
#include <tuple>
#include <unistd.h>
#include <utility>

namespace kp::capture {
namespace {

constexpr std::uint64_t commandsBetweenLooks = 32;

struct QueueState {
    bool hidesProfiling = false;
    bool isInOrder = true;
    std::optional<std::vector<cl_queue_properties>> askedFor; ///< if the layer has changed them

    // Guarded by `stateMutex`.
    std::deque<PendingCommand> pending;
    bool isListed = false;
    std::uint64_t commands = 0;
    /// Devices have clocks of their own. Its first command's times, here and there, put all on one.
    std::int64_t firstHostNs = 0;
    std::optional<std::int64_t> firstDeviceNs;
};
using Queues = Registry<QueueState>;

struct StandIn {
    explicit StandIn(cl_event launch) : launch(launch) {}
    StandIn(const StandIn&) = delete;
    ~StandIn() { driver.clReleaseEvent(launch); }

    cl_event launch;
};
using StandIns = Registry<StandIn>;

/// Those with pending commands, also if the program has released them.
std::vector<std::shared_ptr<QueueState>>& busyQueues()
{
    static auto* const queues = new std::vector<std::shared_ptr<QueueState>>;
    return *queues;
}

/// rusticl 22 has no timer, and gives 0, 1, 2 and 3 as the times of every command, on any queue.
constexpr cl_ulong endWithoutTimer = 3;

void reportEnd(QueueState& queue, cl_event event, Record record)
{
    const auto time = [&](cl_profiling_info which) {
        return query<cl_ulong>(driver.clGetEventProfilingInfo, event, which);
    };
    const std::array times{time(CL_PROFILING_COMMAND_QUEUED), time(CL_PROFILING_COMMAND_SUBMIT),
                           time(CL_PROFILING_COMMAND_START), time(CL_PROFILING_COMMAND_END)};
    record.hasTimes = times[3] > endWithoutTimer && times[3] >= times[2];
    if (record.hasTimes) {
        const std::scoped_lock lock(stateMutex);
        if (!queue.firstDeviceNs)
            queue.firstDeviceNs = times[0] ? times[0] : times[2];
        for (std::size_t index = 0; index < times.size(); ++index)
            record.values[index] = (times[index] ? times[index] : times[2]) - *queue.firstDeviceNs + queue.firstHostNs;
    }
    post(record);
}

/// Reports the commands that have ended. In a queue that is out of order, it looks past `patience` that have not.
void collect(QueueState& queue, std::size_t patience)
{
    while (true) {
        PendingCommand command;
        {
            const std::scoped_lock lock(stateMutex);
            if (queue.pending.empty())
                return;
            patience = std::min(patience, queue.pending.size() - 1);
            command = std::move(queue.pending.front());
            queue.pending.pop_front();
        }
        if (query<cl_int>(driver.clGetEventInfo, command.event, CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_COMPLETE) {
            if (command.record)
                reportEnd(queue, command.event, *command.record);
            driver.clReleaseEvent(command.event);
            continue;
        }
        const std::scoped_lock lock(stateMutex);
        queue.pending.insert(queue.isInOrder ? queue.pending.begin() : queue.pending.end(), std::move(command));
        if (queue.isInOrder || patience-- == 0)
            return;
    }
}

/// After the program has waited for something. It may end at once, with _exit.
void collectAll(std::size_t patience = 256)
{
    quietly([&] {
        std::unique_lock lock(stateMutex);
        std::erase_if(busyQueues(), [](const auto& queue) {
            queue->isListed = !queue->pending.empty() || queue.use_count() > 1;
            return !queue->isListed;
        });
        const std::vector<std::shared_ptr<QueueState>> queues = busyQueues();
        lock.unlock();
        for (const auto& queue : queues)
            collect(*queue, patience);
    });
}

/// For a program that learns of its commands' ends by callbacks alone. It is asked for once a driver is loaded, and so
/// runs before that driver's own handlers. A forked child must leave the driver alone.
void collectAtExit()
{
    static const pid_t owner = getpid();
    static const int isRegistered = std::atexit([] { getpid() == owner ? collectAll(SIZE_MAX) : void(); });
    std::ignore = isRegistered;
}

cl_command_queue trackQueue(cl_command_queue queue, QueueState state)
{
    collectAtExit();
    quietly([&] {
        state.isInOrder =
            !(query<cl_command_queue_properties>(driver.clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) &
              CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        Queues::add(queue, std::make_shared<QueueState>(std::move(state)));
    });
    return queue;
}

cl_command_queue createQueue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                             cl_int* status)
{
    if (cl_command_queue queue =
            driver.clCreateCommandQueue(context, device, properties | CL_QUEUE_PROFILING_ENABLE, status))
        return trackQueue(queue, {.hidesProfiling = !(properties & CL_QUEUE_PROFILING_ENABLE)});
    return driver.clCreateCommandQueue(context, device, properties, status);
}

cl_command_queue createQueueWithProperties(cl_context context, cl_device_id device, const cl_queue_properties* asked,
                                           cl_int* status)
{
    cl_command_queue queue = nullptr;
    quietly([&] {
        std::vector<cl_queue_properties> changed{CL_QUEUE_PROPERTIES, 0};
        const cl_queue_properties* end = asked;
        for (; end && *end; end += 2) {
            if (end[0] == CL_QUEUE_PROPERTIES)
                changed[1] = end[1];
            else
                changed.insert(changed.end(), end, end + 2);
        }
        changed.push_back(0);
        QueueState state{.hidesProfiling = !(changed[1] & CL_QUEUE_PROFILING_ENABLE)};
        state.askedFor.emplace(asked, asked ? end + 1 : end);
        changed[1] |= CL_QUEUE_PROFILING_ENABLE;
        if (!(changed[1] & CL_QUEUE_ON_DEVICE))
            queue = driver.clCreateCommandQueueWithProperties(context, device, changed.data(), status);
        if (queue)
            trackQueue(queue, std::move(state));
    });
    return queue ? queue : driver.clCreateCommandQueueWithProperties(context, device, asked, status);
}

cl_int getQueueInfo(cl_command_queue queue, cl_command_queue_info question, std::size_t room, void* value,
                    std::size_t* needed)
{
    const auto state = Queues::find(queue);
    if (state && state->askedFor && question == CL_QUEUE_PROPERTIES_ARRAY &&
        driver.clGetCommandQueueInfo(queue, question, 0, nullptr, nullptr) == CL_SUCCESS)
        return answerWith(state->askedFor->data(), state->askedFor->size() * sizeof(cl_queue_properties), room, value,
                          needed);
    const cl_int status = driver.clGetCommandQueueInfo(queue, question, room, value, needed);
    if (state && state->hidesProfiling && question == CL_QUEUE_PROPERTIES && status == CL_SUCCESS && value)
        *static_cast<cl_command_queue_properties*>(value) &= ~cl_command_queue_properties(CL_QUEUE_PROFILING_ENABLE);
    return status;
}

cl_int releaseQueue(cl_command_queue queue)
{
    const cl_int status = Queues::releasing<&Dispatch::clReleaseCommandQueue>(queue);
    collectAll();
    return status;
}

template <auto Function, std::size_t Patience, class... Arguments>
cl_int waiting(Arguments... arguments)
{
    const cl_int status = (driver.*Function)(arguments...);
    collectAll(Patience);
    return status;
}

cl_int getEventInfo(cl_event event, cl_event_info question, std::size_t room, void* value, std::size_t* needed)
{
    const auto standing = question == CL_EVENT_COMMAND_TYPE ? StandIns::find(event) : nullptr;
    const cl_int status = driver.clGetEventInfo(standing ? standing->launch : event, question, room, value, needed);
    if (status == CL_SUCCESS && question == CL_EVENT_COMMAND_EXECUTION_STATUS && value &&
        *static_cast<cl_int*>(value) == CL_COMPLETE)
        collectAll();
    return status;
}

cl_int getEventTime(cl_event event, cl_profiling_info question, std::size_t room, void* value, std::size_t* needed)
{
    const auto queue = Queues::find(query<cl_command_queue>(driver.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE));
    if (queue && queue->hidesProfiling &&
        query<cl_ulong>(driver.clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END) != endWithoutTimer)
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    const auto standing = StandIns::find(event);
    return driver.clGetEventProfilingInfo(standing ? standing->launch : event, question, room, value, needed);
}

/// A callback may ask a stand-in for its times after the program has released it, so that one stays for good.
cl_int setEventCallback(cl_event event, cl_int status, void(CL_CALLBACK* callback)(cl_event, cl_int, void*), void* data)
{
    if (StandIns::find(event))
        StandIns::retaining<&Dispatch::clRetainEvent>(event);
    return driver.clSetEventCallback(event, status, callback, data);
}

/// `SizeAt` counts the arguments after the queue, and is 0 where none has the bytes.
template <auto Function, Command Kind, std::size_t SizeAt, class Result, class... Arguments>
Result transferring(cl_command_queue queue, Arguments... given)
{
    std::tuple arguments{queue, given...};
    cl_event event = nullptr;
    cl_event* const wanted = std::exchange(std::get<cl_event*>(arguments), &event);
    const Result result = std::apply(driver.*Function, arguments);
    if (!event)
        return result;
    if (wanted) {
        driver.clRetainEvent(event);
        *wanted = event;
    }
    Record record{.kind = Record::Kind::Finished, .command = Kind};
    if constexpr (SizeAt > 0)
        record.values[4] = std::get<SizeAt>(arguments);
    watch(queue, {event, record});
    if (Kind == Command::Read || Kind == Command::Write || Kind == Command::Map) // these can block
        collectAll();
    return result;
}

template <Command Kind, std::size_t SizeAt, auto... Functions>
void hookTransfers(Dispatch& table)
{
    ((table.*Functions = transferring<Functions, Kind, SizeAt>), ...);
}

} // namespace

void watch(cl_command_queue handle, PendingCommand command)
{
    quietly([&] {
        auto queue = Queues::find(handle);
        if (!queue) { // an extension has made it
            static const auto* const others =
                new std::shared_ptr(std::make_shared<QueueState>(QueueState{.isInOrder = false}));
            queue = *others;
        }
        std::unique_lock lock(stateMutex);
        queue->pending.push_back(std::move(command));
        if (!std::exchange(queue->isListed, true))
            busyQueues().push_back(queue);
        if (queue->commands++ == 0)
            queue->firstHostNs = std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
        const bool isTimeToLook = queue->commands % commandsBetweenLooks == 0;
        lock.unlock();
        if (isTimeToLook)
            collect(*queue, 2);
    });
}

void standIn(cl_event given, cl_event launch)
{
    driver.clRetainEvent(launch);
    quietly([&] { StandIns::add(given, std::make_shared<StandIn>(launch)); });
}

void hookQueues(Dispatch& table)
{
    table.clCreateCommandQueue = createQueue;
    table.clCreateCommandQueueWithProperties = createQueueWithProperties;
    table.clGetCommandQueueInfo = getQueueInfo;
    table.clRetainCommandQueue = Queues::retaining<&Dispatch::clRetainCommandQueue>;
    table.clReleaseCommandQueue = releaseQueue;
    table.clFinish = waiting<&Dispatch::clFinish, SIZE_MAX>;
    table.clWaitForEvents = waiting<&Dispatch::clWaitForEvents, 256>;
    table.clGetEventInfo = getEventInfo;
    table.clGetEventProfilingInfo = getEventTime;
    if (board().maySave) {
        table.clSetEventCallback = setEventCallback;
        table.clRetainEvent = StandIns::retaining<&Dispatch::clRetainEvent>;
        table.clReleaseEvent = StandIns::releasing<&Dispatch::clReleaseEvent>;
    }

    using D = Dispatch;
    hookTransfers<Command::Write, 4, &D::clEnqueueWriteBuffer>(table);
    hookTransfers<Command::Write, 0, &D::clEnqueueWriteBufferRect, &D::clEnqueueWriteImage>(table);
    hookTransfers<Command::Read, 4, &D::clEnqueueReadBuffer>(table);
    hookTransfers<Command::Read, 0, &D::clEnqueueReadBufferRect, &D::clEnqueueReadImage>(table);
    hookTransfers<Command::Fill, 5, &D::clEnqueueFillBuffer>(table);
    hookTransfers<Command::Fill, 0, &D::clEnqueueFillImage>(table);
    hookTransfers<Command::Copy, 5, &D::clEnqueueCopyBuffer>(table);
    hookTransfers<Command::Copy, 4, &D::clEnqueueSVMMemcpy>(table);
    hookTransfers<Command::Copy, 0, &D::clEnqueueCopyBufferRect, &D::clEnqueueCopyImage, &D::clEnqueueCopyImageToBuffer,
                  &D::clEnqueueCopyBufferToImage>(table);
    hookTransfers<Command::Map, 5, &D::clEnqueueMapBuffer>(table);
    hookTransfers<Command::Map, 4, &D::clEnqueueSVMMap>(table);
    hookTransfers<Command::Map, 0, &D::clEnqueueMapImage>(table);
    hookTransfers<Command::Unmap, 0, &D::clEnqueueUnmapMemObject>(table);
}

} // namespace kp::capture
