#include "core/pad/TomlOutline.h"

#include "core/pad/TomlValues.h"

#include <QMap>

namespace kp {
namespace {

class TomlScanner {
public:
    TomlScanner(const QString& text, TomlOutline& outline) : m_text(text), m_outline(outline) {}

    void scan()
    {
        std::size_t section = addContainer(Kind::Root, {}, 0);
        qsizetype commentsStart = -1;
        while (m_at < m_text.size()) {
            const qsizetype lineStart = m_at;
            skipSpaces();
            const QChar first = peek();
            if (first == '[')
                section = addContainer(Kind::Section, scanHeader(), commentsStart >= 0 ? commentsStart : lineStart);
            else if (first != '#' && first != '\n' && !first.isNull())
                scanEntry(section);
            skipLine();
            if (first != '#' && first != '\n' && !first.isNull())
                m_outline.containers[section].end = m_at;
            commentsStart = first != '#' ? -1 : commentsStart >= 0 ? commentsStart : lineStart;
        }
    }

private:
    using Kind = TomlOutline::Container::Kind;

    QChar peek() const { return m_at < m_text.size() ? m_text[m_at] : QChar(); }

    void skipSpaces()
    {
        while (peek() == ' ' || peek() == '\t' || peek() == '\r')
            ++m_at;
    }

    void skipLine()
    {
        const qsizetype end = m_text.indexOf('\n', m_at);
        m_at = end < 0 ? m_text.size() : end + 1;
    }

    /// Between the items in brackets.
    void skipFiller()
    {
        while (peek().isSpace() || peek() == ',' || peek() == '#') {
            if (peek() == '#')
                skipLine();
            else
                ++m_at;
        }
    }

    void skipString()
    {
        const QChar quote = peek();
        const QString fence(QStringView(m_text).mid(m_at).startsWith(QString(3, quote)) ? 3 : 1, quote);
        for (m_at += fence.size(); m_at < m_text.size() && !QStringView(m_text).mid(m_at).startsWith(fence); ++m_at)
            m_at += quote == '"' && peek() == '\\' ? 1 : 0;
        m_at += fence.size();
        while (fence.size() == 3 && peek() == quote) // the text itself may end in quotes
            ++m_at;
    }

    KeyPath scanKey()
    {
        KeyPath key;
        do {
            m_at += key.isEmpty() ? 0 : 1;
            skipSpaces();
            const qsizetype start = m_at;
            if (peek() == '"' || peek() == '\'') {
                skipString();
                key.append(parseTomlValue(m_text.mid(start, m_at - start)).value_or(Value()).text);
            } else {
                while (peek().isLetterOrNumber() || peek() == '_' || peek() == '-')
                    ++m_at;
                key.append(m_text.mid(start, m_at - start));
            }
            skipSpaces();
        } while (peek() == '.');
        return key;
    }

    KeyPath scanHeader()
    {
        const bool isArray = QStringView(m_text).mid(m_at).startsWith(u"[[");
        m_at += isArray ? 2 : 1;
        const KeyPath written = scanKey();
        KeyPath path;
        for (qsizetype index = 0; index < written.size(); ++index) {
            path.append(written[index]);
            if (isArray && index + 1 == written.size())
                ++m_arrayLengths[path];
            if (const int length = m_arrayLengths.value(path))
                path.append(QString::number(length - 1));
        }
        return path;
    }

    std::size_t addContainer(Kind kind, const KeyPath& path, qsizetype start)
    {
        m_outline.containers.push_back({kind, path, start, m_at});
        return m_outline.containers.size() - 1;
    }

    void scanEntry(std::size_t container)
    {
        const qsizetype start = m_at;
        const KeyPath path = m_outline.containers[container].path + scanKey();
        ++m_at;
        skipSpaces();
        scanRecordedValue(path, container, start);
    }

    void scanRecordedValue(const KeyPath& path, std::size_t container, qsizetype start)
    {
        const std::size_t entry = m_outline.entries.size();
        m_outline.entries.push_back({path, container, start, m_at});
        scanValue(path);
        m_outline.containers[container].end = m_outline.entries[entry].valueEnd = m_at;
    }

    /// An empty path records nothing: the items of lists are not edited singly, except `launch = [...]` and its like.
    void scanValue(const KeyPath& path)
    {
        const QChar first = peek();
        if (first == '"' || first == '\'')
            return skipString();
        if (first != '{' && first != '[') {
            do
                ++m_at;
            while (m_at < m_text.size() && !peek().isSpace() && !QStringView(u",]}#").contains(peek()));
            return;
        }
        const bool isRecorded = first == '{' ? !path.isEmpty() : path.size() == 1;
        const qsizetype start = m_at++;
        const std::size_t container =
            isRecorded ? addContainer(first == '{' ? Kind::InlineTable : Kind::InlineArray, path, start) : 0;
        int index = 0;
        for (skipFiller(); m_at < m_text.size() && peek() != '}' && peek() != ']'; skipFiller()) {
            if (!isRecorded && first == '{') {
                scanKey();
                ++m_at;
                skipSpaces();
            }
            if (!isRecorded)
                scanValue({});
            else if (first == '{')
                scanEntry(container);
            else
                scanRecordedValue(path + KeyPath{QString::number(index++)}, container, m_at);
        }
        ++m_at;
    }

    const QString& m_text;
    TomlOutline& m_outline;
    qsizetype m_at = 0;
    QMap<KeyPath, int> m_arrayLengths;
};

} // namespace

TomlOutline::TomlOutline(const QString& text)
{
    TomlScanner(text, *this).scan();
}

bool startsWith(const KeyPath& path, const KeyPath& prefix)
{
    return path.size() >= prefix.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

} // namespace kp
