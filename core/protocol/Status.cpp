#include "core/protocol/Status.h"

#include <array>

namespace kp {
namespace {

struct StatusRow {
    const char* name;
    int exitCode;
};

constexpr std::array<StatusRow, 10> statusRows{{
    {"ok", 0},
    {"check_failed", 1},
    {"findings", 1},
    {"bad_input", 2},
    {"build_failed", 3},
    {"run_failed", 4},
    {"crashed", 4},
    {"timed_out", 4},
    {"no_device", 5},
    {"stopped", 4},
}};

} // namespace

QString statusName(Status status)
{
    return statusRows.at(static_cast<std::size_t>(status)).name;
}

Failure damagedMessage()
{
    return {Status::Crashed, "the engine sent a damaged message; a kernel may have written outside its buffers"};
}

int exitCode(Status status)
{
    return statusRows.at(static_cast<std::size_t>(status)).exitCode;
}

} // namespace kp
