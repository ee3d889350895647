#pragma once

#include "core/analyzer/instrument/ClangRun.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>

#include <set>

namespace kp {

// Small questions about Clang's syntax tree.

/// By their definitions.
using FunctionSet = std::set<const clang::FunctionDecl*>;

/// The node itself and all below it, parents first.
void forEachNode(const clang::Stmt* node, const std::function<void(const clang::Stmt&)>& visit);
bool anyNode(const clang::Stmt* node, const std::function<bool(const clang::Stmt&)>& test);

/// In the order of the source.
std::vector<const clang::FunctionDecl*> definedFunctions(const clang::ASTContext& context);
/// The definition of the user's function that the node calls; null for any other node.
const clang::FunctionDecl* userCallee(const clang::Stmt& node);
/// The name of the built-in function that the node calls; empty for any other node.
QString builtInCallee(const clang::Stmt& node);
bool isKernel(const clang::FunctionDecl& function);
bool isLoop(const clang::Stmt& node);
const clang::Stmt* bodyOf(const clang::Stmt& loop);
/// A call that all work-items of a group must reach, such as that of a barrier.
bool isCollective(const clang::Stmt& node);
/// As anyNode, but also within the functions that are called.
bool leadsTo(const clang::Stmt* node, const std::function<bool(const clang::Stmt&)>& test);
/// Of an if, a loop, a switch, ?:, && or ||; null for any other node, and for a loop without one.
const clang::Expr* conditionOf(const clang::Stmt& node);

/// The variable that the expression is, apart from parentheses and implicit casts; else null.
const clang::VarDecl* variableIn(const clang::Expr* expression);
/// The lvalue that the node assigns to or steps; else null.
const clang::Expr* targetOf(const clang::Stmt& node);
/// The array, if the expression is one that has become a pointer; else null.
const clang::Expr* decayedArray(const clang::Expr* expression);
/// For `s.field`, `v.xy` or `array[i]`, what it is a part of. Null for a variable, and for what a pointer leads to.
const clang::Expr* wholeOf(const clang::Expr* lvalue);
/// The end of that chain.
const clang::Expr* rootOf(const clang::Expr* lvalue);
/// For `*p`, `p[i]` or `p->field`, the pointer; else null.
const clang::Expr* pointerOf(const clang::Expr* root);
/// The variables whose address is taken in the function.
std::set<const clang::VarDecl*> exposedVariables(const clang::FunctionDecl& function);

std::optional<std::int64_t> constantValue(const clang::Expr& expression, const clang::ASTContext& context);
bool isNullConstant(const clang::Expr& expression, clang::ASTContext& context);
/// An image, a sampler, an event or their like, which cannot be copied at will.
bool isOpaque(clang::QualType type);
/// Where a value of that type lies.
MemorySpace spaceOf(clang::QualType type);
std::uint64_t sizeOf(clang::QualType type, const clang::ASTContext& context);
/// Less than that for a vector of three.
std::uint64_t sizeWithoutPadding(clang::QualType type, const clang::ASTContext& context);
/// As OpenCL C, without the qualifiers of the value itself.
QString typeText(clang::QualType type, const clang::ASTContext& context);

} // namespace kp
