#include "core/client/Outcome.h"

#include "core/protocol/Attempt.h"

namespace kp {

std::vector<Diagnostic> Outcome::problems() const
{
    std::vector<Diagnostic> all = diagnostics;
    for (const Finding& finding : findings)
        all.push_back({Diagnostic::Severity::Error, finding.place, finding.message});
    if (!result && status != Status::Ok && status != Status::Stopped &&
        std::ranges::count(all, Diagnostic::Severity::Error, &Diagnostic::severity) == 0) {
        all.push_back({Diagnostic::Severity::Error, place, message});
    }
    return all;
}

void capture(Outcome& outcome, const std::function<void()>& work)
{
    if (const std::optional<Failure> failure = attempt(work)) {
        outcome.status = failure->status;
        outcome.message = failure->message;
        outcome.place = failure->place;
    }
}

} // namespace kp
