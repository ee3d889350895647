#include "core/data/InputError.h"
#include "core/data/formats/Formats.h"
#include "core/data/formats/StoredArray.h"

#include <QRegularExpression>
#include <QtEndian>

#include <algorithm>

namespace kp {
namespace {

constexpr QByteArrayView npyMagic("\x93NUMPY");
constexpr std::uint32_t maxNpyHeaderBytes = 16 << 20;

std::vector<std::uint64_t> integersIn(const QString& tuple)
{
    std::vector<std::uint64_t> integers;
    for (QString word : tuple.split(',')) {
        bool isNumber = false;
        if (word.trimmed().isEmpty())
            continue;
        integers.push_back(word.remove('L').toULongLong(&isNumber));
        if (!isNumber)
            throw InputError(phrase("its header has the bad shape (%1)", tuple.left(60)));
    }
    return integers;
}

/// Reads '<f4' or a list of fields such as [('id', '<i4'), ('pos', '<f4', (3,))], where 'V' is padding.
void parseDescription(const QString& description, StoredLayout& header)
{
    static const QRegularExpression entry(R"(['"]([<>|=])([a-zA-Z])(\d*)([^'"]*)['"](?:\s*,\s*\(([\d\s,]*)\))?)");
    static const QRegularExpression repeatedRecord(R"(\]\s*,\s*\(\s*\d)");
    if (description.contains(repeatedRecord))
        throw InputError("arrays of records within records are not supported");
    for (const auto& match : entry.globalMatch(description)) {
        const char kind = match.captured(2)[0].toLatin1();
        const std::size_t size = match.captured(3).toUInt();
        const std::uint64_t repeats = productOf(integersIn(match.captured(5))) * (kind == 'c' ? 2 : 1);
        if (kind == 'V' && repeats == 1) {
            header.itemBytes += size;
            continue;
        }
        const std::size_t bytes = kind == 'c' ? size / 2 : size;
        const bool isFloat = kind == 'f' || kind == 'c';
        const bool isKnown = std::has_single_bit(bytes) &&
                             (isFloat ? bytes >= 2 && bytes <= 16 : QByteArray("iub").contains(kind) && bytes <= 8);
        if (!isKnown || repeats > 1 << 20 || header.fields.size() > 1 << 20)
            throw InputError(phrase("its type %1 is not a numeric one", match.captured(0).left(40)));
        using enum Scalar::Encoding;
        const Scalar scalar{isFloat ? Float : kind == 'i' ? Signed : Unsigned, static_cast<std::uint8_t>(bytes)};
        for (std::uint64_t repeat = 0; repeat < repeats; ++repeat, header.itemBytes += bytes)
            header.fields.push_back({header.itemBytes, scalar, match.captured(1) == ">" && bytes > 1});
    }
    if (header.fields.empty())
        throw InputError("its header names no numeric type");
}

StoredLayout readNpyHeader(QIODevice& file)
{
    const QByteArray start = file.read(npyMagic.size() + 2);
    if (!start.startsWith(npyMagic) || start.size() < npyMagic.size() + 2)
        throw InputError(start.startsWith("PK") ? "it is an .npz archive; give it that ending"
                                                : "it is not a NumPy file");
    const QByteArray lengthBytes = file.read(start[npyMagic.size()] == 1 ? 2 : 4).leftJustified(4, '\0');
    const auto length = qFromLittleEndian<std::uint32_t>(lengthBytes.constData());
    const QByteArray bytes = file.read(std::min(length, maxNpyHeaderBytes));
    if (bytes.size() != length)
        throw InputError("it ends within its header");

    const QString text = QString::fromUtf8(bytes);
    static const QRegularExpression description(R"(['"]descr['"]\s*:\s*(\[.*\]|'[^']*'|"[^"]*"))");
    static const QRegularExpression order(R"(['"]fortran_order['"]\s*:\s*(True|False))");
    static const QRegularExpression shape(R"(['"]shape['"]\s*:\s*\(([^)]*)\))");
    if (!text.contains(description) || !text.contains(order) || !text.contains(shape))
        throw InputError("its header lacks descr, fortran_order or shape");
    StoredLayout header{.isFortranOrder = order.match(text).captured(1) == "True",
                        .shape = integersIn(shape.match(text).captured(1))};
    parseDescription(description.match(text).captured(1), header);
    return header;
}

/// Normalised channels are written as floats.
Scalar npyScalar(Scalar scalar)
{
    return scalar.isNormalized() ? scalars::float32 : scalar;
}

QString descriptionOf(Scalar scalar)
{
    const char* kind = scalar.encoding == Scalar::Encoding::Float    ? "f"
                       : scalar.encoding == Scalar::Encoding::Signed ? "i"
                                                                     : "u";
    return phrase("'%1%2%3'", scalar.bytes == 1 ? "|" : "<", kind, int{scalar.bytes});
}

} // namespace

Array readNpyStream(QIODevice& file, const ReadOptions& options)
{
    return readStored(file, readNpyHeader(file), options);
}

Array readNpy(QFile& file, const ReadOptions& options)
{
    return readNpyStream(file, options);
}

void writeNpy(QIODevice& file, const Array& array, const QString&)
{
    // The same leaves without padding: a last axis if they are alike, and else a record.
    const QStringList names = array.type().leafNames();
    std::vector<Member> members;
    QStringList fields;
    std::size_t itemBytes = 0;
    for (const Leaf& leaf : array.type().leaves) {
        const Scalar scalar = npyScalar(leaf.scalar);
        fields.append(phrase("('%1', %2)", names[std::ssize(members)], descriptionOf(scalar)));
        members.push_back({{}, std::exchange(itemBytes, itemBytes + scalar.bytes), ElementType::of(scalar)});
    }
    const TypePtr packed = ElementType::compound({}, ElementType::Shape::Struct, itemBytes, members);
    const auto common = packed->commonScalar();

    const Extent& extent = array.extent();
    std::vector<std::uint64_t> shape(extent.axes.rend() - extent.dimensions, extent.axes.rend());
    if (common && members.size() > 1)
        shape.push_back(members.size());
    QByteArray header = phrase("{'descr': %1, 'fortran_order': False, 'shape': %2, }",
                               common ? descriptionOf(*common) : '[' + fields.join(", ") + ']', shapeText(shape))
                            .toUtf8();
    const bool isShort = header.size() < 65000;
    const qsizetype lengthSize = isShort ? 2 : 4;
    header += QByteArray(63 - (npyMagic.size() + 2 + lengthSize + header.size()) % 64, ' ') + '\n';
    const auto length = qToLittleEndian(static_cast<std::uint32_t>(header.size()));
    file.write(npyMagic.toByteArray() + char(isShort ? 1 : 2) + '\0');
    file.write(reinterpret_cast<const char*>(&length), lengthSize);
    file.write(header);
    writeRaw(file, converted(array, packed), {});
}

} // namespace kp
