#include "core/pad/guess/FactFinder.h"

#include "core/pad/guess/SymbolicValues.h"

#include <QScopedValueRollback>

namespace kp {
namespace {

class FactFinder {
public:
    explicit FactFinder(const GuessSubject& subject) : m_subject(subject), m_facts(subject) {}

    KernelFacts find()
    {
        for (const KernelModel::Node& node : m_subject.model.nodes) {
            if (node.op >= Op::GlobalId && node.op <= Op::GroupCount)
                m_facts.queries.emplace(node.op, node.index);
        }
        run(m_subject.model.steps);
        return std::move(m_facts);
    }

private:
    using Op = KernelModel::Op;
    using Step = KernelModel::Step;
    using Kind = KernelFacts::Meaning::Kind;
    /// A variable, or else a private memory and an offset in it.
    using Cell = std::pair<int, int>;
    using Shared = std::shared_ptr<const Polynomial>;

    /// One way through the kernel. Changes are listed, since copies of all values at each branch would take too long.
    struct Path {
        std::map<Cell, Shared> changed;
        SymbolicValues::Comparisons known;
        bool hasLeft = false;
    };
    struct Mark {
        std::size_t changes;
        std::size_t known;
    };

    static constexpr int mostSteps = 400'000;
    static constexpr std::size_t mostAccesses = 200;

    static Cell variable(int index) { return {-1, index}; }
    Mark mark() const { return {m_changes.size(), m_known.size()}; }

    void set(Cell cell, const Polynomial& value)
    {
        m_changes.emplace_back(cell, std::exchange(m_cells[cell], std::make_shared<Polynomial>(value)));
    }

    Polynomial get(Cell cell) { return m_cells[cell] ? *m_cells[cell] : m_values.unknown({}, true); }

    Path pathSince(Mark start)
    {
        Path path{.known = {m_known.begin() + static_cast<std::ptrdiff_t>(start.known), m_known.end()}};
        for (std::size_t index = start.changes; index < m_changes.size(); ++index)
            path.changed[m_changes[index].first] = m_cells[m_changes[index].first];
        m_steps += static_cast<int>(path.changed.size() / 16);
        return path;
    }

    /// Does the steps, and takes back what they have done.
    Path explore(const std::vector<Step>& steps, const SymbolicValues::Comparisons& known = {})
    {
        const Mark start = mark();
        m_known.insert(m_known.end(), known.begin(), known.end());
        const bool hasLeft = !run(steps);
        Path path = pathSince(start);
        path.hasLeft = hasLeft;
        for (; m_changes.size() > start.changes; m_changes.pop_back())
            m_cells[m_changes.back().first] = m_changes.back().second;
        m_known.resize(start.known);
        return path;
    }

    void follow(const Path& path)
    {
        for (const auto& [cell, value] : path.changed)
            set(cell, *value);
        m_known.insert(m_known.end(), path.known.begin(), path.known.end());
    }

    Path merged(const Path& first, const Path& second)
    {
        if (first.hasLeft || second.hasLeft)
            return first.hasLeft ? second : first;
        Path both{first.changed};
        both.changed.insert(second.changed.begin(), second.changed.end());
        for (auto& [cell, value] : both.changed) {
            const Shared a = first.changed.contains(cell) ? first.changed.at(cell) : m_cells[cell];
            const Shared b = second.changed.contains(cell) ? second.changed.at(cell) : m_cells[cell];
            if (a && b && a != b)
                value = std::make_shared<Polynomial>(m_values.either(*a, first.known, *b, second.known));
        }
        return both;
    }

    Polynomial value(KernelModel::Id id)
    {
        if (id == KernelModel::none)
            return 0;
        const KernelModel::Node& node = m_subject.model.nodes[id];
        if (++m_steps > 4 * mostSteps)
            return m_values.unknown({}, true);
        switch (node.op) {
        case Op::Number:
            return node.number;
        case Op::Variable:
            return get(variable(node.index));
        case Op::Input:
        case Op::Macro:
            return inputOrUnknown(m_subject.inputOf(node));
        case Op::GlobalId:
            return KernelFacts::globalId(node.index);
        case Op::LocalId:
            return Polynomial::of(KernelFacts::localId(node.index));
        case Op::GroupId:
            return Polynomial::of(KernelFacts::groupId(node.index));
        case Op::GlobalSize:
            return KernelFacts::globalSize(node.index);
        case Op::LocalSize:
            return Polynomial::of(KernelFacts::localSize(node.index));
        case Op::GroupCount:
            return Polynomial::of(KernelFacts::groupCount(node.index));
        case Op::ImageSize:
            return m_values.shared({Kind::ImageSize, memoryOf(node.operands[0]).value_or(0), node.index});
        default:
            break;
        }
        const Polynomial a = value(node.operands[0]);
        const Polynomial b = value(node.operands[1]);
        if (node.op == Op::Quotient || node.op == Op::Remainder)
            m_facts.divisors.merge(m_facts.sourcesOf(b));
        return m_values.apply(node.op, a, b, value(node.operands[2]));
    }

    Polynomial inputOrUnknown(std::optional<int> input)
    {
        return input ? Polynomial::of(KernelFacts::input(*input)) : m_values.unknown({});
    }

    std::optional<int> memoryOf(KernelModel::Id id)
    {
        const double memory = value(id).constant().value_or(-1);
        return memory >= 0 && memory < static_cast<double>(m_subject.model.memories.size())
                   ? std::optional(static_cast<int>(memory))
                   : std::nullopt;
    }

    void record(int memory, const Step& step, const Polynomial& offset)
    {
        std::vector<KernelFacts::Access>& accesses = m_facts.accesses[memory];
        if (m_isTrying || accesses.size() >= mostAccesses * (step.kind == Step::Kind::Read ? 1 : 2))
            return;
        KernelFacts::Access access{step.kind, offset, {}, step.bytes, step.isSampled, step.type};
        for (const KernelModel::Id coordinate : step.coordinates)
            access.coordinates.push_back(value(coordinate));
        for (const KernelFacts::Comparison& comparison : m_known)
            std::ranges::copy(m_facts.limitsFrom(comparison), std::back_inserter(access.limits));
        if (std::ranges::count(accesses, access) == 0)
            accesses.push_back(std::move(access));
    }

    Polynomial loaded(int memory, const Polynomial& offset, bool isReal)
    {
        const auto place = offset.constant();
        const auto space = m_subject.model.memories[memory].space;
        if (space == KernelModel::Memory::Space::Private && place)
            return get({memory, static_cast<int>(*place)});
        if (place && m_subject.blocks.contains(memory))
            return inputOrUnknown(m_subject.inputAt(memory, *place));
        // What a work-item finds in local memory is like what it has put there.
        if (space == KernelModel::Memory::Space::Local && m_cells[{memory, -1}] && !isReal)
            return get({memory, -1});
        if (space != KernelModel::Memory::Space::Global)
            return m_values.unknown({}, true);
        const Polynomial load = m_values.shared({Kind::Loaded, memory, -1, offset});
        return isReal ? m_values.unknown({load}) : load;
    }

    void access(const Step& step)
    {
        const auto memory = memoryOf(step.memory);
        const Polynomial offset = value(step.offset);
        const auto space = memory ? m_subject.model.memories[*memory].space : KernelModel::Memory::Space::Image;
        if (memory && space != KernelModel::Memory::Space::Private)
            record(*memory, step, offset);
        for (const KernelModel::Part& part : step.parts) {
            const Polynomial place = offset + part.offset;
            if (step.kind == Step::Kind::Read) {
                set(variable(part.id), memory ? loaded(*memory, place, part.isReal) : m_values.unknown({}, true));
            } else if (step.kind == Step::Kind::Write && space == KernelModel::Memory::Space::Private &&
                       place.constant()) {
                set({*memory, static_cast<int>(*place.constant())}, value(part.id));
            } else if (step.kind == Step::Kind::Write) {
                const Polynomial stored = value(part.id);
                if (space == KernelModel::Memory::Space::Local && stored.symbol() &&
                    m_facts.is(*stored.symbol(), Kind::Loaded))
                    set({*memory, -1}, stored);
            }
        }
    }

    bool branch(const Step& step)
    {
        const Polynomial condition = value(step.value);
        if (const auto truth = condition.constant())
            return run(*truth != 0 ? step.body : step.otherwise);
        m_facts.tested.merge(m_facts.sourcesOf(condition));
        const Path first = explore(step.body, m_values.known(condition, true));
        const Path second = explore(step.otherwise, m_values.known(condition, false));
        const Path both = merged(first, second);
        follow(both);
        return !both.hasLeft;
    }

    bool block(const Step& step)
    {
        m_exits[step.target] = {mark(), {}};
        Path all = explore(step.body);
        for (const Path& exit : m_exits[step.target].second)
            all = merged(exit, all);
        m_exits.erase(step.target);
        follow(all);
        return !all.hasLeft;
    }

    /// The values that the loop changes, each with its step if that is fixed.
    std::map<Cell, std::optional<Polynomial>> stepsIn(const Step& loop)
    {
        const QScopedValueRollback trying(m_isTrying, true);
        const QScopedValueRollback noExits(m_exits, {});
        std::map<Cell, Polynomial> carried;
        std::map<Cell, Shared> before;
        const auto firstNew = static_cast<Symbol>(m_facts.symbols.size());
        for (const Cell& cell : cellsChangedBy(loop)) {
            before[cell] =
                std::exchange(m_cells[cell], std::make_shared<Polynomial>(carried[cell] = m_values.unknown({}, true)));
        }
        const Path pass = explore(loop.body);
        std::map<Cell, std::optional<Polynomial>> steps;
        for (const auto& [cell, start] : carried) {
            m_cells[cell] = before[cell];
            const Polynomial step = pass.changed.contains(cell) ? *pass.changed.at(cell) - start : Polynomial();
            const bool isFixed = !step.hasAny([&](Symbol symbol) {
                return m_facts.varies(symbol) || (symbol >= firstNew && !m_facts.is(symbol, Kind::ImageSize));
            });
            steps[cell] = isFixed ? std::optional(step) : std::nullopt;
        }
        return steps;
    }

    /// Of those that have a value before it.
    std::set<Cell> cellsChangedBy(const Step& step)
    {
        std::set<Cell> cells;
        if (step.kind == Step::Kind::Assign && m_cells[variable(step.target)])
            cells.insert(variable(step.target));
        const KernelModel::Node* memory =
            step.kind == Step::Kind::Write ? &m_subject.model.nodes[step.memory] : nullptr;
        if (memory && memory->op == Op::Number) {
            const auto index = static_cast<int>(memory->number);
            for (auto cell = m_cells.lower_bound({index, 0}); cell != m_cells.end() && cell->first.first == index;
                 ++cell) {
                if (cell->second)
                    cells.insert(cell->first);
            }
        }
        for (const auto* steps : {&step.body, &step.otherwise}) {
            for (const Step& inner : *steps)
                cells.merge(cellsChangedBy(inner));
        }
        return cells;
    }

    /// From the first test that holds at the end of a pass, and that the counter will make fail.
    void countPasses(Symbol counter, const SymbolicValues::Comparisons& known)
    {
        for (const KernelFacts::Comparison& comparison : known) {
            const Polynomial room = comparison.right - comparison.left;
            const Polynomial step = room.factorOf(counter) * -1;
            if (!step.isPositive() || m_facts.varies(step))
                continue;
            if (const auto count = room.with({{counter, 0}}).over(step)) {
                KernelFacts::Meaning& meaning = m_facts.symbols[counter];
                meaning.count = *count;
                meaning.operand = comparison.left.with({{counter, 0}});
                meaning.sources = m_facts.sourcesOf(*count + meaning.operand * 2);
                return;
            }
        }
    }

    void loop(const Step& loop)
    {
        const auto steps = stepsIn(loop);
        const Symbol counter = m_facts.add({Kind::Counter});
        std::map<Cell, Polynomial> starts;
        for (const auto& [cell, step] : steps) {
            starts[cell] = get(cell);
            set(cell, step ? starts[cell] + *step * Polynomial::of(counter) : m_values.unknown({starts[cell]}, true));
        }
        const Path pass = explore(loop.body);
        countPasses(counter, pass.known);
        for (const auto& [cell, value] : pass.changed) {
            const Polynomial& count = m_facts.symbols[counter].count;
            const bool isCounted = steps.contains(cell) && steps.at(cell) && count != 0;
            set(cell, isCounted ? starts[cell] + *steps.at(cell) * count : *value);
        }
    }

    /// False if the end is not reached.
    bool run(const std::vector<Step>& steps)
    {
        for (const Step& step : steps) {
            if (++m_steps > (m_isTrying ? mostSteps : 4 * mostSteps))
                return true;
            if (step.kind == Step::Kind::Assign) {
                set(variable(step.target), value(step.value));
            } else if (step.kind == Step::Kind::Loop) {
                loop(step);
            } else if (step.kind == Step::Kind::Leave) {
                if (const auto exits = m_exits.find(step.target);
                    exits != m_exits.end() && exits->second.second.size() < 16)
                    exits->second.second.push_back(pathSince(exits->second.first));
                return false;
            } else if (step.kind == Step::Kind::If || step.kind == Step::Kind::Block) {
                if (!(step.kind == Step::Kind::If ? branch(step) : block(step)))
                    return false;
            } else if (step.kind != Step::Kind::Subscript) {
                access(step);
            }
        }
        return true;
    }

    const GuessSubject& m_subject;
    KernelFacts m_facts;
    SymbolicValues m_values{m_facts};
    std::map<Cell, Shared> m_cells;
    std::vector<std::pair<Cell, Shared>> m_changes; // with the values before
    SymbolicValues::Comparisons m_known;
    std::map<int, std::pair<Mark, std::vector<Path>>> m_exits; // of the blocks that are open, by label
    bool m_isTrying = false;                                   // no access is recorded
    int m_steps = 0;
};

} // namespace

KernelFacts findFacts(const GuessSubject& subject)
{
    return FactFinder(subject).find();
}

} // namespace kp
