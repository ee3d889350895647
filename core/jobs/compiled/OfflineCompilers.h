#pragma once

#include "core/jobs/compiled/Compiled.h"
#include "core/jobs/compiled/ExternalTool.h"

namespace kp {

struct OfflineTarget {
    const char* name;
    const char* title;
};

/// Some that people know. The compilers take many more.
inline constexpr OfflineTarget wellKnownTargets[] = {
    {"gfx1030", "AMD Radeon RX 6800"}, {"gfx90a", "AMD Instinct MI200"},
    {"gfx906", "AMD Radeon VII"},      {"dg2", "Intel Arc A"},
    {"tgllp", "Intel Iris Xe"},        {"skl", "Intel HD Graphics 530"}};

/// For an AMD GPU, whose name starts with "gfx", or else for one of Intel's. The answer's `errors` are the whole log,
/// and the listing has the compiler's own places. Throws InputError for a target that is not known, and for a compiler
/// that is not installed, with the package's name.
ToolAnswer compileOffline(const Program& program, const QString& target, const JobControl& control, Compiled& compiled);

} // namespace kp
