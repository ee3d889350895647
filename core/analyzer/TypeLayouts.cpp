#include "core/analyzer/TypeLayouts.h"

#include <QRegularExpression>

#include <span>

namespace kp {
namespace {

constexpr QLatin1String aliasPrefix("kernelpad_type_");
constexpr long long maxElementBytes = 1 << 20;
constexpr int maxTypeNesting = 64;

/// Of structs and arrays. The first element of an array stands for all.
int nestingOf(const ElementType& type)
{
    int deepest = 0;
    for (const Member& member :
         std::span(type.members).first(type.shape == ElementType::Shape::Array ? 1 : type.members.size()))
        deepest = std::max(deepest, nestingOf(*member.type) + 1);
    return deepest;
}

TypePtr integerLayout(CXType type, bool isSigned)
{
    return ElementType::of({isSigned ? Scalar::Encoding::Signed : Scalar::Encoding::Unsigned,
                            static_cast<std::uint8_t>(clang_Type_getSizeOf(type))});
}

TypePtr enumLayout(CXType type)
{
    const CXCursor declaration = clang_getTypeDeclaration(type);
    ElementType layout = *layoutOf(clang_getEnumDeclIntegerType(declaration));
    const bool isSigned = layout.leaves.front().scalar.encoding == Scalar::Encoding::Signed;
    for (const CXCursor& child : childrenOf(declaration)) {
        if (child.kind == CXCursor_EnumConstantDecl) {
            layout.enumerators.emplace_back(nameOf(child), isSigned
                                                               ? Number(clang_getEnumConstantDeclValue(child))
                                                               : Number(clang_getEnumConstantDeclUnsignedValue(child)));
        }
    }
    return std::make_shared<const ElementType>(std::move(layout));
}

TypePtr recordLayout(CXType type, std::size_t sizeBytes)
{
    std::vector<CXCursor> fields;
    const auto collect = [](CXCursor field, CXClientData list) {
        static_cast<std::vector<CXCursor>*>(list)->push_back(field);
        return CXVisit_Continue;
    };
    clang_Type_visitFields(type, collect, &fields);

    const CXCursor declaration = clang_getTypeDeclaration(type);
    if (clang_isInvalidDeclaration(declaration))
        throw InputError("its declaration has an error");
    std::vector<Member> members;
    for (const CXCursor& field : fields) {
        if (clang_Cursor_isBitField(field))
            throw InputError("it has a bit field");
        if (clang_getCursorType(field).kind == CXType_IncompleteArray)
            continue;
        const Member member{nameOf(field), static_cast<std::size_t>(clang_Cursor_getOffsetOfField(field) / 8),
                            layoutOf(clang_getCursorType(field))};
        if (!clang_Cursor_isAnonymousRecordDecl(
                clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(field))))) {
            members.push_back(member);
            continue;
        }
        // C reaches the fields of an anonymous struct or union as if they were those of the one around it.
        for (const Member& inner : member.type->members)
            members.push_back({inner.name, member.offset + inner.offset, inner.type});
    }
    return ElementType::compound(spellingOf(type),
                                 declaration.kind == CXCursor_UnionDecl ? ElementType::Shape::Union
                                                                        : ElementType::Shape::Struct,
                                 sizeBytes, members);
}

} // namespace

QString spellingOf(CXType type)
{
    static const QRegularExpression qualifiers(
        R"(\b(const|volatile|__private|__global|__constant|__local|__(read|write)_(only|write))\b)");
    return takeText(clang_getTypeSpelling(type)).remove(qualifiers).simplified();
}

TypePtr layoutOf(CXType declared)
{
    const CXType type = clang_getCanonicalType(declared);
    if (type.kind == CXType_OCLSampler || (type.kind >= CXType_OCLImage1dRO && type.kind <= CXType_OCLImage3dRW))
        return std::make_shared<const ElementType>(ElementType{spellingOf(type)});
    const long long size = clang_Type_getSizeOf(type);
    if (size <= 0)
        throw InputError("it is incomplete or empty");
    if (size > maxElementBytes)
        throw InputError(phrase("one element has %1, and the limit is %2", bytesText(size, maxElementBytes),
                                bytesText(maxElementBytes, size)));

    switch (type.kind) {
    case CXType_Half:
    case CXType_Float16:
    case CXType_Float:
    case CXType_Double:
        return ElementType::of({Scalar::Encoding::Float, static_cast<std::uint8_t>(size)});
    case CXType_Pointer:
        return integerLayout(type, false);
    case CXType_Enum:
        return enumLayout(type);
    case CXType_Atomic:
        return layoutOf(clang_Type_getValueType(type));
    case CXType_Record:
        return recordLayout(type, size);
    case CXType_ConstantArray:
        return ElementType::arrayOf(layoutOf(clang_getArrayElementType(type)), clang_getArraySize(type),
                                    spellingOf(type));
    case CXType_Vector:
    case CXType_ExtVector:
        return ElementType::of(layoutOf(clang_getElementType(type))->leaves.front().scalar,
                               static_cast<int>(clang_getNumElements(type)));
    default:
        break;
    }
    if (type.kind < CXType_Bool || type.kind > CXType_LongLong || size > 8)
        throw InputError(phrase("%1 is not a type of data", spellingOf(type)));
    return integerLayout(type, type.kind >= CXType_Char_S);
}

TypesReply findLayouts(const TypesRequest& request)
{
    TypesReply reply;
    Program program = request.program;
    for (qsizetype index = 0; index < request.names.size(); ++index) {
        static const QRegularExpression typeName(R"(\A[\w \[\]]+\z)");
        if (request.names[index].contains(typeName))
            program.source +=
                phrase("\ntypedef __typeof__(%1) %2%3;", request.names[index], QString(aliasPrefix), index).toUtf8();
    }
    // Vendors' own functions, which libclang does not know, are called only in bodies.
    const TranslationUnit unit(program, request.device, CXTranslationUnit_SkipFunctionBodies);
    for (const QString& name : request.names)
        reply.problems[name] = "the program does not define it; without a typedef, write 'struct NAME'";

    for (const CXCursor& cursor : childrenOf(unit.root())) {
        const QString alias = cursor.kind == CXCursor_TypedefDecl ? nameOf(cursor) : QString();
        if (!alias.startsWith(aliasPrefix) || clang_isInvalidDeclaration(cursor))
            continue;
        const QString name = request.names.value(alias.mid(aliasPrefix.size()).toInt());
        try {
            ElementType layout = *layoutOf(clang_getTypedefDeclUnderlyingType(cursor));
            if (nestingOf(layout) > maxTypeNesting)
                throw InputError(phrase("it is nested more than %1 deep", maxTypeNesting));
            if (!layout.leaves.empty())
                layout.name = name;
            reply.types[name] = std::make_shared<const ElementType>(std::move(layout));
            reply.problems.remove(name);
        } catch (const InputError& error) {
            reply.problems[name] =
                error.message() +
                (unit.firstError().isEmpty() ? "" : phrase(" (libclang says: %1)", unit.firstError()));
        }
    }
    return reply;
}

} // namespace kp
