#include "core/analyzer/BuiltIns.h"

#include "core/analyzer/BuiltInNotes.h"
#include "core/analyzer/Explanations.h"
#include "core/data/Phrase.h"

namespace kp {

const BuiltIns& BuiltIns::of(const CodeRequest& request)
{
    static std::optional<BuiltIns> kept;
    static QString keptFor;
    const QString key = request.device.name() + request.device.extensions().join(' ') + request.program.options;
    if (!kept || key != keptFor)
        kept.emplace(request);
    keptFor = key;
    return *kept;
}

BuiltIns::BuiltIns(const CodeRequest& request)
    : m_unit({"#include <opencl-c.h>", request.program.options + " -cl-no-stdinc"}, request.device, 0)
{
    for (const CXCursor& cursor : childrenOf(m_unit.root())) {
        if (cursor.kind == CXCursor_FunctionDecl)
            m_overloads[nameOf(cursor)].append(cursor);
    }
}

QStringList BuiltIns::signatures(const QString& name) const
{
    if (const QString general = builtInNote(name).signature; !general.isEmpty())
        return {general};
    QStringList first;
    for (const CXCursor& overload : m_overloads.value(name).mid(0, 4))
        first.append(signatureOf(overload));
    return first;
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
