#pragma once

#include "core/pad/formula/BlockProgram.h"

namespace kp {

/// Thrown for what only Lua can work out.
struct NeedsLua {};

/// What an expression gives for each element of a block.
struct BlockValue {
    enum class Type {
        Integer,
        Real,
        Either,  ///< integers of up to 53 bits and floats, all held as floats
        Boolean, ///< 1 or 0
    };

    Type type = Type::Integer;
    BlockProgram::Integers integers;
    BlockProgram::Reals reals;
    /// For `condition and number`: where this is 0, the value is false.
    std::optional<BlockProgram::Integers> exists;

    static BlockValue of(BlockProgram::Integers column) { return {Type::Integer, column}; }
    static BlockValue of(BlockProgram::Reals column) { return {Type::Real, {}, column}; }
};

/// Lua 5.4's operators and the pads' functions, as steps of a program.
class BlockArithmetic {
public:
    explicit BlockArithmetic(BlockProgram& program) : m_program(program) {}

    BlockValue unary(const QString& word, const BlockValue& operand);
    BlockValue binary(const QString& word, const BlockValue& left, const BlockValue& right);
    BlockValue call(const QString& function, const std::vector<BlockValue>& arguments);

    BlockProgram::Reals asReals(const BlockValue& value);
    /// A fraction gives the block up.
    BlockProgram::Integers asIntegers(const BlockValue& value);

private:
    BlockProgram::Reals asExactReals(const BlockValue& value);
    BlockValue logic(bool isAnd, const BlockValue& left, const BlockValue& right);
    BlockValue compare(const QString& word, const BlockValue& left, const BlockValue& right);
    BlockValue bitwise(const QString& word, BlockProgram::Integers left, BlockProgram::Integers right);
    BlockProgram::Integers onIntegers(const QString& word, BlockProgram::Integers left, BlockProgram::Integers right);
    BlockProgram::Reals onReals(const QString& word, BlockProgram::Reals left, BlockProgram::Reals right);
    BlockValue choose(BlockProgram::Integers condition, const BlockValue& ifTrue, const BlockValue& ifFalse);
    BlockValue callWithOne(const QString& function, const BlockValue& argument);

    BlockProgram& m_program;
};

} // namespace kp
