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

/// The same for a prototype's parameter as for the definition's, and for each declaration of anything else.
CXCursor symbolOf(const TranslationUnit& unit, CXCursor mention)
{
    const CXCursor declaration = clang_getCursorReferenced(mention);
    const CXCursor owner = clang_getCursorSemanticParent(declaration);
    for (int index = 0; declaration.kind == CXCursor_ParmDecl && index < clang_Cursor_getNumArguments(owner); ++index) {
        if (clang_equalCursors(clang_Cursor_getArgument(owner, index), declaration))
            return clang_Cursor_getArgument(unit.function(nameOf(owner)), index);
    }
    return clang_getCanonicalCursor(declaration);
}

/// What the word means. One in a macro's argument has a meaning for each place that the macro puts it in.
std::vector<CXCursor> symbolsAt(const TranslationUnit& unit, const Word& word, const QString& name)
{
    const CXCursor direct = symbolOf(unit, clang_getCursor(unit.get(), word.location));
    if (direct.kind == CXCursor_MacroDefinition && nameOf(direct) == name)
        return {direct};
    std::vector<CXCursor> symbols;
    std::vector<CXCursor> open = childrenOf(unit.root());
    std::erase_if(open, [&](CXCursor top) { return !Span::of(top).contains(word.span); });
    while (!open.empty()) {
        const CXCursor cursor = open.back();
        open.pop_back();
        std::ranges::copy(childrenOf(cursor), std::back_inserter(open));
        Span place;
        clang_getFileLocation(clang_getCursorLocation(cursor), &place.file, nullptr, nullptr, &place.start);
        place.end = place.start + 1;
        if (!place.contains(word.span))
            continue;
        if (const CXCursor symbol = symbolOf(unit, cursor); nameOf(symbol) == name)
            symbols.push_back(symbol);
    }
    if (symbols.empty() && nameOf(direct) == name)
        symbols.push_back(direct);
    return symbols;
}

CXCursor symbolAtCaret(const TranslationUnit& unit, CXSourceLocation caret)
{
    CXFile file = nullptr;
    unsigned start = 0;
    clang_getFileLocation(caret, &file, nullptr, nullptr, &start);
    const QByteArray text = file ? unit.textOf(file) : QByteArray();
    const auto isLetter = [&](qsizetype at) {
        return at < text.size() && (QChar::fromLatin1(text[at]).isLetterOrNumber() || text[at] == '_');
    };
    while (start > 0 && isLetter(start - 1))
        --start;
    unsigned end = start;
    while (isLetter(end))
        ++end;
    const std::vector<CXCursor> symbols =
        end > start ? symbolsAt(unit, {{file, start, start + 1}, caret}, text.mid(start, end - start))
                    : std::vector<CXCursor>();
    return symbols.empty() ? symbolOf(unit, clang_getCursor(unit.get(), caret)) : symbols.front();
}

/// Whether a macro's body has the word, and not as one of its parameters.
bool isFreeInMacro(const TranslationUnit& unit, const Word& word, const QString& name)
{
    return std::ranges::any_of(childrenOf(unit.root()), [&](CXCursor cursor) {
        const Span span = cursor.kind == CXCursor_MacroDefinition ? Span::of(cursor) : Span();
        return span.file && span.contains(word.span) &&
               !QString(unit.textOf(span.file).mid(span.start, span.size()))
                    .contains(QRegularExpression(phrase(R"(\A\w+\([^)]*\b%1\b)", name)));
    });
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
        const std::vector<CXCursor> meanings = symbolsAt(unit, word, request.name);
        const bool isField = !meanings.empty() && meanings.front().kind == CXCursor_FieldDecl;
        const bool canClash = symbol.kind == CXCursor_MacroDefinition || isField == (symbol.kind == CXCursor_FieldDecl);
        if (canClash && (!isInner || Span::of(owner).contains(word.span)))
            return phrase("'%1' is in use there already", request.name);
        if (canClash && isFreeInMacro(unit, word, request.name))
            return phrase("a macro uses the name '%1'", request.name);
    }
    return {};
}

} // namespace

Renaming renamingAt(const CodeRequest& request)
{
    const TranslationUnit unit(request.program, request.device, CXTranslationUnit_DetailedPreprocessingRecord);
    if (!unit.firstError().isEmpty())
        return {.refusal = "the program has an error, behind which a use could hide: " + unit.firstError()};
    const CXCursor symbol = symbolAtCaret(unit, unit.locationOf(request.place));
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
    for (const Word& word : words) {
        if (isMacro) {
            renaming.places.push_back(placeOf(word.location));
            continue;
        }
        const std::vector<CXCursor> meanings = symbolsAt(unit, word, renaming.oldName);
        const auto same =
            std::ranges::count_if(meanings, [&](CXCursor one) { return clang_equalCursors(one, symbol); });
        const bool isInReach = owner.kind != CXCursor_FunctionDecl || Span::of(owner).contains(word.span) ||
                               isFreeInMacro(unit, word, renaming.oldName);
        if (same > 0 && same == std::ssize(meanings))
            renaming.places.push_back(placeOf(word.location));
        else if (same > 0 || (meanings.empty() && isInReach)) // in a macro's body, or left out by an #if
            renaming.unsure.push_back(placeOf(word.location));
    }
    renaming.isArgument = symbol.kind == CXCursor_ParmDecl;
    if (renaming.isArgument || symbol.kind == CXCursor_FunctionDecl)
        renaming.kernel = nameOf(renaming.isArgument ? owner : symbol);
    return renaming;
}

} // namespace kp
