#include "core/analyzer/Explanations.h"

#include "core/analyzer/BuiltInNotes.h"
#include "core/analyzer/BuiltIns.h"
#include "core/analyzer/Declarations.h"
#include "core/analyzer/TypeLayouts.h"
#include "core/data/Phrase.h"

namespace kp {
namespace {

constexpr qsizetype mostFieldsListed = 24;

/// Of a struct, or of the one that a pointer or an array leads to. Empty for any other type.
QString layoutText(CXType type)
{
    while (clang_getPointeeType(clang_getCanonicalType(type)).kind != CXType_Invalid || clang_getArraySize(type) > 0)
        type = clang_getArraySize(type) > 0 ? clang_getArrayElementType(type)
                                            : clang_getPointeeType(clang_getCanonicalType(type));
    if (clang_getCanonicalType(type).kind != CXType_Record)
        return {};
    const TypePtr layout = layoutOf(type);
    QList<QStringList> rows{{"offset", "size", ""}};
    std::size_t end = 0;
    const auto addPadding = [&](std::size_t next) {
        if (next > end)
            rows.append({toText(end), toText(next - end), "(padding)"});
    };
    for (const Member& member : layout->members) {
        addPadding(member.offset);
        rows.append({toText(member.offset), toText(member.type->sizeBytes), member.type->name + ' ' + member.name});
        end = std::max(end, member.offset + member.type->sizeBytes);
    }
    addPadding(layout->sizeBytes);
    return phrase("%1: %2, aligned to %3\n%4%5", layout->name, counted(layout->sizeBytes, "byte"),
                  clang_Type_getAlignOf(type), alignedRows(rows.mid(0, mostFieldsListed)).trimmed(),
                  rows.size() > mostFieldsListed ? "\n…" : "");
}

QString sourceOf(const TranslationUnit& unit, CXCursor cursor)
{
    const Span span = Span::of(cursor);
    return span.file ? QString::fromUtf8(unit.textOf(span.file).mid(span.start, std::min(span.size(), 600U)))
                     : nameOf(cursor);
}

/// A built-in function is declared where it is first used, but not by the program's text.
bool isBuiltIn(const TranslationUnit& unit, CXCursor declaration)
{
    const CXSourceLocation location = clang_getCursorLocation(declaration);
    return !placeOf(location).isKnown() || clang_Location_isInSystemHeader(location) ||
           (declaration.kind == CXCursor_FunctionDecl && clang_Cursor_isNull(unit.function(nameOf(declaration))));
}

QStringList linesAbout(const TranslationUnit& unit, CXCursor declaration)
{
    const QString name = nameOf(declaration);
    const CXType type = clang_getCursorType(declaration);
    switch (declaration.kind) {
    case CXCursor_FunctionDecl:
        return {signatureOf(declaration), isBuiltIn(unit, declaration) ? builtInNote(name).sentence : QString()};
    case CXCursor_MacroDefinition:
        return {"#define " + sourceOf(unit, declaration)};
    case CXCursor_EnumConstantDecl:
        return {phrase("%1 = %2", name, clang_getEnumConstantDeclValue(declaration))};
    case CXCursor_FieldDecl:
        return {declarationOf(type, name),
                phrase("%1, at offset %2", counted(clang_Type_getSizeOf(type), "byte"),
                       clang_Cursor_getOffsetOfField(declaration) / 8),
                layoutText(type)};
    case CXCursor_VarDecl:
    case CXCursor_ParmDecl:
        return {declarationOf(type, name), layoutText(type)};
    default:
        if (const QString layout = layoutText(type); !layout.isEmpty())
            return {layout};
        const TypePtr layout = layoutOf(type);
        return {phrase("%1%2: %3", name, layout->name == name ? "" : " = " + layout->name,
                       counted(layout->sizeBytes, "byte"))};
    }
}

} // namespace

QString explanationAt(const CodeRequest& request)
{
    const TranslationUnit unit(request.program, request.device, CXTranslationUnit_DetailedPreprocessingRecord);
    const CXCursor cursor = clang_getCursor(unit.get(), unit.locationOf(request.place));
    const CXCursor declaration = clang_getCursorReferenced(cursor);
    if (clang_isInvalid(declaration.kind)) // a swizzle or a literal
        return clang_isExpression(cursor.kind) ? spellingOf(clang_getCursorType(cursor)) : QString();
    QStringList lines = linesAbout(unit, declaration);
    if (!isBuiltIn(unit, declaration))
        lines.append(takeText(clang_Cursor_getBriefCommentText(declaration)).left(300));
    lines.removeAll(QString());
    return lines.join('\n');
}

QStringList signaturesOf(const CodeRequest& request)
{
    const TranslationUnit unit(request.program, request.device, CXTranslationUnit_SkipFunctionBodies);
    const CXCursor own = unit.function(request.name);
    return clang_Cursor_isNull(own) ? BuiltIns::of(request).signatures(request.name) : QStringList{signatureOf(own)};
}

Place definitionOf(const CodeRequest& request)
{
    const TranslationUnit unit(request.program, request.device, CXTranslationUnit_DetailedPreprocessingRecord);
    const CXCursor cursor = request.name.isEmpty() ? clang_getCursor(unit.get(), unit.locationOf(request.place))
                                                   : unit.function(request.name);
    if (cursor.kind == CXCursor_InclusionDirective)
        return {takeText(clang_getFileName(clang_getIncludedFile(cursor))), 1, 1};
    const CXCursor definition = clang_getCursorDefinition(cursor);
    const CXCursor found = clang_Cursor_isNull(definition) ? clang_getCursorReferenced(cursor) : definition;
    return isBuiltIn(unit, found) ? Place() : placeOf(clang_getCursorLocation(found));
}

} // namespace kp
