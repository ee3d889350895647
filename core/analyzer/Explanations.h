#pragma once

#include "core/analyzer/TranslationUnit.h"

namespace kp {

/// What the name at the place is: its declaration, and a layout, a value or a sentence. Empty if there is none.
QString explanationAt(const CodeRequest& request);
/// Of the function with the request's name.
QStringList signaturesOf(const CodeRequest& request);
/// Of the function with the request's name, or else of what stands at its place. Unknown for a built-in.
Place definitionOf(const CodeRequest& request);

} // namespace kp
