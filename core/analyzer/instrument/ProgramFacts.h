#pragma once

#include "core/analyzer/instrument/Tree.h"

namespace kp {

/// What the checks need to know of all instrumented functions before they rewrite any.
struct ProgramFacts {
    /// A cast can give a pointer that is not aligned for its type.
    bool mayMisalign = false;
    bool mayDropConst = false;
    // As for the CheckTable.
    std::uint64_t finestBytes = 8;
    bool ordersByAtomics = false;
    bool ordersSubGroups = false;
    bool hasGlobalVariables = false;
    bool swapsInLoop = false;

    static ProgramFacts of(const FunctionSet& functions, const clang::ASTContext& context);
};

/// The size of the smallest number in the type, up to 8 bytes; 1 if it is packed.
std::uint64_t finestBytesIn(clang::QualType type, const clang::ASTContext& context);
bool isAtomicCall(const clang::Stmt& node);
bool isCompareAndSwap(const clang::Stmt& node);

} // namespace kp
