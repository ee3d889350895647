#include "core/analyzer/instrument/model/Lowering.h"

#include <clang/AST/RecordLayout.h>

namespace kp {

using namespace clang;

namespace {

constexpr std::uint64_t largestModelledBytes = 2048;

bool holdsArray(QualType type)
{
    const RecordDecl* record = type->getAsRecordDecl();
    return type->isArrayType() ||
           (record && (record->isUnion() || llvm::any_of(record->fields(), [](const FieldDecl* field) {
                           return holdsArray(field->getType());
                       })));
}

} // namespace

QualType scalarTypeOf(QualType type)
{
    const auto* vector = type->getAs<VectorType>();
    return vector ? vector->getElementType() : type;
}

KernelModel Lowering::modelOf(const FunctionDecl& kernel)
{
    using Space = KernelModel::Memory::Space;
    m_model.isComplete = true;
    std::vector<Numbers> arguments;
    for (const ParmVarDecl* parameter : kernel.parameters()) {
        const QualType type = parameter->getType();
        const auto index = static_cast<int>(arguments.size());
        Space space = type->isImageType() ? Space::Image : Space::Private;
        if (type->isPointerType())
            space = spaceOf(type->getPointeeType()) == MemorySpace::Local ? Space::Local : Space::Global;
        m_model.memories.push_back({space, toText(parameter->getName())});
        Numbers& numbers = arguments.emplace_back();
        if (space != Space::Private)
            numbers = {number(index), number(0)};
        for (const Part& part : space == Space::Private ? partsOf(type) : std::vector<Part>())
            numbers.push_back(node({.op = Op::Input, .number = static_cast<double>(part.offset), .index = index}));
    }
    inlineCall(kernel, arguments);
    m_model.steps = std::move(m_prologue);
    std::ranges::move(m_steps, std::back_inserter(m_model.steps));
    return std::move(m_model);
}

Lowering::Id Lowering::node(const KernelModel::Node& node)
{
    m_model.nodes.push_back(node);
    return static_cast<Id>(m_model.nodes.size()) - 1;
}

Lowering::Numbers Lowering::unknown(QualType type, const Numbers& from)
{
    Id all = apply(Op::Unknown, KernelModel::none);
    for (const Id operand : llvm::ArrayRef(from.data(), std::min<std::size_t>(from.size(), 8)))
        all = apply(Op::Unknown, all, operand);
    return Numbers(partsOf(type).size(), all);
}

/// None for a value that is too large to follow.
std::vector<Lowering::Part> Lowering::partsOf(QualType type) const
{
    if (type->isVoidType() || type->isIncompleteType() || type->isFunctionType())
        return {};
    if (type->isPointerType())
        return {{0}, {1}};
    if (!type->isVectorType() && !type->isArrayType() && !type->isRecordType())
        return {{0, type->isRealFloatingType()}};
    if (type->isVariableArrayType() || sizeOf(type, m_context) > largestModelledBytes)
        return {};
    std::vector<Part> parts;
    const auto add = [&](QualType member, std::uint64_t offset) {
        for (const Part& part : partsOf(member))
            parts.push_back({part.offset + static_cast<int>(offset), part.isReal});
    };
    if (const RecordDecl* record = type->getAsRecordDecl()) {
        for (const FieldDecl* field : record->fields()) {
            if (!record->isUnion() || parts.empty())
                add(field->getType(), m_context.getFieldOffset(field) / 8);
        }
        return parts;
    }
    const ConstantArrayType* array = m_context.getAsConstantArrayType(type);
    const QualType element = array ? array->getElementType() : scalarTypeOf(type);
    const std::uint64_t count = array ? array->getSize().getZExtValue() : type->castAs<VectorType>()->getNumElements();
    for (std::uint64_t index = 0; index < count; ++index)
        add(element, index * sizeOf(element, m_context));
    return parts;
}

Lowering::Location Lowering::temporary(QualType type)
{
    Location location{.parts = partsOf(type), .type = type};
    for (Part& part : location.parts)
        part.id = m_model.variables++;
    return location;
}

Lowering::Location Lowering::declare(const VarDecl& variable)
{
    using Space = KernelModel::Memory::Space;
    const QualType type = variable.getType();
    const bool isLocal = spaceOf(type) == MemorySpace::Local;
    if (type->isIncompleteType() || (!isLocal && !holdsArray(type) && !m_frame.exposed.contains(&variable)))
        return m_locations[&variable] = temporary(type);
    m_model.memories.push_back({isLocal ? Space::Local : Space::Private, toText(variable.getName()),
                                static_cast<std::int64_t>(sizeOf(type, m_context))});
    return m_locations[&variable] =
               pointee({number(static_cast<double>(m_model.memories.size() - 1)), number(0)}, type);
}

Lowering::Location Lowering::locateVariable(const VarDecl& variable)
{
    if (const auto known = m_locations.find(&variable); known != m_locations.end())
        return known->second;
    const Location location = declare(variable);
    if (const Expr* initial = variable.getAnyInitializer())
        std::ranges::move(stepsOf([&] { write(location, value(*initial)); }), std::back_inserter(m_prologue));
    return location;
}

Lowering::Location Lowering::pointee(const Numbers& pointer, QualType type)
{
    if (pointer.size() != 2)
        return temporary(type);
    return {partsOf(type), pointer[0], pointer[1], type};
}

Lowering::Location Lowering::within(const Location& whole, int offset, QualType type)
{
    if (whole.memory != KernelModel::none)
        return pointee({whole.memory, apply(Op::Add, whole.offset, number(offset))}, type);
    Location part = temporary(type);
    for (Part& one : part.parts) {
        if (const auto same = std::ranges::find(whole.parts, offset + one.offset, &Part::offset);
            same != whole.parts.end())
            one.id = same->id;
    }
    return part;
}

Lowering::Location Lowering::locateElement(const ArraySubscriptExpr& subscript)
{
    const QualType type = subscript.getType();
    if (!subscript.getBase()->getType()->isPointerType()) // a vector
        return temporary(type);
    const Numbers base = value(*subscript.getBase());
    const Numbers index = value(*subscript.getIdx());
    const Expr* array = decayedArray(subscript.getBase());
    if (const ConstantArrayType* fixed = array ? m_context.getAsConstantArrayType(array->getType()) : nullptr)
        m_steps.push_back({Step::Kind::Subscript, static_cast<int>(fixed->getSize().getZExtValue()), index.at(0)});
    return pointee(arithmetic(BO_Add, base, index, subscript.getBase()->getType(), subscript.getIdx()->getType()),
                   type);
}

Lowering::Location Lowering::locate(const Expr& lvalue)
{
    const Expr* expression = lvalue.IgnoreParens();
    const QualType type = expression->getType();
    if (const auto* name = dyn_cast<DeclRefExpr>(expression); name && isa<VarDecl>(name->getDecl()))
        return locateVariable(*clang::cast<VarDecl>(name->getDecl()));
    if (const auto* subscript = dyn_cast<ArraySubscriptExpr>(expression))
        return locateElement(*subscript);
    if (const auto* star = dyn_cast<UnaryOperator>(expression); star && star->getOpcode() == UO_Deref)
        return pointee(value(*star->getSubExpr()), type);
    const auto baseOf = [&](const Expr& base, bool isArrow) {
        return isArrow ? pointee(value(base), base.getType()->getPointeeType()) : locate(base);
    };
    if (const auto* member = dyn_cast<MemberExpr>(expression))
        return within(baseOf(*member->getBase(), member->isArrow()),
                      static_cast<int>(m_context.getFieldOffset(member->getMemberDecl()) / 8), type);
    if (const auto* swizzle = dyn_cast<ExtVectorElementExpr>(expression)) {
        Location vector = baseOf(*swizzle->getBase(), swizzle->isArrow());
        llvm::SmallVector<std::uint32_t, 16> lanes;
        swizzle->getEncodedElementAccess(lanes);
        const std::vector<Part> all = std::exchange(vector.parts, {});
        for (const std::uint32_t lane : lanes)
            vector.parts.push_back(all.at(std::min<std::size_t>(lane, all.size() - 1)));
        return vector;
    }
    const auto* literal = dyn_cast<CompoundLiteralExpr>(expression);
    Location copy = temporary(type);
    if (literal || !expression->isLValue())
        write(copy, value(literal ? *literal->getInitializer() : *expression));
    return copy;
}

Lowering::Step Lowering::accessOf(Step::Kind kind, const Location& location)
{
    return {.kind = kind,
            .memory = location.memory,
            .offset = location.offset,
            .bytes = location.type->isIncompleteType() ? 1 : static_cast<int>(sizeOf(location.type, m_context)),
            .type = location.type->isArithmeticType() || location.type->isVectorType()
                        ? typeText(location.type, m_context)
                        : QString(),
            .parts = location.parts};
}

Lowering::Numbers Lowering::read(const Location& location)
{
    std::vector<Part> parts = location.parts;
    if (location.memory != KernelModel::none) {
        for (Part& part : parts)
            part.id = m_model.variables++;
        m_steps.push_back(accessOf(Step::Kind::Read, location));
        m_steps.back().parts = parts;
    }
    Numbers values;
    for (const Part& part : parts)
        values.push_back(node({.op = Op::Variable, .index = part.id}));
    return values;
}

void Lowering::write(const Location& location, const Numbers& values)
{
    Numbers all = location.parts.size() > 1 && location.memory == KernelModel::none ? kept(values) : values;
    all.resize(location.parts.size(), apply(Op::Unknown, KernelModel::none));
    if (location.memory != KernelModel::none)
        m_steps.push_back(accessOf(Step::Kind::Write, location));
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (location.memory != KernelModel::none)
            m_steps.back().parts[index].id = all[index];
        else
            m_steps.push_back({Step::Kind::Assign, location.parts[index].id, all[index]});
    }
}

Lowering::Numbers Lowering::kept(const Numbers& values)
{
    Numbers copies;
    for (const Id one : values) {
        const Op op = m_model.nodes[one].op;
        if (op == Op::Number || op == Op::Input) {
            copies.push_back(one);
            continue;
        }
        m_steps.push_back({Step::Kind::Assign, m_model.variables, one});
        copies.push_back(node({.op = Op::Variable, .index = m_model.variables++}));
    }
    return copies;
}

} // namespace kp
