#include "core/client/host/HostPrograms.h"

#include "core/data/Phrase.h"

#include <QRegularExpression>

#include <map>

namespace kp {
namespace {

using TokenKind = HostToken::Kind;

QStringList kernelsNamedIn(const QByteArray& code)
{
    static const QRegularExpression comment(R"(//[^\n]*|/\*[\s\S]*?\*/)");
    static const QRegularExpression head(
        R"(\b(?:(?:__)?kernel\b[^;{}]{0,400}?\bvoid|void\s+(?:__)?kernel)\s+(?:__attribute__\s*\(\([^;{}]*?\)\)\s*)*(\w+)\s*\([^;{}]*\{)");
    QStringList names;
    for (const auto& match : head.globalMatch(QString::fromLatin1(code).replace(comment, " ")))
        names.append(match.captured(1));
    return names;
}

/// Whether a kernel stands outside all strings. In host code, `kernel` is a variable, and no type follows it.
bool hasOwnKernel(const std::vector<HostToken>& tokens)
{
    const auto startsKernel = [](const HostToken& first, const HostToken& second) {
        return (first.is("kernel") || first.is("__kernel")) && (second.is("void") || second.is("__attribute__"));
    };
    return std::ranges::adjacent_find(tokens, startsKernel) != tokens.end();
}

/// Whether a line end changes nothing there. Quoted lines often lack theirs, and breakpoints go by lines.
bool mayEndLine(const QByteArray& code)
{
    const QByteArray line = code.mid(code.lastIndexOf('\n') + 1).trimmed();
    return !line.isEmpty() && QByteArrayView(";{}").contains(line.back()) && !line.contains('#') &&
           !line.contains("//") && !line.contains('"') && !line.contains('\'') && !code.contains("\\\n");
}

/// Puts together what one expression of the host's joins.
class StringJoiner {
public:
    explicit StringJoiner(const std::vector<HostToken>& tokens) : m_tokens(tokens) {}

    /// With the names that they are assigned to, which may be empty.
    std::vector<std::pair<QString, HostText>> strings()
    {
        std::vector<std::pair<QString, HostText>> all;
        while (m_at < m_tokens.size()) {
            if (!isString(m_at) && !(isKnown(m_at) && (isString(m_at + 1) || is(m_at + 1, "+")))) {
                noteStructure();
                ++m_at;
                continue;
            }
            all.emplace_back(QString::fromUtf8(m_name), joined());
            m_known[std::exchange(m_name, {})] = all.back().second;
        }
        return all;
    }

private:
    bool is(std::size_t index, const char* spelling) const
    {
        return index < m_tokens.size() && m_tokens[index].is(spelling);
    }
    bool isOfKind(std::size_t index, TokenKind kind) const
    {
        return index < m_tokens.size() && m_tokens[index].kind == kind;
    }
    bool isString(std::size_t index) const { return isOfKind(index, TokenKind::String); }
    bool isKnown(std::size_t index) const
    {
        return isOfKind(index, TokenKind::Word) && m_known.contains(m_tokens[index].text.bytes);
    }

    void noteStructure()
    {
        const QByteArray& spelling = m_tokens[m_at].text.bytes;
        if (spelling == "(" || spelling == "[" || spelling == "{")
            m_isInList.push_back(spelling != "(" || (m_at > 0 && is(m_at - 1, "!")) ||
                                 (m_at > 0 && is(m_at - 1, "join")));
        else if ((spelling == ")" || spelling == "]" || spelling == "}") && !m_isInList.empty())
            m_isInList.pop_back();
        // Without semicolons, a statement has ended where a word follows an operand.
        const bool followsOperand =
            m_at > 0 && (is(m_at - 1, ")") || is(m_at - 1, "]") || isOfKind(m_at - 1, TokenKind::Word));
        if (spelling == ";" || (followsOperand && isOfKind(m_at, TokenKind::Word)))
            m_name.clear();
        if (spelling == "define" && isOfKind(m_at + 1, TokenKind::Word))
            m_name = m_tokens[++m_at].text.bytes;
        if (spelling != "=")
            return;
        // Before the sign may stand brackets, or a colon with a type.
        std::size_t name = m_at;
        for (std::size_t back = 1;
             back <= std::min<std::size_t>(m_at, 7) && !isString(m_at - back) && !is(m_at - back, ";"); ++back) {
            const std::size_t at = m_at - back;
            if (is(at, "else") || is(at, "try"))
                break;
            if (isOfKind(at, TokenKind::Word) && (name == m_at || (is(at + 1, ":") && !is(at + 2, ":"))))
                name = at;
        }
        m_name = name < m_at ? m_tokens[name].text.bytes : QByteArray();
    }

    HostText joined()
    {
        HostText text;
        while (true) {
            if (mayEndLine(text.bytes))
                text.append('\n', text.offsets.back());
            // A variable that is no known string stays, as a macro that the pad can define.
            text.append(isKnown(m_at) ? m_known[m_tokens[m_at].text.bytes] : m_tokens[m_at].text);
            ++m_at;
            const bool isOperand = isString(m_at + 1) || isKnown(m_at + 1) ||
                                   (isOfKind(m_at + 1, TokenKind::Word) && (is(m_at + 2, "+") || is(m_at + 2, "<<")));
            if ((is(m_at, "+") || is(m_at, "<<")) && isOperand) {
                ++m_at;
            } else if (is(m_at, ",") && isString(m_at + 1) && !m_isInList.empty() && m_isInList.back()) {
                if (!text.bytes.endsWith('\n')) // a list of lines
                    text.append('\n', m_tokens[m_at].text.offsets.front());
                ++m_at;
            } else if (!isString(m_at) && !(isKnown(m_at) && isString(m_at + 1))) {
                return text;
            }
        }
    }

    const std::vector<HostToken>& m_tokens;
    std::size_t m_at = 0;
    QByteArray m_name;
    std::vector<bool> m_isInList; // for each open bracket
    std::map<QByteArray, HostText> m_known;
};

} // namespace

Place HostProgram::placeAt(qsizetype position) const
{
    const qsizetype last = std::ssize(text.offsets) - 1;
    const QByteArrayView before = QByteArrayView(file).first(last < 0 ? 0 : text.offsets[std::min(position, last)]);
    return {{},
            static_cast<int>(before.count('\n')) + 1,
            static_cast<int>(QString::fromUtf8(before.sliced(before.lastIndexOf('\n') + 1)).toUcs4().size()) + 1};
}

qsizetype HostProgram::positionOf(const Place& place) const
{
    const QByteArrayList lines = file.split('\n');
    if (place.line < 1 || place.line > lines.size())
        return -1;
    const QByteArray& line = lines[place.line - 1];
    const qsizetype start = lines.first(place.line - 1).join().size() + place.line - 1;
    const qsizetype wanted = start + QString::fromUtf8(line).left(std::max(place.column - 1, 0)).toUtf8().size();
    const auto distance = [&](qsizetype offset) {
        return offset < start || offset > start + line.size() ? file.size() : std::abs(offset - wanted);
    };
    const auto nearest = std::ranges::min_element(text.offsets, {}, distance);
    return nearest == text.offsets.end() || distance(*nearest) == file.size() ? -1 : nearest - text.offsets.begin();
}

std::vector<HostProgram> hostProgramsIn(const QByteArray& file, const QString& path)
{
    // Most sources show at their first kernel what they are, and need not be read to their end.
    const qsizetype first = file.indexOf("kernel void");
    if ((!file.contains("kernel") && !file.contains("R\"")) ||
        (first >= 0 && hasOwnKernel(hostTokensOf(file.left(first + 12), path))))
        return {};
    const std::vector<HostToken> tokens = hostTokensOf(file, path);
    if (tokens.empty() || hasOwnKernel(tokens))
        return {};
    // A file that is meant to be included into host code may have only helpers.
    const bool isWrapped = std::ranges::all_of(tokens, &HostToken::isRaw);
    std::vector<HostProgram> programs;
    for (auto& [variable, text] : StringJoiner(tokens).strings()) {
        const QStringList kernels = kernelsNamedIn(text.bytes);
        if (kernels.isEmpty() && !isWrapped)
            continue;
        const QString own = variable.isEmpty() ? kernels.value(0) : variable;
        QString name = own;
        for (int number = 2; std::ranges::count(programs, name, &HostProgram::name) > 0; ++number)
            name = phrase("%1 %2", own, number);
        programs.push_back({name, kernels, std::move(text), file});
    }
    return programs;
}

} // namespace kp
