#include "core/pad/formula/FormulaTree.h"

#include "core/pad/lua/LuaText.h"

#include <QMap>
#include <QRegularExpression>

namespace kp {
namespace {

constexpr int unaryPrecedence = 12;
constexpr std::size_t mostTokens = 1000;

int precedenceOf(const QString& word)
{
    static const QMap<QString, int> table{{"or", 1}, {"and", 2}, {"<", 3},  {">", 3},   {"<=", 3}, {">=", 3}, {"~=", 3},
                                          {"==", 3}, {"|", 4},   {"~", 5},  {"&", 6},   {"<<", 7}, {">>", 7}, {"+", 10},
                                          {"-", 10}, {"*", 11},  {"/", 11}, {"//", 11}, {"%", 11}, {"^", 14}};
    return table.value(word);
}

class FormulaParser {
public:
    struct Unknown {};

    explicit FormulaParser(const QString& text) : m_text(text)
    {
        static const QRegularExpression token(
            R"(0[xX](?:[pP][-+]|[\w.])*|\.?\d(?:[eE][-+]|[\w.])*|\w+|--|//|<<|>>|[<>~=]=|\.\.|\S)");
        for (const auto& match : token.globalMatch(text))
            m_tokens.push_back(match);
        if (m_tokens.size() > mostTokens)
            throw Unknown();
    }

    FormulaTree whole()
    {
        FormulaTree tree = expression(0);
        expect({});
        return tree;
    }

private:
    using Kind = FormulaTree::Kind;

    QString next() const { return m_at < m_tokens.size() ? m_tokens[m_at].captured() : QString(); }
    QString take() { return m_at < m_tokens.size() ? m_tokens[m_at++].captured() : QString(); }
    void expect(const QString& word)
    {
        if (take() != word)
            throw Unknown();
    }

    FormulaTree node(std::size_t first, Kind kind, const QString& word, std::vector<FormulaTree> operands) const
    {
        const qsizetype start = m_tokens[first].capturedStart();
        const bool varies = kind == Kind::Atom ? word != "lane" && positionNames().contains(word)
                                               : std::ranges::any_of(operands, &FormulaTree::varies);
        return {kind, word, std::move(operands), m_text.mid(start, m_tokens[m_at - 1].capturedEnd() - start), varies};
    }

    FormulaTree expression(int outer)
    {
        const std::size_t first = m_at;
        FormulaTree tree;
        if (const QString word = next(); word == "-" || word == "~" || word == "not") {
            take();
            tree = node(first, Kind::Unary, word, {expression(unaryPrecedence)});
        } else {
            tree = suffixed();
        }
        while (precedenceOf(next()) > outer) {
            const QString word = take();
            const FormulaTree right = expression(precedenceOf(word) - (word == "^" ? 1 : 0));
            tree = node(first, Kind::Binary, word, {tree, right});
        }
        return tree;
    }

    FormulaTree primary()
    {
        const std::size_t first = m_at;
        const QString word = take();
        if (word == "(") {
            FormulaTree inner = expression(0);
            expect(")");
            return inner;
        }
        const bool isName = isIdentifier(word) && !isLuaKeyword(word) && !word.startsWith('_');
        if (!isName && word != "true" && word != "false" &&
            !(!word.isEmpty() && word[word[0] == '.' && word.size() > 1 ? 1 : 0].isDigit()))
            throw Unknown();
        if (!isName || next() != "(")
            return node(first, Kind::Atom, word, {});
        std::vector<FormulaTree> arguments;
        do {
            take();
            arguments.push_back(expression(0));
        } while (next() == ",");
        expect(")");
        // It gives two values, and as the last argument of another call both count.
        if (word == "modf" || word == "frexp")
            throw Unknown();
        return node(first, Kind::Call, word, std::move(arguments));
    }

    FormulaTree suffixed()
    {
        const std::size_t first = m_at;
        FormulaTree tree = primary();
        while (next() == "." || next() == "[") {
            if (take() == ".") {
                const QString field = take();
                tree = node(first, Kind::Field, field, {tree});
            } else {
                const FormulaTree index = expression(0);
                expect("]");
                tree = node(first, Kind::Index, {}, {tree, index});
            }
        }
        return tree;
    }

    const QString& m_text;
    std::vector<QRegularExpressionMatch> m_tokens;
    std::size_t m_at = 0;
};

} // namespace

std::optional<FormulaTree> FormulaTree::parse(const QString& text)
{
    try {
        return FormulaParser(text).whole();
    } catch (const FormulaParser::Unknown&) {
        return std::nullopt;
    }
}

} // namespace kp
