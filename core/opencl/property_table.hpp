#pragma once

#include <kernelpad/names.hpp>

#include <span>

namespace kernelpad {

/// How a property's bytes are read and shown. Numbers take their width from the driver's answer.
enum class Form {
    Text,
    Words,          ///< separated by spaces
    SemicolonWords, ///< separated by semicolons
    Boolean,
    Count,
    Hexadecimal,
    Bytes,
    Bits,
    Megahertz,
    Nanoseconds,
    Pixels,
    Version,
    NamedVersions,
    Sizes,         ///< size_t[]
    Counts,        ///< cl_uint[]
    Constant,      ///< one value or bit field of `family`
    Constants,     ///< cl_uint[] of `family`
    WideConstants, ///< intptr_t[] of `family`
    Identifier,    ///< bytes
    PciAddress,
    AmdTopology,
    DotProductAcceleration,
    QueueFamilies,
    PlatformHandle,
    DeviceHandle,
};

struct PropertyRow {
    cl_uint id;
    const char* name;
    const char* label;
    Form form;
    /// Any one of these, separated by spaces: an OpenCL version such as "2.0", or an extension. Empty: always.
    const char* needs = "";
    Enumeration family = Enumeration::Error;
};

struct PropertyGroup {
    const char* title;
    std::vector<PropertyRow> rows;
};

std::span<const PropertyGroup> platformPropertyTable();
std::span<const PropertyGroup> devicePropertyTable();

} // namespace kernelpad
