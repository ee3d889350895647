#include "core/pad/guess/IndexBound.h"

#include "core/data/ElementType.h"
#include "core/pad/lua/LuaText.h"

#include <QRegularExpression>

#include <cmath>

namespace kp {
namespace {

/// Doubles, so that nothing overflows; NaN is "unknown" and spreads by itself.
struct Bound {
    double most = NAN;
    bool isExact = false; ///< the same for every work-item and every pass
};

Bound larger(const Bound& a, const Bound& b)
{
    return {std::isnan(a.most + b.most) ? NAN : std::max(a.most, b.most), a.isExact && b.isExact};
}

Bound combine(const QString& operation, const Bound& a, const Bound& b)
{
    const bool isExact = a.isExact && b.isExact;
    if (operation == "+")
        return {a.most + b.most, isExact};
    if (operation == "-")
        return {a.most - (b.isExact ? b.most : 0), isExact};
    if (operation == "*" || operation == "<<")
        return {a.most * (operation == "*" ? b.most : std::exp2(b.most)), isExact};
    if (operation == "/" || operation == ">>")
        return {b.isExact ? std::floor(a.most / (operation == "/" ? b.most : std::exp2(b.most))) : a.most, isExact};
    if (operation == "%")
        return {isExact ? std::fmod(a.most, b.most) : std::fmin(a.most, b.most - 1), isExact};
    return {std::fmin(a.most, b.most), isExact}; // & and min()
}

class BoundParser {
public:
    BoundParser(Tokens tokens, const KernelSketch& kernel, const TrialLaunch& launch, int& budget)
        : m_tokens(std::move(tokens)), m_kernel(kernel), m_launch(launch), m_budget(budget)
    {
    }

    Bound whole()
    {
        const Bound bound = binary(0);
        return m_at == m_tokens.size() ? bound : Bound{};
    }

private:
    Bound of(const Tokens& tokens) const { return BoundParser(tokens, m_kernel, m_launch, m_budget).whole(); }

    Bound binary(std::size_t level)
    {
        static const std::array<QStringList, 4> levels{{{"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}}};
        if (level == levels.size())
            return operand();
        Bound left = binary(level + 1);
        while (levels[level].contains(m_tokens.value(m_at))) {
            const QString operation = m_tokens[m_at++];
            left = combine(operation, left, binary(level + 1));
        }
        return left;
    }

    Tokens bracketed()
    {
        const qsizetype open = std::exchange(m_at, closingBracket(m_tokens, m_at) + 1);
        return m_tokens.mid(open + 1, m_at - open - 2);
    }

    Bound operand()
    {
        if (--m_budget < 0) // a variable that is defined by itself
            return {};
        if (m_tokens.value(m_at) == "(") {
            const Tokens inner = bracketed();
            const bool isCast = ElementType::builtIn(inner.join(' ')) || inner == Tokens{"size_t"};
            return isCast ? operand() : of(inner);
        }
        QString token = m_tokens.value(m_at++);
        if (isIdentifier(token))
            return m_tokens.value(m_at) == "(" ? call(token, bracketed()) : variable(token);
        bool isNumber = false;
        static const QRegularExpression suffix("[uUlL]+$");
        const auto number = static_cast<double>(token.remove(suffix).toLongLong(&isNumber, 0));
        return isNumber ? Bound{number, true} : Bound{};
    }

    /// From `start` up to the first comma or semicolon outside brackets.
    static Tokens clause(const Tokens& tokens, qsizetype start)
    {
        qsizetype end = start;
        for (; end < tokens.size() && !QStringList{",", ";", "&&"}.contains(tokens[end]); ++end)
            end = tokens[end] == "(" || tokens[end] == "[" ? closingBracket(tokens, end) : end;
        return tokens.mid(start, end - start);
    }

    Bound call(const QString& function, const Tokens& inner) const
    {
        std::vector<Tokens> given;
        for (qsizetype at = 0; at < inner.size(); at += given.back().size() + 1)
            given.push_back(clause(inner, at));
        if (const Tokens macro = m_kernel.macro(function); macro.value(0) == "(") {
            const qsizetype close = closingBracket(macro, 0);
            Tokens expanded;
            for (const QString& token : macro.mid(close + 1)) {
                const auto parameter =
                    static_cast<std::size_t>(isIdentifier(token) ? macro.first(close).indexOf(token) : -1) / 2;
                expanded += parameter < given.size() ? given[parameter] : Tokens{token};
            }
            return of(expanded);
        }
        std::vector<Bound> arguments(given.size());
        std::ranges::transform(given, arguments.begin(), [this](const Tokens& tokens) { return of(tokens); });
        arguments.resize(3);
        if (function == "min" || function == "clamp")
            return combine("&", arguments[0], arguments[function == "min" ? 1 : 2]);
        if (function == "max")
            return larger(arguments[0], arguments[1]);
        if (function == "mul24" || function == "mad24")
            return combine("+", combine("*", arguments[0], arguments[1]),
                           function == "mad24" ? arguments[2] : Bound{0, true});
        if (!(arguments[0].most >= 0 && arguments[0].most < 3))
            return {};
        const auto global = static_cast<double>(m_launch.global[static_cast<int>(arguments[0].most)]);
        const auto local = static_cast<double>(m_launch.local[static_cast<int>(arguments[0].most)]);
        const QMap<QString, Bound> queries{
            {"get_global_id", {global - 1}},        {"get_local_id", {local - 1}},
            {"get_group_id", {global / local - 1}}, {"get_global_size", {global, true}},
            {"get_local_size", {local, true}},      {"get_num_groups", {global / local, true}}};
        return queries.value(function);
    }

    Bound variable(const QString& name) const
    {
        if (m_launch.integers.contains(name))
            return {static_cast<double>(m_launch.integers[name]), true};
        const Tokens& body = m_kernel.body();
        for (qsizetype at = 0; at + 2 < body.size(); ++at) {
            if (body[at] != name || body[at + 1] != "=")
                continue;
            const Tokens start = clause(body, at + 2);
            const qsizetype test = at + start.size() + 3; // for (i = start; i < end; ...)
            const QString comparison = body.value(test) == name ? body.value(test + 1) : QString();
            if (comparison == "<" || comparison == "<=") {
                const Tokens end = clause(body, test + 2);
                const double last = of(end).most - (comparison == "<" ? 1 : 0);
                const qsizetype next = test + end.size() + 3;
                const bool hasStep =
                    start == Tokens{"0"} && body.value(next + 1) == "+=" && body.value(next + 3) == ")";
                const double step = hasStep ? of({body[next + 2]}).most : 1;
                return {step >= 1 ? last - std::fmod(last, step) : last};
            }
            const bool changes = m_kernel.matches(QString(R"(\b%1 (\+=|\*=|<<=|\+\+))").arg(name));
            const Bound first = changes ? Bound{} : of(start);
            return {first.most, first.isExact && !comparison.startsWith('>')};
        }
        return m_kernel.macro(name).isEmpty() ? Bound{} : of(m_kernel.macro(name));
    }

    Tokens m_tokens;
    qsizetype m_at = 0;
    const KernelSketch& m_kernel;
    const TrialLaunch& m_launch;
    int& m_budget;
};

} // namespace

std::optional<std::int64_t> largestValue(const Tokens& expression, const KernelSketch& kernel,
                                         const TrialLaunch& launch)
{
    int budget = 400;
    const double most = BoundParser(expression, kernel, launch, budget).whole().most;
    return budget >= 0 && most >= 0 && most < 0x1p50 ? std::optional(static_cast<std::int64_t>(most)) : std::nullopt;
}

} // namespace kp
