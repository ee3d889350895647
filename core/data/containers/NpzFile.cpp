#include "core/data/containers/Containers.h"
#include "core/data/containers/Streams.h"

#include <QBuffer>

#include <zip.h>

namespace kp {
namespace {

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

} // namespace

Array readNpz(QFile& file, const ReadOptions& options)
{
    const Archive archive(zip_open(QFile::encodeName(file.fileName()).constData(), ZIP_RDONLY, nullptr), zip_discard);
    if (!archive)
        throw InputError("it is damaged, cut short, or not an .npz archive");
    QStringList names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
        if (const QString name = zip_get_name(archive.get(), index, 0); name.endsWith(".npy"))
            names.append(name.chopped(4));
    }
    if (names.isEmpty())
        throw InputError("it holds no arrays");
    if (options.array.isEmpty() && names.size() > 1)
        throw InputError(phrase("it holds the arrays %1%2; choose one, as in array = \"%3\"",
                                names.mid(0, 20).join(", "), names.size() > 20 ? " and more" : "", names.front()));
    const QString name = options.array.isEmpty() ? names.front() : options.array;
    if (!names.contains(name))
        throw InputError(phrase("it has no array '%1'%2", name, suggestion(name, names)));

    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> member(
        zip_fopen(archive.get(), (name + ".npy").toUtf8().constData(), 0), zip_fclose);
    if (!member)
        throw InputError(phrase("its array '%1' cannot be read: %2", name, zip_strerror(archive.get())));
    const auto pull = [&](char* bytes, qint64 size) {
        const zip_int64_t got = zip_fread(member.get(), bytes, size);
        if (got < 0)
            throw InputError(phrase("it is damaged (%1)", zip_file_strerror(member.get())));
        return got;
    };
    return blame({}, phrase("array '%1'", name),
                 [&] { return readPulled(pull, [&](QIODevice& stream) { return readNpyStream(stream, options); }); });
}

void writeNpz(QIODevice& file, const Array& array, const QString& name)
{
    QBuffer npy;
    npy.open(QIODevice::WriteOnly);
    writeNpy(npy, array, {});
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> zipped(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_source_keep(zipped.get());
    Archive archive(zip_open_from_source(zipped.get(), ZIP_TRUNCATE, nullptr), zip_discard);
    zip_source_t* member = zip_source_buffer(archive.get(), npy.data().constData(), npy.size(), 0);
    zip_file_add(archive.get(), (name + ".npy").toUtf8().constData(), member, ZIP_FL_ENC_UTF_8);
    if (zip_set_file_compression(archive.get(), 0, ZIP_CM_STORE, 0) != 0 || zip_close(archive.get()) != 0)
        throw InputError(zip_strerror(archive.get()));
    std::ignore = archive.release(); // closing has freed it

    zip_source_open(zipped.get());
    QByteArray piece(1 << 20, 0);
    for (zip_int64_t got = 0; (got = zip_source_read(zipped.get(), piece.data(), piece.size())) > 0;)
        file.write(piece.constData(), got);
}

} // namespace kp
