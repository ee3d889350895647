#include "core/data/InputError.h"
#include "core/data/formats/Formats.h"

namespace kp {

void readExactly(QIODevice& file, Array& array)
{
    const auto size = static_cast<qint64>(array.sizeBytes());
    if (const qint64 got = file.read(reinterpret_cast<char*>(array.data()), size); got != size)
        throw InputError(got < 0 ? file.errorString() : "it is cut short");
}

Array readRaw(QFile& file, const ReadOptions& options)
{
    const TypePtr type = options.type ? options.type : ElementType::of(scalars::uint8);
    const auto size = static_cast<std::uint64_t>(file.size());
    const std::uint64_t skip = options.skip.value_or(0);
    if (skip > size)
        throw InputError(phrase("it has %1, so %2 cannot be skipped", counted(size, "byte"), skip));
    const std::uint64_t take = options.take.value_or(size - skip);
    if (take > size - skip)
        throw InputError(
            phrase("it has %1 from byte %2 on, so %3 cannot be taken", counted(size - skip, "byte"), skip, take));
    if (take % type->sizeBytes != 0) {
        throw InputError(phrase("read as raw data, its %1 are not a whole number of %2 elements of %3 each",
                                counted(take, "byte"), type->name, counted(type->sizeBytes, "byte")));
    }
    const Extent extent(take / type->sizeBytes);
    options.checkSize(extent, *type);
    Array array(type, extent);
    file.seek(static_cast<qint64>(skip));
    readExactly(file, array);
    return array;
}

void writeRaw(QIODevice& file, const Array& array, const QString&)
{
    file.write(reinterpret_cast<const char*>(array.data()), static_cast<qint64>(array.sizeBytes()));
}

} // namespace kp
