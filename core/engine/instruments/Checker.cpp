#include "core/engine/instruments/Checker.h"

#include "core/engine/LaunchLimits.h"

namespace kp {
namespace {

// As resources/device/state.cl has them.
constexpr std::uint64_t noReadsFlag = 64;
constexpr std::uint64_t noWritesFlag = 128;

/// As resources/device/images.cl has it.
std::uint64_t channelKindOf(const ElementType& pixel)
{
    const Scalar::Encoding encoding = pixel.leaves.front().scalar.encoding;
    return encoding == Scalar::Encoding::Signed ? 1 : encoding == Scalar::Encoding::Unsigned ? 2 : 0;
}

cl_ulong4 fourNumbers(std::uint64_t x, std::uint64_t y = 0, std::uint64_t z = 0, std::uint64_t w = 0)
{
    return {{x, y, z, w}};
}

/// As resources/device/grid.cl has it.
cl_ulong16 gridOf(const BoundLaunch& launch)
{
    cl_ulong16 grid{{1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1}};
    for (int axis = 0; axis < launch.global.dimensions; ++axis) {
        grid.s[axis] = launch.global.axes[axis];
        grid.s[4 + axis] = launch.offset ? launch.offset->axes[axis] : 0;
        grid.s[8 + axis] = launch.local.count() > 0 ? launch.local.axes[axis] : 0;
    }
    return grid;
}

} // namespace

Checker::Checker(CheckedRun mode, const BuiltProgram& program, const DeviceState& device)
    : m_mode(std::move(mode)), m_program(program), m_device(device), m_log(device, m_mode.table.logRecords),
      m_shadow(device, m_mode.table)
{
}

void Checker::beginFrame(Scope& scope)
{
    // What the groups that do not run would have written must not count as missing.
    if (m_mode.sanitizes)
        m_shadow.beginFrame(scope, !m_mode.isQuick);
}

/// What kpx_argument, in resources/device/bounds.cl, takes.
cl_ulong4 Checker::about(const BoundArgument& bound, const ShadowMemory::Share& share)
{
    if (const SamplerSpec* sampler = bound.sampler)
        return fourNumbers(
            CheckTable::samplerFlags(sampler->normalized, sampler->filter == "linear", sampler->address == "none"));
    if (bound.kind == Argument::Kind::Local) {
        const std::uint64_t elementBytes = bound.type ? bound.type->sizeBytes : 1;
        const int object = m_mode.table.addObject(
            {bound.argument.name, elementBytes, {bound.localBytes / elementBytes}, {}, -1, MemorySpace::Local});
        return fourNumbers(bound.localBytes, object | share.flags << 16, share.firstCell);
    }
    if (!bound.resource)
        return fourNumbers(0, CheckTable::nullObject);

    Resource& resource = *bound.resource;
    const Extent& extent = resource.extent();
    CheckedObject object{resource.spec().name, resource.type()->sizeBytes, {extent.count()}};
    object.space = MemorySpace::Global;
    object.hasDoubles =
        std::ranges::any_of(resource.type()->leaves, [](const Leaf& leaf) { return leaf.scalar == scalars::float64; });
    if (bound.kind == Argument::Kind::Image) {
        object.space = MemorySpace::Image;
        object.pixelBytes = object.elementBytes;
        object.dimensions.assign(extent.axes.begin(), extent.axes.begin() + extent.dimensions);
        object.elementBytes = 1; // its offsets count pixels
        object.imageFormat = resource.imageFormat().text();
        return fourNumbers(extent.width() | (extent.height() - 1) << 32 | (extent.depth() - 1) << 48,
                           m_mode.table.addObject(object) | share.flags << 16, share.firstCell,
                           channelKindOf(*resource.type()));
    }
    const QString& ownersAccess = MemoryView::of(resource).allocation.shape().access;
    const QString& access =
        resource.parent() && ownersAccess == choices::access.front() ? resource.spec().access : ownersAccess;
    const std::uint64_t flags = share.flags | (access == "read_only"    ? noWritesFlag
                                               : access == "write_only" ? noReadsFlag
                                                                        : 0);
    return fourNumbers(resource.sizeBytes(), m_mode.table.addObject(object) | flags << 16, share.firstCell,
                       share.firstDefined);
}

/// The driver's own choice, unless that makes groups so small that races and divergence could stay hidden.
Extent Checker::localSizeFor(const BoundLaunch& launch)
{
    const auto [chosen, isNew] = m_localSizes.try_emplace(launch.global.axes);
    if (isNew) {
        cl::Kernel noting = m_program.kernels.at("kernelpad_note_local_size");
        noting.setArg(0, m_log.buffer());
        BoundLaunch{launch.index, launch.signature, noting, {}, launch.global}.enqueue(m_device.queue);
        chosen->second = m_log.notedLocalSize(launch.global.dimensions);
    }
    chosen->second.dimensions = launch.global.dimensions;
    const std::uint64_t largest = m_device.description.largestGroup(launch.signature.workGroupSize);
    const std::uint64_t items = std::min<std::uint64_t>(64, largest);
    const Extent usual = dividingLocalSize(launch.global, items,
                                           launch.global.height() > 1 ? std::min<std::uint64_t>(items, 16) : items);
    return chosen->second.count() >= usual.count() && chosen->second.count() <= largest ? chosen->second : usual;
}

void Checker::setArguments(BoundLaunch& launch, cl_uint position, bool hasGrid)
{
    if (m_mode.sanitizes && launch.local.count() == 0)
        launch.local = localSizeFor(launch);
    const ShadowMemory::Layout layout =
        m_mode.sanitizes ? m_shadow.layOut(launch)
                         : ShadowMemory::Layout{std::vector<ShadowMemory::Share>(launch.arguments.size())};
    for (const cl::Buffer* buffer : {&m_log.buffer(), &m_shadow.cells(), &m_shadow.definedBytes()})
        launch.kernel.setArg(position++, sizeof(cl_mem), (*buffer)() ? &(*buffer)() : nullptr);
    launch.kernel.setArg(
        position++, fourNumbers(m_log.addLaunch(launch), layout.firstLocalCell, layout.cellsPerGroup, layout.groups));
    if (hasGrid)
        launch.kernel.setArg(position++, gridOf(launch));
    for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
        if (launch.arguments[index].kind == Argument::Kind::Value)
            continue;
        cl_ulong4 told = about(launch.arguments[index], layout.shares[index]);
        amend(launch, index, told);
        launch.kernel.setArg(position++, told);
    }
}

void Checker::prepare(BoundLaunch& launch)
{
    setArguments(launch, launch.arguments.size(), m_mode.isQuick);
    if (!m_mode.isQuick || launch.groups().count() == 1)
        return;
    BoundLaunch first = launch;
    first.narrowTo({});
    first.enqueue(m_device.queue);
    const Extent groups = launch.groups();
    launch.narrowTo({groups.width() - 1, groups.height() - 1, groups.depth() - 1});
}

FaultReport Checker::faultsSoFar()
{
    FaultReport report{.objects = m_mode.table.objects, .gaps = m_mode.table.gaps};
    m_log.readInto(report);
    return report;
}

} // namespace kp
