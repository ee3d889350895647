#include "core/client/checks/Findings.h"

#include "core/client/SourceMirror.h"
#include "core/client/checks/FaultWords.h"

namespace kp {
namespace {

using enum Finding::Kind;

struct FindingOfLaunch {
    Finding finding;
    std::uint32_t launch;
    std::uint64_t order;
    QString doubt; ///< why it is only a warning
};

bool isSameLine(const Place& first, const Place& second)
{
    return first.file == second.file && first.line == second.line;
}

/// Either side of a race can be the one to notice it.
bool isRepeat(const Finding& finding, const Finding& known)
{
    if (finding.kind != known.kind || finding.buffer != known.buffer)
        return false;
    if (finding.kind == DataRace && isSameLine(finding.place, known.otherPlace) &&
        isSameLine(finding.otherPlace, known.place))
        return true;
    return isSameLine(finding.place, known.place) && isSameLine(finding.otherPlace, known.otherPlace) &&
           (finding.kind == DataRace || finding.access == known.access);
}

/// A read that loses a race finds nothing written, and so does one after a barrier that some writers never reached.
bool isConsequence(const FindingOfLaunch& effect, const FindingOfLaunch& cause)
{
    const Finding& read = effect.finding;
    if (read.kind != Uninitialized || effect.launch != cause.launch)
        return false;
    const bool isInvolved =
        isSameLine(read.place, cause.finding.place) || isSameLine(read.place, cause.finding.otherPlace);
    return (cause.finding.kind == DataRace && cause.finding.buffer == read.buffer && isInvolved) ||
           (cause.finding.kind == BarrierDivergence && read.element && read.place.line >= cause.finding.place.line);
}

QString doubtAbout(const Fault& fault, const CheckSite& site, const CheckTable& table)
{
    if (fault.kind == Fault::Kind::Uninitialized && !site.detail.isEmpty())
        return site.detail + ": ";
    if (fault.kind != Fault::Kind::Race || !(table.ordersByAtomics || table.ordersSubGroups))
        return {};
    return phrase("this is a race unless the program's %1 order it, which Sanitize cannot follow: ",
                  table.ordersByAtomics ? "locks or fences" : "sub-group barriers");
}

std::vector<FindingOfLaunch> described(const FaultReport& report, const CheckTable& table, const Pad& pad,
                                       const SourceMirror& mirror)
{
    const auto siteWith = [&](std::uint64_t number) {
        if (number == 0 || number > table.sites.size())
            throw damagedMessage();
        CheckSite site = table.sites[number - 1];
        site.place = mirror.realPlace(site.place);
        site.related = site.related.isKnown() ? mirror.realPlace(site.related) : Place();
        return site;
    };
    std::vector<FindingOfLaunch> all;
    for (const Fault& fault : report.faults) {
        if (fault.launch >= pad.launches.size() ||
            (fault.object > CheckTable::unknownObject && fault.object >= report.objects.size()))
            throw damagedMessage();
        const bool hasOther = fault.kind == Fault::Kind::Race && fault.second != 0;
        const CheckSite other = hasOther ? siteWith(fault.second) : CheckSite();
        const CheckedObject object =
            fault.object < report.objects.size() ? report.objects[fault.object] : CheckedObject();
        const CheckSite site = siteWith(fault.site);
        all.push_back({describeFault(fault, site, hasOther ? &other : nullptr, object), fault.launch, fault.order,
                       doubtAbout(fault, site, table)});
    }
    std::ranges::sort(all, {}, [](const FindingOfLaunch& each) {
        const Place& place = each.finding.place;
        return std::tie(each.order, place.file, place.line, place.column, each.finding.kind, each.finding.buffer,
                        each.doubt);
    });
    return all;
}

QString repeatsText(std::uint64_t repeats)
{
    if (repeats >= Fault::mostCounted)
        return " (and a million or more like it)";
    return repeats > 1 ? phrase(" (and %1 more like it)", repeats - 1) : QString();
}

} // namespace

void addFindings(const FaultReport& report, const CheckTable& table, const Pad& pad, Outcome& outcome)
{
    const std::vector<FindingOfLaunch> all = described(report, table, pad, *outcome.program->mirror);
    std::vector<FindingOfLaunch> merged;
    for (const FindingOfLaunch& each : all) {
        if (std::ranges::any_of(all, [&](const FindingOfLaunch& cause) { return isConsequence(each, cause); }))
            continue;
        const auto known = std::ranges::find_if(
            merged, [&](const FindingOfLaunch& other) { return isRepeat(each.finding, other.finding); });
        if (known == merged.end())
            merged.push_back(each);
        else if (known->doubt == each.doubt)
            known->finding.repeats += each.finding.repeats;
        else if (each.doubt.isEmpty())
            *known = each;
    }
    for (auto& [finding, launch, order, doubt] : merged) {
        if (pad.launches.size() > 1)
            finding.message.prepend(phrase("in launch '%1', ", pad.launches[launch].name));
        finding.message += repeatsText(finding.repeats);
        if (doubt.isEmpty())
            outcome.findings.push_back(finding);
        else
            outcome.checkWarnings.push_back({Diagnostic::Severity::Warning, finding.place, doubt + finding.message});
    }
    for (const QString& gap : report.gaps)
        outcome.checkWarnings.push_back({Diagnostic::Severity::Warning, {}, gap});
}

} // namespace kp
