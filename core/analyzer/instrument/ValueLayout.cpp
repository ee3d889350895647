#include "core/analyzer/instrument/ValueLayout.h"

#include <QRegularExpression>

namespace kp {

using namespace clang;

namespace {

constexpr std::uint64_t largestValueBytes = 64 << 10;

/// C reaches the fields of an anonymous struct or union as if they were those of the one around it.
std::vector<Member> membersOf(const RecordDecl& record, const ASTContext& context)
{
    std::vector<Member> members;
    for (const FieldDecl* field : record.fields()) {
        const std::size_t offset = context.getFieldOffset(field) / 8;
        const TypePtr type = field->isBitField() ? nullptr : valueLayoutOf(field->getType(), context);
        if (type && !field->isAnonymousStructOrUnion())
            members.push_back({toText(field->getName()), offset, type});
        for (const Member& inner : type && field->isAnonymousStructOrUnion() ? type->members : std::vector<Member>())
            members.push_back({inner.name, offset + inner.offset, inner.type});
    }
    return members;
}

TypePtr numberLayoutOf(QualType type, const ASTContext& context)
{
    const Scalar::Encoding encoding = type->isRealFloatingType()                 ? Scalar::Encoding::Float
                                      : type->isSignedIntegerOrEnumerationType() ? Scalar::Encoding::Signed
                                                                                 : Scalar::Encoding::Unsigned;
    ElementType layout = *ElementType::of({encoding, static_cast<std::uint8_t>(sizeOf(type, context))});
    if (type->isPointerType())
        layout.name = typeTitle(type->getPointeeType(), context) + " *";
    if (type->isBooleanType())
        layout.enumerators = {{"false", 0}, {"true", 1}};
    if (const auto* enumeration = type->getAs<EnumType>()) {
        for (const EnumConstantDecl* constant : enumeration->getDecl()->enumerators())
            layout.enumerators.emplace_back(toText(constant->getName()), constant->getInitVal().getExtValue());
    }
    return std::make_shared<const ElementType>(std::move(layout));
}

} // namespace

QString typeTitle(QualType type, const ASTContext& context)
{
    static const QRegularExpression needless(R"(\b(__private|restrict|__read_only|__write_only)\b|\b__|\(unnamed.*\))");
    return typeText(type, context).remove(needless).simplified();
}

TypePtr valueLayoutOf(QualType type, const ASTContext& context)
{
    if (const auto* atomic = type->getAs<AtomicType>())
        type = atomic->getValueType();
    const std::uint64_t size = sizeOf(type, context);
    if (type->isIncompleteType() || isOpaque(type) || size == 0 || size > largestValueBytes)
        return nullptr;
    if (const auto* vector = type->getAs<VectorType>())
        return ElementType::of(numberLayoutOf(vector->getElementType(), context)->leaves.front().scalar,
                               static_cast<int>(vector->getNumElements()));
    if (const auto* array = context.getAsConstantArrayType(type)) {
        const TypePtr element = valueLayoutOf(array->getElementType(), context);
        return element ? ElementType::arrayOf(element, array->getSize().getZExtValue(), typeTitle(type, context))
                       : nullptr;
    }
    if (const RecordDecl* record = type->getAsRecordDecl()) {
        const std::vector<Member> members = membersOf(*record, context);
        const auto shape = record->isUnion() ? ElementType::Shape::Union : ElementType::Shape::Struct;
        return members.empty() ? nullptr : ElementType::compound(typeTitle(type, context), shape, size, members);
    }
    return (type->isRealType() || type->isPointerType()) && size <= 8 ? numberLayoutOf(type, context) : nullptr;
}

} // namespace kp
