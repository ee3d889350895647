#include "core/engine/Measure.h"

#include "core/engine/DeviceState.h"

#include <kernelpad/launch.hpp>
#include <kernelpad/program.hpp>

#include <QElapsedTimer>

#include <bit>

namespace kp {
namespace {

constexpr int loadsPerItem = 16;
constexpr int flopsPerItem = 4096;
constexpr std::array vectorWidths{1, 2, 4, 8, 16};

// V is a vector of WIDTH numbers of the type T.
constexpr const char* peakKernels = R"(
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define ADD_1(v) (v)
#define ADD_2(v) ((v).lo + (v).hi)
#define ADD_4(v) ADD_2((v).lo + (v).hi)
#define ADD_8(v) ADD_4((v).lo + (v).hi)
#define ADD_16(v) ADD_8((v).lo + (v).hi)
#define LANES_1 0
#define LANES_2 LANES_1, 1
#define LANES_4 LANES_2, 2, 3
#define LANES_8 LANES_4, 4, 5, 6, 7
#define LANES_16 LANES_8, 8, 9, 10, 11, 12, 13, 14, 15
#define JOINED(a, b) a##b
#define OF_WIDTH(name, width) JOINED(name, width)
T lanes_added(V v) { return OF_WIDTH(ADD_, WIDTH)(v); }
#define TWICE(s) s s
#define TIMES_16(s) TWICE(TWICE(TWICE(TWICE(s))))
#define READ(first, step) \
    size_t at = first; V total = 0; \
    TIMES_16(total += data[at]; at += step;) \
    out[get_global_id(0)] = lanes_added(total);

kernel void read_in_blocks(global const V *data, global T *out) {
    READ(get_group_id(0) * get_local_size(0) * 16 + get_local_id(0), get_local_size(0))
}
kernel void read_in_sweeps(global const V *data, global T *out) {
    READ(get_global_id(0), get_global_size(0))
}

kernel void multiply_add(global T *out, T seed) {
    V a = seed + (V)(OF_WIDTH(LANES_, WIDTH)), b = (T)get_local_id(0);
    for (int round = 0; round < 64 / WIDTH; round++) { TIMES_16(a = mad(a, b, b); b = mad(b, a, a);) }
    out[get_global_id(0)] = lanes_added(b);
}
)";

class PeakMeter {
public:
    explicit PeakMeter(DeviceState& device)
        : m_device(device),
          m_groupSize(std::min<std::size_t>(256, std::bit_floor(device.limit("CL_DEVICE_MAX_WORK_GROUP_SIZE")))),
          // Far larger than any cache.
          m_floats(std::min<std::size_t>(std::bit_floor(device.limit("CL_DEVICE_MAX_MEM_ALLOC_SIZE") / 8),
                                         device.description.isGpu() ? 1 << 29 : 1 << 27))
    {
    }

    double memoryRate()
    {
        const kernelpad::Buffer<float> data(m_device.context, m_floats);
        const kernelpad::Buffer<float> out(m_device.context, m_floats / loadsPerItem);
        data.fill(m_device.queue, 1);
        double best = 0;
        for (const int width : vectorWidths) {
            for (const char* name : {"read_in_blocks", "read_in_sweeps"}) {
                const cl::Kernel kernel(program("float", width), name);
                const kernelpad::Range range{m_floats / loadsPerItem / width, groupSizeOf(kernel)};
                best = std::max(best, static_cast<double>(m_floats * sizeof(float)) /
                                          meanNs([&] { kernelpad::launch(m_device.queue, kernel, range, data, out); }));
            }
        }
        return best;
    }

    template <class T>
    double arithmeticRate(const char* type)
    {
        const std::size_t items =
            m_device.limit("CL_DEVICE_MAX_COMPUTE_UNITS") * m_groupSize * (m_device.description.isGpu() ? 2048 : 128);
        const kernelpad::Buffer<T> out(m_device.context, items);
        double best = 0;
        for (const int width : vectorWidths) {
            const cl::Kernel kernel(program(type, width), "multiply_add");
            const kernelpad::Range range{items, groupSizeOf(kernel)};
            best = std::max(best, static_cast<double>(items * flopsPerItem) /
                                      meanNs([&] { kernelpad::launch(m_device.queue, kernel, range, out, T{1.5}); }));
        }
        return best;
    }

    void transferRates(Peaks& peaks)
    {
        std::vector<float> host(m_floats, 1);
        const kernelpad::Buffer<float> buffer(m_device.context, m_floats, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR);
        const auto bytes = static_cast<double>(m_floats * sizeof(float));
        peaks.writeGbPerS = bytes / meanNs([&] { buffer.write(m_device.queue, host); });
        peaks.readGbPerS = bytes / meanNs([&] { buffer.read(m_device.queue, host); });
    }

    /// From enqueuing a small kernel on an idle device until it starts.
    double launchLatencyNs()
    {
        const cl::Kernel kernel(program("float", 1), "read_in_blocks");
        const std::size_t items = groupSizeOf(kernel) * m_device.limit("CL_DEVICE_MAX_COMPUTE_UNITS");
        const kernelpad::Buffer<float> data(m_device.context, items * loadsPerItem);
        const kernelpad::Buffer<float> out(m_device.context, items);
        constexpr int launches = 5000;
        double total = 0;
        for (int launch = -10; launch < launches; ++launch) {
            const cl::Event event = kernelpad::launch(m_device.queue, kernel, {items, groupSizeOf(kernel)}, data, out);
            m_device.queue.finish();
            const auto times = kernelpad::profilingTimes(event);
            if (!times)
                return 0;
            total += launch < 0 ? 0 : static_cast<double>(times->startNs - times->queuedNs);
        }
        return total / launches;
    }

private:
    const cl::Program& program(const char* type, int width)
    {
        const QString options = phrase("-D T=%1 -D V=%1%2 -D WIDTH=%3 ", type, width > 1 ? toText(width) : "", width);
        if (!m_programs.contains(options))
            m_programs[options] = kernelpad::buildProgram(m_device.context, {peakKernels}, options.toStdString());
        return m_programs[options];
    }

    std::size_t groupSizeOf(const cl::Kernel& kernel) const
    {
        return std::min(m_groupSize,
                        std::bit_floor(kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(m_device.device)));
    }

    /// Wall time, which also works where the device's timer is fake. One run warms up, and another sizes the batch.
    template <class Command>
    double meanNs(Command command) const
    {
        const auto batch = [&](int count) {
            QElapsedTimer timer;
            timer.start();
            for (int run = 0; run < count; ++run)
                command();
            m_device.queue.finish();
            return static_cast<double>(timer.nsecsElapsed()) / count;
        };
        batch(1);
        constexpr double batchNs = 3e8;
        return batch(static_cast<int>(std::clamp(batchNs / batch(1), 3.0, 200.0)));
    }

    DeviceState& m_device;
    std::size_t m_groupSize;
    std::size_t m_floats;
    std::map<QString, cl::Program> m_programs;
};

} // namespace

Peaks measurePeaks(DeviceState& device, Exchange& exchange)
{
    if (device.description.isSimulator())
        throw InputError("a simulator has no speed worth measuring");
    PeakMeter meter(device);
    Peaks peaks;
    exchange.announce({"measuring the memory bandwidth"});
    peaks.memoryGbPerS = meter.memoryRate();
    exchange.announce({"measuring the float rate"});
    peaks.floatGflopPerS = meter.arithmeticRate<float>("float");
    if (device.description.extensions().contains("cl_khr_fp64")) {
        exchange.announce({"measuring the double rate"});
        peaks.doubleGflopPerS = meter.arithmeticRate<double>("double");
    }
    exchange.announce({"measuring the transfer rates"});
    meter.transferRates(peaks);
    exchange.announce({"measuring the launch latency"});
    peaks.launchLatencyNs = meter.launchLatencyNs();
    return peaks;
}

} // namespace kp
