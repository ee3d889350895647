#pragma once

namespace kp {

class CodeEditor;

/// Indents the caret's line of OpenCL C, if the typed character begins it or is a brace at its start.
void indentAfterTyping(CodeEditor& editor, int character);

} // namespace kp
