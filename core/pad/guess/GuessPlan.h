#pragma once

#include "core/pad/guess/KernelFacts.h"
#include "core/pad/guess/LaunchGuess.h"
#include "core/pad/guess/NameHints.h"
#include "core/pad/guess/Rehearsal.h"

namespace kp {

/// A guess in the making. All its sizes are polynomials of a few sizes that are free to choose, the roots, so that a
/// file of another size can take a root's place.
struct GuessPlan {
    struct Axis {
        bool isGuarded = false;  ///< the kernel turns surplus work-items away
        bool isDeclared = false; ///< the kernel is told where its data ends
        GuessNote note;
    };

    struct Shape {
        std::vector<Polynomial> axes;
        int lanes = 1; ///< numbers of a pixel that are made one element
        bool isUnderstood = true;
        bool isPicture = false;
        GuessNote note;
    };

    struct Data {
        enum class Role : std::uint8_t { Plain, Offsets, Starts, Ends, Counts, Indices, Permutation };
        /// For plain data, what a trial may prefer.
        enum class Variant : std::uint8_t { Usual, Other, Zeros, Signed };

        Role role = Role::Plain;
        Variant variant = Variant::Usual;
        int target = -1;                 ///< the memory that indices lead into
        std::optional<Polynomial> range; ///< of indices
        bool isInput = false;
    };

    /// The elements in each part of a list that offsets or counts divide.
    static constexpr int partLength = 4;

    GuessPlan(const GuessSubject& guessSubject, KernelFacts kernelFacts, GuessChoices given);

    /// In terms of roots and of other inputs.
    Polynomial resolved(const Polynomial& value) const { return value.with(derived); }
    double valueOf(const Polynomial& value) const;
    double countOf(const Shape& shape) const;
    /// False, and nothing changes, if the value depends on the symbol.
    bool derive(Symbol symbol, const Polynomial& value);
    void addRoot(Symbol symbol, SizeRole role = SizeRole::None);
    Polynomial addFreeSize(SizeRole role);
    bool hasRoot(const Polynomial& value) const;
    /// Whether a pad can spell it.
    bool isPlain(const Polynomial& value) const;

    /// Null for another symbol.
    const GuessSubject::Input* inputOf(Symbol symbol) const;
    QString nameOf(Symbol symbol) const { return inputOf(symbol) ? inputOf(symbol)->name : QString(); }
    /// An input that is neither fixed, nor derived, nor a root.
    bool isOpen(Symbol symbol) const;
    std::vector<Symbol> inputSymbols() const;
    /// The work-items along an axis.
    Polynomial launchSize(int axis) const { return resolved(KernelFacts::globalSize(axis)); }

    /// The range of plain random data, without its end.
    std::pair<double, double> plainRange(int memory) const;
    Rehearsal rehearse() const;

    const GuessSubject& subject;
    KernelFacts facts;
    GuessChoices choices;
    int launchAxes = 1;
    std::array<Axis, 3> axes;
    int offset = 0;
    bool samplesNormalized = false;
    GuessNote localNote;
    bool isGroupFromCode = false;
    std::vector<double> otherGroupSizes; ///< worth a trial, along each axis that is not fixed
    std::vector<int> freeGroupAxes;

    std::map<Symbol, Polynomial> derived;
    std::map<Symbol, SizeRole> roots;
    std::map<Symbol, double> values; ///< of those that are not derived
    std::map<Symbol, GuessNote> notes;
    std::vector<Shape> shapes; ///< by argument
    std::vector<Data> data;    ///< likewise
};

} // namespace kp
