#pragma once

#include "core/analyzer/TranslationUnit.h"

namespace kp {

/// Without qualifiers.
QString spellingOf(CXType type);
/// Throws InputError for a type that is not plain data.
TypePtr layoutOf(CXType declared);

/// The layouts of the named types, as libclang has them. The client has the device's compiler confirm them.
TypesReply findLayouts(const TypesRequest& request);

} // namespace kp
