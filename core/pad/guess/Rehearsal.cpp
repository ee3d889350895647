#include "core/pad/guess/Rehearsal.h"

#include <cmath>
#include <functional>
#include <span>

namespace kp {
namespace {

using Item = std::array<double, 3>;

constexpr double unknownNumber = std::numeric_limits<double>::quiet_NaN();
constexpr double wordRange = 4294967296.0;

/// From 0 to 1, and the same for the same numbers.
double noise(double a, double b)
{
    const double wave = std::sin(a * 12.9898 + b * 78.233 + 1) * 43758.5453;
    return wave - std::floor(wave);
}

/// Corners, neighbours, the ends of groups, and some between.
std::vector<Item> sampleOf(const NumericLaunch& launch)
{
    std::set<Item> items;
    const auto add = [&](const std::function<double(int, double size, double local)>& place) {
        Item item{};
        for (int axis = 0; axis < 3; ++axis) {
            const double size = std::max(launch.groups[axis] * launch.local[axis], 1.0);
            item[axis] = std::clamp(std::floor(place(axis, size, launch.local[axis])), size > 1 ? launch.offset : 0,
                                    std::max(size - 1, size > 1 ? launch.offset : 0));
        }
        items.insert(item);
    };
    for (int corner = 0; corner < 8; ++corner) {
        const auto isFar = [&](int axis) { return (corner >> axis & 1) != 0; };
        add([&](int axis, double size, double) { return isFar(axis) ? size : 0; });
        add([&](int axis, double, double) { return isFar(axis) ? 1 : 0; });
        add([&](int axis, double, double local) { return isFar(axis) ? local - 1 : 0; });
    }
    add([](int, double, double local) { return local; });
    add([](int, double size, double local) { return size - local; });
    add([](int, double size, double) { return size - 2; });
    add([](int, double size, double) { return size / 2; });
    add([](int, double size, double local) { return size - local / 2 - 1; });
    for (int index = 0; index < 6; ++index)
        add([&](int axis, double size, double) { return size * noise(index, axis); });
    return {items.begin(), items.end()};
}

/// An operation on bits, of which one operand may be unknown.
double bitwise(KernelModel::Op op, double a, double b)
{
    using enum KernelModel::Op;
    constexpr double largestExact = 9e15;
    if (!(std::abs(a) < largestExact && std::abs(b) < largestExact))
        return op == BitAnd && std::fmin(a, b) >= 0 && std::fmin(a, b) < largestExact ? std::fmin(a, b) : unknownNumber;
    const auto x = static_cast<std::int64_t>(a);
    const auto y = static_cast<std::int64_t>(b);
    if (op == ShiftLeft || op == ShiftRight)
        return std::floor(std::ldexp(a, static_cast<int>(y & 63) * (op == ShiftLeft ? 1 : -1)));
    return static_cast<double>(op == BitAnd ? x & y : op == BitOr ? x | y : x ^ y);
}

class Actor {
public:
    Actor(const GuessSubject& subject, const NumericLaunch& launch, Rehearsal& result)
        : m_subject(subject), m_model(subject.model), m_launch(launch), m_result(result)
    {
    }

    void play(const Item& item, int mostSteps)
    {
        m_item = item;
        m_variables.assign(m_model.variables, unknownNumber);
        m_cells.clear();
        m_stepsLeft = mostSteps;
        m_hasGuessed = m_hasDividedRealByZero = false;
        m_accesses = 0;
        run(m_model.steps);
        m_result.isCutShort |= m_stepsLeft < 0;
        m_result.alwaysDividesRealByZero &= m_hasDividedRealByZero || m_accesses == 0;
        m_result.steps += mostSteps - m_stepsLeft;
        m_result.workPerItem += m_accesses + (mostSteps - m_stepsLeft) / 40.0;
    }

private:
    using Op = KernelModel::Op;
    using Step = KernelModel::Step;
    using Space = KernelModel::Memory::Space;
    static constexpr int goesOn = 0;
    static constexpr int endsAll = -1;

    /// An unknown condition goes either way.
    bool isTrue(double condition)
    {
        if (!std::isnan(condition))
            return condition != 0;
        m_hasGuessed = true;
        return noise(m_stepsLeft, m_item[0] + m_item[1]) < 0.5;
    }

    double leaf(const KernelModel::Node& node)
    {
        const int axis = node.index;
        switch (node.op) {
        case Op::Number:
            return node.number;
        case Op::Variable:
            return m_variables[node.index];
        case Op::Input:
        case Op::Macro: {
            const auto input = m_subject.inputOf(node);
            return input ? m_launch.inputs[*input] : unknownNumber;
        }
        case Op::GlobalId:
            return m_item[axis];
        case Op::LocalId:
            return std::fmod(m_item[axis], m_launch.local[axis]);
        case Op::GroupId:
            return std::floor(m_item[axis] / m_launch.local[axis]);
        case Op::GlobalSize:
            return m_launch.groups[axis] * m_launch.local[axis];
        case Op::LocalSize:
            return m_launch.local[axis];
        case Op::GroupCount:
            return m_launch.groups[axis];
        case Op::ImageSize: {
            const double image = value(node.operands[0]);
            return image >= 0 && image < m_subject.arguments() ? m_launch.imageSizes[static_cast<int>(image)][axis]
                                                               : unknownNumber;
        }
        default:
            return unknownNumber;
        }
    }

    double division(Op op, double a, double b)
    {
        if (b == 0) {
            (op == Op::Divide ? m_hasDividedRealByZero : m_result.dividesByZero) = true;
            return unknownNumber;
        }
        if (op == Op::Remainder)
            return std::isfinite(a) ? std::fmod(a, b) : b - 1;
        return op == Op::Divide ? a / b : std::trunc(a / b);
    }

    double logic(const KernelModel::Node& node, double a)
    {
        const double decisive = node.op == Op::Or ? 1 : 0;
        const auto truth = [](double number) { return std::isnan(number) ? number : number != 0 ? 1 : 0; };
        if (node.op == Op::Not)
            return 1 - truth(a);
        if (truth(a) == decisive)
            return decisive;
        const double b = truth(value(node.operands[1]));
        return b == decisive || !std::isnan(a) ? b : a;
    }

    double value(KernelModel::Id id)
    {
        const KernelModel::Node& node = m_model.nodes[id];
        if (node.op <= Op::ImageSize)
            return leaf(node);
        if (--m_stepsLeft < 0)
            return unknownNumber;
        double a = value(node.operands[0]);
        if (node.op == Op::Not || node.op == Op::And || node.op == Op::Or)
            return logic(node, a);
        if (node.op == Op::Select)
            return value(node.operands[isTrue(a) ? 1 : 2]);
        double b = node.operands[1] == KernelModel::none ? 0 : value(node.operands[1]);
        if (node.isUnsigned && node.op > Op::Multiply) {
            a += a < 0 ? wordRange : 0;
            b += b < 0 ? wordRange : 0;
        }
        switch (node.op) {
        case Op::Add:
            return a + b;
        case Op::Subtract:
            return a - b;
        case Op::Multiply:
            return node.isUnsigned && a * b >= wordRange ? std::fmod(a * b, wordRange) : a * b;
        case Op::Divide:
        case Op::Quotient:
        case Op::Remainder:
            return division(node.op, a, b);
        case Op::Min:
            return std::fmin(a, b);
        case Op::Max:
            return std::fmax(a, b);
        case Op::Less:
        case Op::Equal:
            return std::isnan(a - b) ? unknownNumber : (node.op == Op::Less ? a < b : a == b) ? 1 : 0;
        case Op::Truncate:
            return std::trunc(a);
        case Op::Floor:
            return std::floor(a);
        case Op::Function:
            return node.function(a);
        default:
            return bitwise(node.op, a, b);
        }
    }

    double dataAt(int memory, double offset, bool isReal) const
    {
        if (const auto input = m_subject.inputAt(memory, offset))
            return m_launch.inputs[*input];
        const SampleData& data = m_launch.data[memory];
        const double random = data.spread * noise(offset, memory);
        return data.first + data.step * std::floor(offset / m_subject.elementBytes(memory)) +
               (isReal ? random : std::floor(random));
    }

    void noteStore(int memory, double before, double after)
    {
        m_result.reach[memory].isWritten = true;
        m_result.reach[memory].getsNonZeros |= after != 0;
        m_result.mayChange |= after != before;
        m_result.surelyChanges |= after != before && !m_hasGuessed && !m_hasDividedRealByZero;
    }

    /// Gives a number that stands for the pixel.
    double touchImage(int memory, const Step& step)
    {
        double place = 0;
        for (std::size_t axis = 0; axis < std::min<std::size_t>(step.coordinates.size(), 3); ++axis) {
            const double coordinate = value(step.coordinates[axis]);
            m_result.reach[memory].isUnknown |= !step.isSampled && std::isnan(coordinate);
            m_result.reach[memory].leavesImage |=
                !step.isSampled && (coordinate < 0 || coordinate >= m_launch.imageSizes[memory][axis]);
            if (step.isSampled && !std::isnan(coordinate)) {
                m_result.farthestSample = std::max(m_result.farthestSample, coordinate);
                m_result.samplesBetweenPixels |= std::fmod(coordinate, 0.5) != 0;
            }
            place = place * 65536 + coordinate * 16;
        }
        return place;
    }

    double touch(int memory, const Step& step)
    {
        const double offset = value(step.offset);
        Rehearsal::Reach& reach = m_result.reach[memory];
        reach.isUnknown |= !std::isfinite(offset);
        if (!std::isfinite(offset))
            return unknownNumber;
        reach.start = std::min(reach.start, offset);
        reach.end = std::max(reach.end, offset + step.bytes);
        const auto size = static_cast<double>(m_model.memories[memory].sizeBytes);
        if (size > 0 && (offset < 0 || offset + step.bytes > size))
            m_result.arrayFaults.insert(&step);
        return offset;
    }

    void access(const Step& step)
    {
        const double number = value(step.memory);
        const int memory =
            number >= 0 && number < static_cast<double>(m_model.memories.size()) ? static_cast<int>(number) : -1;
        const Space space = memory < 0 ? Space::Private : m_model.memories[memory].space;
        const double offset = memory < 0              ? unknownNumber
                              : space == Space::Image ? touchImage(memory, step)
                                                      : touch(memory, step);
        const bool isData = space == Space::Global || space == Space::Image;
        m_accesses += space == Space::Private ? 0.1 : 1;
        if (m_stepsLeft < 0)
            return;
        if (isData && step.kind == Step::Kind::Write && !std::isnan(offset) && !step.parts.empty() &&
            m_writers.size() < 4000) {
            const auto writer = m_writers.try_emplace({memory, offset + step.parts[0].offset}, m_item).first;
            m_result.reach[memory].collides |= writer->second != m_item;
        }
        if (isData && (step.kind == Step::Kind::Update || (step.kind == Step::Kind::Write && step.parts.empty())))
            noteStore(memory, 0, unknownNumber);
        for (const KernelModel::Part& part :
             step.kind == Step::Kind::Update ? std::span<const KernelModel::Part>() : step.parts) {
            const std::pair cell{memory, offset + part.offset};
            const auto known = std::isnan(offset) ? m_cells.end() : m_cells.find(cell);
            const double initial =
                isData && !std::isnan(offset) ? dataAt(memory, cell.second, part.isReal) : unknownNumber;
            if (step.kind == Step::Kind::Read) {
                m_variables[part.id] = known != m_cells.end() ? known->second : initial;
                continue;
            }
            const double stored = value(part.id);
            if (!std::isnan(offset))
                m_cells[cell] = stored;
            if (isData)
                noteStore(memory, initial, stored);
        }
    }

    /// Gives the label that is left.
    int run(const std::vector<Step>& steps)
    {
        for (const Step& step : steps) {
            int left = --m_stepsLeft < 0 ? endsAll : goesOn;
            switch (left == goesOn ? step.kind : Step::Kind::Leave) {
            case Step::Kind::Assign:
                m_variables[step.target] = value(step.value);
                break;
            case Step::Kind::Subscript:
                if (const double index = value(step.value); index < 0 || index >= step.target)
                    m_result.arrayFaults.insert(&step);
                break;
            case Step::Kind::If:
                left = run(isTrue(value(step.value)) ? step.body : step.otherwise);
                break;
            case Step::Kind::Loop:
            case Step::Kind::Block:
                do
                    left = run(step.body);
                while (left == goesOn && step.kind == Step::Kind::Loop);
                left = left == step.target ? goesOn : left;
                break;
            case Step::Kind::Leave:
                return left == goesOn ? step.target : left;
            default:
                access(step);
            }
            if (left != goesOn)
                return left;
        }
        return goesOn;
    }

    const GuessSubject& m_subject;
    const KernelModel& m_model;
    const NumericLaunch& m_launch;
    Rehearsal& m_result;
    std::map<std::pair<int, double>, Item> m_writers;

    // Of one work-item.
    Item m_item{};
    std::vector<double> m_variables;
    std::map<std::pair<int, double>, double> m_cells; // what it has written
    int m_stepsLeft = 0;
    double m_accesses = 0;
    bool m_hasGuessed = false;
    bool m_hasDividedRealByZero = false;
};

} // namespace

Rehearsal::Rehearsal(const GuessSubject& subject, const NumericLaunch& launch, int mostSteps)
    : reach(std::max(subject.model.memories.size(), subject.kernel.args.size()))
{
    Actor actor(subject, launch, *this);
    const std::vector<Item> items = sampleOf(launch);
    for (const Item& item : items)
        actor.play(item, mostSteps);
    alwaysDividesRealByZero &= mayChange;
    workPerItem /= static_cast<double>(items.size());
}

} // namespace kp
