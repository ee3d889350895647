#pragma once

#include <QString>

#include <optional>
#include <vector>

namespace kp {

/// A Lua expression of names, numbers, operators, fields, indices and calls.
struct FormulaTree {
    enum class Kind { Atom, Unary, Binary, Field, Index, Call };

    Kind kind = Kind::Atom;
    QString word; ///< the atom, the operator, the field or the function
    std::vector<FormulaTree> operands;
    QString text;
    bool varies = false; ///< it names i, col, row or slice

    /// Nothing if it has anything else, such as a string, a table, a function or a comment.
    static std::optional<FormulaTree> parse(const QString& text);
};

} // namespace kp
