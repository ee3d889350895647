#include "core/client/BuildLog.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <optional>

namespace kp {
namespace {

constexpr std::size_t maxDiagnostics = 1000;

Diagnostic::Severity severityOf(const QString& word)
{
    if (word.contains("warning", Qt::CaseInsensitive))
        return Diagnostic::Severity::Warning;
    return word == "note" ? Diagnostic::Severity::Note : Diagnostic::Severity::Error;
}

/// An overloaded function's symbol is _Z, the length of its name, the name and the types of its parameters. PoCL
/// puts _cl_ before the names of built-in ones.
QString nameInSource(const QString& symbol)
{
    static const QRegularExpression mangled(R"(^_Z(\d+))");
    const auto match = mangled.match(symbol);
    const QString name = match.hasMatch() ? symbol.mid(match.capturedEnd(), match.captured(1).toInt()) : symbol;
    return name.startsWith("_cl_") ? name.mid(4) : name;
}

std::optional<Diagnostic> parseLinkError(const QString& line)
{
    static const QRegularExpression undefined(
        R"((?:Cannot find symbol|Symbols not found: \[|Unresolved external reference to|)"
        R"(Unresolved extern function|Undefined external function:|undefined (?:hidden )?symbol:))"
        R"( ["']?(\w+))");
    const auto match = undefined.match(line);
    if (!match.hasMatch())
        return std::nullopt;
    const QString name = nameInSource(match.captured(1));
    return Diagnostic{.message = phrase("the function '%1' is declared and called, but never defined", name),
                      .missingSymbol = name};
}

std::optional<Diagnostic> parseLine(const QString& line)
{
    static const std::array patterns{
        // PoCL: the severity comes first, and the place of a macro's text may follow that of its use.
        QRegularExpression(
            R"(^(?<severity>error|warning|note): (?<file>.+?):(?<line>\d+):(?<column>\d+)(?: <Spelling=.*?>)?: (?<text>.*)$)"),
        // Clang's own form, which the others keep.
        QRegularExpression(
            R"(^(?<file>\S.*?):(?<line>\d+):(?:(?<column>\d+):)? (?<severity>(?:fatal )?error|warning|note): (?<text>.*)$)"),
        QRegularExpression(
            R"(^(?:ptxas.*?[; ]\s*|<built-in>: )?(?<severity>(?:fatal )?error|fatal|warning)\s*: (?<text>.*)$)"),
        QRegularExpression(R"(^(?<text>Invalid build option.*)$)"),
    };
    for (const QRegularExpression& pattern : patterns) {
        if (const auto match = pattern.match(line); match.hasMatch()) {
            return Diagnostic{
                severityOf(match.captured("severity")),
                {match.captured("file"), match.captured("line").toInt(), match.captured("column").toInt()},
                match.captured("text").trimmed()};
        }
    }
    return parseLinkError(line);
}

} // namespace

QString Diagnostic::severityName() const
{
    return std::array{"error", "warning", "note"}.at(static_cast<std::size_t>(severity));
}

QString toText(const Diagnostic& diagnostic)
{
    return phrase("%1%2: %3", diagnostic.place.isKnown() ? toText(diagnostic.place) + ": " : "",
                  diagnostic.severityName(), diagnostic.message);
}

std::vector<Diagnostic> parseBuildLog(const QString& log)
{
    static const QRegularExpression caret(R"(^[\s|~]*\^[\s~]*$)");
    const QStringList lines = log.split('\n');
    std::vector<Diagnostic> diagnostics;
    for (qsizetype index = 0; index < lines.size() && diagnostics.size() < maxDiagnostics; ++index) {
        if (lines.value(index + 1).contains(caret)) // quoted source, which may look like anything
            continue;
        auto diagnostic = parseLine(lines[index].left(4000));
        if (diagnostic && !diagnostic->place.isKnown())
            diagnostic = parseLinkError(lines[index]).value_or(*diagnostic);
        if (diagnostic && std::ranges::find(diagnostics, *diagnostic) == diagnostics.end())
            diagnostics.push_back(*diagnostic);
    }
    return diagnostics;
}

Diagnostic firstErrorIn(const std::vector<Diagnostic>& diagnostics, const QString& log)
{
    const auto first = std::ranges::find(diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
    return first != diagnostics.end() ? *first
                                      : Diagnostic{Diagnostic::Severity::Error, {}, log.simplified().left(300)};
}

} // namespace kp
