#include "core/pad/guess/KernelSketch.h"

#include "core/pad/lua/LuaText.h"

#include <QRegularExpression>
#include <QSet>

namespace kp {
namespace {

struct Definitions {
    QStringList functionOrder;
    QMap<QString, Tokens> bodies; ///< of functions and of all macros
    QMap<QString, Tokens> macros;
};

Definitions definitionsIn(const Tokens& source)
{
    Definitions found;
    Tokens code;
    for (qsizetype at = 0; at < source.size(); ++at) {
        if (source[at] != "#") {
            code.append(source[at]);
            continue;
        }
        const qsizetype end = source.indexOf("\n", at);
        const QString name = source.value(at + 2);
        if (source.value(at + 1) == "define" && end > at + 2 && !found.macros.contains(name))
            found.bodies[name] = found.macros[name] = source.mid(at + 3, end - at - 3);
        at = end;
    }
    for (qsizetype at = 0; at + 1 < code.size(); ++at) {
        if (code[at + 1] != "(" || !isIdentifier(code[at]))
            continue;
        const qsizetype open = closingBracket(code, at + 1) + 1;
        if (code.value(open) != "{")
            continue;
        const qsizetype close = closingBracket(code, open);
        found.functionOrder.append(code[at]);
        found.bodies.insert(code[at], code.mid(open + 1, close - open - 1));
        at = close;
    }
    return found;
}

/// Past `[...]`, `.x` and `->field`.
qsizetype endOfAccess(const Tokens& tokens, qsizetype at)
{
    while (tokens.value(at) == "[" || tokens.value(at) == "." || tokens.value(at) == "->")
        at = tokens[at] == "[" ? closingBracket(tokens, at) + 1 : at + 2;
    return at;
}

/// The function in whose brackets the token stands, and where those open.
std::pair<QString, qsizetype> enclosingCall(const Tokens& tokens, qsizetype at)
{
    for (int depth = 0; --at > 0 && tokens[at] != ";";) {
        depth += tokens[at] == ")" ? 1 : tokens[at] == "(" ? -1 : 0;
        if (depth < 0)
            return {tokens[at - 1], at};
    }
    return {};
}

} // namespace

Tokens tokenize(const QString& source)
{
    static const QRegularExpression token(
        R"(//[^\n]*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|\\\r?\n)"
        R"(|(\n|[A-Za-z_]\w*|\.?\d[\w.]*|->|\+\+|--|&&|\|\||##|(?:<<|>>|[-+*/%&|^<>=!])=?|\S))");
    Tokens tokens;
    bool inDirective = false;
    for (const auto& match : token.globalMatch(source + '\n')) {
        const QString text = match.captured(1);
        if (!text.isEmpty() && (text != "\n" || inDirective))
            tokens.append(text);
        inDirective = (inDirective || text == "#") && text != "\n";
    }
    return tokens;
}

qsizetype closingBracket(const Tokens& tokens, qsizetype open)
{
    const QString opening = tokens.value(open);
    const QString closing = opening == "(" ? ")" : opening == "[" ? "]" : "}";
    int depth = 0;
    for (qsizetype at = open; at < tokens.size(); ++at) {
        depth += tokens[at] == opening ? 1 : tokens[at] == closing ? -1 : 0;
        if (depth == 0)
            return at;
    }
    return tokens.size();
}

QStringList definedFunctions(const Tokens& source)
{
    return definitionsIn(source).functionOrder;
}

KernelSketch::KernelSketch(const Tokens& source, const QString& kernel)
{
    const Definitions definitions = definitionsIn(source);
    m_macros = definitions.macros;
    m_reached = m_body = definitions.bodies.value(kernel);
    m_bodyText = m_body.join(' ');
    QSet<QString> followed{kernel};
    for (qsizetype at = 0; at < m_reached.size(); ++at) { // NOLINT(modernize-loop-convert): the list grows
        const QString token = m_reached[at];
        if (definitions.bodies.contains(token) && !followed.contains(token)) {
            followed.insert(token);
            m_reached += definitions.bodies[token];
        }
    }
    if (m_body.isEmpty()) // made by a macro
        m_reached = source;
}

bool KernelSketch::isParallel() const
{
    static const QRegularExpression parallel("^(get_(global|local|group|sub_group|num)_|atom|work_group_|sub_group_)");
    return !m_reached.filter(parallel).isEmpty();
}

int KernelSketch::dimensions() const
{
    static const QStringList queries{"get_global_id", "get_local_id", "get_group_id"};
    int count = 1;
    for (qsizetype at = 0; at + 2 < m_reached.size(); ++at) {
        if (queries.contains(m_reached[at]))
            count = std::max(count, std::min(3, m_reached[at + 2].left(1).toInt() + 1));
    }
    return count;
}

bool KernelSketch::matches(const QString& pattern) const
{
    return m_bodyText.contains(QRegularExpression(pattern));
}

KernelSketch::Use KernelSketch::useOf(const QString& pointer, bool followsAliases) const
{
    static const QRegularExpression compound(R"(^(([-+*/%&|^]|<<|>>)=|\+\+|--)$)");
    static const QRegularExpression vectorAccess(R"(^v(load|store)a?(?:_half)?(\d*))");
    Use use;
    bool wasOverwritten = false;
    for (qsizetype at = 0; at < m_body.size(); ++at) {
        const QString before = m_body.value(at - 1);
        if (m_body[at] != pointer || before == "." || before == "->")
            continue;
        const auto [function, open] = enclosingCall(m_body, at);
        const auto vector = vectorAccess.match(function);
        const bool isIndexed = m_body.value(at + 1) == "[";
        const bool isAtomic = function.startsWith("atom") && at - open <= 2;
        const bool isVectorAccess = vector.hasMatch() && !isIndexed && m_body.value(at + 1) == ")" && before == ",";
        const QString next = m_body.value(endOfAccess(m_body, at + 1));

        // `row = matrix + offset;` or `row = &matrix[offset];`: what is done with the row is done with this.
        const qsizetype assignment = at - (before == "&" ? 2 : 1);
        const qsizetype end = m_body.indexOf(";", at);
        const bool isAlias = m_body.value(assignment) == "=" &&
                             (before == "&" ? isIndexed : m_body.value(at + 1) == "+") &&
                             m_body.value(assignment - 1) != pointer;
        if (const Use alias = isAlias && followsAliases ? useOf(m_body.value(assignment - 1), false) : Use();
            !alias.indices.empty()) {
            for (const Tokens& index : alias.indices)
                use.indices.push_back(m_body.mid(at + 2, end - at - (isIndexed ? 3 : 2)) + Tokens{"+", "("} + index +
                                      Tokens{")"});
            use.isRead |= alias.isRead;
            use.isWritten |= alias.isWritten;
            continue;
        }
        if (!followsAliases && m_body.value(at + 1) == "=") // the alias's own declaration
            continue;

        if (isIndexed) {
            use.indices.push_back(m_body.mid(at + 2, closingBracket(m_body, at + 1) - at - 2));
        } else if (isVectorAccess) {
            const qsizetype start = vector.captured(1) == "load" ? open + 1 : m_body.lastIndexOf(",", at - 2) + 1;
            const QString lanes = vector.capturedLength(2) ? vector.captured(2) : "1";
            use.indices.push_back(Tokens{"("} + m_body.mid(start, at - 1 - start) +
                                  Tokens{"+", "1", ")", "*", lanes, "-", "1"});
        } else if (before == "*" || m_body.value(at + 1) == "->" || (isAtomic && next != "+")) {
            use.indices.push_back({"0"});
        } else {
            use.escapes = true;
        }
        use.escapes |= before == "&" && !isAtomic;

        const bool isAccess = isIndexed || before == "*" || m_body.value(at + 1) == "->";
        const bool updates = isAccess && next.contains(compound);
        const bool overwrites = (isAccess && next == "=") || (isVectorAccess && vector.captured(1) == "store");
        use.isCounter |= isAtomic;
        use.isWritten |= overwrites || updates || isAtomic;
        // `c[i] = 0; ... c[i] += x;` never sees what c held before.
        use.isRead |= updates ? !wasOverwritten : !overwrites && !isAtomic && (isAccess || isVectorAccess);
        wasOverwritten |= overwrites;
    }
    return use;
}

int KernelSketch::axisBoundedBy(const QString& name) const
{
    static const QRegularExpression fromId(R"((\w+) = (?:\( \w+ \) )?get_global_id \( (\d) \) [;,])");
    for (const auto& id : fromId.globalMatch(m_bodyText)) {
        if (matches(QString(R"(\b%1 (<|>=|<=|>) (\( \w+ \) )?%2\b(?! \*))").arg(id.captured(1), name)))
            return std::min(2, id.captured(2).toInt());
    }
    return -1;
}

std::vector<Tokens> KernelSketch::localArraySizes() const
{
    std::vector<Tokens> sizes;
    for (qsizetype at = 0; at < m_body.size() && sizes.empty(); ++at) {
        if (m_body[at] != "local" && m_body[at] != "__local")
            continue;
        qsizetype open = at + 1;
        while (isIdentifier(m_body.value(open)))
            ++open;
        for (; m_body.value(open) == "["; open = closingBracket(m_body, open) + 1)
            sizes.push_back(m_body.mid(open + 1, closingBracket(m_body, open) - open - 1));
    }
    return sizes;
}

} // namespace kp
