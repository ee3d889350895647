#pragma once

#include "core/pad/Value.h"
#include "core/protocol/DriverQuirks.h"

namespace kp {

// What an engine tells of its driver. It describes itself, so that no other process needs OpenCL to show it.

struct Property {
    QString name; ///< "CL_DEVICE_LOCAL_MEM_SIZE"
    QString group;
    QString label;
    Value value;  ///< absent where the query failed
    QString text; ///< decoded, or the reason for the failure
};

struct Properties {
    std::vector<Property> rows;

    /// Absent if there is no such row.
    const Value& operator[](const QString& name) const;
    QString text(const QString& name) const;
    std::uint64_t number(const QString& name) const { return (*this)[name].number.bits(); }
};

struct ImageFormatSet {
    QString kind;        ///< "2d"
    QString access;      ///< "read_only"
    QStringList formats; ///< "RGBA float"
};

struct DeviceDescription {
    Properties properties;
    std::vector<ImageFormatSet> imageFormats;

    QString name() const { return properties.text("CL_DEVICE_NAME").simplified(); }
    /// The name that people know: AMD's own is a code, so it reads "AMD Radeon RX 6800 (gfx1030)".
    QString title() const;
    bool has(Quirk quirk) const { return hasQuirk(*this, quirk); }
    bool isSimulator() const;
    bool isGpu() const;
    bool isCpu() const;
    /// The most work-items in a group that are worth trying, for a kernel of which the driver reports that many.
    std::uint64_t largestGroup(std::uint64_t reported) const;
    /// Whether a global size need not be a multiple of the local size, in a program with these options.
    bool allowsPartialGroups(const QString& buildOptions) const;
    QStringList extensions() const;
    /// The names of its OpenCL C features, without versions.
    QStringList features() const;
    /// What `device` is in a pad's expressions.
    Value expressionTable() const;
};

struct PlatformDescription {
    Properties properties;
    std::vector<DeviceDescription> devices;

    QString name() const { return properties.text("CL_PLATFORM_NAME"); }
};

/// A device among those of one engine.
struct DeviceIndex {
    int platform = 0;
    int device = 0;

    auto operator<=>(const DeviceIndex&) const = default;
};

/// A device's measured limits; 0 where it cannot do that.
struct Peaks {
    double memoryGbPerS = 0;
    double floatGflopPerS = 0;
    double doubleGflopPerS = 0;
    double writeGbPerS = 0;
    double readGbPerS = 0;
    double launchLatencyNs = 0;
};

} // namespace kp
