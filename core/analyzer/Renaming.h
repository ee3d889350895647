#pragma once

#include "core/analyzer/TranslationUnit.h"

namespace kp {

/// For the symbol at the request's place, which is to get the request's name.
Renaming renamingAt(const CodeRequest& request);

} // namespace kp
