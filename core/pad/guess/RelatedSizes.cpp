#include "core/pad/guess/IndexTerms.h"
#include "core/pad/guess/PlanSteps.h"

namespace kp {
namespace {

/// What the indices do with the inputs.
struct InputUses {
    explicit InputUses(const GuessPlan& plan)
    {
        forEachIndex(plan, [&](int, const KernelFacts::Access&, const IndexTerms& index) {
            offsets.merge(index.offset.symbols());
            for (const IndexTerms::Term& term : index.terms) {
                strides.merge(term.stride.symbols());
                if (term.axis >= 0)
                    itemStrides.merge(term.stride.symbols());
                const bool slides = term.axis < 0 && !term.isLimited &&
                                    std::ranges::any_of(index.terms, [&](const IndexTerms::Term& other) {
                                        return other.axis >= 0 && other.stride == term.stride;
                                    });
                (slides ? windows : counts).merge(nominal(term.count.value_or(0)).symbols());
            }
        });
        // A window also slides behind a clamp or a test.
        const auto addWindowsIn = [&](const Polynomial& value) {
            const IndexTerms index(plan, value);
            for (const IndexTerms::Term& term : index.terms) {
                if (term.axis < 0 && term.count &&
                    !plan.facts.varies(plan.facts.symbols[term.value.symbol().value_or(0)].count) &&
                    std::ranges::any_of(index.terms, [&](const IndexTerms::Term& other) {
                        return other.axis >= 0 && other.stride == term.stride;
                    }))
                    windows.merge(term.count->symbols());
            }
        };
        for (const KernelFacts::Meaning& meaning : plan.facts.symbols) {
            if (meaning.kind == KernelFacts::Meaning::Kind::Bounded)
                addWindowsIn(meaning.operand);
        }
        for (int memory = 0; memory < plan.subject.arguments(); ++memory) {
            for (const KernelFacts::Access& access : plan.facts.accessesOf(memory)) {
                for (const KernelFacts::Limit& limit : access.limits)
                    addWindowsIn(limit.value);
                for (const Polynomial& coordinate : access.coordinates)
                    addWindowsIn(coordinate);
            }
        }
    }

    std::set<Symbol> counts;
    std::set<Symbol> windows; ///< of loops that go through a work-item's neighbours
    std::set<Symbol> strides;
    std::set<Symbol> itemStrides;
    std::set<Symbol> offsets;
};

/// How far the terms reach, with a window that lies ahead of the work-item.
Polynomial rowOf(const GuessPlan& plan, const std::vector<IndexTerms::Term>& terms, const Polynomial& offset)
{
    Polynomial span = 1;
    Polynomial exact = 1 + offset.termsWhere([](const Polynomial& term) { return term.constant().has_value(); });
    for (const IndexTerms::Term& term : terms) {
        exact = exact + term.span() - term.stride;
        span = plan.valueOf(term.span()) >= plan.valueOf(span) ? term.span() : span;
    }
    if (!plan.hasRoot(span))
        return plan.valueOf(exact) > plan.valueOf(span) ? exact : span;
    const bool hasWindow = (exact - span).hasAny([&](Symbol symbol) { return plan.isOpen(symbol); });
    return hasWindow && plan.valueOf(offset) >= 0 && plan.valueOf(exact) > plan.valueOf(span) ? exact : nominal(span);
}

/// An input that only multiplies is as long as what lies between two of its steps. False if there is none left.
bool deriveInnermostStrides(GuessPlan& plan, std::set<Symbol>& open)
{
    const auto isOpen = [&](Symbol symbol) { return open.contains(symbol); };
    std::map<Symbol, Polynomial> lengths;
    bool isAmbiguous = false; // `2 * (y * pitch + x)` takes pairs, or every other element of every other row
    forEachIndex(plan, [&](int, const KernelFacts::Access&, const IndexTerms& index) {
        std::vector<IndexTerms::Term> known = index.terms;
        std::erase_if(known, [&](const IndexTerms::Term& term) { return term.stride.hasAny(isOpen); });
        const int innermost = known.empty() ? 0 : std::max(known.front().axis, 0);
        const IndexTerms::Term* next = nullptr;
        const auto distance = [&](const IndexTerms::Term& term) {
            return std::pair(std::ranges::count_if(term.stride.symbols(), isOpen),
                             term.axis < 0 ? 3 : std::abs(term.axis - innermost));
        };
        for (const IndexTerms::Term& term : index.terms)
            next = term.stride.hasAny(isOpen) && (!next || distance(term) < distance(*next)) ? &term : next;
        if (!next || distance(*next).first > 1 || next->stride.terms().size() > 1)
            return;
        const std::set<Symbol> symbols = next->stride.symbols();
        const Symbol stride = *std::ranges::find_if(symbols, isOpen);
        // What is further out than this stride does not lie between its steps.
        std::erase_if(known, [&](const IndexTerms::Term& term) {
            return term.axis < 0 && term.stride.hasAny([&](Symbol one) { return plan.roots.contains(one); }) &&
                   next->axis < 0;
        });
        Polynomial unit = next->stride.factorOf(stride);
        for (const IndexTerms::Term& term : index.terms) {
            if (const auto other = term.stride.over(Polynomial::of(stride));
                term.stride.has(stride) && plan.valueOf(*other * 1024) < plan.valueOf(unit * 1024))
                unit = *other;
        }
        if (const Polynomial step = index.offset.factorOf(stride);
            step.constant() > 0 && plan.valueOf(step) < plan.valueOf(unit))
            unit = step;
        isAmbiguous |= unit.constant() > 1 && unit.constant() < 3;
        const auto length = rowOf(plan, known, index.offset).over(unit);
        if (length && (!lengths.contains(stride) || plan.valueOf(*length) > plan.valueOf(lengths[stride])))
            lengths[stride] = *length;
    });
    for (const auto& [stride, length] : lengths) {
        open.erase(stride);
        const bool isSizeItself = sizeRoleOf(plan.nameOf(stride)) != SizeRole::None && plan.valueOf(length) <= 4;
        if (isSizeItself || !plan.derive(stride, length))
            plan.addRoot(stride);
        else
            plan.notes[stride] = {"it is the distance between rows or elements, which have no gaps", isAmbiguous};
    }
    return !lengths.empty();
}

/// As `n` in `if (y * width + x < n)`.
void deriveTotals(GuessPlan& plan)
{
    for (int memory = 0; memory < plan.subject.arguments(); ++memory) {
        for (const KernelFacts::Access& access : plan.facts.accessesOf(memory)) {
            for (const KernelFacts::Limit& limit : access.limits) {
                const auto total = limit.count.symbol();
                const IndexTerms index(plan, limit.value);
                if (total && plan.isOpen(*total) && index.isUnderstood && plan.hasRoot(index.span) &&
                    !limit.isOfEquality && index.terms.size() > 1 && index.terms.front().axis >= 0 &&
                    index.terms.back().axis > index.terms.front().axis)
                    plan.derive(*total, index.span);
            }
        }
    }
}

/// A launch over a list of pixels gets a picture.
void spreadOverPicture(GuessPlan& plan)
{
    const auto count = plan.launchSize(0).symbol();
    if (plan.launchAxes > 1 || plan.facts.usesGroups() || !count || plan.roots.size() != 1 ||
        !plan.roots.contains(*count) || (plan.inputOf(*count) && plan.inputOf(*count)->fixed))
        return;
    for (int memory = 0; memory < plan.subject.arguments(); ++memory) {
        if (plan.subject.is(memory, Argument::Kind::Buffer) &&
            (namesPicture(plan.subject.kernel.args[memory].name) || plan.subject.types[memory]->name == "uchar4")) {
            const Polynomial width = plan.addFreeSize(SizeRole::Width);
            plan.derive(*count, width * plan.addFreeSize(SizeRole::Height));
            return;
        }
    }
}

} // namespace

void findRelatedSizes(GuessPlan& plan)
{
    deriveTotals(plan);
    const InputUses uses(plan);
    std::set<Symbol> openStrides;
    std::vector<Symbol> spareCounts;
    for (const Symbol input : plan.inputSymbols()) {
        const GuessSubject::Input& about = *plan.inputOf(input);
        const SizeRole role = sizeRoleOf(about.name);
        const bool isHinted = integerNamed(about.name) && role == SizeRole::None;
        const bool isInIndex = uses.counts.contains(input) || uses.strides.contains(input);
        if (about.fixed && *about.fixed >= 32 && isInIndex && !namesGroupSize(about.name))
            plan.addRoot(input);
        if (!plan.isOpen(input) || about.isReal() || about.scalar.bytes == 1)
            continue;
        if (uses.windows.contains(input) && !uses.itemStrides.contains(input) && role <= SizeRole::Count) {
            plan.values[input] = isHinted && plan.values[input] > 0 ? std::min(plan.values[input], 16.0) : 3;
            plan.notes[input] = {"a loop goes through this many neighbours"};
        } else if (uses.strides.contains(input) && !uses.counts.contains(input) &&
                   (!isHinted || namesGroupSize(about.name))) {
            openStrides.insert(input);
        } else if (role == SizeRole::Count && !isInIndex && !plan.facts.tested.contains(input)) {
            spareCounts.push_back(input);
        } else if (role != SizeRole::None || (uses.counts.contains(input) && (!isHinted || plan.values[input] == 0))) {
            plan.addRoot(input);
        } else if (uses.offsets.contains(input) && !isHinted) {
            plan.values[input] = 0;
            plan.notes[input] = {"it is added to an index"};
        }
    }
    while (deriveInnermostStrides(plan, openStrides)) {
    }
    for (const Symbol stride : openStrides)
        plan.addRoot(stride);
    spreadOverPicture(plan);
    for (const Symbol count : spareCounts) {
        const Polynomial items = plan.launchSize(0) * plan.launchSize(1) * plan.launchSize(2);
        if (!plan.hasRoot(items) || !plan.derive(count, items))
            plan.addRoot(count);
    }
}

} // namespace kp
