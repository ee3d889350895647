#include "core/data/InputError.h"
#include "core/data/formats/Formats.h"

#include <QRegularExpression>
#include <QtEndian>

#include <algorithm>
#include <cstring>

namespace kp {
namespace {

constexpr QByteArrayView npyMagic("\x93NUMPY");
constexpr std::uint32_t maxNpyHeaderBytes = 16 << 20;

/// One number in an item. Items of complex and structured types have several.
struct NpyField {
    std::size_t offset = 0;
    Scalar scalar; ///< 16 bytes for NumPy's long double
    bool isBigEndian = false;

    Number load(const std::byte* item) const
    {
        std::array<std::byte, 16> bytes{};
        std::copy_n(item + offset, scalar.bytes, bytes.begin());
        if (isBigEndian)
            std::reverse(bytes.begin(), bytes.begin() + scalar.bytes);
        if (scalar.bytes <= 8)
            return scalar.load(bytes.data());
        long double wide = 0;
        std::memcpy(&wide, bytes.data(), std::min(sizeof wide, bytes.size()));
        return static_cast<double>(wide);
    }
};

struct NpyHeader {
    std::vector<NpyField> fields;
    std::size_t itemBytes = 0;
    bool isFortranOrder = false;
    std::vector<std::uint64_t> shape; ///< slowest axis first
};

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

std::uint64_t productOf(const std::vector<std::uint64_t>& axes)
{
    std::uint64_t product = 1;
    for (const std::uint64_t axis : axes)
        product = Extent(product).bytes(axis);
    return product;
}

/// Reads '<f4' or a list of fields such as [('id', '<i4'), ('pos', '<f4', (3,))], where 'V' is padding.
void parseDescription(const QString& description, NpyHeader& header)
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

NpyHeader readNpyHeader(QFile& file)
{
    const QByteArray start = file.read(npyMagic.size() + 2);
    if (!start.startsWith(npyMagic) || start.size() < npyMagic.size() + 2)
        throw InputError(start.startsWith("PK") ? "it is an .npz archive; save one array with numpy.save"
                                                : "it is not a NumPy file");
    const QByteArray lengthBytes = file.read(start[npyMagic.size()] == 1 ? 2 : 4).leftJustified(4, '\0');
    const auto length = qFromLittleEndian<std::uint32_t>(lengthBytes.constData());
    if (length > maxNpyHeaderBytes || length > file.bytesAvailable())
        throw InputError("it ends within its header");

    const QString text = QString::fromUtf8(file.read(length));
    static const QRegularExpression description(R"(['"]descr['"]\s*:\s*(\[.*\]|'[^']*'|"[^"]*"))");
    static const QRegularExpression order(R"(['"]fortran_order['"]\s*:\s*(True|False))");
    static const QRegularExpression shape(R"(['"]shape['"]\s*:\s*\(([^)]*)\))");
    if (!text.contains(description) || !text.contains(order) || !text.contains(shape))
        throw InputError("its header lacks descr, fortran_order or shape");
    NpyHeader header{.isFortranOrder = order.match(text).captured(1) == "True",
                     .shape = integersIn(shape.match(text).captured(1))};
    parseDescription(description.match(text).captured(1), header);
    return header;
}

QString shapeText(const std::vector<std::uint64_t>& shape)
{
    QStringList axes;
    for (const std::uint64_t axis : shape)
        axes.append(toText(axis));
    return '(' + axes.join(", ") + (shape.size() == 1 ? ",)" : ")");
}

/// The last axes are the numbers of one element, and the others its size. A flat array is cut into elements.
Extent extentFor(const NpyHeader& header, const ElementType& type)
{
    std::vector<std::uint64_t> axes = header.shape;
    const std::uint64_t leaves = type.leaves.size();
    std::uint64_t numbers = header.fields.size();
    for (; numbers < leaves && !axes.empty() && leaves % (numbers * axes.back()) == 0; axes.pop_back())
        numbers *= axes.back();
    if (numbers != leaves) {
        const std::uint64_t total = productOf(header.shape) * header.fields.size();
        if (header.shape.size() <= 1 && total % leaves == 0)
            return Extent(total / leaves);
        if (header.fields.size() > 1)
            throw InputError(phrase(
                "its items are complex numbers or records of %1 numbers, but %2 has %3; use a type such as float%1",
                header.fields.size(), type.name, leaves));
        throw InputError(phrase("its shape %1 does not fit %2, which needs a last axis of %3", shapeText(header.shape),
                                type.name, leaves));
    }
    if (axes.size() > 3)
        std::erase(axes, 1);
    if (axes.size() > 3 || axes.empty())
        return Extent(productOf(axes));
    return Extent::of({axes.rbegin(), axes.rend()});
}

/// Visits the items in C order, whichever order the file has.
class NpyCursor {
public:
    explicit NpyCursor(const NpyHeader& header)
        : m_shape(header.shape), m_index(m_shape.size()), m_strides(m_shape.size())
    {
        std::uint64_t stride = header.itemBytes;
        for (std::size_t step = 0; step < m_shape.size(); ++step) {
            const std::size_t axis = header.isFortranOrder ? step : m_shape.size() - 1 - step;
            m_strides[axis] = std::exchange(stride, stride * m_shape[axis]);
        }
    }

    std::uint64_t offset() const { return m_offset; }
    const std::vector<std::uint64_t>& index() const { return m_index; }

    void advance()
    {
        for (std::size_t axis = m_shape.size(); axis-- > 0;) {
            m_offset += m_strides[axis];
            if (++m_index[axis] < m_shape[axis])
                return;
            m_offset -= m_strides[axis] * std::exchange(m_index[axis], 0);
        }
    }

private:
    std::vector<std::uint64_t> m_shape;
    std::vector<std::uint64_t> m_index;
    std::vector<std::uint64_t> m_strides;
    std::uint64_t m_offset = 0;
};

void convertItems(const NpyHeader& header, const std::byte* items, Array& array)
{
    NpyCursor cursor(header);
    std::size_t field = 0;
    try {
        for (std::uint64_t index = 0; index < array.count(); ++index) {
            for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf) {
                array.setWithinRange(index, leaf, header.fields[field].load(items + cursor.offset()));
                if (++field == header.fields.size()) {
                    field = 0;
                    cursor.advance();
                }
            }
        }
    } catch (const InputError& error) {
        throw InputError(phrase("at index %1: %2", shapeText(cursor.index()), error.message()));
    }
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

Array readNpy(QFile& file, const ReadOptions& options)
{
    const NpyHeader header = readNpyHeader(file);
    const std::uint64_t dataBytes = Extent(productOf(header.shape)).bytes(header.itemBytes);
    if (dataBytes == 0)
        throw InputError(phrase("it holds no data: its shape is %1", shapeText(header.shape)));
    if (dataBytes > static_cast<std::uint64_t>(file.bytesAvailable())) {
        throw InputError(phrase("it is cut short: the shape %1 needs %2, but only %3 follow the header",
                                shapeText(header.shape), counted(dataBytes, "byte"), file.bytesAvailable()));
    }

    const NpyField& first = header.fields.front();
    const TypePtr type =
        options.type ? options.type : ElementType::of(first.scalar.bytes > 8 ? scalars::float64 : first.scalar);
    const Extent extent = extentFor(header, *type);
    options.checkSize(extent, *type);
    Array array(type, extent);
    if (type->isDense() && type->commonScalar() == first.scalar && header.itemBytes == first.scalar.bytes &&
        !first.isBigEndian && !header.isFortranOrder) {
        readExactly(file, array);
        return array;
    }
    const uchar* items = file.map(file.pos(), static_cast<qint64>(dataBytes));
    if (!items)
        throw InputError(file.errorString());
    convertItems(header, reinterpret_cast<const std::byte*>(items), array);
    return array;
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
