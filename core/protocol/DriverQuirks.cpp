#include "core/protocol/DriverQuirks.h"

#include "core/protocol/Devices.h"

#include <QVersionNumber>

namespace kp {
namespace {

constexpr const char* clover = "Clover";
constexpr const char* intel = "Intel(R) OpenCL";
constexpr const char* nvidia = "NVIDIA CUDA";
constexpr const char* pocl = "Portable Computing Language";
constexpr const char* rusticl = "rusticl";

struct QuirkRow {
    Quirk quirk;
    const char* platform; ///< how its name starts
    /// The first major version of the driver that was seen without it; 0 if none was.
    int mendedIn = 0;
    bool isOnGpusOnly = false;
    int firstSeenIn = 0;
};

constexpr std::array quirkRows{
    QuirkRow{Quirk::UnderstatesGroupSize, nvidia},
    QuirkRow{Quirk::UnderstatesGroupSize, rusticl, 24},
    QuirkRow{Quirk::DefinesNvidiaMacro, nvidia},
    QuirkRow{Quirk::DoublesLocalMemory, rusticl, 24},
    QuirkRow{.quirk = Quirk::HidesLocalMemory, .platform = pocl, .firstSeenIn = 5},
    QuirkRow{Quirk::HidesArgumentTypes, clover},
    QuirkRow{Quirk::KnowsImagesByTypeName, pocl},
    QuirkRow{Quirk::KeepsLinesInBinary, pocl},
    QuirkRow{Quirk::CachesOldWarnings, pocl},
    QuirkRow{Quirk::BuffersPrintfAsText, pocl},
    QuirkRow{.quirk = Quirk::ClipsToSubBuffer, .platform = intel, .isOnGpusOnly = true},
    QuirkRow{.quirk = Quirk::ResetsOnLongKernels, .platform = intel, .isOnGpusOnly = true},
};

} // namespace

bool hasQuirk(const DeviceDescription& device, Quirk quirk)
{
    // NVIDIA's driver tells whether its GPU drives a display.
    if (quirk == Quirk::ResetsOnLongKernels && device.properties.number("CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV"))
        return true;
    const QString platform = device.properties.text("CL_DEVICE_PLATFORM");
    const int version = QVersionNumber::fromString(device.properties.text("CL_DRIVER_VERSION")).majorVersion();
    return std::ranges::any_of(quirkRows, [&](const QuirkRow& row) {
        return row.quirk == quirk && platform.startsWith(row.platform) && version >= row.firstSeenIn &&
               (row.mendedIn == 0 || version < row.mendedIn) && (!row.isOnGpusOnly || device.isGpu());
    });
}

} // namespace kp
