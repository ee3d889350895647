#include "core/pad/guess/GuessPlan.h"

#include <numeric>

namespace kp {
namespace {

/// Until the real one is chosen, it only has to be larger than any filter or group.
constexpr double provisionalSize = 256;

double usualValueOf(const GuessSubject::Input& input)
{
    if (input.fixed)
        return *input.fixed;
    const AnimatedRole role = animatedRoleOf(input.name.section('.', 0, 0));
    if (role != AnimatedRole::None && role != AnimatedRole::Resolution)
        return 0;
    if (input.isReal())
        return realNamed(input.name).value_or(1);
    return static_cast<double>(
        std::min<std::int64_t>(integerNamed(input.name).value_or(1), input.scalar.bytes > 1 ? 256 : 127));
}

} // namespace

GuessPlan::GuessPlan(const GuessSubject& guessSubject, KernelFacts kernelFacts, GuessChoices given)
    : subject(guessSubject), facts(std::move(kernelFacts)), choices(std::move(given)),
      launchAxes(std::max(facts.launchAxes(), 1)), shapes(subject.arguments()), data(subject.arguments())
{
    for (const Symbol input : inputSymbols())
        values[input] = usualValueOf(*inputOf(input));
    for (int axis = 0; axis < 3; ++axis) {
        values[KernelFacts::localSize(axis)] = 16;
        values[KernelFacts::groupCount(axis)] = facts.usesGroups() ? provisionalSize / 16 : provisionalSize;
        if (!facts.usesGroups() || axis >= launchAxes) {
            derive(KernelFacts::localSize(axis), 1);
            derive(KernelFacts::localId(axis), 0);
        }
        if (axis >= launchAxes)
            derive(KernelFacts::groupCount(axis), 1);
    }
}

double GuessPlan::valueOf(const Polynomial& value) const
{
    if (const auto symbol = value.symbol(); symbol && values.contains(*symbol) && !derived.contains(*symbol))
        return values.at(*symbol); // a real is not rounded
    return resolved(value).valueWith([this](Symbol symbol) {
        const auto found = values.find(symbol);
        return found == values.end() ? provisionalSize : found->second;
    });
}

double GuessPlan::countOf(const Shape& shape) const
{
    double count = shape.lanes;
    for (const Polynomial& axis : shape.axes)
        count *= valueOf(axis);
    return count;
}

bool GuessPlan::derive(Symbol symbol, const Polynomial& value)
{
    const Polynomial plain = resolved(value);
    if (plain.has(symbol))
        return false;
    for (auto& [other, meaning] : derived)
        meaning = meaning.with({{symbol, plain}});
    derived[symbol] = plain;
    roots.erase(symbol);
    return true;
}

void GuessPlan::addRoot(Symbol symbol, SizeRole role)
{
    const SizeRole named = sizeRoleOf(nameOf(symbol));
    if (roots.try_emplace(symbol, named > SizeRole::Count || role == SizeRole::None ? named : role).second)
        values[symbol] = inputOf(symbol) ? inputOf(symbol)->fixed.value_or(provisionalSize) : provisionalSize;
}

Polynomial GuessPlan::addFreeSize(SizeRole role)
{
    const Symbol symbol = facts.add({KernelFacts::Meaning::Kind::FreeSize});
    addRoot(symbol, role);
    return Polynomial::of(symbol);
}

bool GuessPlan::hasRoot(const Polynomial& value) const
{
    return resolved(value).hasAny([this](Symbol symbol) {
        return roots.contains(symbol) || facts.is(symbol, KernelFacts::Meaning::Kind::ImageSize);
    });
}

bool GuessPlan::isPlain(const Polynomial& value) const
{
    return !value.hasAny([this](Symbol symbol) {
        return facts.symbols[symbol].kind >= KernelFacts::Meaning::Kind::Uniform ||
               (inputOf(symbol) && inputOf(symbol)->isReal());
    });
}

const GuessSubject::Input* GuessPlan::inputOf(Symbol symbol) const
{
    return facts.is(symbol, KernelFacts::Meaning::Kind::Input) ? &subject.inputs[facts.symbols[symbol].index] : nullptr;
}

bool GuessPlan::isOpen(Symbol symbol) const
{
    return inputOf(symbol) && !inputOf(symbol)->fixed && !derived.contains(symbol) && !roots.contains(symbol);
}

std::vector<Symbol> GuessPlan::inputSymbols() const
{
    std::vector<Symbol> all(subject.inputs.size());
    std::iota(all.begin(), all.end(), KernelFacts::input(0));
    return all;
}

std::pair<double, double> GuessPlan::plainRange(int memory) const
{
    using enum Data::Variant;
    const auto scalar = subject.types[memory]->commonScalar();
    const Data::Variant variant = data[memory].variant;
    if (variant == Zeros || !data[memory].isInput)
        return {0, 0};
    if (!scalar || !scalar->isInteger() || subject.is(memory, Argument::Kind::Image))
        return {variant == Signed ? -1 : 0, variant == Other ? 100 : 1};
    if (variant != Usual)
        return variant == Other ? std::pair(1.0, 4.0)
                                : std::pair(scalar->encoding == Scalar::Encoding::Signed ? -50.0 : 0.0, 50.0);
    const bool divides = std::ranges::any_of(facts.divisors, [&](Symbol symbol) {
        return facts.is(symbol, KernelFacts::Meaning::Kind::Loaded) && facts.symbols[symbol].index == memory;
    });
    const bool isMask = namesMask(subject.kernel.args[memory].name) && scalar->bytes == 1;
    return {divides ? 1 : 0, isMask ? 2 : *scalar == scalars::uint8 ? 256 : 100};
}

Rehearsal GuessPlan::rehearse() const
{
    constexpr int mostSteps = 100'000;
    NumericLaunch launch{.offset = static_cast<double>(offset)};
    for (int axis = 0; axis < 3; ++axis) {
        launch.groups[axis] = valueOf(Polynomial::of(KernelFacts::groupCount(axis)));
        launch.local[axis] = valueOf(Polynomial::of(KernelFacts::localSize(axis)));
    }
    for (const Symbol input : inputSymbols())
        launch.inputs.push_back(valueOf(Polynomial::of(input)));
    for (int memory = 0; memory < subject.arguments(); ++memory) {
        using enum Data::Role;
        const auto [min, max] = plainRange(memory);
        const Data::Role role = data[memory].role;
        launch.data.push_back(role == Plain         ? SampleData{min, 0, max - min}
                              : role == Counts      ? SampleData{1, 0, partLength}
                              : role == Indices     ? SampleData{0, 0, valueOf(data[memory].range.value_or(1))}
                              : role == Permutation ? SampleData{0, 1}
                                                    : SampleData{role == Ends ? partLength : 0.0, partLength});
        std::array<double, 3>& size = launch.imageSizes.emplace_back(std::array<double, 3>{1, 1, 1});
        for (std::size_t axis = 0; axis < shapes[memory].axes.size(); ++axis)
            size.at(axis) = valueOf(shapes[memory].axes[axis]);
    }
    return {subject, launch, mostSteps};
}

} // namespace kp
