#include "core/analyzer/instrument/CountedLoop.h"

#include <QRegularExpression>

namespace kp {

using namespace clang;

namespace {

const Expr* startOf(const VarDecl* counter, const Stmt* init)
{
    if (const auto* declarations = dyn_cast_or_null<DeclStmt>(init))
        return declarations->isSingleDecl() && declarations->getSingleDecl() == counter ? counter->getInit() : nullptr;
    const auto* assignment = dyn_cast_or_null<BinaryOperator>(init);
    return assignment && assignment->getOpcode() == BO_Assign && variableIn(assignment->getLHS()) == counter
               ? assignment->getRHS()
               : nullptr;
}

} // namespace

CountedLoop::CountedLoop(const ForStmt& loop, Rewriter& rewriter)
    : m_rewriter(&rewriter), m_changed(exposedVariables(rewriter.function()))
{
    forEachNode(loop.getBody(), [&](const Stmt& node) {
        if (targetOf(node))
            m_changed.insert(variableIn(rootOf(targetOf(node))));
        if (const auto* declarations = dyn_cast<DeclStmt>(&node)) {
            for (const Decl* declaration : declarations->decls())
                m_own.insert(dyn_cast<VarDecl>(declaration));
        }
    });
}

std::optional<CountedLoop> CountedLoop::of(const Stmt& loop, Rewriter& rewriter)
{
    const auto* counting = dyn_cast<ForStmt>(&loop);
    if (!counting || !counting->getCond() || !counting->getInc())
        return std::nullopt;
    CountedLoop counted(*counting, rewriter);
    const BinaryOperator* test = counted.m_test = dyn_cast<BinaryOperator>(counting->getCond()->IgnoreParenImpCasts());
    const VarDecl* counter = counted.m_counter =
        test && (test->getOpcode() == BO_LT || test->getOpcode() == BO_LE) ? variableIn(test->getLHS()) : nullptr;
    if (!counter || !counter->getType()->isIntegerType() || sizeOf(counter->getType(), rewriter.context()) < 4 ||
        counter->getType().getAddressSpace() != LangAS::opencl_private || counted.m_changed.contains(counter) ||
        variableIn(targetOf(*counting->getInc())) != counter)
        return std::nullopt;
    const auto* adding = dyn_cast<CompoundAssignOperator>(counting->getInc());
    const auto* stepping = dyn_cast<UnaryOperator>(counting->getInc());
    counted.m_start = startOf(counter, counting->getInit());
    counted.m_step = adding && adding->getOpcode() == BO_AddAssign ? adding->getRHS() : nullptr;
    const bool rises = counted.m_step ? counted.isFixedValue(counted.m_step) : stepping && stepping->isIncrementOp();
    return rises && counted.m_start && counted.isFixedValue(counted.m_start) && counted.isFixedValue(test->getRHS())
               ? std::optional(counted)
               : std::nullopt;
}

bool CountedLoop::dependsOnCounter(const Expr* expression) const
{
    return anyNode(expression, [&](const Stmt& node) {
        const VarDecl* variable = isa<DeclRefExpr>(node) ? variableIn(cast<Expr>(&node)) : nullptr;
        return variable && (variable == m_counter || m_own.contains(variable));
    });
}

/// An integer that stays the same, and needs neither memory nor a division by a variable.
bool CountedLoop::isFixedValue(const Expr* expression) const
{
    static const QRegularExpression harmless("^(get_(global|local|group|num)_\\w+|min|max|clamp|mul24|mad24)$");
    expression = expression->IgnoreParens();
    if (!expression->getType()->isIntegerType())
        return false;
    if (expression->isIntegerConstantExpr(m_rewriter->context()))
        return !dependsOnCounter(expression);
    if (isa<DeclRefExpr, MemberExpr, ExtVectorElementExpr>(expression)) {
        const VarDecl* variable = variableIn(rootOf(expression));
        return variable && variable != m_counter && isFixed(*variable) &&
               variable->getType().getAddressSpace() == LangAS::opencl_private &&
               !variable->getType().isVolatileQualified() &&
               !anyNode(expression, [](const Stmt& node) { return isa<ArraySubscriptExpr>(node); });
    }
    const auto isFixedPart = [this](const Stmt* part) { return isFixedValue(cast<Expr>(part)); };
    if (const auto* call = dyn_cast<CallExpr>(expression))
        return builtInCallee(*call).contains(harmless) && llvm::all_of(call->arguments(), isFixedPart);
    const auto* operation = dyn_cast<BinaryOperator>(expression);
    if (operation && (operation->getOpcode() == BO_Div || operation->getOpcode() == BO_Rem) &&
        constantValue(*operation->getRHS(), m_rewriter->context()).value_or(0) <= 0)
        return false;
    return isa<BinaryOperator, UnaryOperator, CastExpr>(expression) && !targetOf(*expression) &&
           !pointerOf(expression) && llvm::all_of(expression->children(), isFixedPart);
}

/// All that depends on the counter must be computed in that width, so that it wraps as a whole if it does.
bool CountedLoop::isLinear(const Expr* expression, std::uint64_t bytes) const
{
    expression = expression->IgnoreParens();
    if (!dependsOnCounter(expression))
        return isFixedValue(expression);
    if (!expression->getType()->isIntegerType() || sizeOf(expression->getType(), m_rewriter->context()) != bytes)
        return false;
    if (const auto* conversion = dyn_cast<CastExpr>(expression)) {
        const Expr* from = conversion->getSubExpr();
        const bool isCounter = variableIn(from) == m_counter && sizeOf(from->getType(), m_rewriter->context()) <= bytes;
        return isCounter || isLinear(from, bytes);
    }
    if (isa<DeclRefExpr>(expression)) {
        const VarDecl* variable = variableIn(expression);
        const auto namesItself = [&](const Stmt& node) {
            return isa<DeclRefExpr>(node) && variableIn(cast<Expr>(&node)) == variable;
        };
        return !m_changed.contains(variable) && variable->hasInit() && !anyNode(variable->getInit(), namesItself) &&
               isLinear(variable->getInit(), bytes);
    }
    const auto* operation = dyn_cast<BinaryOperator>(expression);
    if (!operation || !isLinear(operation->getLHS(), bytes) || !isLinear(operation->getRHS(), bytes))
        return false;
    return operation->isAdditiveOp() || (operation->getOpcode() == BO_Mul && !(dependsOnCounter(operation->getLHS()) &&
                                                                               dependsOnCounter(operation->getRHS())));
}

QString CountedLoop::valueWith(const Stmt& node, const QString& counter) const
{
    if (!dependsOnCounter(cast<Expr>(&node)))
        return m_rewriter->asWritten(node);
    if (const VarDecl* variable = isa<DeclRefExpr>(node) ? variableIn(cast<Expr>(&node)) : nullptr)
        return phrase(" ((%1)(%2))", typeText(variable->getType().getCanonicalType(), m_rewriter->context()),
                      variable == m_counter ? counter : valueWith(*variable->getInit(), counter));
    std::map<const Stmt*, QString> parts;
    for (const Stmt* child : node.children())
        parts[child] = valueWith(*child, counter);
    return m_rewriter->spliced(node, parts);
}

QString CountedLoop::range() const
{
    const auto as = [&](QualType type, const QString& text) {
        return phrase("(%1)(%2)", typeText(type.getCanonicalType(), m_rewriter->context()), text);
    };
    const QString start = as(m_counter->getType(), m_rewriter->asWritten(*m_start));
    const QualType compared = m_test->getRHS()->getType();
    return phrase("kpx_range_of(%1, %2, %3, %4, (%5))", start,
                  compared->isSignedIntegerType() && m_counter->getType()->isSignedIntegerType(),
                  as(compared, m_rewriter->asWritten(*m_test->getRHS())), m_test->getOpcode() == BO_LE,
                  m_step ? m_rewriter->asWritten(*m_step) : "1");
}

std::optional<QString> CountedLoop::firstTwoValues(const Expr& index) const
{
    const std::uint64_t bytes = sizeOf(index.getType(), m_rewriter->context());
    if (bytes < 4 || !isLinear(&index, bytes))
        return std::nullopt;
    const QString start = m_rewriter->asWritten(*m_start);
    return phrase("(%1), (%2)", valueWith(index, start), valueWith(index, phrase("(%1) + 1", start)));
}

} // namespace kp
