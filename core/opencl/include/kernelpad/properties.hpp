#pragma once

#include "bindings.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kernelpad {

/// Empty where the query failed. Bit fields, enumerations and versions are their numbers.
using PropertyValue = std::variant<std::monostate, bool, std::uint64_t, std::string, std::vector<std::uint64_t>,
                                   std::vector<std::string>>;

struct Property {
    std::string name;  ///< "CL_DEVICE_LOCAL_MEM_SIZE"
    std::string group; ///< "Memory"
    std::string label; ///< "Local memory"
    PropertyValue value;
    std::string text; ///< "48 KiB", or why the query failed
};

/// Every property that the version and the extensions promise. A query that fails spoils only its own entry.
std::vector<Property> properties(const cl::Platform& platform);
std::vector<Property> properties(const cl::Device& device);

/// The entry with that name, or null.
const Property* findProperty(const std::vector<Property>& properties, std::string_view name);

} // namespace kernelpad
