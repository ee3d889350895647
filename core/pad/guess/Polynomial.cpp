#include "core/pad/guess/Polynomial.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kp {
namespace {

constexpr double roundingError = 1e-9;

Polynomial inverseOf(const Polynomial::Product& product, double factor)
{
    Polynomial::Product inverse;
    for (const auto& [symbol, power] : product)
        inverse[symbol] = -power;
    return {inverse, 1 / factor};
}

/// The term of the highest degree.
const std::pair<const Polynomial::Product, double>& leadOf(const Polynomial& polynomial)
{
    return *std::ranges::max_element(polynomial.terms(), {}, [](const auto& term) {
        return std::accumulate(term.first.begin(), term.first.end(), 0,
                               [](int degree, const auto& factor) { return degree + factor.second; });
    });
}

} // namespace

void Polynomial::add(const Product& product, double factor)
{
    double& sum = m_terms[product];
    sum += std::isfinite(factor) ? factor : 0;
    if (std::abs(sum - std::round(sum)) < roundingError)
        sum = std::round(sum);
    if (sum == 0)
        m_terms.erase(product);
}

std::optional<double> Polynomial::constant() const
{
    if (m_terms.empty())
        return 0;
    return m_terms.rbegin()->first.empty() ? std::optional(m_terms.begin()->second) : std::nullopt;
}

std::optional<Symbol> Polynomial::symbol() const
{
    const std::set<Symbol> all = symbols();
    return all.size() == 1 && *this == of(*all.begin()) ? std::optional(*all.begin()) : std::nullopt;
}

std::set<Symbol> Polynomial::symbols() const
{
    std::set<Symbol> all;
    for (const auto& [product, factor] : m_terms) {
        for (const auto& [symbol, power] : product)
            all.insert(symbol);
    }
    return all;
}

bool Polynomial::has(Symbol symbol) const
{
    return std::ranges::any_of(m_terms, [&](const auto& term) { return term.first.contains(symbol); });
}

bool Polynomial::hasAny(const std::function<bool(Symbol)>& test) const
{
    return std::ranges::any_of(m_terms, [&](const auto& term) {
        return std::ranges::any_of(term.first, [&](const auto& factor) { return test(factor.first); });
    });
}

Polynomial Polynomial::termsWhere(const std::function<bool(const Polynomial&)>& test) const
{
    Polynomial chosen;
    for (const auto& [product, factor] : m_terms) {
        if (test({product, factor}))
            chosen.add(product, factor);
    }
    return chosen;
}

Polynomial Polynomial::factorOf(Symbol symbol) const
{
    return termsWhere([&](const Polynomial& term) { return term.has(symbol); }) * inverseOf({{symbol, 1}}, 1);
}

std::optional<Polynomial> Polynomial::over(const Polynomial& divisor) const
{
    if (divisor.m_terms.empty())
        return std::nullopt;
    const Polynomial inverse = inverseOf(leadOf(divisor).first, leadOf(divisor).second);
    if (divisor.m_terms.size() == 1)
        return *this * inverse;
    Polynomial quotient;
    Polynomial rest = *this;
    for (int round = 0; round < 8 && !rest.m_terms.empty(); ++round) {
        const Polynomial part = Polynomial(leadOf(rest).first, leadOf(rest).second) * inverse;
        quotient = quotient + part;
        rest = rest - part * divisor;
    }
    return rest.m_terms.empty() ? std::optional(quotient) : std::nullopt;
}

Polynomial Polynomial::with(const std::map<Symbol, Polynomial>& replacements) const
{
    if (!hasAny([&](Symbol symbol) { return replacements.contains(symbol); }))
        return *this;
    Polynomial sum;
    for (const auto& [product, factor] : m_terms) {
        Polynomial term = factor;
        for (const auto& [symbol, power] : product) {
            const Polynomial base = replacements.contains(symbol) ? replacements.at(symbol) : of(symbol);
            const Polynomial inverse =
                base.m_terms.empty() ? Polynomial(1) : inverseOf(leadOf(base).first, leadOf(base).second);
            for (int count = 0; count < std::abs(power); ++count)
                term = term * (power > 0 ? base : inverse);
        }
        sum = sum + term;
    }
    return sum;
}

double Polynomial::valueWith(const std::function<double(Symbol)>& valueOf) const
{
    double sum = 0;
    for (const auto& [product, factor] : m_terms) {
        double term = std::abs(factor);
        for (const auto& [symbol, power] : product)
            term *= std::pow(power > 0 ? valueOf(symbol) : std::max(valueOf(symbol), 1.0), power);
        sum += (factor > 0 ? 1 : -1) * std::ceil(term - roundingError);
    }
    return sum;
}

Polynomial operator+(Polynomial a, const Polynomial& b)
{
    for (const auto& [product, factor] : b.m_terms)
        a.add(product, factor);
    return a;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b)
{
    Polynomial result;
    for (const auto& [first, firstFactor] : a.m_terms) {
        for (const auto& [second, secondFactor] : b.m_terms) {
            Polynomial::Product product = first;
            for (const auto& [symbol, power] : second)
                product[symbol] += power;
            std::erase_if(product, [](const auto& factor) { return factor.second == 0; });
            result.add(product, firstFactor * secondFactor);
        }
    }
    return result;
}

} // namespace kp
