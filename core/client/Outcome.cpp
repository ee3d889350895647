#include "core/client/Outcome.h"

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
    Failure failure;
    try {
        return work();
    } catch (const Failure& thrown) {
        failure = thrown;
    } catch (const InputError& error) {
        failure = {Status::BadInput, error.message(), error.place()};
    } catch (const std::bad_alloc&) {
        failure = {Status::RunFailed, "there is not enough memory"};
    }
    outcome.status = failure.status;
    outcome.message = failure.message;
    outcome.place = failure.place;
}

} // namespace kp
