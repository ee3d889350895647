#pragma once

class QKeyEvent;

namespace kp {

class CodeEditor;

/// Adds the closing bracket or quote behind the caret, where nothing follows that it would cut off.
void closeBracketAfterTyping(CodeEditor& editor, int character);

/// For a bracket that was added so: typing it steps over it, Backspace removes an empty pair, and Enter opens a pair of
/// braces into a block. Call it before the editor takes the key. True if that is done with.
bool takeBracketKey(CodeEditor& editor, const QKeyEvent& key);

} // namespace kp
