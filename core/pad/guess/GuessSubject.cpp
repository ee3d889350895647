#include "core/pad/guess/GuessSubject.h"

#include "core/pad/guess/KernelFacts.h"
#include "core/pad/guess/NameHints.h"

#include <cmath>

namespace kp {

GuessSubject::GuessSubject(const KernelSignature& signature, const TypeTable& table, const KernelModel& kernelModel)
    : kernel(signature), model(kernelModel)
{
    for (const KernelModel::Macro& macro : model.macros)
        inputs.push_back({macro.name, scalars::int32, -1, macro.value});
    for (const Argument& argument : kernel.args) {
        const TypePtr type = findType(argument.elementTypeName(), table);
        types.push_back(type && !type->leaves.empty() ? type : ElementType::of(scalars::uint8));
        if (argument.kind() == Argument::Kind::Value)
            addInputs(static_cast<int>(types.size()) - 1, argument.name, *types.back(), 0);
    }
}

void GuessSubject::addInputs(int argument, const QString& name, const ElementType& type, std::size_t offset)
{
    constexpr std::size_t longestArray = 32;
    constexpr std::size_t mostInputs = 1000;
    if (type.shape == ElementType::Shape::Scalar && inputs.size() < mostInputs) {
        m_inputAt[{argument, offset}] = static_cast<int>(inputs.size());
        Input input{name, type.leaves.front().scalar, argument};
        if (!type.enumerators.empty())
            input.fixed = type.enumerators.front().second.toDouble();
        if (animatedRoleOf(name.section('.', 0, 0)) == AnimatedRole::Resolution)
            input.scalar = scalars::int32;
        inputs.push_back(input);
    }
    if (type.shape == ElementType::Shape::Union ||
        (type.shape == ElementType::Shape::Array && type.members.size() > longestArray))
        return;
    for (std::size_t index = 0; index < type.members.size(); ++index) {
        const Member& member = type.members[index];
        const bool isLane = type.shape == ElementType::Shape::Vector && type.members.size() <= 4;
        addInputs(argument, withLeaf(name, isLane ? QString("xyzw"[index]) : member.name), *member.type,
                  offset + member.offset);
    }
}

bool GuessSubject::learnFrom(const KernelFacts& facts)
{
    constexpr int mostSettings = 4;
    for (int memory = 0; memory < arguments(); ++memory) {
        std::set<QString> accessed;
        bool isBlock = is(memory, Argument::Kind::Buffer);
        double end = 0;
        const bool isStruct = types[memory]->shape == ElementType::Shape::Struct;
        for (const KernelFacts::Access& access : facts.accessesOf(memory)) {
            accessed.insert(access.type);
            // An array within a struct may have any index.
            const Polynomial outer = access.offset.termsWhere([&](const Polynomial& term) {
                return !isStruct || term.constant() || std::abs(term.terms().begin()->second) >= elementBytes(memory);
            });
            isBlock &= access.kind == KernelModel::Step::Kind::Read && outer.constant() >= 0;
            end = std::max(end, outer.constant().value_or(0) + access.bytes);
        }
        const bool isOfBytes = QStringList{"void", "char", "uchar"}.contains(kernel.args[memory].elementTypeName());
        if (const TypePtr type = accessed.size() == 1 ? ElementType::builtIn(*accessed.begin()) : nullptr;
            type && isOfBytes && !is(memory, Argument::Kind::Value) && !is(memory, Argument::Kind::Image))
            types[memory] = type;
        const auto count = static_cast<int>(std::min(std::ceil(end / elementBytes(memory)), 1e6));
        const auto scalar = types[memory]->commonScalar();
        if (!isBlock || count == 0 || count > mostSettings || (!isStruct && !(scalar && scalar->isInteger())))
            continue;
        blocks[memory] = count;
        const QString name = kernel.args[memory].name;
        for (int element = 0; element < count; ++element)
            addInputs(memory, count == 1 ? name : phrase("%1[%2]", name, element), *types[memory],
                      element * types[memory]->sizeBytes);
    }
    return !blocks.empty();
}

double GuessSubject::elementBytes(int memory) const
{
    return memory < arguments() ? static_cast<double>(types[memory]->sizeBytes) : 1;
}

std::optional<int> GuessSubject::inputAt(int argument, double offset) const
{
    const auto found = m_inputAt.find({argument, offset});
    return found == m_inputAt.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> GuessSubject::inputOf(const KernelModel::Node& node) const
{
    return node.op == KernelModel::Op::Macro ? node.index : inputAt(node.index, node.number);
}

} // namespace kp
