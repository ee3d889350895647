#include "core/client/IncludeScan.h"

#include <QRegularExpression>

namespace kp {
namespace {

/// With spaces in place of the comments. Latin-1 keeps each byte one character, whatever the file's encoding is.
QString withoutComments(const QByteArray& text)
{
    static const QRegularExpression token(
        R"re(("(?:[^"\\\n]++|\\[\s\S])*+"|'(?:[^'\\\n]++|\\[\s\S])*+')|//(?:[^\\\n]++|\\[\s\S])*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?)re");
    const QString original = QString::fromLatin1(text);
    QString code = original;
    for (const auto& match : token.globalMatch(original)) {
        if (!match.hasCaptured(1))
            std::fill(code.begin() + match.capturedStart(), code.begin() + match.capturedEnd(), ' ');
    }
    return code;
}

} // namespace

std::vector<IncludeMention> includeMentionsIn(const QByteArray& text)
{
    static const QRegularExpression mention(
        R"re((?:^[ \t]*#[ \t]*include\b|(\b__has_include[ \t]*\())(?:[ \t]|\\\n)*+(?:("[^"\n]+"|<[^>\n]+>)|(\w(?:[^\\\n]|\\[\s\S])*+)))re",
        QRegularExpression::MultilineOption);
    std::vector<IncludeMention> mentions;
    if (!text.contains("include"))
        return mentions;
    for (const auto& match : mention.globalMatch(withoutComments(text))) {
        const int group = match.hasCaptured(2) ? 2 : 3;
        const QString quoted = QString::fromUtf8(match.captured(2).toLatin1());
        mentions.push_back({match.capturedStart(group), match.capturedEnd(group),
                            quoted.mid(1, quoted.size() - 2).replace('\\', '/'), quoted.startsWith('<'),
                            match.hasCaptured(1)});
    }
    static const QRegularExpression indirectTest(R"re(^[ \t]*#[ \t]*define\b.*\b__has_include\b(?![ \t]*\())re",
                                                 QRegularExpression::MultilineOption);
    if (withoutComments(text).contains(indirectTest))
        mentions.push_back({.isTest = true});
    return mentions;
}

QStringList namesInDefines(const QByteArray& text)
{
    static const QRegularExpression definition(R"re(^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+["<]([^">\n]+)[">][ \t]*$)re",
                                               QRegularExpression::MultilineOption);
    QStringList names;
    for (const auto& match : definition.globalMatch(withoutComments(text)))
        names.append(QString::fromUtf8(match.captured(1).toLatin1()));
    return names;
}

} // namespace kp
