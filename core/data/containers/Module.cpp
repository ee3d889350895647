#include "core/data/containers/Containers.h"
#include "core/data/containers/Streams.h"

namespace kp {
namespace {

Array readContainer(QFile& file, const ReadOptions& options, const QString& ending)
{
    if (ending == "npz")
        return readNpz(file, options);
    if (ending == "nrrd")
        return readNrrd(file, options);
    if (ending == "wav" || ending == "flac")
        return readSound(file, options);
    const auto read = ending.startsWith("nii") ? readNifti : readMatrixMarket;
    return readUnzipped(file, [&](QIODevice& stream) { return read(stream, options); });
}

void writeContainer(QIODevice& file, const Array& array, const QString& ending, const QString& name)
{
    if (ending.endsWith(".gz"))
        writeZipped(file, [&](QIODevice& plain) { writeContainer(plain, array, ending.chopped(3), name); });
    else if (ending == "npz")
        writeNpz(file, array, name);
    else if (ending == "nii")
        writeNifti(file, array);
    else if (ending == "nrrd")
        writeNrrd(file, array);
    else if (ending == "mtx")
        writeMatrixMarket(file, array);
    else
        writeSound(file, array, ending);
}

} // namespace

extern "C" const FileCodec* kernelpadCodec()
{
    static const FileCodec codec{readContainer, writeContainer};
    return &codec;
}

} // namespace kp
