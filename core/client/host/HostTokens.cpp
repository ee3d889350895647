#include "core/client/host/HostTokens.h"

#include <QRegularExpression>

#include <cctype>

namespace kp {
namespace {

bool isWordByte(char byte)
{
    return std::isalnum(static_cast<unsigned char>(byte)) || byte == '_' || (byte & 0x80);
}

bool isPython(const QString& text, const QString& path)
{
    static const QRegularExpression statement(
        R"(^(import \w[\w., ]*|from [\w.]+ import .*|def \w+\(.*:|\w+ *= *[rf]?'[^\\][^'].*|\w+ *= *[rf]?'''.*)\s*$)",
        QRegularExpression::MultilineOption);
    // In a comment of C's, such a line means nothing.
    const qsizetype first = text.indexOf(statement);
    return path.endsWith(".py", Qt::CaseInsensitive) || (first >= 0 && !text.first(first).contains("/*"));
}

class HostLexer {
public:
    HostLexer(const QByteArray& text, const QString& path) : m_text(text)
    {
        const QString whole = QString::fromLatin1(text);
        m_isPython = isPython(whole, path);
        static const QRegularExpression definition(
            R"(#\s*define\s+(\w+)\s*\([^)]*\)[\s\\]*(#\s*\w|(\w+)\s*\([\w\s]*\)\s*\n|))");
        for (const auto& match : definition.globalMatch(whole)) {
            if (match.captured(2).startsWith('#') || m_stringifiers.contains(match.captured(3).toLatin1()))
                m_stringifiers.append(match.captured(1).toLatin1());
        }
    }

    std::vector<HostToken> read()
    {
        std::vector<HostToken> tokens;
        while (skipBlanks(), m_at < m_text.size()) {
            const qsizetype start = m_at;
            while (isWordByte(at(0)))
                ++m_at;
            const QByteArray word = m_text.mid(start, m_at - start);
            const bool isDefined = !tokens.empty() && tokens.back().is("define");
            HostToken token{HostToken::Kind::String};
            if (!readString(word, token) && (isDefined || !readStringified(word, token))) {
                token.kind = word.isEmpty() ? HostToken::Kind::Sign : HostToken::Kind::Word;
                m_at += word.isEmpty() ? lengthOfSign() : 0;
                copy(start, m_at, token.text);
            }
            tokens.push_back(std::move(token));
        }
        return tokens;
    }

private:
    char at(qsizetype ahead) const { return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\0'; }
    bool isAt(QByteArrayView spelling) const { return QByteArrayView(m_text).sliced(m_at).startsWith(spelling); }
    /// Or else the end of the text.
    qsizetype next(QByteArrayView spelling, qsizetype from) const
    {
        const qsizetype found = m_text.indexOf(spelling, from);
        return found < 0 ? m_text.size() : found;
    }
    void moveTo(qsizetype position) { m_at = std::min(position, m_text.size()); }

    void copy(qsizetype start, qsizetype end, HostText& to) const
    {
        for (qsizetype index = start; index < std::min(end, m_text.size()); ++index)
            to.append(m_text[index], index);
    }

    bool skipComment()
    {
        if (isAt(m_isPython ? "#" : "//"))
            moveTo(next("\n", m_at));
        else if (!m_isPython && isAt("/*"))
            moveTo(next("*/", m_at + 2) + 2);
        else
            return false;
        return true;
    }

    void skipBlanks()
    {
        do {
            while (std::isspace(static_cast<unsigned char>(at(0))) || at(0) == '\\')
                ++m_at;
        } while (skipComment());
    }

    /// A character in quotes is one sign. A lone apostrophe is Rust's, or stands in an #error.
    qsizetype lengthOfSign() const
    {
        if (at(0) == '\'' && at(1) == '\\' && at(3) == '\'')
            return 4;
        return at(0) == '\'' && at(2) == '\'' ? 3 : isAt("<<") ? 2 : 1;
    }

    void readEscape(HostText& to)
    {
        const qsizetype start = m_at;
        static const QRegularExpression number("^(?:x([0-9a-fA-F]{1,2})|([0-7]{1,3}))");
        const auto match = number.match(QString::fromLatin1(m_text.mid(m_at + 1, 3)));
        const qsizetype known = QByteArrayView("ntr\\\"'").indexOf(at(1));
        if (match.hasMatch()) {
            const int code = match.captured(1).isEmpty() ? match.captured(2).toInt(nullptr, 8)
                                                         : match.captured(1).toInt(nullptr, 16);
            if (code != 0)
                to.append(static_cast<char>(code), start);
            m_at += 1 + match.capturedLength();
        } else if (at(1) == '\n' || isAt("\\\r\n")) {
            m_at += at(1) == '\n' ? 2 : 3;
        } else {
            to.append(known < 0 ? '\\' : "\n\t\r\\\"'"[known], start);
            m_at += known < 0 ? 1 : 2;
        }
    }

    /// In a formatted string of Python's, what stands in braces loses them: it becomes a macro that the pad can define.
    void readQuoted(const QByteArray& quote, bool hasEscapes, bool isFormatted, HostText& to)
    {
        for (m_at += quote.size(); m_at < m_text.size() && !isAt(quote);) {
            const qsizetype start = m_at;
            if (at(0) == '\\' && hasEscapes) {
                readEscape(to);
            } else if (isFormatted && (at(0) == '{' || at(0) == '}')) {
                m_at += at(1) == at(0) ? 2 : 1;
                copy(start + 1, m_at, to);
            } else {
                moveTo(m_at + (at(0) == '\\' ? 2 : 1));
                copy(start, m_at, to);
            }
        }
        moveTo(m_at + quote.size());
    }

    void readRawUntil(const QByteArray& closing, qsizetype start, HostToken& token)
    {
        const qsizetype end = next(closing, start);
        copy(start, end, token.text);
        token.isRaw = true;
        moveTo(end + closing.size());
    }

    /// `prefix` is the word that has just been read.
    bool readString(const QByteArray& prefix, HostToken& token)
    {
        const char quote = at(0);
        QByteArray hashes;
        while (at(hashes.size()) == '#')
            hashes += '#';
        if (!m_isPython && quote == '"' && QByteArrayList{"R", "u8R", "LR"}.contains(prefix)) {
            const qsizetype parenthesis = next("(", m_at);
            readRawUntil(')' + m_text.mid(m_at + 1, parenthesis - m_at - 1) + '"', parenthesis + 1, token);
        } else if (!m_isPython && (prefix == "r" || prefix == "br") && at(hashes.size()) == '"') {
            readRawUntil('"' + hashes, m_at + hashes.size() + 1, token);
        } else if (quote == '`' && !m_isPython) {
            readRawUntil("`", m_at + 1, token);
        } else if ((quote == '"' || (quote == '\'' && m_isPython)) &&
                   QByteArrayList{"", "r", "b", "f", "u", "u8", "l", "rb", "br", "rf", "fr"}.contains(
                       prefix.toLower())) {
            const QByteArray triple(3, quote);
            readQuoted(isAt(triple) ? triple : QByteArray(1, quote), !prefix.toLower().contains('r'),
                       prefix.toLower().contains('f'), token.text);
        } else {
            return false;
        }
        return true;
    }

    /// A macro from a header is known only by its name. People write \n in such text where a directive needs a line.
    bool readStringified(const QByteArray& word, HostToken& token)
    {
        const qsizetype before = m_at;
        if (!m_stringifiers.contains(word) && !word.toLower().contains("stringi"))
            return false;
        m_at += at(0) == '!' ? 1 : 0;
        skipBlanks();
        if (at(0) != '(') {
            m_at = before;
            return false;
        }
        ++m_at;
        for (int depth = 1; m_at < m_text.size();) {
            const qsizetype start = m_at;
            HostText ignored;
            depth += at(0) == '(' ? 1 : at(0) == ')' ? -1 : 0;
            if (depth == 0)
                break;
            if (isAt("\\n")) {
                readEscape(token.text);
                continue;
            }
            if (at(0) == '"')
                readQuoted("\"", true, false, ignored);
            else if (!skipComment())
                moveTo(m_at + lengthOfSign());
            copy(start, m_at, token.text);
        }
        token.text.append('\n', m_at);
        moveTo(m_at + 1);
        return true;
    }

    const QByteArray& m_text;
    qsizetype m_at = 0;
    bool m_isPython = false;
    QByteArrayList m_stringifiers;
};

} // namespace

void HostText::append(char byte, qsizetype offset)
{
    bytes.append(byte);
    offsets.push_back(offset);
}

void HostText::append(const HostText& more)
{
    bytes.append(more.bytes);
    offsets.insert(offsets.end(), more.offsets.begin(), more.offsets.end());
}

std::vector<HostToken> hostTokensOf(const QByteArray& text, const QString& path)
{
    return HostLexer(text, path).read();
}

} // namespace kp
