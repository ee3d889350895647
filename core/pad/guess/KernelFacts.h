#pragma once

#include "core/pad/guess/GuessSubject.h"
#include "core/pad/guess/Polynomial.h"

#include <deque>

namespace kp {

/// What holds for a kernel whatever its arguments are: its indices as polynomials, and the tests that guard them.
/// Where two paths give different values, the plainer one stands for both.
struct KernelFacts {
    /// `left < right`.
    struct Comparison {
        Polynomial left;
        Polynomial right;
        bool isOfEquality = false; ///< it comes from == or !=
    };

    struct Meaning {
        enum class Kind : std::uint8_t {
            // The same for all work-items.
            LocalSize,
            GroupCount,
            Input,     ///< with that `index`
            ImageSize, ///< of the memory `index`
            FreeSize,  ///< one that the guess has made up
            Uniform,   ///< anything else
            // Not so.
            LocalId,
            GroupId,
            Counter,  ///< from 0 up to `count`, for a loop whose variable starts at `operand`
            Bounded,  ///< `operand`, kept below `count` by a clamp
            Wrapped,  ///< the same, by a remainder or a mask
            Quotient, ///< `operand` over `count`
            Loaded,   ///< from the memory `index`, at the offset `operand`
            Varying,  ///< anything else
        };

        Kind kind = Kind::Varying;
        int index = 0;
        int axis = -1;
        Polynomial operand;
        Polynomial count;
        std::set<Symbol> sources; ///< the inputs, ids and loads that it depends on
        // Of a condition.
        std::vector<Comparison> whenTrue;
        std::vector<Comparison> whenFalse;
    };

    /// `value` varies, and is less than `count`, which does not.
    struct Limit {
        Polynomial value;
        Polynomial count;
        bool isOfEquality = false;

        bool operator==(const Limit&) const = default;
    };

    struct Access {
        KernelModel::Step::Kind kind = KernelModel::Step::Kind::Read;
        Polynomial offset; ///< in bytes
        std::vector<Polynomial> coordinates;
        int bytes = 0;
        bool isSampled = false;
        QString type;
        std::vector<Limit> limits;

        bool writes() const { return kind != KernelModel::Step::Kind::Read; }
        bool operator==(const Access&) const = default;
    };

    // The first symbols.
    static Symbol localSize(int axis) { return axis; }
    static Symbol groupCount(int axis) { return 3 + axis; }
    static Symbol localId(int axis) { return 6 + axis; }
    static Symbol groupId(int axis) { return 9 + axis; }
    static Symbol input(int index) { return 12 + index; }
    static Polynomial globalSize(int axis)
    {
        return Polynomial::of(localSize(axis)) * Polynomial::of(groupCount(axis));
    }
    static Polynomial globalId(int axis)
    {
        return Polynomial::of(localSize(axis)) * Polynomial::of(groupId(axis)) + Polynomial::of(localId(axis));
    }

    explicit KernelFacts(const GuessSubject& subject);

    Symbol add(Meaning meaning);
    bool is(Symbol symbol, Meaning::Kind kind) const { return symbols[symbol].kind == kind; }
    bool varies(Symbol symbol) const { return symbols[symbol].kind >= Meaning::Kind::LocalId; }
    bool varies(const Polynomial& value) const;
    Polynomial varyingPartOf(const Polynomial& value) const;
    std::set<Symbol> sourcesOf(const Polynomial& value) const;
    /// With the limit that follows for a quotient's dividend. None unless it bounds something from above.
    std::vector<Limit> limitsFrom(const Comparison& comparison) const;
    /// The factor f in `whole = f * part + rest`, where the rest has none of the part's varying symbols.
    std::optional<Polynomial> factorIn(const Polynomial& whole, const Polynomial& part) const;
    const std::vector<Access>& accessesOf(int memory) const { return accesses[memory]; }
    bool isRead(int memory) const;
    bool isWritten(int memory) const;
    /// Whether the kernel asks for that along the axis.
    bool asks(KernelModel::Op op, int axis) const { return queries.contains({op, axis}); }
    /// Whether it knows of groups at all.
    bool usesGroups() const;
    /// 0 if it never asks which work-item it is.
    int launchAxes() const;

    std::deque<Meaning> symbols;
    std::vector<std::vector<Access>> accesses; ///< by memory, without repeats
    std::set<std::pair<KernelModel::Op, int>> queries;
    std::set<Symbol> tested;          ///< the sources of conditions
    std::set<Symbol> divisors;        ///< those of integer divisors
    std::set<Polynomial> roundedDown; ///< the kernel's own quotients of sizes, as `width / 2`
    bool hasBarriers = false;
};

} // namespace kp
