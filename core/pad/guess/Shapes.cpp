#include "core/pad/guess/IndexTerms.h"
#include "core/pad/guess/PlanSteps.h"

#include <cmath>
#include <numeric>

namespace kp {
namespace {

using Shape = GuessPlan::Shape;
using Terms = std::vector<IndexTerms::Term>;

/// The factors of a stride that are sizes: `width` for `4 * width`.
Polynomial sizesIn(const GuessPlan& plan, const Polynomial& stride)
{
    if (stride.terms().size() != 1)
        return plan.hasRoot(stride) ? nominal(stride) : 1;
    Polynomial::Product product = stride.terms().begin()->first;
    std::erase_if(product, [&](const auto& factor) { return !plan.hasRoot(Polynomial::of(factor.first)); });
    return {product, 1};
}

/// The terms that move along each axis of the data, the innermost first.
std::vector<Terms> levelsOf(const GuessPlan& plan, const IndexTerms& index)
{
    std::vector<Terms> levels(1);
    Polynomial sizes = 1;
    for (const IndexTerms::Term& term : index.terms) {
        const Terms& below = levels.back();
        const auto isOfOtherAxis = [&](const IndexTerms::Term& lower) {
            return lower.axis >= 0 && lower.axis != term.axis;
        };
        // In a transposed tile, the column comes from the work-item of one axis and the group of the other.
        const bool isTile = term.value == Polynomial::of(KernelFacts::groupId(std::max(term.axis, 0))) &&
                            sizesIn(plan, index.terms.back().stride) != 1;
        const bool isFixedRow = term.axis >= 0 && !isTile && std::ranges::any_of(below, isOfOtherAxis) &&
                                std::ranges::count(below, term.axis, &IndexTerms::Term::axis) == 0 &&
                                plan.valueOf(term.stride) >= 8 * plan.valueOf(below.front().stride);
        if (isFixedRow || sizesIn(plan, term.stride) != sizes)
            levels.emplace_back();
        sizes = sizesIn(plan, term.stride);
        levels.back().push_back(term);
    }
    return levels;
}

class Shaper {
public:
    explicit Shaper(GuessPlan& plan) : m_plan(plan) {}

    Shape bufferShape(int memory) const
    {
        std::optional<Shape> best;
        bool isUnderstood = true;
        for (const KernelFacts::Access& access : m_plan.facts.accessesOf(memory)) {
            const Shape shape = shapeFor(memory, IndexTerms::of(m_plan, memory, access),
                                         std::ceil(access.bytes / m_plan.subject.elementBytes(memory)));
            isUnderstood &= shape.isUnderstood;
            const auto rank = [&](const Shape& one) {
                return std::tuple(m_plan.countOf(one), one.isUnderstood, one.axes.size());
            };
            if (!best || rank(shape) > rank(*best))
                best = shape;
        }
        Shape shape = best.value_or(Shape{launchShape(memory), 1, true, false, {"no index tells its size"}});
        shape.isUnderstood = isUnderstood;
        if (!isUnderstood)
            shape.note = {"not all of its indices can be followed, so it may need another size", true};
        return shape;
    }

    Shape imageShape(int memory) const
    {
        const QString kind = m_plan.subject.kernel.args[memory].imageKind();
        Shape shape{.isPicture = true, .note = {"as far as its coordinates go"}};
        for (int axis = 0; axis < kind[0].digitValue() + (kind.endsWith("array") ? 1 : 0); ++axis) {
            std::optional<Polynomial> widest;
            for (const KernelFacts::Access& access : m_plan.facts.accessesOf(memory)) {
                if (axis >= std::ssize(access.coordinates))
                    continue;
                const IndexTerms index(m_plan, access.coordinates[axis], access.limits);
                const Polynomial extent = nominal(index.span);
                shape.isUnderstood &= index.isUnderstood || access.isSampled;
                if (index.isUnderstood && m_plan.valueOf(extent) >= 8 &&
                    (!widest || m_plan.valueOf(extent) > m_plan.valueOf(*widest)))
                    widest = extent;
            }
            const bool followsLaunch = axis < m_plan.launchAxes && m_plan.hasRoot(m_plan.launchSize(axis));
            shape.axes.push_back(widest          ? *widest
                                 : followsLaunch ? nominal(m_plan.launchSize(axis))
                                 : axis == 2     ? 8
                                                 : 256);
        }
        return shape;
    }

private:
    std::vector<Polynomial> launchShape(int memory) const
    {
        if (m_plan.subject.is(memory, Argument::Kind::Local))
            return {
                m_plan.resolved(Polynomial::of(KernelFacts::localSize(0)) * Polynomial::of(KernelFacts::localSize(1)) *
                                Polynomial::of(KernelFacts::localSize(2)))};
        std::vector<Polynomial> axes;
        for (int axis = 0; axis < m_plan.launchAxes; ++axis) {
            const Polynomial size = m_plan.launchSize(axis);
            if (m_plan.hasRoot(size) || m_plan.valueOf(size) > 64)
                axes.push_back(m_plan.hasRoot(size) ? sizesIn(m_plan, size) : size);
        }
        if (axes.empty())
            axes.push_back(m_plan.roots.empty() ? 1024 : Polynomial::of(m_plan.roots.begin()->first));
        return axes;
    }

    bool isDeclared(const IndexTerms::Term& top) const
    {
        const bool isOfInput = top.count && top.count->hasAny([&](Symbol one) {
            return m_plan.roots.contains(one) && !m_plan.facts.is(one, KernelFacts::Meaning::Kind::FreeSize);
        });
        const bool isLarge = top.count && m_plan.valueOf(*top.count) > 16;
        return isOfInput || (isLarge && top.axis >= 0 && (top.isLimited || m_plan.axes[top.axis].isDeclared));
    }

    /// In steps of the stride. Where the kernel is told the size, only its other arguments can add to that: any more is
    /// the kernel's own overrun, which is not to be hidden.
    Polynomial outermostExtent(int memory, const IndexTerms& index, const Terms& level, const Polynomial& stride,
                               double width, Shape& shape) const
    {
        const auto inSteps = [&](const Polynomial& value) { return value.over(stride).value_or(0); };
        Polynomial exact = inSteps(index.offset) + (stride == 1 ? width : 1);
        const IndexTerms::Term* top = nullptr;
        for (const IndexTerms::Term& term : level) {
            exact = exact + inSteps(term.span() - term.stride);
            top = term.count && (!top || m_plan.valueOf(term.span()) >= m_plan.valueOf(top->span())) ? &term : top;
        }
        if (!top && m_plan.valueOf(exact) > 1 << 28 && exact.constant()) {
            shape.note = {"the kernel's index is too large for any buffer", true};
            return 1;
        }
        if (!top)
            return exact;
        const Polynomial base = isDeclared(*top) ? nominal(inSteps(top->span())) : inSteps(top->span());
        Polynomial more = (exact - base).termsWhere([&](const Polynomial& term) { return m_plan.valueOf(term) != 0; });
        Polynomial end = index.offset + width;
        for (const IndexTerms::Term& term : index.terms)
            end = end + term.span() - term.stride;
        if (m_plan.valueOf(end) <= m_plan.valueOf(base) * m_plan.valueOf(stride))
            return base;
        // Rows with a margin on both sides have one above and below too.
        const Polynomial margin = stride - index.terms.front().span();
        if (stride.terms().size() > 1 && !m_plan.hasRoot(margin) && m_plan.valueOf(margin) > 0)
            return base + margin;
        if (m_plan.valueOf(more) <= 0)
            return base;
        const Polynomial fractions =
            more.termsWhere([](const Polynomial& term) { return nominal(term + 1) != term && !term.constant(); });
        more = more - fractions + m_plan.valueOf(fractions);
        const bool isOffsets =
            memory < m_plan.subject.arguments() && m_plan.data[memory].role == GuessPlan::Data::Role::Offsets;
        const bool isAnotherPart = 2 * m_plan.valueOf(more) >= m_plan.valueOf(base);
        const bool isOfArguments = nominal(more).hasAny([&](Symbol one) { return m_plan.isOpen(one); });
        if (isOffsets || isAnotherPart || (!m_plan.hasRoot(base) && !isDeclared(*top)))
            return base + (isAnotherPart && m_plan.hasRoot(more) ? nominal(more) : more);
        if (isDeclared(*top) && (!isOfArguments || m_plan.valueOf(index.offset) < 0))
            return base;
        shape.note = {"it is made longer, since the kernel reads or writes ahead; that may be the kernel's fault",
                      true};
        return base + more;
    }

    /// Where each work-item takes two rows, the stride is two rows long. The step to the second tells that, or else
    /// that the rows below take only a part of it.
    Polynomial shortestRow(int memory, Polynomial stride, const Terms& below) const
    {
        std::vector<Polynomial> steps;
        for (const KernelFacts::Access& access : m_plan.facts.accessesOf(memory)) {
            const Polynomial offset = IndexTerms::of(m_plan, memory, access).offset;
            for (const auto& [product, factor] : offset.terms())
                steps.emplace_back(product, std::abs(factor));
        }
        double span = 1;
        for (const IndexTerms::Term& term : below) {
            span = std::max(span, m_plan.valueOf(nominal(term.span())));
            if (term.axis >= 0 && term.stride.constant() > 1 && m_plan.hasRoot(term.span()))
                steps.push_back(nominal(term.span()));
        }
        for (const Polynomial& step : steps) {
            if (stride.over(step).value_or(0).constant() > 1 && m_plan.valueOf(step) >= span)
                stride = step;
        }
        return stride;
    }

    Shape shapeFor(int memory, const IndexTerms& index, double width) const
    {
        Shape shape{.isUnderstood = index.isUnderstood, .note = {"as far as the kernel's indices go"}};
        const std::vector<Terms> levels = levelsOf(m_plan, index);
        Polynomial stride = 1;
        for (std::size_t level = 1; level < levels.size(); ++level) {
            const Polynomial row = shortestRow(memory, levels[level].front().stride, levels[level - 1]);
            const auto length = row.over(stride);
            if (!length || (level > 1 && m_plan.valueOf(*length) < 2))
                continue;
            shape.axes.push_back(*length);
            stride = row;
        }
        const Terms& top = levels.back();
        const bool isCounted = top.empty() || std::ranges::any_of(top, [](const IndexTerms::Term& term) {
                                   return term.count.has_value();
                               });
        if (isCounted)
            shape.axes.push_back(outermostExtent(memory, index, top, stride, width, shape));
        else if (shape.axes.empty())
            shape.axes = launchShape(memory);
        else
            shape.axes.push_back(launchShape(memory).back());
        if (!shape.isUnderstood && shape.axes.size() == 1 && !m_plan.hasRoot(shape.axes[0]))
            shape.axes =
                m_plan.countOf(shape) < m_plan.countOf({launchShape(memory)}) ? launchShape(memory) : shape.axes;
        tidy(memory, index, shape);
        return shape;
    }

    /// `width * height` becomes two axes, and the numbers of a pixel one element.
    void tidy(int memory, const IndexTerms& index, Shape& shape) const
    {
        if (shape.axes.size() == 1 && shape.axes[0].terms().size() == 1) {
            std::vector<Symbol> sizes;
            for (const auto& [symbol, power] : shape.axes[0].terms().begin()->first) {
                if (power == 1 && m_plan.roots.contains(symbol))
                    sizes.push_back(symbol);
            }
            std::ranges::stable_sort(sizes, {}, [&](Symbol size) { return m_plan.roots[size]; });
            for (std::size_t axis = 1; axis < sizes.size(); ++axis) {
                shape.axes.push_back(Polynomial::of(sizes[axis]));
                shape.axes[0] = *shape.axes[0].over(shape.axes.back());
            }
        }
        for (; shape.axes.size() > (m_plan.subject.is(memory, Argument::Kind::Local) ? 1 : 3); shape.axes.pop_back())
            shape.axes[shape.axes.size() - 2] = shape.axes[shape.axes.size() - 2] * shape.axes.back();

        const auto isOfItems = [](const IndexTerms::Term& term) { return term.axis >= 0; };
        shape.isPicture = shape.axes.size() == 2 && !index.terms.empty() && isOfItems(index.terms.back()) &&
                          (index.terms.size() == 1 || std::ranges::count_if(index.terms, isOfItems) > 1);
        const Polynomial unit = shape.axes[0].over(sizesIn(m_plan, shape.axes[0])).value_or(1);
        const double lanes = m_plan.valueOf(unit);
        const auto firstItem = std::ranges::find_if(index.terms, isOfItems);
        if (shape.isPicture && (lanes == 3 || lanes == 4) &&
            m_plan.subject.types[memory]->shape == ElementType::Shape::Scalar && firstItem->stride == unit &&
            shape.axes[0] != unit) {
            shape.lanes = static_cast<int>(lanes);
            shape.axes[0] = *shape.axes[0].over(unit);
        }
    }

    GuessPlan& m_plan;
};

/// How many steps of its stride an index into the memory can take, by what is known without it.
std::optional<Polynomial> roomFor(const GuessPlan& plan, int memory, const Polynomial& stride)
{
    if (const std::int64_t bytes = plan.subject.model.memories[memory].sizeBytes; bytes > 0)
        return std::max(std::floor(static_cast<double>(bytes) / plan.valueOf(stride)), 1.0);
    for (const KernelFacts::Access& access : plan.facts.accessesOf(memory)) {
        const IndexTerms index = IndexTerms::of(plan, memory, access);
        if (index.isUnderstood && !index.terms.empty() && index.terms.back().stride == stride &&
            plan.valueOf(index.span) > 8)
            return nominal(*index.terms.back().count);
    }
    return std::nullopt;
}

Polynomial rangeOfIndices(GuessPlan& plan, int memory)
{
    const int target = plan.data[memory].target;
    const auto isOwnLoad = [&](Symbol symbol) {
        return plan.facts.is(symbol, KernelFacts::Meaning::Kind::Loaded) && plan.facts.symbols[symbol].index == memory;
    };
    if (plan.data[memory].role == GuessPlan::Data::Role::Permutation) {
        const Shape own = Shaper(plan).bufferShape(memory);
        return std::accumulate(own.axes.begin(), own.axes.end(), Polynomial(1), std::multiplies());
    }
    for (const KernelFacts::Access& access : plan.facts.accessesOf(target)) {
        for (const IndexTerms::Term& term : IndexTerms::of(plan, target, access).terms) {
            if (!term.value.hasAny(isOwnLoad))
                continue;
            if (term.count)
                return nominal(*term.count);
            if (const auto room = roomFor(plan, target, term.stride))
                return *room;
        }
    }
    for (const Symbol input : plan.inputSymbols()) {
        if (namesBins(plan.nameOf(input)) && !plan.inputOf(input)->isReal())
            return Polynomial::of(input);
    }
    if (plan.subject.elementBytes(memory) == 1 || plan.facts.isWritten(target) ||
        !plan.subject.is(target, Argument::Kind::Buffer))
        return plan.subject.types[memory]->commonScalar() == scalars::int8 ? 128 : 256;
    return plan.addFreeSize(SizeRole::None);
}

} // namespace

void findRanges(GuessPlan& plan)
{
    const GuessSubject& subject = plan.subject;
    for (int memory = 0; memory < subject.arguments(); ++memory) {
        if (plan.data[memory].role >= GuessPlan::Data::Role::Indices)
            plan.data[memory].range = rangeOfIndices(plan, memory);
        if (subject.is(memory, Argument::Kind::Image))
            plan.shapes[memory] = Shaper(plan).imageShape(memory);
    }
    for (Symbol symbol = 0; symbol < std::ssize(plan.facts.symbols); ++symbol) {
        const KernelFacts::Meaning& size = plan.facts.symbols[symbol];
        if (size.kind != KernelFacts::Meaning::Kind::ImageSize)
            continue;
        std::vector<Polynomial>& axes = plan.shapes[size.index].axes;
        if (size.axis >= std::ssize(axes)) {
            plan.derive(symbol, 1);
        } else if (plan.roots.contains(symbol) || !plan.derive(symbol, axes[size.axis])) {
            plan.addRoot(symbol, std::array{SizeRole::Width, SizeRole::Height, SizeRole::Depth}[size.axis]);
            axes[size.axis] = Polynomial::of(symbol);
        }
    }
}

void findShapes(GuessPlan& plan)
{
    const GuessSubject& subject = plan.subject;
    for (int memory = 0; memory < subject.arguments(); ++memory) {
        if (subject.blocks.contains(memory))
            plan.shapes[memory] = {.axes = {static_cast<double>(subject.blocks.at(memory))},
                                   .note = {"it is read only at fixed places"}};
        else if (subject.is(memory, Argument::Kind::Buffer) || subject.is(memory, Argument::Kind::Local))
            plan.shapes[memory] = Shaper(plan).bufferShape(memory);
    }
}

} // namespace kp
