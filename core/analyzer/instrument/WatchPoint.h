#pragma once

#include "core/analyzer/instrument/WatchedLoops.h"

namespace kp {

/// Records the value of a selected variable or expression. The selection may lie in a macro's argument or its text.
class WatchPoint : public Analysis {
public:
    /// Throws InputError if the selection has no value.
    WatchPoint(Rewriter& rewriter, const WatchedLoops& loops, std::size_t index, const Place& start, int lengthBytes);

    const QString& name() const { return m_name; }
    clang::QualType type() const { return m_type; }
    /// Those that have the selection, and all that lead to them.
    FunctionSet functions() const;

    void beginFunction() override;
    bool wants(const clang::Stmt& node) const override;
    QString rewrite(const clang::Stmt& node, const Next& next) override;

private:
    /// Where the value is taken: as that of the host, or by evaluating the selection again after the host.
    struct Host {
        const clang::Expr* selected = nullptr;
        bool isOwnValue = true;
    };

    void addVariable(const clang::VarDecl& variable);
    void addExpression(const clang::Expr* selected, const clang::FunctionDecl& function);
    QString recording(const QString& value, const clang::Stmt& node) const;

    Rewriter& m_rewriter;
    const WatchedLoops& m_loops;
    std::size_t m_index;
    QString m_name;
    clang::QualType m_type;
    FunctionSet m_functions;
    const clang::ParmVarDecl* m_parameter = nullptr;
    std::map<const clang::Stmt*, Host> m_hosts;
};

} // namespace kp
