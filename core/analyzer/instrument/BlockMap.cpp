#include "core/analyzer/instrument/BlockMap.h"

#include "core/analyzer/instrument/StepMap.h"
#include "core/analyzer/instrument/Workloads.h"

#include <bit>

namespace kp {

using namespace clang;

namespace {

using SiteKind = ProfileSite::Kind;

/// Whether a work-item can leave it other than at its end, or enter it other than at its start.
bool hasJump(const Stmt* node, bool isInLoop = false, bool isInSwitch = false)
{
    if (!node)
        return false;
    if (isa<ReturnStmt, GotoStmt, LabelStmt>(node) || (isa<ContinueStmt>(node) && !isInLoop) ||
        (isa<BreakStmt>(node) && !isInLoop && !isInSwitch) || (isa<SwitchCase>(node) && !isInSwitch))
        return true;
    return llvm::any_of(node->children(), [&](const Stmt* child) {
        return hasJump(child, isInLoop || isLoop(*node), isInSwitch || isa<SwitchStmt>(node));
    });
}

bool setsVariable(const DeclStmt& declarations)
{
    return llvm::any_of(declarations.decls(), [](const Decl* each) {
        const auto* variable = dyn_cast<VarDecl>(each);
        return variable && variable->hasInit() && variable->hasLocalStorage() && !variable->getType()->isSamplerT();
    });
}

/// A large program keeps fewer visits at each counter, so that a group's slots stay small.
std::uint32_t slotsInLoopsOf(const FunctionSet& functions)
{
    std::uint32_t shared = 1;
    std::uint32_t largestKernel = 0;
    for (const FunctionDecl* function : functions) {
        std::uint32_t nodes = 0;
        forEachNode(function->getBody(), [&](const Stmt&) { ++nodes; });
        shared += isKernel(*function) ? 0 : nodes;
        largestKernel = std::max(largestKernel, isKernel(*function) ? nodes : 0);
    }
    return std::clamp(std::bit_floor(60'000 / (shared + largestKernel)), 2U, 16U);
}

} // namespace

bool repeats(const Stmt& node, const ASTContext& context)
{
    return isLoop(node) && !(isa<DoStmt>(node) && isNeverTrue(conditionOf(node), context));
}

BlockMap::BlockMap(const FunctionSet& functions, const ASTContext& context, ProfileTable& table)
    : m_context(context), m_table(table), m_slotsInLoops(slotsInLoopsOf(functions))
{
    FunctionSet called;
    for (const FunctionDecl* function : definedFunctions(context)) {
        if (!functions.contains(function))
            continue;
        m_functions.emplace(function, m_functions.size());
        forEachNode(function->getBody(), [&](const Stmt& node) { called.insert(userCallee(node)); });
    }
    for (const FunctionDecl* function : definedFunctions(context)) {
        if (!functions.contains(function))
            continue;
        const Block outside{{.function = m_functions[function], .isShared = called.contains(function)}};
        if (isKernel(*function))
            table.kernels[toText(function->getName())] = m_functions[function];
        Block block = blockWithin(outside, nullptr, ProfileSite::none);
        addStatement(function->getBody(), block);
    }
}

const BlockMap::Position* BlockMap::positionOf(const Stmt& node) const
{
    const auto found = m_positions.find(&node);
    return found == m_positions.end() ? nullptr : &found->second;
}

std::optional<int> BlockMap::counterAt(const Stmt& node) const
{
    const auto found = m_counters.find(&node);
    return found == m_counters.end() ? std::nullopt : std::optional(found->second);
}

int BlockMap::addCounter(Counter counter, const Position& position, std::uint32_t factor)
{
    counter.kernel = position.isShared ? -1 : position.function;
    counter.slotCount = position.isShared || position.loop ? factor * m_slotsInLoops : 1;
    counter.firstSlot = m_usedSlots[counter.kernel];
    m_usedSlots[counter.kernel] += counter.slotCount;
    counter.block = position.block;
    m_table.counters.push_back(counter);
    return static_cast<int>(m_table.counters.size()) - 1;
}

int BlockMap::addSite(SiteKind kind, SourceLocation where, int counter, const Position& position)
{
    m_table.sites.push_back(
        {kind, placeOf(m_context.getSourceManager(), where), counter, position.branch, position.function});
    return static_cast<int>(m_table.sites.size()) - 1;
}

std::uint32_t BlockMap::finishSlots()
{
    for (Counter& counter : m_table.counters)
        counter.firstSlot += counter.kernel < 0 ? 0 : m_usedSlots[-1];
    return m_usedSlots[-1];
}

BlockMap::Block BlockMap::blockWithin(const Block& outer, const Stmt* start, int branch)
{
    Block block{outer.position, start};
    block.position.block = ++m_blocks;
    block.position.branch = branch;
    return block;
}

int BlockMap::addSite(SiteKind kind, SourceLocation where, Block& block)
{
    if (block.counter == ProfileSite::none)
        block.counter = m_counters[block.start] = addCounter({}, block.position);
    return addSite(kind, where, block.counter, block.position);
}

void BlockMap::addExpression(const Stmt* node, Block& block)
{
    const auto* expression = dyn_cast_or_null<Expr>(node);
    if (!node || isa<UnaryExprOrTypeTraitExpr>(node) ||
        (expression && expression->isPRValue() && expression->isEvaluatable(m_context)))
        return;
    m_positions[node] = block.position;
    if (const auto* statements = dyn_cast<StmtExpr>(node)) {
        Block inner = blockWithin(block, nullptr, block.position.branch);
        return addStatement(statements->getSubStmt(), inner);
    }
    // An operand that only computes an index gets no counter.
    if (const Workload work = workloadOf(*node); work.flops > 0 || block.site != ProfileSite::none) {
        if (block.site == ProfileSite::none)
            block.site = addSite(SiteKind::Operand, block.start->getBeginLoc(), block);
        m_table.sites[block.site].work += work;
    }
    if (const FunctionDecl* callee = userCallee(*node)) {
        const int site = addSite(SiteKind::Call, node->getBeginLoc(), block);
        m_table.sites[site].callee = m_functions.at(callee);
    }

    // With vectors, all operands are evaluated.
    const Expr* condition = conditionOf(*node);
    const bool chooses = condition && !condition->getType()->isVectorType();
    const int branch = chooses && block.site != ProfileSite::none
                           ? addSite(SiteKind::Branch, expression->getExprLoc(), block)
                           : block.position.branch;
    for (const Stmt* child : node->children()) {
        Block operand = blockWithin(block, child, branch);
        addExpression(child, chooses && child != condition ? operand : block);
    }
}

void BlockMap::addStep(const Stmt* node, Block& block)
{
    const auto* declarations = dyn_cast_or_null<DeclStmt>(node);
    if (!node || isa<NullStmt>(node) || (declarations && !setsVariable(*declarations)))
        return;
    block.start = block.start ? block.start : node;
    block.site = addSite(SiteKind::Statement, node->getBeginLoc(), block);
    addExpression(node, block);
}

void BlockMap::addLoop(const Stmt& loop, Block& block)
{
    const auto* counting = dyn_cast<ForStmt>(&loop);
    const int site = addSite(SiteKind::Loop, loop.getBeginLoc(), block);
    addStep(counting ? counting->getInit() : nullptr, block);
    Block within = block;
    within.position.loop = &loop;
    Block condition = blockWithin(within, nullptr, site);
    addStep(conditionOf(loop), condition);
    Block body = blockWithin(within, nullptr, site);
    addStatement(bodyOf(loop), body);
    if (hasJump(bodyOf(loop)))
        body = blockWithin(within, nullptr, site);
    addStep(counting ? counting->getInc() : nullptr, body);
}

void BlockMap::addStatement(const Stmt* statement, Block& block)
{
    if (!statement)
        return;
    m_positions[statement] = block.position;
    const std::size_t firstSite = m_table.sites.size();
    if (isa<LabelStmt, SwitchCase>(statement)) {
        block = blockWithin(block, nullptr, block.position.branch);
        return addStatement(isa<LabelStmt>(statement) ? cast<LabelStmt>(statement)->getSubStmt()
                                                      : cast<SwitchCase>(statement)->getSubStmt(),
                            block);
    }
    if (isa<CompoundStmt>(statement)) {
        for (const Stmt* child : statement->children())
            addStatement(child, block);
        return;
    }
    // Nothing may come between a hint and its loop.
    if (isa<AttributedStmt, IfStmt, SwitchStmt>(statement) || isLoop(*statement))
        block.start = block.start ? block.start : statement;

    if (const auto* hinted = dyn_cast<AttributedStmt>(statement)) {
        addStatement(hinted->getSubStmt(), block);
    } else if (repeats(*statement, m_context)) {
        addLoop(*statement, block);
    } else if (isLoop(*statement)) {
        addStatement(bodyOf(*statement), block);
    } else if (const Expr* condition = isa<Expr>(statement) ? nullptr : conditionOf(*statement)) {
        const int branch = addSite(SiteKind::Branch, statement->getBeginLoc(), block);
        addStep(condition, block);
        for (const Stmt* child : statement->children()) {
            Block arm = blockWithin(block, nullptr, branch);
            addStatement(child == condition ? nullptr : child, arm);
        }
    } else {
        addStep(statement, block);
    }

    // Those who get past an `if` that returns are there by its choice.
    if (hasJump(statement) || (isLoop(*statement) && !repeats(*statement, m_context) && hasJump(bodyOf(*statement)))) {
        const bool decides = firstSite < m_table.sites.size() && (m_table.sites[firstSite].kind == SiteKind::Branch ||
                                                                  m_table.sites[firstSite].kind == SiteKind::Loop);
        block = blockWithin(block, nullptr, decides ? static_cast<int>(firstSite) : block.position.branch);
    }
}

} // namespace kp
