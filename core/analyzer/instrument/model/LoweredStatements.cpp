#include "core/analyzer/instrument/model/Lowering.h"

#include <QScopedValueRollback>

namespace kp {

using namespace clang;

namespace {

constexpr std::size_t mostNodes = 400'000;
constexpr int deepestCall = 24;

} // namespace

std::vector<Lowering::Step> Lowering::stepsOf(const std::function<void()>& lower)
{
    std::vector<Step> outer = std::exchange(m_steps, {});
    if (lower)
        lower();
    return std::exchange(m_steps, std::move(outer));
}

void Lowering::addIf(Id condition, const std::function<void()>& then, const std::function<void()>& otherwise)
{
    Step step{.kind = Step::Kind::If, .value = condition};
    step.body = stepsOf(then);
    step.otherwise = stepsOf(otherwise);
    m_steps.push_back(std::move(step));
}

void Lowering::addLabelled(Step::Kind kind, int& label, const std::function<void()>& body)
{
    const QScopedValueRollback labelled(label, ++m_labels);
    Step step{kind, label};
    step.body = stepsOf(body);
    m_steps.push_back(std::move(step));
}

void Lowering::lower(const Stmt* statement)
{
    if (!statement)
        return;
    if (const auto* expression = dyn_cast<Expr>(statement)) {
        value(*expression);
    } else if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
        for (const Decl* declaration : declarations->decls()) {
            const auto* variable = dyn_cast<VarDecl>(declaration);
            const Location location = variable ? declare(*variable) : Location();
            if (variable && variable->getInit())
                write(location, value(*variable->getInit()));
        }
    } else if (const auto* branch = dyn_cast<IfStmt>(statement)) {
        addIf(
            scalar(*branch->getCond()), [&] { lower(branch->getThen()); }, [&] { lower(branch->getElse()); });
    } else if (isLoop(*statement)) {
        lowerLoop(*statement);
    } else if (const auto* choice = dyn_cast<SwitchStmt>(statement)) {
        lowerSwitch(*choice);
    } else if (const auto* exit = dyn_cast<ReturnStmt>(statement)) {
        if (exit->getRetValue())
            write(Location(m_frame.result), value(*exit->getRetValue()));
        m_steps.push_back({Step::Kind::Leave, m_frame.returnLabel});
    } else if (isa<BreakStmt, ContinueStmt>(statement)) {
        m_steps.push_back({Step::Kind::Leave, isa<BreakStmt>(statement) ? m_frame.breakLabel : m_frame.continueLabel});
    } else if (isa<GotoStmt>(statement)) {
        m_model.isComplete = false;
    } else {
        for (const Stmt* child : statement->children())
            lower(child);
    }
}

void Lowering::lowerLoop(const Stmt& loop)
{
    const auto* counting = dyn_cast<ForStmt>(&loop);
    lower(counting ? counting->getInit() : nullptr);
    const auto test = [&] {
        if (const Expr* condition = conditionOf(loop))
            addIf(scalar(*condition), {}, [&] { m_steps.push_back({Step::Kind::Leave, m_frame.breakLabel}); });
    };
    const bool runsOnce = isa<DoStmt>(loop) && constantValue(*conditionOf(loop), m_context) == 0;
    addLabelled(runsOnce ? Step::Kind::Block : Step::Kind::Loop, m_frame.breakLabel, [&] {
        if (!isa<DoStmt>(loop))
            test();
        addLabelled(Step::Kind::Block, m_frame.continueLabel, [&] { lower(bodyOf(loop)); });
        lower(counting ? counting->getInc() : nullptr);
        if (isa<DoStmt>(loop))
            test();
    });
}

/// Each run of statements after a label is done if that label or an earlier one has matched.
void Lowering::lowerSwitch(const SwitchStmt& choice)
{
    const Id subject = kept({scalar(*choice.getCond())}).front();
    const auto matches = [&](const SwitchCase& label) {
        return apply(Op::Equal, subject, scalar(*clang::cast<CaseStmt>(label).getLHS()));
    };
    Id anyMatches = number(0);
    for (const SwitchCase* label = choice.getSwitchCaseList(); label; label = label->getNextSwitchCase())
        anyMatches = isa<CaseStmt>(label) ? kept({apply(Op::Or, anyMatches, matches(*label))}).front() : anyMatches;

    std::vector<std::pair<Id, std::vector<const Stmt*>>> runs;
    Id hasMatched = number(0);
    for (const Stmt* statement : choice.getBody()->children()) {
        for (; isa_and_nonnull<SwitchCase>(statement); statement = clang::cast<SwitchCase>(statement)->getSubStmt()) {
            const Id own =
                isa<CaseStmt>(statement) ? matches(*clang::cast<SwitchCase>(statement)) : apply(Op::Not, anyMatches);
            hasMatched = kept({apply(Op::Or, hasMatched, own)}).front();
            runs.push_back({hasMatched, {}});
        }
        if (runs.empty())
            lower(statement);
        else
            runs.back().second.push_back(statement);
    }
    addLabelled(Step::Kind::Block, m_frame.breakLabel, [&] {
        for (const auto& run : runs)
            addIf(run.first, [&] { std::ranges::for_each(run.second, [&](const Stmt* one) { lower(one); }); });
    });
}

Lowering::Numbers Lowering::inlineCall(const FunctionDecl& function, const std::vector<Numbers>& arguments)
{
    if (m_callDepth > deepestCall || m_model.nodes.size() > mostNodes) {
        m_model.isComplete = false;
        return unknown(function.getReturnType());
    }
    const QScopedValueRollback deeper(m_callDepth, m_callDepth + 1);
    const QScopedValueRollback frame(
        m_frame, Frame{.result = temporary(function.getReturnType()), .exposed = exposedVariables(function)});
    for (unsigned index = 0; index < std::min<std::size_t>(function.getNumParams(), arguments.size()); ++index)
        write(declare(*function.getParamDecl(index)), arguments[index]);
    addLabelled(Step::Kind::Block, m_frame.returnLabel, [&] { lower(function.getBody()); });
    return read(m_frame.result);
}

} // namespace kp
