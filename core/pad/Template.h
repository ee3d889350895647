#pragma once

#include "core/pad/Value.h"

namespace kp {

class Scope;

/// The text of a define or of the options: `{expression}`, `{x:d}` and `{x:f}` are replaced, and `{{` is a brace.
QString expandTemplate(const Value& value, Scope& scope);

/// The template that gives exactly this text.
QString literalTemplate(QString text);

} // namespace kp
