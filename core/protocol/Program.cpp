#include "core/protocol/Program.h"

#include "core/data/Files.h"
#include "core/data/InputError.h"

#include <QDir>

namespace kp {

bool isHeaderName(const QString& name)
{
    return !name.isEmpty() && !name.startsWith('/') && !name.split('/').contains("..");
}

void layOutHeaders(const Program& program)
{
    static QMap<QString, QByteArray> present;
    if (present == program.headers)
        return;
    for (const QString& name : std::exchange(present, {}).keys())
        QFile::remove(name);
    for (const auto& [name, text] : program.headers.asKeyValueRange()) {
        if (!isHeaderName(name))
            throw InputError(phrase("'%1' is not a name for a header", name));
        QFileInfo(name).dir().mkpath(".");
        present[name] = {}; // so that it is removed, also if writing it fails
        writeScratchFile(name, text);
        present[name] = text;
    }
}

} // namespace kp
