#include "core/analyzer/Renaming.h"

#include "core/analyzer/BuiltIns.h"

#include <QRegularExpression>

#include <span>

namespace kp {
namespace {

/// An identifier in the program's own text.
struct Word {
    Span span;
    CXSourceLocation location;
};

std::vector<CXFile> ownFilesOf(const TranslationUnit& unit)
{
    std::vector<CXFile> files;
    const auto collect = [](CXFile file, CXSourceLocation*, unsigned, CXClientData data) {
        auto& list = *static_cast<std::vector<CXFile>*>(data);
        if (std::ranges::count(list, file) == 0)
            list.push_back(file);
    };
    clang_getInclusions(unit.get(), collect, &files);
    std::erase_if(files, [&](CXFile file) {
        return clang_Location_isInSystemHeader(clang_getLocationForOffset(unit.get(), file, 0)) != 0;
    });
    return files;
}

std::vector<Word> wordsSpelled(const TranslationUnit& unit, const QString& name)
{
    std::vector<Word> words;
    for (CXFile file : ownFilesOf(unit)) {
        const auto at = [&](qsizetype offset) { return clang_getLocationForOffset(unit.get(), file, offset); };
        CXToken* tokens = nullptr;
        unsigned count = 0;
        clang_tokenize(unit.get(), clang_getRange(at(0), at(unit.textOf(file).size())), &tokens, &count);
        for (const CXToken& token : std::span(tokens, count)) {
            if (takeText(clang_getTokenSpelling(unit.get(), token)) != name)
                continue;
            Word word{{file}, clang_getTokenLocation(unit.get(), token)};
            clang_getFileLocation(word.location, nullptr, nullptr, nullptr, &word.span.start);
            word.span.end = word.span.start + 1;
            words.push_back(word);
        }
        clang_disposeTokens(unit.get(), tokens, count);
    }
    return words;
}

/// The bodies of macros, and what a false #if has left out.
std::vector<Span> unparsedSpans(const TranslationUnit& unit)
{
    std::vector<Span> spans;
    for (const CXCursor& cursor : childrenOf(unit.root())) {
        if (cursor.kind == CXCursor_MacroDefinition)
            spans.push_back(Span::of(cursor));
    }
    CXSourceRangeList* skipped = clang_getAllSkippedRanges(unit.get());
    for (const CXSourceRange& range : std::span(skipped->ranges, skipped->count)) {
        Span& span = spans.emplace_back();
        clang_getFileLocation(clang_getRangeStart(range), &span.file, nullptr, nullptr, &span.start);
        clang_getFileLocation(clang_getRangeEnd(range), nullptr, nullptr, nullptr, &span.end);
    }
    clang_disposeSourceRangeList(skipped);
    return spans;
}

/// The same for a prototype's parameter as for the definition's, and for each declaration of anything else.
CXCursor symbolAt(const TranslationUnit& unit, CXSourceLocation location)
{
    const CXCursor declaration = clang_getCursorReferenced(clang_getCursor(unit.get(), location));
    const CXCursor owner = clang_getCursorSemanticParent(declaration);
    for (int index = 0; declaration.kind == CXCursor_ParmDecl && index < clang_Cursor_getNumArguments(owner); ++index) {
        if (clang_equalCursors(clang_Cursor_getArgument(owner, index), declaration))
            return clang_Cursor_getArgument(unit.function(nameOf(owner)), index);
    }
    return clang_getCanonicalCursor(declaration);
}

/// Why the name cannot be used; empty if it can. It must not mean anything else wherever the symbol can be seen.
QString reasonAgainst(const CodeRequest& request, const TranslationUnit& unit, CXCursor symbol)
{
    static const QRegularExpression identifier(R"(\A[A-Za-z_]\w*\z)");
    if (!request.name.contains(identifier))
        return phrase("'%1' is not a name of OpenCL C", request.name);
    const CXCursor owner = clang_getCursorSemanticParent(symbol);
    const bool isInner = owner.kind == CXCursor_FunctionDecl || symbol.kind == CXCursor_FieldDecl;
    if (!isInner && BuiltIns::of(request).names().contains(request.name))
        return phrase("'%1' is built into OpenCL C", request.name);
    for (const CXCursor& cursor : childrenOf(unit.root())) {
        if (cursor.kind == CXCursor_MacroDefinition && nameOf(cursor) == request.name)
            return phrase("'%1' is a macro", request.name);
    }
    for (const Word& word : wordsSpelled(unit, request.name)) {
        const bool isField = symbolAt(unit, word.location).kind == CXCursor_FieldDecl;
        const bool canClash = symbol.kind == CXCursor_MacroDefinition || isField == (symbol.kind == CXCursor_FieldDecl);
        if (canClash && (!isInner || Span::of(owner).contains(word.span)))
            return phrase("'%1' is in use there already", request.name);
    }
    return {};
}

} // namespace

Renaming renamingAt(const CodeRequest& request)
{
    const TranslationUnit unit(request.program, request.device, CXTranslationUnit_DetailedPreprocessingRecord);
    if (!unit.firstError().isEmpty())
        return {.refusal = "the program has an error, behind which a use could hide: " + unit.firstError()};
    const CXCursor symbol = symbolAt(unit, unit.locationOf(request.place));
    Renaming renaming{nameOf(symbol)};
    const std::vector<Word> words = wordsSpelled(unit, renaming.oldName);
    const bool isMacro = symbol.kind == CXCursor_MacroDefinition;
    const bool isOwn = std::ranges::any_of(
        words, [&](const Word& word) { return placeOf(word.location) == placeOf(clang_getCursorLocation(symbol)); });
    if (clang_isInvalid(symbol.kind) || !isOwn ||
        (symbol.kind == CXCursor_FunctionDecl && clang_Cursor_isNull(unit.function(renaming.oldName))))
        return {.refusal = "the program does not declare a name at the caret"};
    renaming.refusal = reasonAgainst(request, unit, symbol);

    const CXCursor owner = clang_getCursorSemanticParent(symbol);
    const std::vector<Span> unparsed = unparsedSpans(unit);
    for (const Word& word : words) {
        const auto holdsIt = [&](const Span& span) { return span.contains(word.span); };
        if (isMacro || clang_equalCursors(symbolAt(unit, word.location), symbol))
            renaming.places.push_back(placeOf(word.location));
        else if (std::ranges::any_of(unparsed, holdsIt) &&
                 (owner.kind != CXCursor_FunctionDecl || holdsIt(Span::of(owner))))
            renaming.unsure.push_back(placeOf(word.location));
    }
    renaming.isArgument = symbol.kind == CXCursor_ParmDecl;
    if (renaming.isArgument || symbol.kind == CXCursor_FunctionDecl)
        renaming.kernel = nameOf(renaming.isArgument ? owner : symbol);
    return renaming;
}

} // namespace kp
