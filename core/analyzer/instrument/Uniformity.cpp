#include "core/analyzer/instrument/Uniformity.h"

#include <QRegularExpression>

namespace kp {

using namespace clang;

Uniformity::Uniformity(const FunctionDecl& function, bool isEntry, const std::function<bool(const Stmt&)>& isTogether)
    : m_varying(exposedVariables(function))
{
    if (!isEntry)
        m_varying.insert(function.param_begin(), function.param_end());
    for (std::size_t known = SIZE_MAX; std::exchange(known, m_varying.size()) != m_varying.size();)
        markWithin(function.getBody(), isTogether);
}

bool Uniformity::isUniform(const Expr* expression) const
{
    static const QRegularExpression uniformFunction("^(get_(group_id|local_size|global_size|num_groups|work_dim|global_"
                                                    "offset|image_.*)|min|max|clamp|abs|clz|mul24|mad24)$");
    return !anyNode(expression, [&](const Stmt& node) {
        if (isa<CallExpr>(node))
            return !builtInCallee(node).contains(uniformFunction);
        if (isa<DeclRefExpr>(node)) {
            const VarDecl* variable = variableIn(cast<Expr>(&node));
            return variable && (m_varying.contains(variable) || variable->getType()->isArrayType());
        }
        const auto* load = dyn_cast<CastExpr>(&node);
        if (!load || load->getCastKind() != CK_LValueToRValue)
            return false;
        const LangAS space = load->getSubExpr()->getType().getAddressSpace();
        return space != LangAS::opencl_constant && (space == LangAS::opencl_local || space == LangAS::opencl_global ||
                                                    !variableIn(rootOf(load->getSubExpr())));
    });
}

void Uniformity::markWithin(const Stmt* node, const std::function<bool(const Stmt&)>& isTogether)
{
    if (!node)
        return;
    const auto skipsAhead = [&](const Stmt& part) {
        return isa<GotoStmt>(part) || (isa<ContinueStmt>(part) && isLoop(*node)) ||
               (isa<BreakStmt>(part) && isa<SwitchStmt>(node));
    };
    if (((conditionOf(*node) || isLoop(*node)) && !isTogether(*node)) || anyNode(node, skipsAhead)) {
        forEachNode(node, [&](const Stmt& part) {
            if (targetOf(part))
                m_varying.insert(variableIn(rootOf(targetOf(part))));
        });
    }
    if (targetOf(*node) && !isUniform(cast<Expr>(node)))
        m_varying.insert(variableIn(rootOf(targetOf(*node))));
    if (const auto* declarations = dyn_cast<DeclStmt>(node)) {
        for (const Decl* declaration : declarations->decls()) {
            if (const auto* variable = dyn_cast<VarDecl>(declaration); variable && !isUniform(variable->getInit()))
                m_varying.insert(variable);
        }
    }
    for (const Stmt* child : node->children())
        markWithin(child, isTogether);
}

} // namespace kp
