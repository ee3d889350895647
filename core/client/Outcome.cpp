#include "core/client/Outcome.h"

#include "core/protocol/Attempt.h"

namespace kp {

void Outcome::warn(const QString& text)
{
    if (!text.isEmpty())
        diagnostics.push_back({Diagnostic::Severity::Warning, {}, text});
}

void Outcome::movePlaces(const QString& file, const Place& to)
{
    const auto move = [&](Place& each) { each = each.file == file ? to : each; };
    move(place);
    for (Diagnostic& diagnostic : diagnostics)
        move(diagnostic.place);
    for (Finding& finding : findings)
        move(finding.place);
}

std::vector<Diagnostic> Outcome::buildAndRunProblems() const
{
    std::vector<Diagnostic> all = diagnostics;
    if (!result && status != Status::Ok && status != Status::Stopped && status != Status::Findings &&
        std::ranges::count(all, Diagnostic::Severity::Error, &Diagnostic::severity) == 0) {
        all.push_back({Diagnostic::Severity::Error, place, message});
    }
    return all;
}

std::vector<Diagnostic> Outcome::checkProblems() const
{
    std::vector<Diagnostic> all;
    all.reserve(findings.size() + checkWarnings.size());
    for (const Finding& finding : findings)
        all.push_back({Diagnostic::Severity::Error, finding.place, finding.message});
    all.insert(all.end(), checkWarnings.begin(), checkWarnings.end());
    return all;
}

std::vector<Diagnostic> Outcome::problems() const
{
    std::vector<Diagnostic> all = buildAndRunProblems();
    std::ranges::copy(checkProblems(), std::back_inserter(all));
    return all;
}

void recordFailure(Outcome& outcome, const std::function<void()>& work)
{
    if (const std::optional<Failure> failure = attempt(work)) {
        outcome.status = failure->status;
        outcome.message = failure->message;
        outcome.place = failure->place;
    }
}

} // namespace kp
