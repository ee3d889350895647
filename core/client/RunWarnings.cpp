#include "core/client/RunWarnings.h"

namespace kp {
namespace {

/// On NVIDIA's driver, a buffer of 1 MiB kept 20,000 short lines, and about 32,000 of 100,000.
constexpr std::uint64_t bytesPerRecord = 64;
constexpr std::uint64_t longestLine = 200;
constexpr std::int64_t longKernelNs = 1'000'000'000;

} // namespace

QString lostOutputWarning(const DeviceDescription& device, const QString& source, const QString& printed)
{
    const std::uint64_t bufferBytes = device.properties.number("CL_DEVICE_PRINTF_BUFFER_SIZE");
    if (printed.isEmpty() || bufferBytes == 0 || device.isSimulator() || !source.contains("printf"))
        return {};
    std::uint64_t usedBytes = printed.toUtf8().size() + longestLine;
    if (!device.has(Quirk::BuffersPrintfAsText)) {
        const std::uint64_t lines = printed.count('\n');
        const std::uint64_t calls = lines * longestLine >= usedBytes ? lines : printed.size() / 2;
        usedBytes = std::max(usedBytes, calls * bytesPerRecord);
    }
    if (usedBytes < bufferBytes)
        return {};
    return phrase("some printf output may be missing: this much can fill the driver's buffer of %1, and the driver "
                  "drops the rest; print from fewer work-items",
                  bytesText(bufferBytes));
}

QString longKernelWarning(const DeviceDescription& device, const RunResult& result)
{
    const auto longest = std::ranges::max_element(result.events, {}, &CommandEvent::durationNs);
    if (longest == result.events.end() || longest->durationNs() < longKernelNs ||
        !device.has(Quirk::ResetsOnLongKernels))
        return {};
    return phrase("'%1' took %2; on this GPU a kernel that runs for some seconds can freeze the desktop and makes the "
                  "GPU reset, so split the work into several launches",
                  longest->name, durationText(static_cast<double>(longest->durationNs())));
}

} // namespace kp
