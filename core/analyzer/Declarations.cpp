#include "core/analyzer/Declarations.h"

#include "core/data/Phrase.h"

#include <QRegularExpression>

namespace kp {

QString tidyTypes(QString text)
{
    static const QRegularExpression implied(R"(\b__(private|generic)\b ?)");
    static const QRegularExpression prefix(R"(\b__(?=global|local|constant|read_|write_))");
    return text.remove(implied).remove(prefix).trimmed();
}

QString declarationOf(CXType type, const QString& name)
{
    QString text = tidyTypes(takeText(clang_getTypeSpelling(type)));
    const qsizetype at = text.contains('[') ? text.indexOf('[') : text.size();
    return text.insert(at, (text.left(at).endsWith('*') ? "" : " ") + name).trimmed();
}

QString signatureOf(CXCursor function)
{
    QStringList parameters;
    for (int index = 0; index < clang_Cursor_getNumArguments(function); ++index) {
        const CXCursor parameter = clang_Cursor_getArgument(function, index);
        parameters.append(declarationOf(clang_getCursorType(parameter), nameOf(parameter)));
    }
    return phrase("%1(%2)", declarationOf(clang_getCursorResultType(function), nameOf(function)),
                  parameters.join(", "));
}

} // namespace kp
