#pragma once

#include "core/analyzer/instrument/CheckContext.h"

namespace kp {

/// Gives each pointer, image and sampler a side variable with the bounds and the name of what it came from, also
/// through arguments and results. It also sets up a kernel's state.
class Pointers : public Analysis {
public:
    Pointers(CheckContext& context, bool runsSingleGroups)
        : m_context(context), m_rewriter(context.rewriter), m_runsSingleGroups(runsSingleGroups)
    {
    }

    /// An expression for its kpx_bounds, which is right just after the expression's own text has been evaluated.
    QString boundsOf(const clang::Expr* pointer);
    QString boundsOf(const clang::VarDecl& pointer);
    static QString boundsOnEntry(const clang::ParmVarDecl& parameter);
    /// Adds to `setup` a variable with those bounds, for an access at that address, and gives its name.
    QString boundsAt(const clang::Expr* pointer, const QString& address, QString& setup);
    /// Whether a pointer was loaded from memory, so that its buffer must be found by its address.
    bool needsLookUp() const { return m_needsLookUp; }

    void beginFunction() override;
    QString rewrite(const clang::Stmt& node, const Next& next) override;
    QStringList parametersOf(const clang::FunctionDecl& function, bool isEntry) override;
    QStringList argumentsOf(const clang::CallExpr& call) override;

private:
    void setUpKernel();
    QString boundsOfObject(const clang::Expr* lvalue);
    QString boundsOfSampler(const clang::Expr* sampler);
    QString sideOf(const void* owner);
    /// The side variable that must get this value's bounds; empty if there is none.
    QString receiverOf(const clang::Expr& value);
    QString withOwnBounds(const clang::Expr& value, const Next& next);

    CheckContext& m_context;
    Rewriter& m_rewriter;
    bool m_runsSingleGroups;
    std::set<const clang::VarDecl*> m_exposed;
    std::map<const void*, QString> m_sides; // of variables, and of expressions whose bounds are known only as they run
    bool m_needsLookUp = false;
};

} // namespace kp
