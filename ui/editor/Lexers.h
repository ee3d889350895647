#pragma once

class QObject;
class QsciLexer;
class QString;

namespace kp {

/// The highlighting for a file of this name, in the present theme: a pad, a Lua script, or else OpenCL C.
QsciLexer* makeLexer(const QString& path, QObject* parent);

} // namespace kp
