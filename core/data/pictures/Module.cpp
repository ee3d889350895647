#include "core/data/pictures/PictureFormats.h"

namespace kp {
namespace {

bool isPnm(const QString& ending)
{
    return QStringList{"pnm", "ppm", "pgm", "pbm"}.contains(ending);
}

Array readPicture(QFile& file, const ReadOptions& options, const QString& ending)
{
    if (ending == "exr")
        return readExr(file, options);
    if (ending.startsWith("tif"))
        return readTiff(file, options);
    return isPnm(ending) ? readPnm(file, options) : readQtPicture(file, options);
}

void writePicture(QIODevice& file, const Array& array, const QString& ending, const QString&)
{
    if (ending == "exr")
        writeExr(file, array, ending);
    else if (ending.startsWith("tif") && array.extent().depth() > 1)
        writeTiffPages(file, array);
    else if (isPnm(ending))
        writePnm(file, array, ending);
    else
        writeQtPicture(file, array, ending);
}

} // namespace

extern "C" const FileCodec* kernelpadCodec()
{
    static const FileCodec codec{readPicture, writePicture};
    return &codec;
}

} // namespace kp
