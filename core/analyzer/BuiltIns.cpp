#include "core/analyzer/BuiltIns.h"

#include "core/analyzer/BuiltInNotes.h"
#include "core/analyzer/Declarations.h"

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

} // namespace kp
