#include "core/jobs/capture/LayerEnvironment.h"

#include "core/client/Drivers.h"
#include "core/data/Files.h"
#include "core/jobs/capture/SharedFolder.h"

#include <QCoreApplication>
#include <QDir>

namespace kp {
namespace {

const QString loaderName = "libOpenCL.so.1";

QStringList listIn(const QProcessEnvironment& environment, const char* variable)
{
    return environment.value(variable).split(':', Qt::SkipEmptyParts);
}

/// In the order in which the dynamic linker would take them.
QStringList installedLoaders(const QProcessEnvironment& environment)
{
    QStringList loaders;
    for (const QString& folder : listIn(environment, "LD_LIBRARY_PATH"))
        loaders.append(absolutePath(loaderName, folder));
    QProcess cache;
    cache.start("/sbin/ldconfig", {"-p"});
    cache.waitForFinished();
    static const QRegularExpression entry(R"(libOpenCL\.so\.1 \([^)]*64[^)]*\) => (.*))");
    for (const auto& match : entry.globalMatch(QString::fromLocal8Bit(cache.readAllStandardOutput())))
        loaders.append(match.captured(1));
    loaders.removeIf([](const QString& path) { return !QFileInfo(path).isReadable(); });
    return loaders;
}

bool takesLayers(const QString& loader)
{
    return readFile(loader, 64 << 20).contains("OPENCL_LAYERS");
}

/// CUDA's loader, which often comes first, has no layers.
void preferLoaderWithLayers(QProcessEnvironment& environment, const SharedFolder& folder)
{
    const QStringList loaders = installedLoaders(environment);
    const auto fit = std::ranges::find_if(loaders, takesLayers);
    if (fit == loaders.begin() || fit == loaders.end())
        return;
    const QString links = folder.pathOf("loader");
    QDir().mkpath(links);
    for (const QString& name : {loaderName, loaderName.chopped(2)})
        QFile::link(*fit, links + '/' + name);
    environment.insert("LD_LIBRARY_PATH", (QStringList{links} + listIn(environment, "LD_LIBRARY_PATH")).join(':'));

    // ocl-icd does not know this variable of the other loader's.
    QStringList libraries = listIn(environment, "OCL_ICD_FILENAMES");
    if (libraries.isEmpty())
        return;
    for (const Driver& driver : installedDrivers())
        libraries.append(driver.library);
    libraries.removeDuplicates();
    for (qsizetype index = 0; index < libraries.size(); ++index)
        folder.write(phrase("vendors/%1.icd", 100 + index).toStdString(), QFile::encodeName(libraries[index] + '\n'));
    environment.insert("OCL_ICD_VENDORS", folder.pathOf("vendors/"));
    environment.remove("OCL_ICD_FILENAMES");
}

} // namespace

void addLayer(QProcessEnvironment& environment, const SharedFolder& folder)
{
    const QString layer = absolutePath("../lib/kernelpad/capture.so", QCoreApplication::applicationDirPath());
    if (!QFileInfo::exists(layer))
        throw InputError(phrase("the capture layer %1 is missing; install Kernelpad again", layer));
    QStringList layers = listIn(environment, "OPENCL_LAYERS") << layer;
    layers.removeDuplicates();
    environment.insert("OPENCL_LAYERS", layers.join(':'));
    environment.insert(capture::folderVariable, QDir::cleanPath(folder.pathOf(".")));
    preferLoaderWithLayers(environment, folder);
    if (folder.board().maySave || folder.board().replacementCount > 0) {
        environment.insert("OPENCV_OPENCL_CACHE_ENABLE", "0");
        environment.insert("PYOPENCL_NO_CACHE", "1");
    }
}

} // namespace kp
