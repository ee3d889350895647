#include "core/client/Drivers.h"

#include "core/data/Files.h"
#include "core/data/InputError.h"

#include <QDir>

namespace kp {
namespace {

/// Engines run in another folder, so a relative path must not stay one.
Driver fromLibrary(const QString& source, const QString& library)
{
    return {source, library.contains('/') ? absolutePath(library) : library};
}

Driver fromIcdFile(const QString& path)
{
    try {
        const QString library = decodeText(readFile(path, 65536)).trimmed().section('\n', 0, 0).trimmed();
        return library.isEmpty() ? Driver{path, {}, "the file names no library"} : fromLibrary(path, library);
    } catch (const InputError& error) {
        return {path, {}, error.message()};
    }
}

QString variableOr(const char* name, const QString& otherwise)
{
    return qEnvironmentVariableIsEmpty(name) ? otherwise : qEnvironmentVariable(name);
}

} // namespace

std::vector<Driver> installedDrivers()
{
    std::vector<Driver> drivers;
    for (const QString& library : qEnvironmentVariable("OCL_ICD_FILENAMES").split(':', Qt::SkipEmptyParts))
        drivers.push_back(fromLibrary(library, library));

    const QString standard = variableOr("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
    const QString vendors = variableOr("OCL_ICD_VENDORS", standard);
    if (QFileInfo(vendors).isDir() || vendors == standard) {
        for (const QFileInfo& file : QDir(vendors).entryInfoList({"*.icd"}, QDir::Files | QDir::System, QDir::Name))
            drivers.push_back(fromIcdFile(file.absoluteFilePath()));
    } else if (vendors.endsWith(".icd")) {
        const bool isStandard = !vendors.contains('/') && QDir(standard).exists(vendors);
        drivers.push_back(fromIcdFile(absolutePath(vendors, isStandard ? standard : QString())));
    } else {
        drivers.push_back(fromLibrary(vendors, vendors));
    }
    return drivers;
}

} // namespace kp
