#pragma once

#include "core/analyzer/instrument/Rewriter.h"

namespace kp {

/// Sets up the state of a watched program, and counts the passes of its loops, by which values are sorted into rows.
class WatchedLoops : public Analysis {
public:
    WatchedLoops(Rewriter& rewriter, std::size_t watches) : m_rewriter(rewriter), m_watches(watches) {}

    /// An expression for the number of loops and calls that the node is in.
    QString depthAt(const clang::Stmt& node) const;

    void beginFunction() override;
    QString rewrite(const clang::Stmt& node, const Next& next) override;
    QStringList parametersOf(const clang::FunctionDecl& function, bool isEntry) override;
    QStringList argumentsOf(const clang::CallExpr& call) override;

private:
    bool isLoopBody(const clang::Stmt& node) const;

    QString beginningPass(const QString& depth);

    Rewriter& m_rewriter;
    std::size_t m_watches;
    int m_loops = 0;
};

} // namespace kp
