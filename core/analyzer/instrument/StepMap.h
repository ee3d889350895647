#pragma once

#include "core/analyzer/instrument/Tree.h"
#include "core/protocol/Trace.h"

namespace kp {

/// Numbers the statements, conditions and variables of a program that is to be traced, and fills in their table.
class StepMap {
public:
    StepMap(const FunctionSet& functions, const clang::ASTContext& context, TraceTable& table);

    /// The step that begins with this node: an expression, a declaration, a jump, or a `for` without a condition. A
    /// step whose condition starts with a breakpoint has that call for its node.
    std::optional<std::uint32_t> stepAt(const clang::Stmt& node) const;
    int indexOf(const clang::FunctionDecl& function) const { return m_functions.at(&function); }
    /// One that no statement of a function declares is added, and is in no scope.
    int indexOf(const clang::VarDecl& variable);
    const TracedVariable& describe(const clang::VarDecl& variable) { return m_table.variables[indexOf(variable)]; }

private:
    std::uint32_t nextSite() const { return m_table.steps.size(); }
    void addStep(const clang::Stmt* node, const clang::Stmt* shown = nullptr);
    void addDeclarations(const clang::DeclStmt& declarations, bool isInLoopHead);
    void addLoop(const clang::Stmt& loop);
    void add(const clang::Stmt* statement);
    void bringIntoScope(const clang::VarDecl& variable);
    void closeScope(std::size_t outerVariables);

    const clang::ASTContext& m_context;
    TraceTable& m_table;
    std::map<const clang::Stmt*, std::uint32_t> m_steps;
    std::map<const clang::FunctionDecl*, int> m_functions;
    std::map<const clang::VarDecl*, int> m_variables;
    std::vector<int> m_inScope;
};

/// Such as that of `do { } while (0)`.
bool isNeverTrue(const clang::Expr* condition, const clang::ASTContext& context);

} // namespace kp
