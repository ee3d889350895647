#include "ui/editor/Indentation.h"

#include "ui/editor/CodeEditor.h"

#include <QRegularExpression>

namespace kp {
namespace {

/// Without comments and strings.
QString codeOn(const CodeEditor& editor, int line)
{
    static const QRegularExpression other(R"(//.*|/\*.*?(\*/|$)|"(\\.|[^"\\])*+"|'(\\.|[^'\\])*+')");
    return editor.text(line).left(2000).trimmed().remove(other).trimmed();
}

/// The line on which the brackets open that this one closes, which for most lines is the line itself.
int firstLineOf(const CodeEditor& editor, int last)
{
    qsizetype unopened = 0;
    for (int line = last; line >= std::max(last - 50, 0); --line) {
        const QString code = codeOn(editor, line);
        unopened += code.count(')') - code.count('(');
        if (unopened <= 0)
            return line;
    }
    return last;
}

/// Whether the line ends an `if (...)` or its like, whose statement is still to come.
bool awaitsStatement(const CodeEditor& editor, int line)
{
    static const QRegularExpression head(R"(^(\}\s*)?(if|else|for|while|do)\b)");
    static const QRegularExpression ending(R"((\)|\belse|\bdo)$)");
    return line >= 0 && codeOn(editor, line).contains(ending) &&
           codeOn(editor, firstLineOf(editor, line)).contains(head);
}

int indentationBelow(const CodeEditor& editor, int above)
{
    int first = firstLineOf(editor, above);
    const QString code = codeOn(editor, above);
    if (code.endsWith('{') || awaitsStatement(editor, above))
        return editor.indentation(first) + editor.tabWidth();
    while (code.endsWith(';') && awaitsStatement(editor, first - 1))
        first = firstLineOf(editor, first - 1);
    return editor.indentation(first);
}

/// The line with the brace that one at the start of this line closes; the line itself if there is none.
int lineThatOpens(const CodeEditor& editor, int closing)
{
    qsizetype depth = 1;
    for (int line = closing - 1; line >= 0; --line) {
        const QString code = codeOn(editor, line);
        for (auto letter = code.rbegin(); letter != code.rend(); ++letter) { // NOLINT(modernize-loop-convert)
            depth += *letter == '}' ? 1 : *letter == '{' ? -1 : 0;
            if (depth == 0)
                return line;
        }
    }
    return closing;
}

} // namespace

void indentAfterTyping(CodeEditor& editor, int character)
{
    const int line = editor.placeAt(editor.caret()).line - 1;
    const bool isNewLine = character == '\n' || character == '\r';
    const long start = editor.SendScintilla(QsciScintilla::SCI_GETLINEINDENTPOSITION, line);
    if (line == 0 || !(isNewLine || ((character == '{' || character == '}') && editor.caret() == start + 1)))
        return;
    const QByteArray first = editor.bytesBetween(start, start + 1);
    int indentation = editor.indentation(line);
    if (first == "}")
        indentation = editor.indentation(firstLineOf(editor, lineThatOpens(editor, line)));
    else if (first == "{" && awaitsStatement(editor, line - 1))
        indentation = editor.indentation(firstLineOf(editor, line - 1));
    else if (isNewLine && editor.text(line - 1).trimmed().isEmpty()) // the line was split within its indentation
        indentation = std::max(indentation, editor.indentation(line - 1));
    else if (isNewLine)
        indentation = indentationBelow(editor, line - 1);
    editor.setIndentation(line, indentation);
    editor.SendScintilla(QsciScintilla::SCI_GOTOPOS,
                         editor.SendScintilla(QsciScintilla::SCI_GETLINEINDENTPOSITION, line) + (isNewLine ? 0 : 1));
}

} // namespace kp
