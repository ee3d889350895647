#include "tests/support/Suite.h"

#include <future>
#include <kernelpad/opencl.hpp>

namespace kp::test {

class LibraryTest : public QObject {
    Q_OBJECT

    using Ints = kernelpad::Buffer<int>;

    cl::Device m_device;
    cl::Context m_context;
    cl::CommandQueue m_queue;
    cl::Program m_program;

    cl::Kernel kernel(const char* name) const { return kernelpad::makeKernel(m_program, name); }

private slots:
    void initTestCase()
    {
        qputenv("POCL_DEVICES", "pthread basic");
        m_device = kernelpad::chooseDevice(0, 1);
        m_context = kernelpad::makeContext({m_device});
        m_queue = cl::CommandQueue(m_context, m_device, CL_QUEUE_PROFILING_ENABLE);
        m_program = kernelpad::buildProgram(m_context, {"int twice(int v) { return 2 * v; } // no line end", R"(
        kernel void step(global int *x, int length) { x[get_global_id(0)] = twice(x[get_global_id(0)]) + length + EXTRA; }
        __attribute__((reqd_work_group_size(2, 1, 1)))
        kernel void mixed(global int *x, read_only image2d_t picture, sampler_t s, local int *part) {
            part[get_local_id(0)] = read_imagei(picture, s, (int2)(get_local_id(0), 5)).x;
            barrier(CLK_LOCAL_MEM_FENCE);
            x[get_local_id(0)] = part[1 - get_local_id(0)];
        })"},
                                            "-cl-kernel-arg-info -D EXTRA=0");
    }

    void devicesAreListedAndChosen()
    {
        const auto platforms = kernelpad::listPlatforms();
        QVERIFY(platforms.size() == 1 && platforms[0].devices.size() == 2 &&
                platforms[0].name == "Portable Computing Language");
        const kernelpad::DeviceInfo& second = platforms[0].devices[1];
        QCOMPARE(std::get<std::uint64_t>(kernelpad::findProperty(second.properties, "CL_DEVICE_LOCAL_MEM_SIZE")->value),
                 second.device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
        QVERIFY(kernelpad::chooseDevice(0, 1) == second.device &&
                kernelpad::chooseDeviceByType(CL_DEVICE_TYPE_CPU) == kernelpad::chooseDevice());
        QVERIFY(kernelpad::chooseDeviceByName(toText(platforms[0].devices[0].name).toUpper().toStdString()) ==
                platforms[0].devices[0].device);
        QVERIFY_THROWS_EXCEPTION(kernelpad::DeviceChoiceError, kernelpad::chooseDeviceByType(CL_DEVICE_TYPE_GPU));
        QVERIFY_THROWS_EXCEPTION(kernelpad::DeviceChoiceError, kernelpad::chooseDeviceByName("portable"));
        QVERIFY(kernelpad::hasExtension(m_device, "cl_khr_fp64") && !kernelpad::hasExtension(m_device, "cl_khr_fp"));
    }

    void twoDevicesShareAContextWithPropertiesAndACallback()
    {
        const std::vector devices{kernelpad::chooseDevice(0, 0), kernelpad::chooseDevice(0, 1)};
        const cl::Context both =
            kernelpad::makeContext(devices, {{{CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE}},
                                             [](std::string_view message) { qWarning() << message.data(); }});
        QCOMPARE(both.getInfo<CL_CONTEXT_PROPERTIES>().at(2), CL_CONTEXT_INTEROP_USER_SYNC);
        const Ints x(both, 2);
        const cl::CommandQueue first(both, devices[0]);
        const cl::Event filled = x.fill(first, 7);
        first.flush();
        std::vector<int> got(2);
        x.read(cl::CommandQueue(both, devices[1]), got, 0, {filled});
        QCOMPARE(got, std::vector({7, 7}));
    }

    void programsTellTheirKernelsLogsAndBinaries()
    {
        QCOMPARE(kernelpad::kernelNames(m_program), std::vector<std::string>({"step", "mixed"}));
        const auto arguments = kernelpad::argumentInfo(kernel("step")).value();
        QVERIFY(arguments[0].typeName == "int*" && arguments[0].address == CL_KERNEL_ARG_ADDRESS_GLOBAL &&
                arguments[1].name == "length");
        QCOMPARE(kernelpad::workGroupInfo(kernel("mixed"), m_device).requiredSize[0], 2U);

        const Ints x(m_context, std::vector{5});
        const cl::Program again =
            kernelpad::buildProgramFromBinaries(m_context, m_program.getInfo<CL_PROGRAM_BINARIES>());
        kernelpad::launch(m_queue, kernelpad::makeKernel(again, "step"), {}, x, 1);
        QCOMPARE(x.read(m_queue)[0], 11);
        try {
            kernelpad::buildProgram(m_context, {"kernel void k() { nope; }"});
            QFAIL("it built");
        } catch (const kernelpad::BuildError& error) {
            KP_CONTAINS(error.what(), "undeclared identifier 'nope'");
        }
    }

    void buffersMoveData()
    {
        std::vector<int> host{0, 1, 2, 3, 4, 5};
        const Ints source = Ints::overHostMemory(m_context, host, CL_MEM_READ_ONLY);
        const Ints x(m_context, 6, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR);
        x.fill(m_queue, -1);
        source.copyRectangleTo(m_queue, x, {{1, 0, 0}, 3}, {{0, 1, 0}, 2}, {2, 2, 1});
        QCOMPARE(x.read(m_queue), std::vector({-1, -1, 1, 2, 4, 5}));
        source.copyTo(m_queue, x, 3, 0, 1);
        const std::vector nine{9};
        x.writeAsync(m_queue, nine, 1);
        x.map(m_queue)[5] = 8;
        QCOMPARE(x.get().getInfo<CL_MEM_MAP_COUNT>(), 0U);
        QCOMPARE(x.read(m_queue), std::vector({3, 9, 1, 2, 4, 8}));

        const Ints whole(m_context, std::vector(256, 0));
        whole.subBuffer(128, 2).write(m_queue, nine, 1);
        std::vector<int> part(2);
        whole.readAsync(m_queue, part, 128).wait();
        QCOMPARE(part, std::vector({0, 9}));
        QVERIFY_THROWS_EXCEPTION(cl::Error, whole.read(m_queue, part, 255));
    }

    void imagesMoveData()
    {
        const cl::ImageFormat format(CL_R, CL_SIGNED_INT32);
        QVERIFY(std::ranges::any_of(kernelpad::imageFormats(m_context, CL_MEM_OBJECT_IMAGE3D),
                                    [](const cl::ImageFormat& each) { return each.image_channel_order == CL_R; }));
        const cl::Image3D volume(m_context, CL_MEM_READ_WRITE, format, 2, 1, 2);
        const cl::Image2D picture(m_context, CL_MEM_READ_WRITE, format, 2, 1);
        kernelpad::writeImage<int>(m_queue, volume, std::vector{1, 2, 3, 4});
        kernelpad::mapImage<int>(m_queue, volume).row(0, 1)[1] = 40;
        QCOMPARE(kernelpad::readImage<int>(m_queue, volume), std::vector({1, 2, 3, 40}));

        const Ints x(m_context, 2);
        const kernelpad::Coordinates origin{};
        m_queue.enqueueCopyImage(volume, picture, {0, 0, 1}, origin, kernelpad::imageSize(picture));
        kernelpad::launch(m_queue, kernel("mixed"), {.global = 2, .local = 2}, x, picture,
                          cl::Sampler(m_context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST),
                          kernelpad::localMemory<int>(2));
        m_queue.enqueueCopyBufferToImage(x, volume, 0, origin, {2, 1, 1});
        m_queue.enqueueCopyImageToBuffer(volume, x, {1, 0, 0}, {1, 1, 2}, 0);
        QCOMPARE(x.read(m_queue), std::vector({3, 40}));
    }

    void eventsOrderAnOutOfOrderQueue()
    {
        const cl::CommandQueue loose(m_context, m_device,
                                     CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
        const Ints x(m_context, std::vector{1, 1, 1});
        cl::UserEvent gate(m_context);
        const cl::Event held =
            kernelpad::launch(loose, kernel("step"), {.global = 2, .offset = 1, .after = {gate}}, x, 100);
        std::promise<cl_int> told;
        kernelpad::onComplete(held, [&](cl_int status) { told.set_value(status); });
        Ints(m_context, 1).fill(loose, 0).wait(); // overtakes it
        QVERIFY(kernelpad::status(held) > CL_COMPLETE);

        loose.enqueueBarrierWithWaitList();
        kernelpad::launch(loose, kernel("step"), {.global = 3}, x, 0);
        cl::Event marker;
        loose.enqueueMarkerWithWaitList(nullptr, &marker);
        gate.setStatus(CL_COMPLETE);
        marker.wait();
        QCOMPARE(told.get_future().get(), CL_COMPLETE);
        QCOMPARE(x.read(m_queue), std::vector({2, 204, 204}));
        const kernelpad::ProfilingTimes times = kernelpad::profilingTimes(held).value();
        QVERIFY(times.queuedNs <= times.submitNs && times.submitNs <= times.startNs && times.startNs < times.endNs);
    }

    void constantsHaveNames()
    {
        using kernelpad::Enumeration;
        for (cl_int code = 0; code >= -72; code = code == -19 ? -30 : code - 1)
            QVERIFY(kernelpad::errorName(code).starts_with("CL_"));
        QCOMPARE(kernelpad::errorName(-52), "CL_INVALID_KERNEL_ARGS");
        QCOMPARE(kernelpad::name(Enumeration::MemoryFlags, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | 1 << 30),
                 "CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | 0x40000000");
        QCOMPARE(kernelpad::name(Enumeration::ExecutionStatus, CL_COMPLETE), "CL_COMPLETE");
        QCOMPARE(kernelpad::valueNamed(Enumeration::ChannelOrder, "CL_BGRA"), CL_BGRA);
    }
};

KP_SUITE(LibraryTest)

} // namespace kp::test

#include "LibraryTest.moc"
