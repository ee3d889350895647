#include "core/pad/guess/PlanSteps.h"

namespace kp {
namespace {

using Role = GuessPlan::Data::Role;

/// The loads of integers from buffers that are terms of the value, each with the memory that it reads.
std::vector<std::pair<Symbol, int>> loadsIn(const GuessPlan& plan, const Polynomial& value)
{
    std::vector<std::pair<Symbol, int>> loads;
    for (const Symbol symbol : value.symbols()) {
        const KernelFacts::Meaning& meaning = plan.facts.symbols[symbol];
        if (meaning.kind == KernelFacts::Meaning::Kind::Loaded && plan.subject.types[meaning.index]->commonScalar())
            loads.emplace_back(symbol, meaning.index);
    }
    return loads;
}

void setRole(GuessPlan& plan, int memory, Role role, int target = -1)
{
    GuessPlan::Data& data = plan.data[memory];
    const bool needsScalars = role != Role::Indices && role != Role::Counts;
    if (needsScalars && (plan.subject.types[memory]->leaves.size() > 1 || plan.subject.elementBytes(memory) < 4))
        role = role == Role::Permutation ? Role::Indices : Role::Counts;
    if (data.role == Role::Plain || (data.role == Role::Indices && role == Role::Permutation)) {
        data.role = role;
        data.target = target;
    }
}

/// A loop from one loaded number to another goes through one part of a list.
void findPartsOfLists(GuessPlan& plan)
{
    for (const KernelFacts::Meaning& counter : plan.facts.symbols) {
        if (counter.kind != KernelFacts::Meaning::Kind::Counter)
            continue;
        const auto starts = loadsIn(plan, counter.count.termsWhere(std::not_fn(&Polynomial::isPositive)));
        for (const auto& [symbol, end] : loadsIn(plan, counter.count.termsWhere(&Polynomial::isPositive)))
            setRole(plan, end,
                    starts.empty()                 ? Role::Counts
                    : starts.front().second == end ? Role::Offsets
                                                   : Role::Ends);
        for (const auto& [symbol, start] : starts)
            setRole(plan, start, Role::Starts);
    }
}

void findIndices(GuessPlan& plan, int target, const KernelFacts::Access& access)
{
    const bool isReadThere = std::ranges::any_of(plan.facts.accessesOf(target), [&](const KernelFacts::Access& other) {
        return !other.writes() && other.offset == access.offset;
    });
    const bool scatters = access.kind == KernelModel::Step::Kind::Write && !isReadThere && plan.subject.isData(target);
    Polynomial index = access.offset;
    for (const Polynomial& coordinate : access.coordinates)
        index = index + coordinate;
    for (const auto& [load, memory] : loadsIn(plan, index)) {
        const Polynomial stride = index.factorOf(load);
        const bool startsCountedPart = index.hasAny([&](Symbol symbol) {
            const KernelFacts::Meaning& counter = plan.facts.symbols[symbol];
            return counter.kind == KernelFacts::Meaning::Kind::Counter && index.factorOf(symbol) == stride &&
                   !loadsIn(plan, counter.count).empty();
        });
        const bool isPerItem = plan.facts.varies(plan.facts.symbols[load].operand);
        setRole(plan, memory,
                startsCountedPart       ? Role::Starts
                : scatters && isPerItem ? Role::Permutation
                                        : Role::Indices,
                target);
    }
}

} // namespace

void findDataRoles(GuessPlan& plan)
{
    const GuessSubject& subject = plan.subject;
    findPartsOfLists(plan);
    for (int memory = 0; memory < std::ssize(plan.facts.accesses); ++memory) {
        for (const KernelFacts::Access& access : plan.facts.accessesOf(memory))
            findIndices(plan, memory, access);
    }
    for (int memory = 0; memory < subject.arguments(); ++memory) {
        const Argument& argument = subject.kernel.args[memory];
        GuessPlan::Data& data = plan.data[memory];
        const bool isUnused = plan.facts.accessesOf(memory).empty();
        data.isInput = isUnused ? !argument.isWriteOnly && (argument.isReadOnly || !namesOutput(argument.name))
                                : plan.facts.isRead(memory);
        if (const QString choice = choiceOfData(argument.name); plan.choices.contains(choice)) {
            data.variant = static_cast<GuessPlan::Data::Variant>(plan.choices[choice]);
            data.isInput = true;
        }
    }

    // Such data is a formula of its index, which can stand in for what is loaded.
    for (Symbol symbol = 0; symbol < std::ssize(plan.facts.symbols); ++symbol) {
        const KernelFacts::Meaning& load = plan.facts.symbols[symbol];
        const Role role = load.kind == KernelFacts::Meaning::Kind::Loaded ? plan.data[load.index].role : Role::Plain;
        if (role == Role::Counts)
            plan.derive(symbol, GuessPlan::partLength);
        else if (role == Role::Offsets || role == Role::Starts || role == Role::Ends)
            plan.derive(symbol, (load.operand * (1 / subject.elementBytes(load.index)) + (role == Role::Ends ? 1 : 0)) *
                                    GuessPlan::partLength);
    }
}

} // namespace kp
