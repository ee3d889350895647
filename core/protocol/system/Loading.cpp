#include "core/protocol/system/Loading.h"

#include "core/protocol/Status.h"

#include <QFileInfo>

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

namespace kp {

QString replaceProcess(const QString& name, char** arguments)
{
    const QString folder = QFileInfo(QFile::symLinkTarget("/proc/self/exe")).path();
    execv(QFile::encodeName(folder + '/' + name).constData(), arguments);
    return qt_error_string(errno);
}

QString loadDriverLibrary(const QString& library)
{
    void* handle = dlopen(QFile::encodeName(library).constData(), RTLD_LAZY | RTLD_LOCAL);
    link_map* loaded = nullptr;
    if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &loaded) != 0)
        throw Failure{Status::NoDevice, phrase("it cannot be loaded: %1", dlerror())};
    return QFileInfo(QFile::decodeName(loaded->l_name)).canonicalFilePath();
}

} // namespace kp
