#pragma once

#include "core/pad/guess/KernelFacts.h"

namespace kp {

/// The model's operations on polynomials. What is no polynomial gets a new symbol among the facts.
class SymbolicValues {
public:
    using Comparisons = std::vector<KernelFacts::Comparison>;

    explicit SymbolicValues(KernelFacts& facts) : m_facts(facts) {}

    Polynomial apply(KernelModel::Op op, const Polynomial& a, const Polynomial& b, const Polynomial& c);
    /// One that depends on these.
    Polynomial unknown(std::initializer_list<Polynomial> from, bool varies = false);
    /// The value that stands for both, each with what is known where it is chosen.
    Polynomial either(const Polynomial& a, const Comparisons& whereA, const Polynomial& b, const Comparisons& whereB);
    /// What follows from a condition's being true or false.
    Comparisons known(const Polynomial& condition, bool isTrue) const;
    /// The same symbol for the same meaning.
    Polynomial shared(KernelFacts::Meaning meaning);

private:
    Polynomial difference(const Polynomial& a, const Polynomial& b);
    Polynomial quotient(const Polynomial& a, const Polynomial& b);
    Polynomial mask(const Polynomial& a, const Polynomial& b);
    Polynomial extreme(const Polynomial& a, const Polynomial& b, bool isMin);
    Polynomial condition(const Polynomial& a, const Polynomial& b, Comparisons whenTrue, Comparisons whenFalse);

    KernelFacts& m_facts;
    std::map<std::tuple<KernelFacts::Meaning::Kind, int, int, Polynomial, Polynomial>, Symbol> m_shared;
};

} // namespace kp
