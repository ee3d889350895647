#include "core/analyzer/Completions.h"

#include "core/analyzer/BuiltIns.h"
#include "core/analyzer/Declarations.h"
#include "core/data/Files.h"
#include "core/data/Phrase.h"

#include <QRegularExpression>
#include <span>

namespace kp {
namespace {

Completion toCompletion(CXCompletionString string)
{
    Completion completion;
    for (unsigned index = 0; index < clang_getNumCompletionChunks(string); ++index) {
        const QString text = takeText(clang_getCompletionChunkText(string, index));
        const CXCompletionChunkKind kind = clang_getCompletionChunkKind(string, index);
        if (kind == CXCompletionChunk_TypedText)
            completion.text = text;
        else
            completion.detail += kind == CXCompletionChunk_ResultType ? text + ' ' : text;
    }
    completion.detail = tidyTypes(completion.detail);
    return completion;
}

std::vector<Completion> clangCompletions(const TranslationUnit& unit, const CodeRequest& request)
{
    const QByteArray& source = request.program.source;
    CXUnsavedFile unsaved{mainFileName, source.constData(), static_cast<unsigned long>(source.size())};
    const std::unique_ptr<CXCodeCompleteResults, void (*)(CXCodeCompleteResults*)> results(
        clang_codeCompleteAt(unit.get(), qUtf8Printable(request.place.file), request.place.line, request.place.column,
                             &unsaved, 1, CXCodeComplete_IncludeMacros),
        clang_disposeCodeCompleteResults);
    if (!results)
        return {};
    const std::span all(results->Results, results->NumResults);
    std::ranges::stable_sort(
        all, {}, [](const CXCompletionResult& result) { return clang_getCompletionPriority(result.CompletionString); });
    std::vector<Completion> completions;
    for (const CXCompletionResult& result : all) {
        Completion completion = toCompletion(result.CompletionString);
        if (result.CursorKind == CXCursor_NotImplemented) // a keyword
            completion.detail.clear();
        if (!completion.text.startsWith('_'))
            completions.push_back(completion);
    }
    return completions;
}

/// Clang completes no swizzles. Asked for an impossible one, though, it says how long the vector is, even in the
/// middle of a statement that is not finished.
std::vector<Completion> swizzles(const CodeRequest& request, QByteArray text, qsizetype offset)
{
    text.insert(offset, "sFFFFF ");
    Program probe = request.program;
    if (request.place.file == mainFileName)
        probe.source = text;
    else
        writeScratchFile(request.place.file, text); // the client writes the mirror anew for each request
    const QRegularExpression complaint(
        phrase(R"(:%1:\d+: error: vector component access (?:exceeds .*vector of (\d+) '(\w+)'|has invalid length))",
               request.place.line));
    const auto match = complaint.match(TranslationUnit(probe, request.device, 0).log());
    if (!match.hasMatch())
        return {};
    const int lanes = match.hasCaptured(1) ? match.captured(1).toInt() : 16;
    const QString scalar = match.captured(2);
    std::vector<Completion> completions;
    const auto add = [&](const QString& name, qsizetype count) {
        completions.push_back({name, scalar.isEmpty() || count == 1 ? scalar : scalar + toText(count)});
    };
    const QString letters = QString("xyzw").left(lanes <= 4 ? lanes : 0);
    for (const QChar letter : letters)
        add(letter, 1);
    for (qsizetype count = 2; count <= letters.size(); ++count)
        add(letters.left(count), count);
    for (const char* half : {"lo", "hi", "even", "odd"})
        add(half, (lanes + 1) / 2);
    for (int lane = 0; lane < lanes; ++lane)
        add('s' + QString::number(lane, 16), 1);
    return completions;
}

} // namespace

std::vector<Completion> completionsAt(const CodeRequest& request)
{
    const TranslationUnit unit(request.program, request.device, CXTranslationUnit_SkipFunctionBodies);
    CXFile file = nullptr;
    unsigned offset = 0;
    clang_getFileLocation(unit.locationOf(request.place), &file, nullptr, nullptr, &offset);
    const QByteArray text = unit.textOf(file);
    const QByteArray before = text.left(offset).trimmed();

    std::vector<Completion> completions = clangCompletions(unit, request);
    if (before.endsWith('.') || before.endsWith("->"))
        return completions.empty() ? swizzles(request, text, offset) : completions;
    const BuiltIns& builtIns = BuiltIns::of(request);
    const QStringList names = builtIns.names();
    // Clang has one entry for each overload of the built-ins that the program uses already.
    std::erase_if(completions, [&](const Completion& known) {
        return known.detail.contains('(') && std::ranges::binary_search(names, known.text);
    });
    for (const QString& name : names)
        completions.push_back({name, builtIns.signatures(name).front().remove(name)});
    return completions;
}

} // namespace kp
