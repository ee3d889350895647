#include "core/protocol/Devices.h"

#include "core/pad/Pad.h"

namespace kp {
namespace {

constexpr std::uint64_t cpuTypeBit = 1 << 1;
constexpr std::uint64_t gpuTypeBit = 1 << 2;

} // namespace

const Value& Properties::operator[](const QString& name) const
{
    static const Value absent;
    const Property* row = findNamed(rows, name);
    return row ? row->value : absent;
}

QString Properties::text(const QString& name) const
{
    const Property* row = findNamed(rows, name);
    return row && row->value ? row->text : QString();
}

QString DeviceDescription::title() const
{
    const QString board = properties.text("CL_DEVICE_BOARD_NAME_AMD").simplified();
    return board.isEmpty() || name().contains(board) ? name() : phrase("%1 (%2)", board, name());
}

bool DeviceDescription::isSimulator() const
{
    // Oclgrind claims to be every type at once.
    return (~properties.number("CL_DEVICE_TYPE") & (cpuTypeBit | gpuTypeBit)) == 0;
}

bool DeviceDescription::isGpu() const
{
    return (properties.number("CL_DEVICE_TYPE") & gpuTypeBit) && !isSimulator();
}

bool DeviceDescription::isCpu() const
{
    return (properties.number("CL_DEVICE_TYPE") & cpuTypeBit) && !isSimulator();
}

std::uint64_t DeviceDescription::largestGroup(std::uint64_t reported) const
{
    return has(Quirk::UnderstatesGroupSize) ? properties.number("CL_DEVICE_MAX_WORK_GROUP_SIZE") : reported;
}

bool DeviceDescription::allowsPartialGroups(const QString& buildOptions) const
{
    return (properties.number("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT") ||
            properties.text("CL_DEVICE_VERSION").startsWith("OpenCL 2.")) &&
           (buildOptions.contains("-cl-std=CL2") || buildOptions.contains("-cl-std=CL3")) &&
           !buildOptions.contains("-cl-uniform-work-group-size");
}

QStringList DeviceDescription::extensions() const
{
    return properties["CL_DEVICE_EXTENSIONS"].text.split(' ', Qt::SkipEmptyParts);
}

QStringList DeviceDescription::features() const
{
    QStringList names;
    for (const Value& feature : properties["CL_DEVICE_OPENCL_C_FEATURES"].items)
        names.append(feature.text.section(' ', 0, 0));
    return names;
}

Value DeviceDescription::expressionTable() const
{
    constexpr QLatin1String prefix("CL_DEVICE_");
    Value table = Value::emptyTable();
    for (const Property& row : properties.rows) {
        if (row.value && row.name.startsWith(prefix))
            table.insert(row.name.mid(prefix.size()).toLower(), row.value);
    }
    return table;
}

} // namespace kp
