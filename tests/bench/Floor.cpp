// The floors of PeerBench: a bare OpenCL host program that prints its best or median time in ms.

#include <CL/opencl.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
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

    /// From x.npy to floor.npy. The whole program is timed from outside.
    double square()
    {
        constexpr std::size_t bytes = 4'000'000;
        std::string file = (std::ostringstream() << std::ifstream("x.npy").rdbuf()).str();
        char* numbers = file.data() + file.size() - bytes;
        const cl::Buffer x(m_context, CL_MEM_COPY_HOST_PTR, bytes, numbers);
        const cl::Buffer y(m_context, CL_MEM_WRITE_ONLY, bytes);
        cl::Kernel kernel = build({});
        kernel.setArg(0, x);
        kernel.setArg(1, y);
        m_queue.enqueueNDRangeKernel(kernel, cl::NullRange, {bytes / 4});
        m_queue.enqueueReadBuffer(y, CL_TRUE, 0, bytes, numbers);
        std::ofstream("floor.npy") << file;
        return 0;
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
            best = std::min(best, millisecondsOf(event));
        }
        return best;
    }

    /// Prints the median microseconds of each variant of search/product.pad.toml, the last list counting fastest.
    void printAllVariants()
    {
        constexpr cl_int n = 1024;
        std::vector<float> numbers(std::size_t{n} * n, 0.5F);
        const std::array<cl::Buffer, 3> matrices{cl::Buffer(m_queue, numbers.begin(), numbers.end(), false),
                                                 cl::Buffer(m_queue, numbers.begin(), numbers.end(), false),
                                                 cl::Buffer(m_queue, numbers.begin(), numbers.end(), false)};
        for (int program = 0; program < 192; ++program) {
            const std::size_t rows = 1 << program / 48;
            const std::size_t columns = 1 << program / 12 % 4;
            const std::size_t depth = 4 << program / 3 % 4;
            std::ostringstream options;
            options << "-DROWS=" << rows << " -DCOLUMNS=" << columns << " -DDEPTH=" << depth
                    << " -DUNROLL=" << (1 << program % 3);
            const cl::Program built(m_context, m_source);
            built.build(options.str().c_str());
            cl::KernelFunctor<cl_int, cl::Buffer, cl::Buffer, cl::Buffer, cl::LocalSpaceArg, cl::LocalSpaceArg, cl_int,
                              cl_int>
                tiled(built, "tiled");
            for (int launch = 0; launch < 64; ++launch) {
                const std::size_t across = 4 << launch / 16;
                const std::size_t down = 2 << launch / 4 % 4;
                const cl_int padding = launch / 2 % 2;
                const cl::EnqueueArgs sizes(m_queue, {n / columns, n / rows}, {across, down});
                std::array<double, 5> times{};
                try {
                    for (double& time : times) {
                        const cl::Event event =
                            tiled(sizes, n, matrices[0], matrices[1], matrices[2],
                                  cl::Local(4 * depth * (down * rows + padding)),
                                  cl::Local(4 * depth * across * columns), padding, launch % 2 == 0 ? 1 : 4);
                        time = millisecondsOf(event) * 1000;
                    }
                } catch (const cl::Error&) { // beyond the device's limits
                    times.fill(INFINITY);
                }
                std::ranges::sort(times);
                std::cout << std::round(times[2]) << (launch == 63 ? '\n' : ' ');
            }
        }
    }

private:
    static double millisecondsOf(const cl::Event& event)
    {
        event.wait();
        return static_cast<double>(event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                   event.getProfilingInfo<CL_PROFILING_COMMAND_START>()) /
               1e6;
    }

    cl::Kernel build(const std::string& head) const { return {cl::Program(m_context, head + m_source, true), "k"}; }

    std::string m_source;
    cl::Context m_context;
    cl::CommandQueue m_queue;
};

} // namespace

int main(int argc, char** argv)
try {
    if (argc < 4)
        throw std::invalid_argument("usage: bench_floor WORK DEVICE SOURCE");
    const std::string work = argv[1];
    Floor floor(argv[2], (std::ostringstream() << std::ifstream(argv[3]).rdbuf()).str());
    if (work == "variants") {
        floor.printAllVariants();
        return 0;
    }
    std::cout << (work == "edit"       ? floor.edit()
                  : work == "launches" ? floor.launches()
                  : work == "square"   ? floor.square()
                  : work == "copy"     ? floor.copy()
                                       : floor.readBack());
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
