#pragma once

#include "core/analyzer/instrument/Tree.h"
#include "core/data/ElementType.h"

namespace kp {

/// The layout of a value that is to be recorded. A pointer is an integer whose type's name ends in a star. Null for
/// what is not made of numbers, or has more than 64 KiB.
TypePtr valueLayoutOf(clang::QualType type, const clang::ASTContext& context);

/// As the user would write it: "global float *".
QString typeTitle(clang::QualType type, const clang::ASTContext& context);

} // namespace kp
