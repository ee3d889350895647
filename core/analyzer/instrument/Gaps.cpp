#include "core/analyzer/instrument/Gaps.h"

#include "core/analyzer/instrument/Tree.h"

#include <QRegularExpression>

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>

namespace kp {
namespace {

using namespace clang;

/// Or the one of that name and sort, if there is one. A name is a type if it is one anywhere.
Gap& addGap(GapsReply& reply, Gap::Kind kind, const QString& name)
{
    for (Gap& gap : reply.gaps) {
        if (gap.name == name && (gap.kind == Gap::Kind::Switch) == (kind == Gap::Kind::Switch)) {
            gap.kind = kind == Gap::Kind::Type ? kind : gap.kind;
            return gap;
        }
    }
    return reply.gaps.emplace_back(Gap{kind, name});
}

/// The arguments between the parentheses that the text starts with.
int argumentsAtStartOf(const QString& text)
{
    int depth = 0;
    int commas = 0;
    for (const QChar character : text) {
        depth += character == '(' ? 1 : character == ')' ? -1 : 0;
        commas += character == ',' && depth == 1 ? 1 : 0;
        if (character == ')' && depth == 0)
            break;
    }
    return text.simplified().remove(' ').startsWith("()") ? 0 : commas + 1;
}

class UnknownNames : public DiagnosticConsumer {
public:
    explicit UnknownNames(GapsReply& reply) : m_reply(reply) {}

    void HandleDiagnostic(DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override
    {
        if (level < DiagnosticsEngine::Error)
            return;
        ++m_reply.errors;
        llvm::SmallString<200> text;
        diagnostic.FormatDiagnostic(text);
        static const QRegularExpression quoted("'([^']+)'");
        const QString name = quoted.match(toText(text.str())).captured(1);
        const unsigned id = diagnostic.getID();
        if (id == diag::err_pp_file_not_found)
            addGap(m_reply, Gap::Kind::Header, name);
        else if (id == diag::err_unknown_typename || id == diag::err_unknown_typename_suggest)
            addGap(m_reply, Gap::Kind::Type, name).mayBeTypo |= isNearMiss(name, text.str());
        else if (id == diag::err_undeclared_var_use || id == diag::err_undeclared_var_use_suggest)
            addUse(name, diagnostic).mayBeTypo |= isNearMiss(name, text.str());
    }

private:
    /// Clang also suggests BLOCK_X for BLOCK_Y, and `int` for `INT`, which are no slips.
    static bool isNearMiss(const QString& name, llvm::StringRef message)
    {
        static const QRegularExpression suggested("did you mean '([^']+)'");
        const QString other = suggested.match(toText(message)).captured(1);
        return !other.isEmpty() && name != name.toUpper() && other.chopped(1) != name.chopped(1);
    }

    Gap& addUse(const QString& name, const clang::Diagnostic& diagnostic)
    {
        const SourceManager& sources = diagnostic.getSourceManager();
        const auto [file, offset] = sources.getDecomposedSpellingLoc(diagnostic.getLocation());
        const llvm::StringRef source = sources.getBufferData(file);
        const QString before = toText(source.take_front(offset).take_back(120));
        const QString after = toText(source.substr(offset + name.size(), 400)).trimmed();
        Gap& gap = addGap(m_reply, after.startsWith('(') ? Gap::Kind::Call : Gap::Kind::Name, name);
        static const QRegularExpression inDeclaration(
            R"(\b(?!return\b|else\b)\w+\s+\w+\s*(\[[^\];]*\]\s*)*\[[^\];]*\z)");
        gap.isArraySize |= before.contains(inDeclaration);
        gap.arguments = after.startsWith('(') ? argumentsAtStartOf(after) : gap.arguments;
        return gap;
    }

    GapsReply& m_reply;
};

class TestedMacros : public PPCallbacks {
public:
    TestedMacros(const Preprocessor& preprocessor, GapsReply& reply) : m_preprocessor(preprocessor), m_reply(reply) {}

    void Ifdef(SourceLocation location, const Token& name, const MacroDefinition&) override { addName(location, name); }
    void Ifndef(SourceLocation location, const Token& name, const MacroDefinition&) override
    {
        addName(location, name);
    }
    void If(SourceLocation, SourceRange condition, ConditionValueKind) override { addNamesIn(condition); }
    void Elif(SourceLocation, SourceRange condition, ConditionValueKind, SourceLocation) override
    {
        addNamesIn(condition);
    }

    /// One that the program defines itself is a guard, or has a default.
    void EndOfMainFile() override
    {
        std::erase_if(m_reply.gaps, [&](const Gap& gap) {
            return gap.kind == Gap::Kind::Switch &&
                   m_preprocessor.getIdentifierInfo(gap.name.toStdString())->hasMacroDefinition();
        });
    }

private:
    void addName(SourceLocation location, const Token& name)
    {
        if (!m_preprocessor.getSourceManager().isInSystemHeader(location))
            addGap(m_reply, Gap::Kind::Switch, toText(name.getIdentifierInfo()->getName()));
    }

    void addNamesIn(SourceRange condition)
    {
        const SourceManager& sources = m_preprocessor.getSourceManager();
        const SourceLocation start = sources.getFileLoc(condition.getBegin());
        if (sources.isInSystemHeader(start))
            return;
        const auto [file, offset] = sources.getDecomposedLoc(start);
        static const QRegularExpression end(R"(//|/\*|(?<!\\)\n)");
        static const QRegularExpression tested(R"(\b(?!defined\b)([A-Za-z_]\w*)(?:\s*(?:==|>=|<=)\s*(\w+))?)");
        const QString line = toText(sources.getBufferData(file).substr(offset, 1000)).section(end, 0, 0);
        for (const auto& match : tested.globalMatch(line)) {
            QStringList& values = addGap(m_reply, Gap::Kind::Switch, match.captured(1)).values;
            if (match.hasCaptured(2) && !values.contains(match.captured(2)))
                values.append(match.captured(2));
        }
    }

    const Preprocessor& m_preprocessor;
    GapsReply& m_reply;
};

class GapsAction : public ASTFrontendAction {
public:
    explicit GapsAction(GapsReply& reply) : m_reply(reply) {}

protected:
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef) override
    {
        compiler.getDiagnostics().setClient(new UnknownNames(m_reply));
        compiler.getPreprocessor().addPPCallbacks(std::make_unique<TestedMacros>(compiler.getPreprocessor(), m_reply));
        return std::make_unique<ASTConsumer>();
    }

    void ExecuteAction() override
    {
        ASTFrontendAction::ExecuteAction();
        for (const FunctionDecl* function : definedFunctions(getCompilerInstance().getASTContext())) {
            if (isKernel(*function))
                m_reply.kernels.append(toText(function->getName()));
        }
    }

private:
    GapsReply& m_reply;
};

} // namespace

GapsReply gapsIn(const GapsRequest& request)
{
    layOutHeaders(request.program);
    GapsReply reply;
    runClang(std::make_unique<GapsAction>(reply), request.program, request.device);
    return reply;
}

} // namespace kp
