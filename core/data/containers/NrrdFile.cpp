#include "core/data/containers/Containers.h"
#include "core/data/containers/Streams.h"

#include <QMap>
#include <QRegularExpression>

namespace kp {
namespace {

/// With the name that is written first.
constexpr std::pair<Scalar, const char*> nrrdTypes[] = {
    {scalars::int8, "int8|int8_t|signed char"},
    {scalars::uint8, "uint8|uint8_t|uchar|unsigned char"},
    {scalars::int16, "int16|int16_t|short|short int|signed short|signed short int"},
    {scalars::uint16, "uint16|uint16_t|ushort|unsigned short|unsigned short int"},
    {scalars::int32, "int32|int32_t|int|signed int"},
    {scalars::uint32, "uint32|uint32_t|uint|unsigned int"},
    {scalars::int64, "int64|int64_t|longlong|long long|long long int|signed long long|signed long long int"},
    {scalars::uint64, "uint64|uint64_t|ulonglong|unsigned long long|unsigned long long int"},
    {scalars::float32, "float"},
    {scalars::float64, "double"}};

/// In lower case, and the names without spaces.
QMap<QString, QString> readNrrdFields(QFile& file)
{
    constexpr qint64 longestLine = 16 << 20;
    if (!file.readLine(100).startsWith("NRRD"))
        throw InputError("it is not an NRRD file");
    QMap<QString, QString> fields;
    for (QString line; !(line = QString::fromUtf8(file.readLine(longestLine)).simplified().toLower()).isEmpty();) {
        if (!line.startsWith('#') && !line.section(": ", 0, 0).contains(":="))
            fields[line.section(':', 0, 0).remove(' ')] = line.section(':', 1).trimmed();
    }
    return fields;
}

StoredGrid gridOf(const QMap<QString, QString>& fields)
{
    StoredGrid grid;
    const auto* type = std::ranges::find_if(
        nrrdTypes, [&](const auto& each) { return QString(each.second).split('|').contains(fields["type"]); });
    if (type == std::end(nrrdTypes))
        throw InputError(phrase("its type '%1' is not a numeric one", fields["type"].left(40)));
    grid.number = {0, type->first, fields["endian"] == "big"};
    for (const QString& size : fields["sizes"].split(' '))
        grid.sizes.push_back(size.toULongLong());
    if (std::ssize(grid.sizes) != fields["dimension"].toInt())
        throw InputError(phrase("its sizes '%1' do not fit its dimension '%2'", fields["sizes"].left(60),
                                fields["dimension"].left(20)));
    const QString kind = fields["kinds"].section(' ', 0, 0);
    const bool isInSpace = QStringList{"domain", "space", "time"}.contains(kind);
    const bool isUntold = QStringList{"", "???", "none"}.contains(kind);
    if (grid.sizes.size() > 1 && !isInSpace &&
        (!isUntold || fields["spacedirections"].startsWith("none") || grid.sizes.size() == 4)) {
        grid.components = grid.sizes.front();
        grid.sizes.erase(grid.sizes.begin());
    }
    return grid;
}

Array readNrrdText(QFile& file, const StoredGrid& grid, const ReadOptions& options)
{
    const QByteArrayList words = file.readAll().replace(',', ' ').simplified().split(' ');
    const std::uint64_t count = Extent(productOf(grid.sizes)).bytes(grid.components);
    if (std::cmp_not_equal(words.size(), count))
        throw InputError(phrase("its sizes need %1, but it has %2", counted(count, "number"), words.size()));
    Array numbers(ElementType::of(grid.number.scalar), Extent(count));
    for (qsizetype index = 0; index < words.size(); ++index) {
        const std::optional<Number> number = Number::parse(QString::fromLatin1(words[index]));
        if (!number)
            throw InputError(phrase("'%1' is not a number", QString::fromUtf8(words[index].left(30))));
        numbers.setWithinRange(index, 0, *number);
    }
    return fromNumbers(std::span(numbers.data(), numbers.sizeBytes()),
                       {grid.sizes, grid.components, {0, grid.number.scalar}}, options);
}

} // namespace

Array readNrrd(QFile& file, const ReadOptions& options)
{
    const QMap<QString, QString> fields = readNrrdFields(file);
    if (fields.contains("datafile") || fields["lineskip"].toLongLong() != 0 || fields["byteskip"].toLongLong() != 0)
        throw InputError("its data does not follow its header; convert it to one plain .nrrd file");
    const StoredGrid grid = gridOf(fields);
    const QString encoding = fields["encoding"];
    if (QStringList{"ascii", "text", "txt"}.contains(encoding))
        return readNrrdText(file, grid, options);
    if (grid.number.scalar.bytes > 1 && !QStringList{"little", "big"}.contains(fields["endian"]))
        throw InputError("its header does not say whether it is little-endian or big-endian");
    if (encoding == "raw")
        return readGrid(file, grid, options);
    if (encoding != "gzip" && encoding != "gz")
        throw InputError(phrase("its encoding '%1' cannot be read; convert it to raw or gzip", encoding.left(20)));
    if (!file.peek(2).startsWith("\x1f\x8b"))
        throw InputError("its data is not compressed with gzip, as its header says");
    return readUnzipped(file, [&](QIODevice& stream) { return readGrid(stream, grid, options); });
}

void writeNrrd(QIODevice& file, const Array& array)
{
    StoredGrid grid = StoredGrid::of(array);
    if (grid.number.scalar == scalars::float16)
        grid.number.scalar = scalars::float32;
    QStringList sizes = grid.components > 1 ? QStringList{toText(grid.components)} : QStringList();
    QStringList kinds = grid.components > 1 ? QStringList{"vector"} : QStringList();
    for (const std::uint64_t size : grid.sizes) {
        sizes.append(toText(size));
        kinds.append("domain");
    }
    const QString type =
        std::ranges::find(nrrdTypes, grid.number.scalar, &std::pair<Scalar, const char*>::first)->second;
    file.write(phrase("NRRD0004\ntype: %1\ndimension: %2\nsizes: %3\nkinds: %4\nendian: little\nencoding: raw\n\n",
                      type.section('|', 0, 0), sizes.size(), sizes.join(' '), kinds.join(' '))
                   .toLatin1());
    writeGrid(file, array, grid);
}

} // namespace kp
