#include "core/analyzer/instrument/Tokens.h"

#include <QRegularExpression>

namespace kp {

using namespace clang;

class Tokens::Listener : public PPCallbacks {
public:
    explicit Listener(Tokens& tokens) : m_tokens(tokens) {}

    void MacroExpands(const Token& name, const MacroDefinition& definition, SourceRange, const MacroArgs*) override
    {
        const MacroInfo& macro = *definition.getMacroInfo();
        if (macro.isObjectLike() && m_tokens.isBuiltIn(macro))
            m_tokens.m_builtInUses[name.getLocation()] = name.getIdentifierInfo();
    }

    void PragmaDirective(SourceLocation location, PragmaIntroducerKind) override { m_tokens.addPragma(location); }
    void Ifdef(SourceLocation, const Token& name, const MacroDefinition&) override { test(name); }
    void Ifndef(SourceLocation, const Token& name, const MacroDefinition&) override { test(name); }
    void Defined(const Token& name, const MacroDefinition&, SourceRange) override { test(name); }
    void If(SourceLocation location, SourceRange, ConditionValueKind) override { testLine(location); }

    void Elif(SourceLocation location, SourceRange, ConditionValueKind value, SourceLocation) override
    {
        if (value != CVK_NotEvaluated)
            testLine(location);
    }

private:
    const SourceManager& sources() const { return m_tokens.m_preprocessor->getSourceManager(); }

    void test(const Token& name)
    {
        if (!sources().isInSystemHeader(name.getLocation()))
            m_tokens.noteTested(*name.getIdentifierInfo());
    }

    void testLine(SourceLocation location)
    {
        if (sources().isInSystemHeader(location))
            return;
        const auto [file, offset] = sources().getDecomposedLoc(location);
        const StringRef text = sources().getBufferData(file);
        Lexer lexer(sources().getLocForStartOfFile(file), m_tokens.m_preprocessor->getLangOpts(), text.begin(),
                    text.begin() + offset, text.end());
        Token token{};
        lexer.LexFromRawLexer(token); // the word "if"
        for (lexer.LexFromRawLexer(token); !token.is(tok::eof) && !token.isAtStartOfLine();
             lexer.LexFromRawLexer(token)) {
            if (token.is(tok::raw_identifier) && token.getRawIdentifier() != "defined")
                m_tokens.noteTested(*m_tokens.m_preprocessor->getIdentifierInfo(token.getRawIdentifier()));
        }
    }

    Tokens& m_tokens;
};

void Tokens::attachTo(Preprocessor& preprocessor)
{
    m_preprocessor = &preprocessor;
    preprocessor.addPPCallbacks(std::make_unique<Listener>(*this));
    preprocessor.setTokenWatcher([this](const Token& token) { add(token); });
}

bool Tokens::isBuiltIn(const MacroInfo& macro) const
{
    const SourceManager& sources = m_preprocessor->getSourceManager();
    const SourceLocation place = macro.getDefinitionLoc();
    return place.isValid() &&
           (sources.isInSystemHeader(place) || sources.getFileID(place) == m_preprocessor->getPredefinesFileID());
}

void Tokens::noteTested(const IdentifierInfo& name)
{
    const QString text = toText(name.getName());
    const MacroInfo* macro = m_preprocessor->getMacroInfo(&name);
    if (m_conditions.contains(text) || (macro && macro->isBuiltinMacro()))
        return;
    if (!macro) {
        m_conditions[text] = name.hadMacroDefinition() ? QString() : phrase("defined(%1)", text);
    } else if (!isBuiltIn(*macro)) {
        m_conditions[text] = {};
        for (const Token& token : macro->tokens()) {
            if (token.getIdentifierInfo() && !llvm::is_contained(macro->params(), token.getIdentifierInfo()) &&
                !token.getIdentifierInfo()->isStr("defined"))
                noteTested(*token.getIdentifierInfo());
        }
    } else if (macro->getNumTokens() == 1 && macro->getReplacementToken(0).is(tok::numeric_constant) &&
               text.contains("VERSION")) {
        m_conditions[text] =
            phrase("!defined(%1) || %1 != %2", text, m_preprocessor->getSpelling(macro->getReplacementToken(0)));
    } else {
        m_conditions[text] = phrase("!defined(%1)", text);
    }
}

QString Tokens::macroGuards() const
{
    QMap<QString, QString> conditions = m_conditions;
    conditions["__OPENCL_C_VERSION__"] = phrase("defined(__OPENCL_C_VERSION__) && __OPENCL_C_VERSION__ != %1",
                                                m_preprocessor->getLangOpts().OpenCLVersion);
    QString guards = "#define KPX_QUOTED_(text) #text\n#define KPX_QUOTED(text) KPX_QUOTED_(text)\n";
    for (const auto& [name, condition] : conditions.asKeyValueRange()) {
        if (!condition.isEmpty())
            guards +=
                phrase("#if %2\n#ifdef %1\n#pragma GCC error \"kernelpad_macro %1=\" KPX_QUOTED(%1) \";\"\n#else\n"
                       "#pragma GCC error \"kernelpad_macro %1;\"\n#endif\n#endif\n",
                       name, condition);
    }
    return guards;
}

void Tokens::addPragma(SourceLocation location)
{
    // Only those that change what the program means, and an unroll whose count needs no macro.
    static const QRegularExpression kept(
        R"re(^(?:#\s*pragma\s+|_Pragma\s*\(\s*")((?:OPENCL|STDC|pack|clang\s+fp)\b[\w :(),]*|(?:no)?unroll(?:\s*\(\d+\)|\s+\d+)?(?=\s*(?:$|["/]))))re");
    const SourceManager& sources = m_preprocessor->getSourceManager();
    if (sources.isInSystemHeader(location))
        return;
    const char* start = sources.getCharacterData(sources.getSpellingLoc(location));
    const auto match = kept.match(QString::fromLatin1(start, static_cast<qsizetype>(std::strcspn(start, "\n"))));
    if (!match.hasMatch())
        return;
    // One that holds for a block must stay the first thing in it.
    const bool opensBlock =
        !m_texts.empty() && m_texts.back().trimmed().startsWith('{') && !match.captured(1).contains("unroll");
    (opensBlock ? m_texts.back() : m_pendingPragmas) += phrase("\n#pragma %1\n", match.captured(1));
}

SourceLocation Tokens::builtInUseOf(SourceLocation location) const
{
    const SourceManager& sources = m_preprocessor->getSourceManager();
    SourceLocation outermost;
    while (location.isMacroID()) {
        if (sources.isMacroArgExpansion(location)) {
            location = sources.getImmediateSpellingLoc(location);
            continue;
        }
        location = sources.getImmediateExpansionRange(location).getBegin();
        if (m_builtInUses.count(location) == 0)
            break;
        outermost = location;
    }
    return outermost;
}

void Tokens::add(const Token& token)
{
    const SourceManager& sources = m_preprocessor->getSourceManager();
    if (token.isAnnotation() || token.is(tok::eof) ||
        sources.isInSystemHeader(sources.getExpansionLoc(token.getLocation())))
        return;
    QString text = std::exchange(m_pendingPragmas, {}) + (token.isAtStartOfLine() ? '\n' : ' ');
    const SourceLocation use = builtInUseOf(token.getLocation());
    if (use.isInvalid())
        text += QString::fromLatin1(m_preprocessor->getSpelling(token).c_str());
    else if (use != m_lastBuiltInUse)
        text += toText(m_builtInUses.lookup(use)->getName());
    m_lastBuiltInUse = use;
    m_indices[token.getLocation()] = count();
    m_texts.push_back(text);
    m_depths.push_back(m_depths.back() + (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) ? 1 : 0) -
                       (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace) ? 1 : 0));
}

bool Tokens::isOneBuiltInMacro(SourceRange range) const
{
    return builtInUseOf(range.getBegin()).isValid() && builtInUseOf(range.getBegin()) == builtInUseOf(range.getEnd());
}

int Tokens::indexAt(SourceLocation location) const
{
    const auto found = location.isValid() ? m_indices.find(location) : m_indices.end();
    return found == m_indices.end() ? -1 : found->second;
}

int Tokens::balancedEnd(int first, int end) const
{
    while (first >= 0 && end > first && end < count() && m_depths[end] > m_depths[first])
        ++end;
    return end;
}

QString Tokens::argumentText(int closingParenthesis, unsigned fromLast) const
{
    const int depth = m_depths[closingParenthesis];
    int end = closingParenthesis;
    int at = end - 1;
    for (; m_depths[at] >= depth; --at) {
        if (m_depths[at] != depth || m_texts[at].trimmed() != ',')
            continue;
        if (fromLast-- == 0)
            break;
        end = at;
    }
    return text(at + 1, end);
}

QString Tokens::text(int first, int end) const
{
    QString joined;
    for (int index = first; index < end; ++index)
        joined += m_texts[index];
    return joined;
}

} // namespace kp
