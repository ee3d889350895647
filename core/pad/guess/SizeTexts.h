#pragma once

#include "core/pad/guess/GuessPlan.h"

namespace kp {

/// Spells a plan's polynomials as expressions of the pad. A root is spelled by the buffer or image that leads it, so
/// that giving that one a file is enough.
class SizeTexts {
public:
    explicit SizeTexts(const GuessPlan& plan);

    QString of(const Polynomial& value) const;
    /// A number, if the memory leads along that axis.
    QString axisOf(int memory, int axis) const;
    /// The value of a param, which cannot be its own name.
    QString valueOf(Symbol input) const;
    bool leads(int memory) const;
    bool isLed(Symbol root) const { return m_texts.contains(root); }

private:
    /// Empty unless the input is a param of its own.
    QString paramOf(Symbol symbol) const;
    QString termText(const Polynomial::Product& product, double factor, bool roundsDown) const;
    bool needsLeader(Symbol symbol) const;
    /// The root in terms of the axis, if that is a multiple of it with something added. Else empty.
    QString solvedFor(Symbol root, const Polynomial& size, const QString& axis) const;
    std::optional<Symbol> rootToLead(int memory, const Polynomial& size) const;
    void lead(int memory, bool mustBeExact);
    void followLeaders();

    const GuessPlan& m_plan;
    std::map<Symbol, QString> m_texts;
    std::set<std::pair<int, int>> m_numbered; // memories with their axes
    std::set<std::pair<int, int>> m_pinned;   // other axes of those, which can follow nothing
    std::map<SizeRole, Symbol> m_leaders;
    QMap<QString, QString> m_counts; // "x.count" for "x.width * x.height"
};

QString wholeText(double number);
/// Whether formulas or launches have a use of their own for the name.
bool isReservedName(const QString& name);
/// The name in the pad, which is not such a one.
QString memoryNameOf(const Argument& argument);

} // namespace kp
