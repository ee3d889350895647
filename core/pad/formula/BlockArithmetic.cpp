#include "core/pad/formula/BlockArithmetic.h"

#include <QStringList>

#include <cmath>
#include <map>

namespace kp {
namespace {

using Integer = std::int64_t;
using Bits = std::uint64_t; // which wrap around
using ValueType = BlockValue::Type;

const BlockValue& asNumber(const BlockValue& value)
{
    if (value.exists || value.type == ValueType::Boolean)
        throw NeedsLua();
    return value;
}

bool areIntegers(const BlockValue& left, const BlockValue& right)
{
    return asNumber(left).type == ValueType::Integer && asNumber(right).type == ValueType::Integer;
}

Integer flooredQuotient(Integer a, Integer b)
{
    if ((static_cast<Bits>(a | b) >> 32) == 0) // several times as fast
        return static_cast<std::uint32_t>(a) / static_cast<std::uint32_t>(b);
    return b == -1 ? static_cast<Integer>(-static_cast<Bits>(a)) : a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

Integer shiftedLeft(Bits value, Integer by)
{
    return by <= -64 || by >= 64 ? 0 : static_cast<Integer>(by >= 0 ? value << by : value >> -by);
}

double flooredRest(double a, double b)
{
    const double rest = std::fmod(a, b);
    return (rest > 0 && b < 0) || (rest < 0 && b > 0) ? rest + b : rest;
}

} // namespace

BlockProgram::Reals BlockArithmetic::asReals(const BlockValue& value)
{
    return asNumber(value).type == ValueType::Integer
               ? m_program.map([](Integer a) { return static_cast<double>(a); }, value.integers)
               : value.reals;
}

BlockProgram::Reals BlockArithmetic::asExactReals(const BlockValue& value)
{
    if (value.type == ValueType::Integer)
        m_program.require([](Bits a) { return a + (Bits{1} << 53) < Bits{1} << 54; }, value.integers);
    return asReals(value);
}

BlockProgram::Integers BlockArithmetic::asIntegers(const BlockValue& value)
{
    if (asNumber(value).type == ValueType::Integer)
        return value.integers;
    m_program.require([](double a) { return std::abs(a) < 0x1p63 && std::trunc(a) == a; }, value.reals);
    return m_program.map([](double a) { return static_cast<Integer>(a); }, value.reals);
}

BlockValue BlockArithmetic::unary(const QString& word, const BlockValue& operand)
{
    if (word == "not" && operand.type == ValueType::Boolean)
        return {ValueType::Boolean, m_program.map([](Integer a) { return a ^ 1; }, operand.integers)};
    if (word == "~")
        return BlockValue::of(m_program.map([](Integer a) { return ~a; }, asIntegers(operand)));
    if (word != "-" || asNumber(operand).type == ValueType::Either) // only a float has a negative zero
        throw NeedsLua();
    return operand.type == ValueType::Real
               ? BlockValue::of(m_program.map([](double a) { return -a; }, operand.reals))
               : BlockValue::of(m_program.map([](Bits a) { return static_cast<Integer>(-a); }, operand.integers));
}

BlockValue BlockArithmetic::choose(BlockProgram::Integers condition, const BlockValue& ifTrue,
                                   const BlockValue& ifFalse)
{
    const auto pick = [](Integer isTrue, auto a, auto b) { return isTrue ? a : b; };
    if (areIntegers(ifTrue, ifFalse))
        return BlockValue::of(m_program.map(pick, condition, ifTrue.integers, ifFalse.integers));
    return {ifTrue.type == ifFalse.type ? ifTrue.type : ValueType::Either,
            {},
            m_program.map(pick, condition, asExactReals(ifTrue), asExactReals(ifFalse))};
}

/// Both sides are worked out for all elements. Where the side that Lua would skip fails, the block is given up.
BlockValue BlockArithmetic::logic(bool isAnd, const BlockValue& left, const BlockValue& right)
{
    const auto both = [this](BlockProgram::Integers a, BlockProgram::Integers b) {
        return m_program.map(std::bit_and<Integer>(), a, b);
    };
    const auto either = [this](BlockProgram::Integers a, BlockProgram::Integers b) {
        return m_program.map(std::bit_or<Integer>(), a, b);
    };
    if (left.type == ValueType::Boolean && right.type == ValueType::Boolean)
        return {ValueType::Boolean,
                isAnd ? both(left.integers, right.integers) : either(left.integers, right.integers)};
    if (isAnd && left.type == ValueType::Boolean)
        return {right.type, right.integers, right.reals,
                right.exists ? both(left.integers, *right.exists) : left.integers};
    if (isAnd || !left.exists)
        throw NeedsLua();
    BlockValue chosen =
        choose(*left.exists, {left.type, left.integers, left.reals}, {right.type, right.integers, right.reals});
    if (right.exists)
        chosen.exists = either(*left.exists, *right.exists);
    return chosen;
}

BlockValue BlockArithmetic::compare(const QString& word, const BlockValue& left, const BlockValue& right)
{
    const auto on = [&](auto a, auto b) {
        return word == "<"    ? m_program.map(std::less(), a, b)
               : word == ">"  ? m_program.map(std::less(), b, a)
               : word == "<=" ? m_program.map(std::less_equal(), a, b)
               : word == ">=" ? m_program.map(std::less_equal(), b, a)
               : word == "==" ? m_program.map(std::equal_to(), a, b)
                              : m_program.map(std::not_equal_to(), a, b);
    };
    return {ValueType::Boolean,
            areIntegers(left, right) ? on(left.integers, right.integers) : on(asExactReals(left), asExactReals(right))};
}

BlockValue BlockArithmetic::bitwise(const QString& word, BlockProgram::Integers left, BlockProgram::Integers right)
{
    const auto shiftedRight = [](Bits value, Bits by) { return shiftedLeft(value, static_cast<Integer>(-by)); };
    return BlockValue::of(
        word == "&"    ? m_program.map(std::bit_and<Integer>(), left, right)
        : word == "|"  ? m_program.map(std::bit_or<Integer>(), left, right)
        : word == "~"  ? m_program.map(std::bit_xor<Integer>(), left, right)
        : word == "<<" ? m_program.map([](Bits value, Integer by) { return shiftedLeft(value, by); }, left, right)
                       : m_program.map(shiftedRight, left, right));
}

BlockProgram::Integers BlockArithmetic::onIntegers(const QString& word, BlockProgram::Integers left,
                                                   BlockProgram::Integers right)
{
    if (word == "+" || word == "-" || word == "*") {
        return word == "+"   ? m_program.map(std::plus<Bits>(), left, right)
               : word == "-" ? m_program.map(std::minus<Bits>(), left, right)
                             : m_program.map(std::multiplies<Bits>(), left, right);
    }
    m_program.require([](Integer b) { return b != 0; }, right);
    const auto quotient = m_program.map([](Integer a, Integer b) { return flooredQuotient(a, b); }, left, right);
    return word == "//"
               ? quotient
               : m_program.map([](Bits a, Bits b, Bits times) { return a - times * b; }, left, right, quotient);
}

BlockProgram::Reals BlockArithmetic::onReals(const QString& word, BlockProgram::Reals left, BlockProgram::Reals right)
{
    return word == "+"    ? m_program.map(std::plus(), left, right)
           : word == "-"  ? m_program.map(std::minus(), left, right)
           : word == "*"  ? m_program.map(std::multiplies(), left, right)
           : word == "/"  ? m_program.map(std::divides(), left, right)
           : word == "//" ? m_program.map([](double a, double b) { return std::floor(a / b); }, left, right)
           : word == "%"
               ? m_program.map(flooredRest, left, right)
               : m_program.map([](double a, double b) { return b == 2 ? a * a : std::pow(a, b); }, left, right);
}

BlockValue BlockArithmetic::binary(const QString& word, const BlockValue& left, const BlockValue& right)
{
    if (word == "and" || word == "or")
        return logic(word == "and", left, right);
    if (QStringList{"<", ">", "<=", ">=", "==", "~="}.contains(word))
        return compare(word, left, right);
    if (QStringList{"&", "|", "~", "<<", ">>"}.contains(word))
        return bitwise(word, asIntegers(left), asIntegers(right));
    if (word == "/" || word == "^" || left.type == ValueType::Real || right.type == ValueType::Real)
        return BlockValue::of(onReals(word, asReals(left), asReals(right)));
    if (areIntegers(left, right))
        return BlockValue::of(onIntegers(word, left.integers, right.integers));
    if (word == "//" || word == "%")
        throw NeedsLua();
    // Floats give what integers would, as long as they are exact and there is no negative zero.
    const BlockProgram::Reals result = onReals(word, asExactReals(left), asExactReals(right));
    m_program.require([](double a) { return std::abs(a) < 0x1p53 && std::bit_cast<Bits>(a) != Bits{1} << 63; }, result);
    return {ValueType::Either, {}, result};
}

BlockValue BlockArithmetic::callWithOne(const QString& function, const BlockValue& argument)
{
    static const std::map<QString, double (*)(double)> plain{
        {"sin", std::sin},   {"cos", std::cos}, {"tan", std::tan}, {"asin", std::asin},
        {"acos", std::acos}, {"exp", std::exp}, {"log", std::log}, {"log2", std::log2}};
    const bool isInteger = asNumber(argument).type == ValueType::Integer;
    if (plain.contains(function))
        return BlockValue::of(m_program.map(plain.at(function), asReals(argument)));
    if (function == "sqrt")
        return BlockValue::of(m_program.map([](double a) { return std::sqrt(a); }, asReals(argument)));
    if (function == "abs" && isInteger)
        return BlockValue::of(m_program.map(
            [](Integer a) { return a < 0 ? -static_cast<Bits>(a) : static_cast<Bits>(a); }, argument.integers));
    if (function == "abs")
        return {argument.type, {}, m_program.map([](double a) { return std::abs(a); }, argument.reals)};
    if (function != "floor" && function != "ceil" && function != "round")
        throw NeedsLua();
    if (isInteger)
        return argument;
    const BlockProgram::Reals whole =
        function == "floor"  ? m_program.map([](double a) { return std::floor(a); }, argument.reals)
        : function == "ceil" ? m_program.map([](double a) { return std::ceil(a); }, argument.reals)
                             : m_program.map([](double a) { return std::round(a); }, argument.reals);
    return BlockValue::of(asIntegers(BlockValue::of(whole)));
}

BlockValue BlockArithmetic::call(const QString& function, const std::vector<BlockValue>& arguments)
{
    const BlockValue& first = asNumber(arguments.front());
    if (function == "min" || function == "max") {
        BlockValue best = first;
        for (const BlockValue& other : std::span(arguments).subspan(1))
            best = choose(compare(function == "min" ? "<" : ">", other, best).integers, other, best);
        return best;
    }
    if (function == "clamp" && arguments.size() == 3) {
        const BlockValue capped = choose(compare(">", first, arguments[2]).integers, arguments[2], first);
        return choose(compare("<", first, arguments[1]).integers, arguments[1], capped);
    }
    if (function == "atan" && arguments.size() <= 2) {
        return BlockValue::of(m_program.map([](double y, double x) { return std::atan2(y, x); }, asReals(first),
                                            arguments.size() == 2 ? asReals(arguments[1]) : m_program.constant(1.0)));
    }
    if (arguments.size() != 1)
        throw NeedsLua();
    return callWithOne(function, first);
}

} // namespace kp
