#include "core/data/formats/StoredArray.h"

#include "core/data/ImageFormat.h"
#include "core/data/InputError.h"
#include "core/data/formats/Formats.h"

#include <algorithm>
#include <cstring>

namespace kp {
namespace {

Number loadField(const StoredField& field, const std::byte* item)
{
    const Scalar& scalar = field.scalar;
    std::array<std::byte, 16> bytes{};
    std::copy_n(item + field.offset, scalar.bytes, bytes.begin());
    if (field.isBigEndian)
        std::reverse(bytes.begin(), bytes.begin() + scalar.bytes);
    if (scalar.bytes <= 8)
        return scalar.load(bytes.data());
    long double wide = 0;
    std::memcpy(&wide, bytes.data(), std::min(sizeof wide, bytes.size()));
    return static_cast<double>(wide);
}

/// The last axes are the numbers of one element, and the others its size. A flat array is cut into elements.
Extent extentFor(const StoredLayout& layout, const ElementType& type)
{
    std::vector<std::uint64_t> axes = layout.shape;
    const std::uint64_t leaves = type.leaves.size();
    std::uint64_t numbers = layout.fields.size();
    for (; numbers < leaves && !axes.empty() && leaves % (numbers * axes.back()) == 0; axes.pop_back())
        numbers *= axes.back();
    if (numbers != leaves) {
        const std::uint64_t total = productOf(layout.shape) * layout.fields.size();
        if (layout.shape.size() <= 1 && total % leaves == 0)
            return Extent(total / leaves);
        if (layout.fields.size() > 1)
            throw InputError(phrase(
                "its items are complex numbers or records of %1 numbers, but %2 has %3; use a type such as float%1",
                layout.fields.size(), type.name, leaves));
        throw InputError(phrase("its shape %1 does not fit %2, which needs a last axis of %3", shapeText(layout.shape),
                                type.name, leaves));
    }
    if (axes.size() > 3)
        std::erase(axes, 1);
    if (axes.size() > 3 || axes.empty())
        return Extent(productOf(axes));
    return Extent::of({axes.rbegin(), axes.rend()});
}

/// Visits the items in C order, whichever order the file has.
class ItemCursor {
public:
    explicit ItemCursor(const StoredLayout& layout)
        : m_shape(layout.shape), m_index(m_shape.size()), m_strides(m_shape.size())
    {
        std::uint64_t stride = layout.itemBytes;
        for (std::size_t step = 0; step < m_shape.size(); ++step) {
            const std::size_t axis = layout.isFortranOrder ? step : m_shape.size() - 1 - step;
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

void convertItems(const StoredLayout& layout, const std::byte* items, Array& array)
{
    ItemCursor cursor(layout);
    std::size_t field = 0;
    try {
        for (std::uint64_t index = 0; index < array.count(); ++index) {
            for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf) {
                const Number number = loadField(layout.fields[field], items + cursor.offset());
                array.setWithinRange(index, leaf,
                                     layout.isScaled() ? Number(number.toDouble() * layout.slope + layout.intercept)
                                                       : number);
                if (++field == layout.fields.size()) {
                    field = 0;
                    cursor.advance();
                }
            }
        }
    } catch (const InputError& error) {
        throw InputError(phrase("at index %1: %2", shapeText(cursor.index()), error.message()));
    }
}

} // namespace

std::uint64_t productOf(const std::vector<std::uint64_t>& axes)
{
    std::uint64_t product = 1;
    for (const std::uint64_t axis : axes)
        product = Extent(product).bytes(axis);
    return product;
}

QString shapeText(const std::vector<std::uint64_t>& shape)
{
    QStringList axes;
    for (const std::uint64_t axis : shape)
        axes.append(toText(axis));
    return '(' + axes.join(", ") + (shape.size() == 1 ? ",)" : ")");
}

Array readStored(QIODevice& file, const StoredLayout& layout, const ReadOptions& options)
{
    const std::uint64_t dataBytes = Extent(productOf(layout.shape)).bytes(layout.itemBytes);
    if (dataBytes == 0)
        throw InputError(phrase("it holds no data: its shape is %1", shapeText(layout.shape)));
    if (!file.isSequential() && dataBytes > static_cast<std::uint64_t>(file.bytesAvailable())) {
        throw InputError(phrase("it is cut short: the shape %1 needs %2, but only %3 follow the header",
                                shapeText(layout.shape), counted(dataBytes, "byte"), file.bytesAvailable()));
    }

    const StoredField& first = layout.fields.front();
    const TypePtr type = options.type ? options.type
                                      : ElementType::of(first.scalar.bytes > 8 ? scalars::float64
                                                        : layout.isScaled()    ? scalars::float32
                                                                               : first.scalar);
    const Extent extent = extentFor(layout, *type);
    options.checkSize(extent, *type);
    Array array(type, extent);
    if (type->isDense() && type->commonScalar() == first.scalar && layout.itemBytes == first.scalar.bytes &&
        !first.isBigEndian && !layout.isFortranOrder && !layout.isScaled()) {
        readExactly(file, array);
    } else if (auto* onDisk = qobject_cast<QFile*>(&file)) {
        const uchar* items = onDisk->map(file.pos(), static_cast<qint64>(dataBytes));
        if (!items)
            throw InputError(file.errorString());
        convertItems(layout, reinterpret_cast<const std::byte*>(items), array);
    } else {
        Array items(ElementType::of(scalars::uint8), Extent(dataBytes));
        readExactly(file, items);
        convertItems(layout, items.data(), array);
    }
    return array;
}

StoredGrid StoredGrid::of(const Array& array)
{
    const auto common = array.type().commonScalar();
    const Scalar first = array.type().leaves.front().scalar;
    if (!common && !first.isNormalized())
        throw InputError(phrase("%1 has numbers of several types; save it as .npy instead", array.type().name));
    const Extent& extent = array.extent();
    return {{extent.axes.begin(), extent.axes.begin() + extent.dimensions},
            array.type().leaves.size(),
            {0, first.isNormalized() ? scalars::float32 : first}};
}

Array readGrid(QIODevice& file, const StoredGrid& grid, ReadOptions options)
{
    if (!options.type && options.forImage)
        options.type = ImageFormat::parse(grid.components == 1   ? "R float"
                                          : grid.components == 2 ? "RG float"
                                                                 : "RGBA float")
                           .pixelType();
    const std::size_t leaves = options.type ? options.type->leaves.size() : 1;
    if (leaves != 1 && leaves != grid.components)
        throw InputError(phrase("it has %1 at each point, but %2 has %3", counted(grid.components, "number"),
                                options.type->name, leaves));
    StoredLayout layout{{grid.number}, grid.number.scalar.bytes,
                        false,         {grid.sizes.rbegin(), grid.sizes.rend()},
                        grid.slope,    grid.intercept};
    if (grid.components != 1)
        layout.shape.push_back(grid.components);
    return readStored(file, layout, options);
}

void writeGrid(QIODevice& file, const Array& array, const StoredGrid& grid)
{
    const Scalar scalar = grid.number.scalar;
    std::vector<Member> members(grid.components);
    for (std::size_t leaf = 0; leaf < members.size(); ++leaf)
        members[leaf] = {{}, leaf * scalar.bytes, ElementType::of(scalar)};
    writeRaw(
        file,
        converted(array, ElementType::compound({}, ElementType::Shape::Struct, members.size() * scalar.bytes, members)),
        {});
}

} // namespace kp
