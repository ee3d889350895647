#pragma once

#include "core/analyzer/instrument/Tree.h"

namespace kp {

/// Knows which expressions of a function have the same value for all work-items of a group. Where in doubt, it says no.
class Uniformity {
public:
    /// `isTogether` tells the branches and loops through which all work-items of a group take the same way.
    Uniformity(const clang::FunctionDecl& function, bool isEntry,
               const std::function<bool(const clang::Stmt&)>& isTogether);

    bool isUniform(const clang::Expr* expression) const;

private:
    void markWithin(const clang::Stmt* node, const std::function<bool(const clang::Stmt&)>& isTogether);

    std::set<const clang::VarDecl*> m_varying;
};

} // namespace kp
