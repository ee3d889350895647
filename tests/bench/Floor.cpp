// The floors of PeerBench: a bare OpenCL host program that prints its best or median time in ms, and an empty window.

#include <CL/opencl.hpp>
#include <QApplication>
#include <QMainWindow>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <sstream>

namespace {

template <class Work>
double medianMs(int rounds, Work work)
{
    std::vector<double> times;
    for (int round = -1; round < rounds; ++round) {
        const auto start = std::chrono::steady_clock::now();
        work(round);
        if (round >= 0)
            times.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

class Floor {
public:
    Floor(const std::string& deviceName, std::string source) : m_source(std::move(source))
    {
        std::vector<cl::Platform> platforms;
        cl::Platform::get(&platforms);
        for (const cl::Platform& platform : platforms) {
            std::vector<cl::Device> devices;
            platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
            for (const cl::Device& device : devices) {
                if (device.getInfo<CL_DEVICE_NAME>() == deviceName)
                    m_context = cl::Context(device);
            }
        }
        m_queue = cl::CommandQueue(m_context, CL_QUEUE_PROFILING_ENABLE);
    }

    /// Builds a text that no cache knows, draws the picture and reads it.
    double edit()
    {
        const cl::Image2D image(m_context, CL_MEM_WRITE_ONLY, {CL_RGBA, CL_UNORM_INT8}, 512, 512);
        std::vector<cl_uchar4> pixels(std::size_t{512} * 512);
        return medianMs(1, [&](int) {
            cl::Kernel kernel =
                build("#define EDIT " +
                      std::to_string(std::chrono::steady_clock::now().time_since_epoch().count() % 100'000'000) + '\n');
            kernel.setArg(0, image);
            m_queue.enqueueNDRangeKernel(kernel, cl::NullRange, {512, 512});
            m_queue.enqueueReadImage(image, CL_TRUE, cl::array<cl::size_type, 3>{}, {512, 512, 1}, 0, 0, pixels.data());
        });
    }

    /// Of a 4K picture, into pinned memory.
    double readBack()
    {
        constexpr std::size_t bytes = std::size_t{3840} * 2160 * 4;
        const cl::Buffer picture(m_context, CL_MEM_READ_WRITE, bytes);
        const cl::Buffer pinned(m_context, CL_MEM_ALLOC_HOST_PTR, bytes);
        void* host = m_queue.enqueueMapBuffer(pinned, CL_TRUE, CL_MAP_WRITE, 0, bytes);
        m_queue.enqueueFillBuffer(picture, cl_int{1}, 0, bytes);
        return medianMs(21, [&](int) { m_queue.enqueueReadBuffer(picture, CL_TRUE, 0, bytes, host); });
    }

    double launches()
    {
        cl::Kernel kernel = build({});
        const cl::Buffer buffer(m_context, CL_MEM_READ_WRITE, 4);
        kernel.setArg(0, buffer);
        return medianMs(7, [&](int) {
            std::vector<cl::Event> events(10'000);
            for (cl_int index = 0; index < std::ssize(events); ++index) {
                kernel.setArg(1, index);
                m_queue.enqueueNDRangeKernel(kernel, cl::NullRange, {1}, cl::NullRange, nullptr, &events[index]);
            }
            m_queue.finish();
        });
    }

    /// By the events' times.
    double copy()
    {
        constexpr std::size_t bytes = 1 << 30;
        cl::Kernel kernel = build({});
        const std::array buffers{cl::Buffer(m_context, CL_MEM_READ_WRITE, bytes),
                                 cl::Buffer(m_context, CL_MEM_READ_WRITE, bytes)};
        for (cl_uint index = 0; index < buffers.size(); ++index) {
            m_queue.enqueueFillBuffer(buffers[index], cl_int4{}, 0, bytes);
            kernel.setArg(index, buffers[index]);
        }
        double best = INFINITY;
        for (int round = 0; round < 10; ++round) {
            cl::Event event;
            m_queue.enqueueNDRangeKernel(kernel, cl::NullRange, {bytes / 16}, cl::NullRange, nullptr, &event);
            event.wait();
            best = std::min(best, static_cast<double>(event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                                      event.getProfilingInfo<CL_PROFILING_COMMAND_START>()) /
                                      1e6);
        }
        return best;
    }

private:
    cl::Kernel build(const std::string& head) const { return {cl::Program(m_context, head + m_source, true), "k"}; }

    std::string m_source;
    cl::Context m_context;
    cl::CommandQueue m_queue;
};

} // namespace

int main(int argc, char** argv)
try {
    if (argc < 4) {
        const QApplication application(argc, argv);
        QMainWindow window;
        window.resize(1366, 768);
        window.show();
        return QApplication::exec();
    }
    const std::string work = argv[1];
    Floor floor(argv[2], (std::ostringstream() << std::ifstream(argv[3]).rdbuf()).str());
    std::cout << (work == "edit"       ? floor.edit()
                  : work == "launches" ? floor.launches()
                  : work == "copy"     ? floor.copy()
                                       : floor.readBack());
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
