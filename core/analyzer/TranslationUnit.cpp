#include "core/analyzer/TranslationUnit.h"

namespace kp {

TranslationUnit::TranslationUnit(const Program& program, const DeviceDescription& device, unsigned flags)
{
    static CXIndex index = clang_createIndex(0, 0);
    std::vector<QByteArray> texts;
    std::vector<const char*> arguments;
    for (const QString& argument : clangArguments(program, device))
        arguments.push_back(texts.emplace_back(argument.toUtf8()).constData());
    CXUnsavedFile source{mainFileName, program.source.constData(), static_cast<unsigned long>(program.source.size())};
    if (clang_parseTranslationUnit2(index, mainFileName, arguments.data(), static_cast<int>(arguments.size()), &source,
                                    1, flags | CXTranslationUnit_KeepGoing, &m_unit) != CXError_Success)
        throw Failure{Status::BuildFailed, "libclang cannot read this program"};
}

TranslationUnit::~TranslationUnit()
{
    clang_disposeTranslationUnit(m_unit);
}

QString TranslationUnit::firstError() const
{
    QString message;
    for (unsigned index = 0; index < clang_getNumDiagnostics(m_unit) && message.isEmpty(); ++index) {
        CXDiagnostic diagnostic = clang_getDiagnostic(m_unit, index);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            message = takeText(clang_getDiagnosticSpelling(diagnostic));
        clang_disposeDiagnostic(diagnostic);
    }
    return message;
}

QString TranslationUnit::log() const
{
    QString text;
    for (unsigned index = 0; index < clang_getNumDiagnostics(m_unit); ++index) {
        CXDiagnostic diagnostic = clang_getDiagnostic(m_unit, index);
        const Place place = placeOf(clang_getDiagnosticLocation(diagnostic));
        if (const auto severity = clang_getDiagnosticSeverity(diagnostic);
            severity >= CXDiagnostic_Warning && place.isKnown())
            text += phrase("%1: %2: %3\n", place, severity == CXDiagnostic_Warning ? "warning" : "error",
                           takeText(clang_getDiagnosticSpelling(diagnostic)));
        clang_disposeDiagnostic(diagnostic);
    }
    return text;
}

CXSourceLocation TranslationUnit::locationOf(const Place& place) const
{
    CXFile file = clang_getFile(m_unit, qUtf8Printable(place.file));
    if (textOf(file).isEmpty())
        throw InputError("this text is not part of the program");
    return clang_getLocation(m_unit, file, place.line, place.column);
}

QByteArray TranslationUnit::textOf(CXFile file) const
{
    std::size_t size = 0;
    const char* text = file ? clang_getFileContents(m_unit, file, &size) : nullptr;
    return {text, static_cast<qsizetype>(size)};
}

CXCursor TranslationUnit::function(const QString& name) const
{
    CXCursor found = clang_getNullCursor();
    for (const CXCursor& cursor : childrenOf(root())) {
        if (cursor.kind == CXCursor_FunctionDecl && !clang_isCursorDefinition(found) && nameOf(cursor) == name)
            found = cursor;
    }
    return found;
}

Span Span::of(CXCursor cursor)
{
    Span span;
    const CXSourceRange range = clang_getCursorExtent(cursor);
    clang_getFileLocation(clang_getRangeStart(range), &span.file, nullptr, nullptr, &span.start);
    clang_getFileLocation(clang_getRangeEnd(range), nullptr, nullptr, nullptr, &span.end);
    return span;
}

bool Span::contains(const Span& other) const
{
    return clang_File_isEqual(file, other.file) && start <= other.start && other.end <= end;
}

QString nameOf(CXCursor cursor)
{
    return takeText(clang_getCursorSpelling(cursor));
}

Place placeOf(CXSourceLocation location)
{
    CXFile file = nullptr;
    unsigned line = 0;
    unsigned column = 0;
    clang_getFileLocation(location, &file, &line, &column, nullptr);
    return {takeText(clang_getFileName(file)), static_cast<int>(line), static_cast<int>(column)};
}

QString takeText(CXString text)
{
    const QString copy = QString::fromUtf8(clang_getCString(text));
    clang_disposeString(text);
    return copy;
}

std::vector<CXCursor> childrenOf(CXCursor parent)
{
    std::vector<CXCursor> children;
    const auto collect = [](CXCursor child, CXCursor, CXClientData list) {
        static_cast<std::vector<CXCursor>*>(list)->push_back(child);
        return CXChildVisit_Continue;
    };
    clang_visitChildren(parent, collect, &children);
    return children;
}

} // namespace kp
