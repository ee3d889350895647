#include "core/pad/lua/LuaText.h"

#include <QRegularExpression>

namespace kp {

bool isLuaKeyword(const QString& word)
{
    static const QStringList keywords{"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
                                      "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
                                      "repeat",   "return", "then", "true", "until",  "while"};
    return keywords.contains(word);
}

bool isIdentifier(const QString& word)
{
    static const QRegularExpression identifier(R"(\A[A-Za-z_][A-Za-z0-9_]*\z)");
    return word.contains(identifier);
}

QString padNameFor(const QString& name)
{
    return isLuaKeyword(name) ? name + '_' : name;
}

const QStringList& positionNames()
{
    static const QStringList names{"i", "col", "row", "slice", "lane"};
    return names;
}

std::vector<NameUse> namesIn(const QString& code)
{
    static const QRegularExpression token(R"((?:--)?\[(=*)\[[\s\S]*?\]\1\]|--[^\n]*)" // long strings, comments
                                          R"(|"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')" // strings
                                          R"(|\.\.+|\d[\w.]*|[.:]\s*\w+)"             // dots, numbers, fields
                                          R"(|([A-Za-z_]\w*)(?=\s*(?:\.\s*([A-Za-z_]\w*)|([(\[]))?))");
    std::vector<NameUse> uses;
    for (const auto& match : token.globalMatch(code)) {
        if (match.hasCaptured(2) && !isLuaKeyword(match.captured(2)))
            uses.push_back({match.captured(2), match.capturedStart(2), match.captured(3), match.captured(4) == "[",
                            match.captured(4) == "("});
    }
    return uses;
}

} // namespace kp
