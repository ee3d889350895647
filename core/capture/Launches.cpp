#include "core/capture/Queues.h"
#include "core/capture/Snapshots.h"

#include <algorithm>

namespace kp::capture {
namespace {

/// A launch as the program has asked for it. `enqueue(count, events, event)` hands it to the driver.
template <class Enqueue>
struct Request {
    cl_command_queue queue;
    cl_kernel kernel;
    SavedLaunch sizes;
    std::span<const cl_event> after;
    Enqueue enqueue;
};

/// Why a launch is saved.
enum class Wish { None, Next, First, InRange };

/// A wish for one launch is taken off the board.
Wish takeWish(const KernelState& kernel, std::uint64_t number)
{
    Board& shared = board();
    Board::Kernel& entry = shared.kernels[kernel.index];
    if (entry.isWantedNext && entry.isWantedNext.exchange(false))
        return Wish::Next;
    if (!shared.savesByRule || !kernel.matchesPatterns)
        return Wish::None;
    if (shared.rangeCount == 0)
        return entry.hasBeenChosen || entry.hasBeenChosen.exchange(true) ? Wish::None : Wish::First;
    const auto hasIt = [&](const Board::Range& range) { return range.first <= number && number <= range.last; };
    return std::ranges::any_of(std::span(shared.ranges).first(shared.rangeCount), hasIt) ? Wish::InRange : Wish::None;
}

/// For a launch that the driver has refused: its number and its wish go to the next.
void withdraw(Record record, Wish wish)
{
    record.kind = Record::Kind::Refused;
    post(record);
    board().launches.compare_exchange_strong(record.number, record.number - 1);
    if (wish == Wish::Next)
        board().kernels[record.kernel].isWantedNext = true;
    if (wish == Wish::First)
        board().kernels[record.kernel].hasBeenChosen = false;
}

bool isHeldBack(std::span<const cl_event> events)
{
    return std::ranges::any_of(events, [](cl_event event) {
        return query<cl_int>(driver.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) > CL_COMPLETE;
    });
}

/// Whether the driver can be expected to take the launch. If it did not, the reads before it would still wait for its
/// events, which the program may then never set.
bool fitsDevice(cl_command_queue queue, cl_kernel kernel, const SavedLaunch& sizes)
{
    using Sizes = std::array<std::size_t, 3>;
    auto* device = query<cl_device_id>(driver.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
    const auto limits = queryList<std::size_t>(driver.clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    const auto required =
        query<Sizes>(driver.clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    std::uint64_t items = 1;
    for (std::size_t axis = 0; axis < std::min<std::size_t>(sizes.dimensions, limits.size()); ++axis) {
        const std::uint64_t local = sizes.local[axis];
        items *= local;
        if (sizes.global[axis] == 0 || (required[axis] && local != required[axis]) ||
            (std::ranges::any_of(sizes.local, std::identity()) &&
             (!local || local > limits[axis] || sizes.global[axis] % local != 0)))
            return false;
    }
    return items <= query<std::size_t>(driver.clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE) &&
           query<cl_ulong>(driver.clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE) <=
               query<cl_ulong>(driver.clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE);
}

/// False if that has failed, which Kernelpad is told.
bool tryToSave(std::uint64_t number, auto work)
{
    NotSaved failure{Obstacle::None};
    try {
        work();
        return true;
    } catch (const NotSaved& thrown) {
        failure = thrown;
    } catch (const std::exception&) {
        failure = {Obstacle::Driver, CL_OUT_OF_HOST_MEMORY};
    }
    post({.kind = Record::Kind::NotSaved,
          .number = number,
          .values = {static_cast<std::uint64_t>(failure.obstacle), static_cast<std::uint64_t>(failure.detail)}});
    return false;
}

/// Gives the launch's own event, and the one at which its outputs have been read; that is what others must wait for.
cl_int enqueueSaved(const auto& request, const KernelState& state, std::uint64_t number, cl_event& launch,
                    cl_event& end, std::shared_ptr<LaunchSnapshot>& snapshot)
{
    const bool hasInputs = tryToSave(number, [&] {
        if (isHeldBack(request.after) && !fitsDevice(request.queue, request.kernel, request.sizes))
            throw NotSaved{Obstacle::MayBeRefused};
        snapshot = std::make_shared<LaunchSnapshot>(number, request.sizes, request.queue, request.kernel, state);
        post({.kind = Record::Kind::Saving, .kernel = state.index, .number = number});
        snapshot->readInputs(request.after);
    });
    cl_event inputs = snapshot ? snapshot->lastEvent() : nullptr;
    const cl_int status = inputs ? request.enqueue(1, &inputs, &launch)
                                 : request.enqueue(request.after.size(), request.after.data(), &launch);
    if (status == CL_SUCCESS && hasInputs) {
        tryToSave(number, [&] { snapshot->readOutputs(launch); });
        end = snapshot->lastEvent() == inputs || snapshot->lastEvent() == launch ? nullptr : snapshot->lastEvent();
    }
    if (status != CL_SUCCESS && snapshot)
        quietly([&] { snapshot->discard(); });
    return status;
}

template <class Enqueue>
cl_int observe(const Request<Enqueue>& request, cl_event* wantedEvent)
{
    std::shared_ptr<const KernelState> state;
    quietly([&] { state = isHeard() ? stateOf(request.kernel) : nullptr; });
    if (!state)
        return request.enqueue(request.after.size(), request.after.data(), wantedEvent);

    Record record{.dimensions = static_cast<std::uint8_t>(request.sizes.dimensions),
                  .kernel = state->index,
                  .number = ++board().launches};
    std::ranges::copy(request.sizes.local, std::ranges::copy(request.sizes.global, record.values.begin()).out);
    post(record);

    const Wish wish = takeWish(*state, record.number);
    cl_event launch = nullptr;
    cl_event end = nullptr;
    std::shared_ptr<LaunchSnapshot> snapshot;
    const cl_int status = wish != Wish::None ? enqueueSaved(request, *state, record.number, launch, end, snapshot)
                                             : request.enqueue(request.after.size(), request.after.data(), &launch);
    if (status != CL_SUCCESS) {
        withdraw(record, wish);
    } else if (launch) {
        if (wantedEvent) {
            *wantedEvent = end ? end : launch;
            driver.clRetainEvent(*wantedEvent);
        }
        if (wantedEvent && end)
            standIn(end, launch);
        record.kind = Record::Kind::Finished;
        watch(request.queue, {launch, record});
    }
    if (cl_event last = snapshot ? snapshot->lastEvent() : nullptr) {
        driver.clRetainEvent(last);
        watch(request.queue, {last, std::nullopt, snapshot});
    }
    return status;
}

cl_int enqueueRange(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
                    const std::size_t* global, const std::size_t* local, cl_uint count, const cl_event* events,
                    cl_event* event)
{
    const auto enqueue = [&](cl_uint ownCount, const cl_event* ownEvents, cl_event* ownEvent) {
        return driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, ownCount, ownEvents,
                                             ownEvent);
    };
    if (!queue || !kernel || dimensions < 1 || dimensions > 3 || (count > 0) != (events != nullptr))
        return enqueue(count, events, event);
    SavedLaunch sizes{.dimensions = dimensions};
    std::copy_n(global, global ? dimensions : 0, sizes.global.begin());
    std::copy_n(local, local ? dimensions : 0, sizes.local.begin());
    std::copy_n(offset, offset ? dimensions : 0, sizes.offset.begin());
    return observe(Request<decltype(enqueue)>{queue, kernel, sizes, {events, count}, enqueue}, event);
}

cl_int enqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* events, cl_event* event)
{
    const auto enqueue = [&](cl_uint ownCount, const cl_event* ownEvents, cl_event* ownEvent) {
        return driver.clEnqueueTask(queue, kernel, ownCount, ownEvents, ownEvent);
    };
    if (!queue || !kernel || (count > 0) != (events != nullptr))
        return enqueue(count, events, event);
    const SavedLaunch sizes{.dimensions = 1, .global = {1}, .local = {1}};
    return observe(Request<decltype(enqueue)>{queue, kernel, sizes, {events, count}, enqueue}, event);
}

} // namespace

void hookLaunches(Dispatch& table)
{
    table.clEnqueueNDRangeKernel = enqueueRange;
    table.clEnqueueTask = enqueueTask;
}

} // namespace kp::capture
