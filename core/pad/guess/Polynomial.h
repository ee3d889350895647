#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

namespace kp {

/// An index in KernelFacts::symbols.
using Symbol = int;

/// A sum of products of symbols. A power may be negative, so that `n / 4` and `n / group size` are polynomials too.
class Polynomial {
public:
    using Product = std::map<Symbol, int>; ///< their powers

    Polynomial(double number = 0) { add({}, number); } // NOLINT(google-explicit-constructor)
    Polynomial(const Product& product, double factor) { add(product, factor); }
    static Polynomial of(Symbol symbol) { return {{{symbol, 1}}, 1}; }

    const std::map<Product, double>& terms() const { return m_terms; }
    std::optional<double> constant() const;
    /// The symbol that it is, with nothing else.
    std::optional<Symbol> symbol() const;
    std::set<Symbol> symbols() const;
    bool has(Symbol symbol) const;
    bool hasAny(const std::function<bool(Symbol)>& test) const;

    Polynomial termsWhere(const std::function<bool(const Polynomial& term)>& test) const;
    /// The terms that have the symbol, divided by it.
    Polynomial factorOf(Symbol symbol) const;
    /// Always possible if the divisor is one term, and not 0.
    std::optional<Polynomial> over(const Polynomial& divisor) const;
    Polynomial with(const std::map<Symbol, Polynomial>& replacements) const;
    /// Each term that divides is rounded up.
    double valueWith(const std::function<double(Symbol)>& valueOf) const;
    /// That of its first term, with all symbols taken as positive.
    bool isPositive() const { return !m_terms.empty() && m_terms.rbegin()->second > 0; }

    friend Polynomial operator+(Polynomial a, const Polynomial& b);
    friend Polynomial operator-(const Polynomial& a, const Polynomial& b) { return a + b * -1; }
    friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
    bool operator==(const Polynomial&) const = default;
    bool operator<(const Polynomial& other) const { return m_terms < other.m_terms; }

private:
    void add(const Product& product, double factor);

    std::map<Product, double> m_terms;
};

} // namespace kp
