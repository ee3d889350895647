#pragma once

#include "core/data/InputError.h"

namespace kp {

enum class Status { Ok, CheckFailed, Findings, BadInput, BuildFailed, RunFailed, Crashed, TimedOut, NoDevice, Stopped };

/// As the JSON report has it: "check_failed".
QString statusName(Status status);
int exitCode(Status status);

/// Why a request gave no result. It is thrown as well as sent.
struct Failure {
    Status status = Status::RunFailed;
    QString message;
    Place place;
};

/// For a reply that cannot be right.
Failure damagedMessage();

} // namespace kp
