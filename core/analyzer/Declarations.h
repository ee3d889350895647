#pragma once

#include "core/analyzer/TranslationUnit.h"

namespace kp {

/// Clang's words for types as people write them: "global float *" for "__global float *__private".
QString tidyTypes(QString text);
QString declarationOf(CXType type, const QString& name);
/// "float length(float2 p)"
QString signatureOf(CXCursor function);

} // namespace kp
