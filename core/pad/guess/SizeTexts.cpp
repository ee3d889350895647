#include "core/pad/guess/SizeTexts.h"

#include "core/pad/lua/LuaText.h"

#include <cmath>

namespace kp {
namespace {

QString axisName(int axis, std::size_t axes)
{
    return axes == 1 ? "count" : std::array{"width", "height", "depth"}[axis];
}

QString grouped(const QString& text)
{
    return text.contains(' ') ? '(' + text + ')' : text;
}

} // namespace

QString wholeText(double number)
{
    return toText(std::llround(std::clamp(number, -1e18, 1e18)));
}

bool isReservedName(const QString& name)
{
    return positionNames().contains(name) || name == "group" || name == "mouse";
}

QString memoryNameOf(const Argument& argument)
{
    return isReservedName(argument.name) ? argument.name + '_' : argument.padName();
}

SizeTexts::SizeTexts(const GuessPlan& plan) : m_plan(plan)
{
    for (int axis = 0; axis < 3 && plan.subject.kernel.requiredSize[0] == 0; ++axis)
        m_texts[KernelFacts::localSize(axis)] = "group." + axisName(axis, 3);
    for (const bool isInput : {true, false}) {
        for (const auto& [isSure, mustBeExact] : {std::pair(true, true), {true, false}, {false, false}}) {
            for (int memory = 0; memory < plan.subject.arguments(); ++memory) {
                const bool isUsed = !plan.facts.accessesOf(memory).empty();
                if (plan.subject.isData(memory) && plan.data[memory].isInput == isInput && !leads(memory) &&
                    (!isSure || (isUsed && !plan.shapes[memory].note.isDoubtful)))
                    lead(memory, mustBeExact);
            }
        }
        followLeaders();
    }
}

bool SizeTexts::leads(int memory) const
{
    return m_numbered.lower_bound({memory, 0}) != m_numbered.lower_bound({memory + 1, 0});
}

QString SizeTexts::axisOf(int memory, int axis) const
{
    const Polynomial& size = m_plan.shapes[memory].axes[axis];
    if (m_numbered.contains({memory, axis}))
        return wholeText(m_plan.valueOf(size));
    // A bare number would give way to any file.
    const QString text = m_pinned.contains({memory, axis}) ? wholeText(m_plan.valueOf(size)) : of(size);
    return leads(memory) && Number::parse(text) ? '(' + text + ')' : text;
}

QString SizeTexts::valueOf(Symbol input) const
{
    return isLed(input) || m_plan.derived.contains(input) ? of(Polynomial::of(input))
                                                          : wholeText(m_plan.values.at(input));
}

QString SizeTexts::of(const Polynomial& given) const
{
    std::map<Symbol, Polynomial> nameless;
    for (const Symbol symbol : m_plan.resolved(given).symbols()) {
        if (!isLed(symbol) && paramOf(symbol).isEmpty())
            nameless[symbol] = m_plan.valueOf(Polynomial::of(symbol));
    }
    const Polynomial value = m_plan.resolved(given).with(nameless);
    const bool roundsDown = std::ranges::any_of(
        m_plan.facts.roundedDown, [&](const Polynomial& quotient) { return m_plan.resolved(quotient) == value; });
    QString text;
    const std::vector<std::pair<Polynomial::Product, double>> terms(value.terms().rbegin(), value.terms().rend());
    for (const bool isPositive : {true, false}) {
        for (const auto& [product, factor] : terms) {
            if ((factor > 0) == isPositive)
                text += (!isPositive      ? " - "
                         : text.isEmpty() ? ""
                                          : " + ") +
                        termText(product, std::abs(factor), roundsDown);
        }
    }
    return text.isEmpty() ? "0" : text.startsWith(" - ") ? '-' + text.mid(3) : m_counts.value(text, text);
}

QString SizeTexts::paramOf(Symbol symbol) const
{
    const GuessSubject::Input* input = m_plan.inputOf(symbol);
    const GuessSubject& subject = m_plan.subject;
    const bool isParam = input && (input->argument < 0 || (subject.is(input->argument, Argument::Kind::Value) &&
                                                           input->name == subject.kernel.args[input->argument].name));
    return isParam && !isReservedName(input->name) && animatedRoleOf(input->name) == AnimatedRole::None
               ? padNameFor(input->name)
               : QString();
}

QString SizeTexts::termText(const Polynomial::Product& product, double factor, bool roundsDown) const
{
    if (product.empty())
        return wholeText(std::ceil(factor));
    double denominator = 1;
    while (denominator < 65536 && std::abs(factor * denominator - std::round(factor * denominator)) > 1e-6)
        ++denominator;
    QStringList above =
        std::round(factor * denominator) == 1 ? QStringList() : QStringList{wholeText(factor * denominator)};
    QStringList below = denominator == 1 ? QStringList() : QStringList{wholeText(denominator)};
    for (const auto& [symbol, power] : product) {
        const QString name = isLed(symbol) ? m_texts.at(symbol) : paramOf(symbol);
        const bool isAlone = product.size() == 1 && factor == 1 && power == 1 && !name.contains(" - ");
        (power > 0 ? above : below) += QStringList(std::abs(power), isAlone ? name : grouped(name));
    }
    const QString text = above.isEmpty() ? "1" : above.join(" * ");
    if (roundsDown && !below.isEmpty())
        return phrase("%1 // %2", text, grouped(below.join(" * ")));
    return below.isEmpty() ? text : phrase("ceil_div(%1, %2)", text, below.join(" * "));
}

bool SizeTexts::needsLeader(Symbol symbol) const
{
    const GuessSubject::Input* input = m_plan.inputOf(symbol);
    return m_plan.roots.contains(symbol) && !isLed(symbol) && !(input && input->fixed);
}

QString SizeTexts::solvedFor(Symbol root, const Polynomial& size, const QString& axis) const
{
    const Polynomial factor = size.factorOf(root);
    const Polynomial rest = size - factor * Polynomial::of(root);
    const bool isWhole = m_plan.valueOf(factor * 1024) == 1024 * m_plan.valueOf(factor) && m_plan.valueOf(factor) >= 1;
    if (factor.terms().size() != 1 || factor.has(root) || !isWhole)
        return {};
    const QString text = rest == 0 ? axis : phrase("%1 - %2", axis, grouped(of(rest)));
    return factor == 1 ? text : phrase("%1 // %2", grouped(text), grouped(of(factor)));
}

std::optional<Symbol> SizeTexts::rootToLead(int memory, const Polynomial& size) const
{
    std::set<Symbol> roots = size.symbols();
    std::erase_if(roots, [&](Symbol symbol) { return !m_plan.roots.contains(symbol); });
    if (roots.size() != 1 || !needsLeader(*roots.begin()) || solvedFor(*roots.begin(), size, "x").isEmpty())
        return std::nullopt;
    // For an output, a param is the better place to change a size.
    return m_plan.data[memory].isInput || paramOf(*roots.begin()).isEmpty() ? std::optional(*roots.begin())
                                                                            : std::nullopt;
}

void SizeTexts::lead(int memory, bool mustBeExact)
{
    std::vector<Polynomial> axes = m_plan.shapes[memory].axes;
    for (Polynomial& size : axes)
        size = m_plan.resolved(size);
    if (std::ranges::none_of(
            axes, [&](const Polynomial& size) { return rootToLead(memory, size) && (!mustBeExact || size.symbol()); }))
        return;
    const QString name = memoryNameOf(m_plan.subject.kernel.args[memory]);
    const std::map<Symbol, QString> earlier = m_texts;
    QStringList own;
    for (int axis = 0; axis < std::ssize(axes); ++axis) {
        own.append(name + '.' + axisName(axis, axes.size()));
        if (const auto root = rootToLead(memory, axes[axis])) {
            m_texts[*root] = solvedFor(*root, axes[axis], own.back());
            m_numbered.emplace(memory, axis);
            m_leaders.try_emplace(axes.size() == 1
                                      ? SizeRole::Count
                                      : std::array{SizeRole::Width, SizeRole::Height, SizeRole::Depth}[axis],
                                  *root);
        }
    }
    // Its other axes may name its width and what was led before. Anything else could close a cycle.
    for (int axis = 0; axis < std::ssize(axes); ++axis) {
        if (axes[axis].hasAny([&](Symbol one) {
                return needsLeader(one) ||
                       (isLed(one) && !earlier.contains(one) && (axis == 0 || !m_texts[one].contains(own.front())));
            }))
            m_pinned.emplace(memory, axis);
    }
    if (own.size() == 2)
        m_counts[own[0] + " * " + own[1]] = m_counts[own[1] + " * " + own[0]] = name + ".count";
}

/// The width of an output follows that of the input.
void SizeTexts::followLeaders()
{
    for (const auto& [root, role] : m_plan.roots) {
        const auto leader = m_leaders.find(role);
        const bool isAlike = role != SizeRole::Count || m_plan.launchSize(0).has(root);
        if (needsLeader(root) && leader != m_leaders.end() && isAlike &&
            m_plan.values.at(root) == m_plan.values.at(leader->second))
            m_texts[root] = m_texts[leader->second];
    }
}

} // namespace kp
