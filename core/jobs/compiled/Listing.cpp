#include "core/jobs/compiled/Listing.h"

#include "core/jobs/measure/LineChanges.h"

#include <QMap>
#include <QRegularExpression>

namespace kp {
namespace {

/// Empty lines come singly.
void append(Listing& listing, const QString& text, const Place& place, bool isInstruction)
{
    if (!text.trimmed().isEmpty())
        listing.push_back({text, isInstruction ? place : Place(), isInstruction});
    else if (!listing.empty() && !listing.back().text.isEmpty())
        listing.emplace_back();
}

QByteArray comparableText(const Listing& listing)
{
    static const QRegularExpression shifting(
        R"(^\s*[0-9a-f]+:\s|\b[0-9a-f]+ (?=<)|\+0x[0-9a-f]+(?=>)|0x[0-9a-f]+(?=\(%rip\))|(?<=BB|_0_)[\d_]+|\s+# .*)");
    static const QRegularExpression ptxNumber(R"((?<=%[rfp]|%[rf]d|%rs)\d+\b(?=.*;))");
    QByteArrayList lines;
    for (const ListingLine& line : listing)
        lines.append(QString(line.text).remove(shifting).remove(ptxNumber).simplified().toUtf8());
    return lines.isEmpty() ? "\r" : lines.join('\n'); // a line that matches none
}

} // namespace

Listing listingOfAssembly(const QString& text)
{
    static const QRegularExpression file(R"re(^\s*\.file\s+(\d+)\s+(?:"[^"]*"\s+)?"([^"]*)")re",
                                         QRegularExpression::MultilineOption);
    static const QRegularExpression location(R"(^\s*\.loc\s+(\d+)\s+(\d+))");
    static const QRegularExpression forTools(
        R"(^\s*(;|//|\.file|\.L(?!BB)|\$L__(tmp|func|info)))"
        R"(|^\s*\.(amd|cfi|p2align|text|type|size|globl|hidden|protected|section|end_|fill|set|ident|addrsig))");
    static const QRegularExpression instruction(R"(^\s+[@a-z])");
    static const QRegularExpression remark(R"(\s+; .*)");
    static const QRegularExpression end(R"(^\s*(\.section\s+\.debug|\.amdgpu_metadata))",
                                        QRegularExpression::MultilineOption);
    QMap<QString, QString> files;
    for (const auto& match : file.globalMatch(text))
        files[match.captured(1)] = match.captured(2);

    Listing listing;
    Place place;
    for (QString line : text.left(text.indexOf(end)).split('\n')) {
        if (const auto match = location.match(line); match.hasMatch()) {
            place = {files.value(match.captured(1)), match.captured(2).toInt()};
        } else if (line.contains("; -- Begin function") || line.contains(".entry ") || line.contains(".func ")) {
            place = {};
            append(listing, {}, {}, false);
            append(listing, line.contains(';') ? QString() : line, {}, false);
        } else if (!line.contains(forTools) && !line.trimmed().isEmpty()) {
            line.remove(remark);
            append(listing, line, place, line.contains(instruction));
        }
    }
    return listing;
}

Listing listingOfDisassembly(const QString& text)
{
    static const QRegularExpression location(R"(^(?:; )?(\S.*):(\d+)( \(discriminator \d+\))?$)");
    static const QRegularExpression function(R"(^(; )?\S+\(\):$)");
    static const QRegularExpression instruction(R"(^\s+([0-9a-f]+:\s|%\w+ = |Op[A-Z]))");
    Listing listing;
    Place place;
    for (const QString& line : text.split('\n')) {
        if (const auto match = location.match(line); match.hasMatch())
            place = {match.captured(1), match.captured(2).toInt()};
        else if (!line.contains(function))
            append(listing, line, place, line.contains(instruction));
        if (line.isEmpty())
            place = {};
    }
    return listing;
}

Listing listingOfIntelDump(const QString& text)
{
    static const QRegularExpression comment(R"(\s*//.*)");
    Listing listing;
    Place place;
    for (const QString& line : text.split('\n')) {
        const QString code = QString(line).remove(comment);
        if (line.startsWith("//.kernel "))
            append(listing, line.section(' ', 1).trimmed() + ':', {}, false);
        else if (line.startsWith("// File: "))
            place.file = line.section(' ', 2).trimmed();
        else if (line.startsWith("// Line "))
            place.line = line.section(' ', 2).section(':', 0, 0).toInt();
        else if (!code.trimmed().isEmpty())
            append(listing, code, place, !code.endsWith(':'));
    }
    append(listing, {}, {}, false);
    return listing;
}

Listing comparedListing(const Listing& before, const Listing& now)
{
    Listing both;
    std::size_t old = 0;
    std::size_t taken = 0;
    for (const LineChange& change : lineChanges(comparableText(before), comparableText(now))) {
        const auto line = static_cast<std::size_t>(change.line - 1);
        if (line >= (change.isAdded ? now : before).size()) // that of an empty listing
            continue;
        for (; (change.isAdded ? taken : old) < line; ++old)
            both.push_back(now[taken++]);
        both.push_back(change.isAdded ? now[taken++] : ListingLine{before[old++].text});
        both.back().change = change.isAdded ? ListingLine::Change::Added : ListingLine::Change::Removed;
    }
    both.insert(both.end(), now.begin() + static_cast<std::ptrdiff_t>(taken), now.end());
    return both;
}

std::uint64_t countInstructions(const Listing& listing)
{
    return std::ranges::count_if(listing, &ListingLine::isInstruction);
}

} // namespace kp
