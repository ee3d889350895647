#include "core/pad/guess/PlanSteps.h"

#include <cmath>
#include <numeric>

namespace kp {
namespace {

// What a checked run on a CPU does in about a second.
constexpr double mostElements = 1 << 17;
constexpr double mostWork = 3e6;
constexpr double mostStepsOfSearch = 2e7;

bool isFreeRoot(const GuessPlan& plan, Symbol symbol)
{
    return plan.roots.contains(symbol) && !(plan.inputOf(symbol) && plan.inputOf(symbol)->fixed);
}

void setSide(GuessPlan& plan, double side)
{
    for (const auto& [root, role] : plan.roots)
        plan.values[root] = isFreeRoot(plan, root) ? side : plan.values[root];
}

/// What a size must be a multiple of, for whole groups to cover it.
double stepOfSide(GuessPlan& plan)
{
    constexpr double multipleOfAll = 4096 * 3 * 5 * 7;
    setSide(plan, multipleOfAll);
    std::int64_t step = 1;
    for (int axis = 0; axis < plan.launchAxes; ++axis) {
        const double covered = multipleOfAll / plan.valueOf(Polynomial::of(KernelFacts::groupCount(axis)));
        if (covered >= 1 && covered <= 4096)
            step = std::lcm(step, std::llround(covered));
        else if (covered < 1)
            step = std::lcm(step,
                            std::llround(std::min(plan.valueOf(Polynomial::of(KernelFacts::localSize(axis))), 16.0)));
    }
    return static_cast<double>(std::min<std::int64_t>(step, 4096));
}

double mostBytesFor(const GuessPlan& plan, int memory)
{
    const Argument& argument = plan.subject.kernel.args[memory];
    return argument.address == "local" ? 16384 : argument.address == "constant" ? 32768 : 64 << 20;
}

bool isSmallEnough(const GuessPlan& plan)
{
    double items = 1;
    for (int axis = 0; axis < plan.launchAxes; ++axis)
        items *= plan.valueOf(plan.launchSize(axis));
    for (int memory = 0; memory < plan.subject.arguments(); ++memory) {
        const GuessPlan::Shape& shape = plan.shapes[memory];
        const bool mayShrink = std::ranges::any_of(shape.axes, [&](const Polynomial& axis) {
            return plan.resolved(axis).hasAny([&](Symbol one) { return isFreeRoot(plan, one); });
        });
        if (mayShrink && (plan.countOf(shape) > 2 * shape.lanes * mostElements ||
                          (shape.isUnderstood &&
                           plan.countOf(shape) * plan.subject.elementBytes(memory) > mostBytesFor(plan, memory))))
            return false;
    }
    if (items > mostElements)
        return false;
    const Rehearsal rehearsal = plan.rehearse();
    return !rehearsal.isCutShort && items * rehearsal.workPerItem <= mostWork;
}

void chooseSide(GuessPlan& plan)
{
    const double step = stepOfSide(plan);
    for (const double side : {1024, 256, 128, 64, 32, 16}) {
        setSide(plan, std::ceil(plan.choices.value(choiceOfSide, side) / step) * step);
        if (std::ranges::none_of(plan.roots, [&](const auto& root) { return isFreeRoot(plan, root.first); }) ||
            isSmallEnough(plan))
            return;
    }
}

/// How many times its size a buffer needs. A little more than its size is the kernel's own overrun, and counts as 1.
double growthOf(const GuessPlan& plan, int memory, const Rehearsal& rehearsal)
{
    const GuessPlan::Shape& shape = plan.shapes[memory];
    if (!plan.subject.is(memory, Argument::Kind::Buffer) && !plan.subject.is(memory, Argument::Kind::Local))
        return 1;
    const double bytes = std::max(plan.countOf(shape), 1.0) * plan.subject.elementBytes(memory);
    const double ratio = rehearsal.reach[memory].end / bytes;
    const bool isSized = plan.countOf(shape) > 16 ||
                         std::ranges::any_of(shape.axes, [&](const Polynomial& axis) { return plan.hasRoot(axis); });
    if (plan.subject.isData(memory) && isSized && ratio < (shape.isUnderstood ? 1.9 : 1.25))
        return 1;
    const double growth = std::ceil(ratio - (plan.countOf(shape) > 256 ? 0.25 : 0));
    return growth > 1 && growth * bytes <= mostBytesFor(plan, memory) ? growth : 1;
}

/// What is wrong in a rehearsal, the worst first.
struct Flaws {
    Flaws(const GuessPlan& plan, const Rehearsal& rehearsal)
        : isIdle(!rehearsal.mayChange), arrayFaults(rehearsal.arrayFaults.size()),
          faults(rehearsal.dividesByZero ? 1 : 0), isEndless(rehearsal.isCutShort),
          dividesRealByZero(rehearsal.alwaysDividesRealByZero)
    {
        for (int memory = 0; memory < plan.subject.arguments(); ++memory) {
            const Rehearsal::Reach& reach = rehearsal.reach[memory];
            const double growth = growthOf(plan, memory, rehearsal);
            const bool isPast =
                reach.end > growth * plan.countOf(plan.shapes[memory]) * plan.subject.elementBytes(memory);
            const bool isEmpty = std::ranges::any_of(plan.shapes[memory].axes,
                                                     [&](const Polynomial& axis) { return plan.valueOf(axis) < 1; });
            faults += reach.start < 0 || isPast || reach.leavesImage || isEmpty ? 1 : 0;
            grown += growth > 1 && plan.subject.isData(memory) ? 1 : 0;
            collisions += reach.collides ? 1 : 0;
        }
    }

    auto rank() const { return std::tuple(isIdle, isEndless, arrayFaults + faults, dividesRealByZero, collisions); }
    bool isNone() const { return rank() == decltype(rank())(); }

    QString cause() const
    {
        return isIdle                     ? "do nothing"
               : isEndless                ? "take too long"
               : arrayFaults + faults > 0 ? "leave its data or divide by zero"
               : dividesRealByZero        ? "divide by zero"
                                          : "write one place from several work-items";
    }

    bool isIdle;
    std::size_t arrayFaults;
    std::size_t faults;
    bool isEndless;
    bool dividesRealByZero;
    std::size_t collisions = 0;
    std::size_t grown = 0; ///< no flaw, but no way to mend one either
};

/// Changes one input at a time, as long as that helps.
void mendFlaws(GuessPlan& plan)
{
    Flaws flaws(plan, plan.rehearse());
    const std::set<Symbol> steering = steeringInputs(plan);
    double steps = 0;
    for (int round = 0; round < 3; ++round) {
        const auto before = flaws.rank();
        for (const Symbol input : plan.inputSymbols()) {
            const bool isSize = isFreeRoot(plan, input);
            const bool mayHelp = isSize ? flaws.arrayFaults + flaws.faults > 0 || flaws.isIdle
                                        : plan.isOpen(input) && (steering.contains(input) || flaws.isIdle ||
                                                                 flaws.dividesRealByZero || flaws.arrayFaults > 0);
            if (!mayHelp || plan.choices.contains(choiceOfValue(plan.nameOf(input))))
                continue;
            for (const double value : otherValuesFor(plan, input)) {
                if (flaws.isNone() || steps > mostStepsOfSearch)
                    return;
                const double earlier = std::exchange(plan.values[input], value);
                const Rehearsal rehearsal = plan.rehearse();
                Flaws others(plan, rehearsal);
                steps += rehearsal.steps + 5000;
                // A real or a size that ends a collision has only kept the work-items from getting there.
                if (plan.inputOf(input)->isReal() || isSize)
                    others.collisions = std::max(others.collisions, flaws.collisions);
                if (others.rank() < flaws.rank() && (flaws.isIdle || others.grown <= flaws.grown)) {
                    plan.notes[input] = {phrase("with %1, the kernel would %2", earlier, flaws.cause()), true};
                    flaws = others;
                } else {
                    plan.values[input] = earlier;
                }
            }
        }
        if (flaws.rank() == before)
            return;
    }
}

/// A kernel that is not told where its data ends, and looks back, must start further in.
void chooseOffset(GuessPlan& plan)
{
    const auto looksBeforeStart = [&] {
        return std::ranges::any_of(plan.rehearse().reach,
                                   [](const Rehearsal::Reach& reach) { return reach.start < 0; });
    };
    if (plan.facts.usesGroups() || std::ranges::any_of(plan.axes, &GuessPlan::Axis::isDeclared))
        return;
    for (plan.offset = 0; plan.offset <= 8; ++plan.offset) {
        if (!looksBeforeStart())
            return;
    }
    plan.offset = 0;
}

void fitShapes(GuessPlan& plan)
{
    const Rehearsal rehearsal = plan.rehearse();
    plan.samplesNormalized = rehearsal.samplesBetweenPixels && rehearsal.farthestSample < 2;
    for (int memory = 0; memory < plan.subject.arguments(); ++memory) {
        GuessPlan::Shape& shape = plan.shapes[memory];
        const Rehearsal::Reach& reach = rehearsal.reach[memory];
        if (!rehearsal.mayChange && reach.isWritten && !reach.getsNonZeros)
            plan.data[memory].isInput = true; // so that it can be seen to be cleared
        if (shape.axes.empty())
            continue;
        const double scale = plan.choices.value(choiceOfScale(plan.subject.kernel.args[memory].name), 1);
        const double growth = growthOf(plan, memory, rehearsal) * scale;
        if (growth > 1) {
            shape.axes.back() = shape.axes.back() * growth;
            shape.isPicture = false;
            shape.note =
                scale > 1 ? triedNote : GuessNote{"it holds what sample work-items reach with these values", true};
        }
        const double room = std::floor(mostBytesFor(plan, memory) / plan.subject.elementBytes(memory));
        if (plan.countOf(shape) > room && plan.subject.is(memory, Argument::Kind::Buffer) && !shape.isUnderstood)
            shape = {{std::max(room, 1.0)}, 1, false, false, shape.note};
        if (std::ranges::any_of(shape.axes, [&](const Polynomial& axis) { return plan.valueOf(axis) < 1; }))
            shape = {{1}, 1, false, false, {"the kernel's indices give it no size", true}};
    }
}

} // namespace

std::set<Symbol> steeringInputs(const GuessPlan& plan)
{
    std::set<Symbol> steering = plan.facts.tested;
    steering.insert(plan.facts.divisors.begin(), plan.facts.divisors.end());
    for (const std::vector<KernelFacts::Access>& accesses : plan.facts.accesses) {
        for (const KernelFacts::Access& access : accesses) {
            steering.merge(plan.facts.sourcesOf(access.offset));
            for (const Polynomial& coordinate : access.coordinates)
                steering.merge(plan.facts.sourcesOf(coordinate));
        }
    }
    return steering;
}

bool hasFlaws(const GuessPlan& plan, const Rehearsal& rehearsal)
{
    return !Flaws(plan, rehearsal).isNone();
}

std::vector<double> otherValuesFor(const GuessPlan& plan, Symbol input)
{
    const GuessSubject::Input& about = *plan.inputOf(input);
    double side = 256;
    for (const auto& [root, role] : plan.roots)
        side = root == plan.roots.begin()->first ? plan.values.at(root) : std::max(side, plan.values.at(root));
    std::vector<double> values = plan.roots.contains(input) ? std::vector<double>{64, 32, 16, 8, 4, 3, 2}
                                 : about.isReal() ? std::vector<double>{1, 0.5, 0, 2, side / 2, 0.01, -1, side}
                                                  : std::vector<double>{1, 0, 2, 4, side / 2, side, 3, 16, side - 1};
    // A loop of no passes would only hide what is wrong in it.
    const bool endsLoop = std::ranges::any_of(plan.facts.symbols, [&](const KernelFacts::Meaning& meaning) {
        return meaning.kind == KernelFacts::Meaning::Kind::Counter && meaning.count.factorOf(input).isPositive();
    });
    const bool isFilter =
        endsLoop && integerNamed(about.name) <= 3 && plan.values.at(input) <= 3 && plan.values.at(input) > 1;
    std::erase_if(values, [&](double value) {
        return value == plan.values.at(input) || (endsLoop && value == 0) || (isFilter && value == 1) ||
               (about.scalar.bytes == 1 && value > 127) || (!about.isReal() && value != std::floor(value));
    });
    return values;
}

void chooseValues(GuessPlan& plan)
{
    const auto takeChoices = [&] {
        for (const Symbol input : plan.inputSymbols()) {
            if (const QString choice = choiceOfValue(plan.nameOf(input)); plan.choices.contains(choice)) {
                plan.values[input] = plan.choices[choice];
                plan.notes[input] = triedNote;
            }
        }
    };
    takeChoices();
    chooseSide(plan);
    takeChoices();
    chooseOffset(plan);
    mendFlaws(plan);
    fitShapes(plan);

    const std::set<Symbol> steering = steeringInputs(plan);
    for (const Symbol input : plan.inputSymbols()) {
        const GuessSubject::Input& about = *plan.inputOf(input);
        const bool isNamed = about.isReal() ? realNamed(about.name).has_value() : integerNamed(about.name).has_value();
        if (plan.isOpen(input))
            plan.notes.try_emplace(
                input, isNamed ? GuessNote{"a usual value for this name"}
                               : GuessNote{"nothing tells its value", steering.contains(input) && !about.isReal()});
    }
}

} // namespace kp
