#pragma once

#include "core/analyzer/instrument/Tokens.h"
#include "core/analyzer/instrument/Tree.h"

#include <clang/AST/ParentMap.h>

namespace kp {

/// One concern of an instrumented program. The Rewriter asks each analysis in turn for the text of each node.
class Analysis {
public:
    /// Gives what the later analyses make of the same node.
    using Next = std::function<QString()>;

    virtual ~Analysis() = default;
    virtual void beginFunction() {}
    virtual QString rewrite(const clang::Stmt& node, const Next& next) = 0;
    /// Whether to be asked about the node although it is a constant.
    virtual bool wants(const clang::Stmt&) const { return false; }
    /// Those to add to a function. A kernel that the host launches is an entry; one that a kernel calls is not.
    virtual QStringList parametersOf(const clang::FunctionDecl&, bool /*isEntry*/) { return {}; }
    /// Those to add to a call of a function that is no entry. They are evaluated after its own.
    virtual QStringList argumentsOf(const clang::CallExpr&) { return {}; }
};

/// Makes a program into plain OpenCL C again, by a recursive function from node to text, since edits nest. Each
/// instrumented function has `kpx`, a pointer to the work-item's state, which a kernel must declare.
///
/// The text that analyses write uses Clang's statement expressions and `__auto_type`, so that it evaluates everything
/// once and need not spell a type or an address space.
class Rewriter {
public:
    Rewriter(clang::ASTContext& context, const Tokens& tokens) : m_context(context), m_tokens(tokens) {}

    /// The other functions stay as they are, or with `dropsTheRest` lose their bodies. Throws InputError.
    QString rewriteProgram(const FunctionSet& instrumented, std::vector<Analysis*> analyses, bool dropsTheRest);

    clang::ASTContext& context() const { return m_context; }
    Place placeOf(const clang::Stmt& node) const;
    QString text(const clang::Stmt* node) { return textFrom(0, *node); }
    /// The node's own tokens around its children's texts, which are those given, or else `text`.
    QString spliced(const clang::Stmt& node, const std::map<const clang::Stmt*, QString>& given = {});
    QString argumentText(const clang::CallExpr& call, unsigned index);
    QString asWritten(const clang::Stmt& node) const;
    QString freshName() { return phrase("kpx_%1", ++m_names); }
    /// Adds a declaration of a copy of the value to `setup`, and gives its name.
    QString copyOf(const clang::Expr* value, QString& setup);

    // Of the function in hand.
    const clang::FunctionDecl& function() const { return *m_function; }
    bool isEntry() const { return m_isEntry; }
    const clang::Stmt* parentOf(const clang::Stmt& node) const { return m_parents->getParent(&node); }
    void addAtTop(const QString& statement) { m_top += statement + '\n'; }

private:
    std::pair<int, int> rangeOf(const clang::Stmt& node) const;
    QString textFrom(std::size_t analysis, const clang::Stmt& node);
    QString callText(const clang::CallExpr& call);
    QString parameterList(const clang::FunctionDecl& function, bool isEntry);
    QString bodyText(const clang::FunctionDecl& function, bool isEntry);
    QString callableCopy(const clang::FunctionDecl& kernel);

    clang::ASTContext& m_context;
    const Tokens& m_tokens;
    FunctionSet m_instrumented;
    std::vector<Analysis*> m_analyses;
    int m_names = 0;

    const clang::FunctionDecl* m_function = nullptr;
    bool m_isEntry = false;
    std::unique_ptr<clang::ParentMap> m_parents;
    QString m_top;
};

} // namespace kp
