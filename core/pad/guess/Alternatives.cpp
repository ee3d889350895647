#include "core/pad/guess/PlanSteps.h"
#include "core/pad/guess/SizeTexts.h"

namespace kp {
namespace {

using Alternatives = std::vector<LaunchGuess::Alternative>;

const QStringList allMemories{"*"};

Alternatives otherValues(const GuessPlan& plan, Symbol input, bool steers)
{
    Alternatives list;
    for (const double value : plan.isOpen(input) ? otherValuesFor(plan, input) : std::vector<double>())
        list.push_back(
            {{{choiceOfValue(plan.nameOf(input)), value}}, steers ? allMemories : QStringList(), steers, true});
    return list;
}

Alternatives otherData(const GuessPlan& plan, int memory, bool movesIndices)
{
    using enum GuessPlan::Data::Variant;
    const GuessSubject& subject = plan.subject;
    if (!subject.is(memory, Argument::Kind::Buffer) || plan.data[memory].role != GuessPlan::Data::Role::Plain ||
        subject.blocks.contains(memory) || plan.facts.accessesOf(memory).empty())
        return {};
    Alternatives list;
    for (const auto variant : plan.data[memory].isInput ? std::vector{Other, Zeros, Signed} : std::vector{Usual})
        list.push_back({{{choiceOfData(subject.kernel.args[memory].name), static_cast<double>(variant)}},
                        movesIndices ? allMemories : QStringList(),
                        true,
                        true});
    return list;
}

/// Only for memory whose indices were not all followed. Any other that is too small is so by the kernel's fault.
Alternatives largerSizes(const GuessPlan& plan, int memory, const Rehearsal& rehearsal)
{
    const Argument& argument = plan.subject.kernel.args[memory];
    const bool isLocal = argument.kind() == Argument::Kind::Local;
    if (plan.shapes[memory].isUnderstood || argument.kind() == Argument::Kind::Image ||
        (!rehearsal.reach[memory].isUnknown && rehearsal.surelyChanges && !isLocal))
        return {};
    Alternatives list;
    for (const double scale : {4, 64})
        list.push_back({{{choiceOfScale(argument.name), scale}}, {isLocal ? argument.name : memoryNameOf(argument)}});
    return list;
}

} // namespace

Alternatives alternativesTo(const GuessPlan& plan)
{
    const Rehearsal rehearsal = plan.rehearse();
    const bool hasUnknownIndex = std::ranges::any_of(rehearsal.reach, &Rehearsal::Reach::isUnknown);
    if (!hasFlaws(plan, rehearsal) && rehearsal.surelyChanges && !hasUnknownIndex && plan.subject.model.isComplete &&
        !plan.facts.hasBarriers && std::ranges::all_of(plan.shapes, &GuessPlan::Shape::isUnderstood))
        return {};

    std::vector<Alternatives> lists(1);
    for (const double size : plan.otherGroupSizes)
        lists[0].push_back({{{choiceOfGroupSize, size}}, allMemories});
    if (rehearsal.isCutShort || !plan.subject.model.isComplete)
        lists.push_back({{{{choiceOfSide, 16}}, allMemories}});
    if (plan.facts.hasBarriers && !rehearsal.arrayFaults.empty()) // for a race, it would only be a way to hide that
        lists.push_back({{{{choiceOfOneGroup, 1}}, allMemories}});
    const std::set<Symbol> steering = steeringInputs(plan);
    for (const Symbol input : plan.inputSymbols())
        lists.push_back(otherValues(plan, input, steering.contains(input)));
    for (int memory = 0; memory < plan.subject.arguments(); ++memory) {
        const bool steers = std::ranges::any_of(steering, [&](Symbol one) {
            return plan.facts.is(one, KernelFacts::Meaning::Kind::Loaded) && plan.facts.symbols[one].index == memory;
        });
        lists.push_back(
            otherData(plan, memory, steers && !std::ranges::all_of(plan.shapes, &GuessPlan::Shape::isUnderstood)));
        lists.push_back(largerSizes(plan, memory, rehearsal));
    }
    // One from each list in turn, so that no input uses up the trials.
    Alternatives all;
    for (std::size_t round = 0; round < std::ranges::max(lists, {}, &Alternatives::size).size(); ++round) {
        for (const Alternatives& list : lists) {
            if (round < list.size())
                all.push_back(list[round]);
        }
    }
    return all;
}

} // namespace kp
