#include "core/pad/formula/BlockFill.h"

#include "core/pad/Scope.h"
#include "core/pad/formula/BlockArithmetic.h"
#include "core/pad/formula/FormulaTree.h"
#include "core/pad/lua/Interpreter.h"

#include <cmath>
#include <cstring>
#include <numeric>

namespace kp {
namespace {

using Block = BlockProgram::Block;
using TreeKind = FormulaTree::Kind;

/// Calls `use` with a zero of the C++ type that is stored the same way. False if there is none.
template <class Use>
bool withPlainType(const Scalar& scalar, Use use)
{
    const auto attempt = [&](const Scalar& plain, auto zero) { return scalar == plain && (use(zero), true); };
    return attempt(scalars::float32, float{}) || attempt(scalars::float64, double{}) ||
           attempt(scalars::int8, std::int8_t{}) || attempt(scalars::uint8, std::uint8_t{}) ||
           attempt(scalars::int16, std::int16_t{}) || attempt(scalars::uint16, std::uint16_t{}) ||
           attempt(scalars::int32, std::int32_t{}) || attempt(scalars::uint32, std::uint32_t{}) ||
           attempt(scalars::int64, std::int64_t{}) || attempt(scalars::uint64, std::uint64_t{});
}

template <class Stored, class T>
KP_WIDE_VECTORS void storeAs(std::byte* to, std::size_t stride, const T* values, std::size_t count)
{
    const auto store = [&](std::size_t at, std::size_t offset) {
        const auto stored = static_cast<Stored>(values[at]);
        std::memcpy(to + offset, &stored, sizeof stored);
    };
    for (std::size_t at = 0; stride == sizeof(Stored) && at < count;
         ++at) // apart, so that the compiler knows the stride
        store(at, at * sizeof(Stored));
    for (std::size_t at = 0; stride != sizeof(Stored) && at < count; ++at)
        store(at, at * stride);
}

class BlockCompiler {
public:
    BlockCompiler(Scope& scope, const Leaf& leaf, const Extent& whole, std::uint64_t first)
        : m_scope(scope), m_leaf(leaf), m_whole(whole), m_first(first)
    {
        m_lane.insert("lane", Value::ofNumber(leaf.lane));
    }

    const BlockProgram& programFor(const FormulaTree& tree, Array& array)
    {
        BlockValue result = valueOf(tree);
        if (result.type == BlockValue::Type::Boolean)
            result = BlockValue::of(result.integers);
        if (m_leaf.scalar.isInteger())
            storeIntegers(result, array);
        else
            storeReals(m_arithmetic.asReals(result), array);
        return m_program;
    }

private:
    /// An element that differs from one index to the next, or a part of it.
    struct Part {
        Array array;
        BlockProgram::Integers index;
        const ElementType* type;
        std::size_t offset = 0;
    };

    /// What is the same for all elements is Lua's work, once.
    Value constant(const FormulaTree& tree) const
    {
        if (tree.varies)
            throw NeedsLua();
        return m_scope.interpreter().evaluate(tree.text, m_lane);
    }

    BlockValue valueOf(const FormulaTree& tree)
    {
        const bool isChoice = tree.kind == TreeKind::Binary && tree.word == "and"; // it may be a number or false
        if (!tree.varies && !isChoice) {
            const Value value = constant(tree);
            if (!value.isNumeric())
                throw NeedsLua();
            if (value.number.isReal())
                return BlockValue::of(m_program.constant(value.number.toDouble()));
            return {value.kind == Value::Kind::Boolean ? BlockValue::Type::Boolean : BlockValue::Type::Integer,
                    m_program.constant(static_cast<std::int64_t>(value.number.bits()))};
        }
        if (tree.kind == TreeKind::Atom)
            return BlockValue::of(position(tree.word));
        if (tree.kind == TreeKind::Field || tree.kind == TreeKind::Index)
            return load(partOf(tree));
        // Lua compiles `x - 0` as `x + 0`, which differs for -0.0, but really subtracts a variable that is 0.
        if (tree.kind == TreeKind::Binary && tree.word == "-" && !tree.operands[1].varies) {
            if (const Value right = constant(tree.operands[1]); !right.number.isReal() && right.number.bits() == 0)
                throw NeedsLua();
        }
        std::vector<BlockValue> operands(tree.operands.size());
        std::ranges::transform(tree.operands, operands.begin(),
                               [this](const FormulaTree& operand) { return valueOf(operand); });
        return tree.kind == TreeKind::Call    ? m_arithmetic.call(tree.word, operands)
               : tree.kind == TreeKind::Unary ? m_arithmetic.unary(tree.word, operands[0])
                                              : m_arithmetic.binary(tree.word, operands[0], operands[1]);
    }

    BlockProgram::Integers position(const QString& name)
    {
        if (m_positions.contains(name))
            return m_positions[name];
        const auto axis = QStringList{"col", "row", "slice"}.indexOf(name);
        return m_positions[name] = m_program.add<std::int64_t>([axis, whole = m_whole,
                                                                first = m_first](Block& block, std::int64_t* results) {
            for (std::size_t done = 0; done < block.count;) {
                const std::uint64_t index = first + block.first + done;
                const std::array<std::uint64_t, 3> place = whole.coordinatesOf(index);
                const std::size_t run =
                    axis < 0 ? block.count : std::min<std::uint64_t>(block.count - done, whole.width() - place[0]);
                if (axis > 0)
                    std::fill_n(results + done, run, static_cast<std::int64_t>(place[axis]));
                else
                    std::iota(results + done, results + done + run,
                              static_cast<std::int64_t>(axis < 0 ? index : place[0]));
                done += run;
            }
            return true;
        });
    }

    Part partOf(const FormulaTree& tree)
    {
        if (tree.kind != TreeKind::Field && tree.kind != TreeKind::Index)
            throw NeedsLua();
        if (!tree.operands[0].varies) {
            const Value named = constant(tree.operands[0]);
            Resource* resource =
                named.kind == Value::Kind::Resource ? m_scope.resource(named.text.section('.', 0, 0)) : nullptr;
            if (!resource)
                throw NeedsLua();
            const Array array = named.text.contains('.') ? resource->initial() : resource->present();
            const BlockProgram::Integers index = m_arithmetic.asIntegers(valueOf(tree.operands[1]));
            m_program.require([count = array.count()](std::uint64_t at) { return at < count; }, index);
            return {array, index, &array.type()};
        }
        Part part = partOf(tree.operands[0]);
        const Member* member = tree.kind == TreeKind::Field ? part.type->member(tree.word) : nullptr;
        if (const Value key = tree.kind == TreeKind::Index ? constant(tree.operands[1]) : Value();
            key.kind == Value::Kind::Number && !key.number.isReal() && key.number.bits() < part.type->members.size())
            member = &part.type->members[key.number.bits()];
        if (!member || part.type->shape == ElementType::Shape::Scalar)
            throw NeedsLua();
        return {part.array, part.index, member->type.get(), part.offset + member->offset};
    }

    template <class T>
    BlockProgram::Column<T> gather(const Part& part)
    {
        return m_program.add<T>([part](Block& block, T* results) {
            const Scalar scalar = part.type->leaves.front().scalar;
            const std::byte* start = part.array.data() + part.offset;
            const std::size_t stride = part.array.type().sizeBytes;
            const std::int64_t* index = block[part.index];
            const bool isPlain = withPlainType(scalar, [&](auto stored) {
                for (std::size_t at = 0, count = block.count; at < count; ++at) {
                    std::memcpy(&stored, start + index[at] * stride, sizeof stored);
                    results[at] = static_cast<T>(+stored);
                }
            });
            for (std::size_t at = 0; !isPlain && at < block.count; ++at) {
                const Number number = scalar.load(start + index[at] * stride);
                results[at] = number.isReal() ? static_cast<T>(number.toDouble()) : static_cast<T>(number.bits());
            }
            return true;
        });
    }

    BlockValue load(const Part& part)
    {
        if (part.type->shape != ElementType::Shape::Scalar)
            throw NeedsLua();
        return part.type->leaves.front().scalar.isInteger() ? BlockValue::of(gather<std::int64_t>(part))
                                                            : BlockValue::of(gather<double>(part));
    }

    template <class T>
    void store(BlockProgram::Column<T> column, Array& array)
    {
        m_program.append([column, &array, leaf = m_leaf](Block& block) {
            std::byte* to = array.element(block.first) + leaf.offset;
            const std::size_t stride = array.type().sizeBytes;
            const bool isPlain = withPlainType(
                leaf.scalar, [&](auto zero) { storeAs<decltype(zero)>(to, stride, block[column], block.count); });
            for (std::size_t at = 0; !isPlain && at < block.count; ++at)
                leaf.scalar.store(to + at * stride, block[column][at]);
            return true;
        });
    }

    void storeIntegers(const BlockValue& result, Array& array)
    {
        const BlockProgram::Integers values = m_arithmetic.asIntegers(result);
        const Scalar scalar = m_leaf.scalar;
        const bool isSigned = scalar.encoding == Scalar::Encoding::Signed;
        const auto highest =
            static_cast<std::int64_t>(~std::uint64_t{0} >> std::max(1, 64 - scalar.bits() + (isSigned ? 1 : 0)));
        if (scalar != scalars::uint64 || result.type != BlockValue::Type::Integer) // a ulong takes any integer's bits
            m_program.require([highest, lowest = isSigned ? -highest - 1 : 0](
                                  std::int64_t value) { return value >= lowest && value <= highest; },
                              values);
        store(values, array);
    }

    void storeReals(BlockProgram::Reals values, Array& array)
    {
        // A NaN's sign and payload depend on the order of operands, which a compiler may change.
        m_program.require([](double value) { return !std::isnan(value); }, values);
        if (m_leaf.scalar.isNormalized()) {
            const double lowest = m_leaf.scalar.encoding == Scalar::Encoding::Snorm ? -1 : 0;
            values = m_program.map([lowest](double value) { return std::clamp(value, lowest, 1.0); }, values);
        }
        store(values, array);
    }

    Scope& m_scope;
    Leaf m_leaf;
    Extent m_whole;
    std::uint64_t m_first;
    Value m_lane = Value::emptyTable();
    BlockProgram m_program;
    BlockArithmetic m_arithmetic{m_program};
    std::map<QString, BlockProgram::Integers> m_positions;
};

} // namespace

std::optional<std::vector<std::uint64_t>> fillBlocks(Scope& scope, Array& array, const Leaf& leaf,
                                                     const QString& formula, const Extent& whole, std::uint64_t first)
{
    const std::optional<FormulaTree> tree = FormulaTree::parse(formula);
    try {
        return tree
                   ? std::optional(BlockCompiler(scope, leaf, whole, first).programFor(*tree, array).run(array.count()))
                   : std::nullopt;
    } catch (const NeedsLua&) {
        return std::nullopt;
    } catch (const InputError&) { // Lua raises it in its place, if it gets there
        return std::nullopt;
    }
}

} // namespace kp
