#include "core/data/containers/Containers.h"
#include "core/data/containers/Streams.h"

#include <complex>
#include <numeric>

namespace kp {
namespace {

struct MatrixEntry {
    std::uint64_t row = 0;
    std::uint64_t column = 0;
    std::complex<double> value;
};

struct Matrix {
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;
    bool isComplex = false;
    bool isInteger = false;
    bool isDense = false;
    std::vector<MatrixEntry> entries; ///< row by row, each place once
};

class MatrixParser {
public:
    explicit MatrixParser(QIODevice& file) : m_file(file) {}

    Matrix parse()
    {
        const QStringList banner =
            QString::fromUtf8(m_file.readLine(1024)).remove(QChar::ByteOrderMark).simplified().toLower().split(' ');
        const QString layout = banner.value(2);
        const QString field = banner.value(3);
        const QString symmetry = banner.value(4);
        if (!banner.front().endsWith("%matrixmarket") || banner.value(1) != "matrix" ||
            !QStringList{"coordinate", "array"}.contains(layout) ||
            !QStringList{"real", "double", "integer", "complex", "pattern"}.contains(field) ||
            !QStringList{"general", "symmetric", "skew-symmetric", "hermitian"}.contains(symmetry))
            throw InputError("its first line is not like '%%MatrixMarket matrix coordinate real general'");
        Matrix matrix{.isComplex = field == "complex", .isInteger = field == "integer", .isDense = layout == "array"};
        if (!readNumbers(matrix.isDense ? 2 : 3))
            throw InputError("it ends before its sizes");
        matrix.rows = wholeAt(0, 0, UINT32_MAX);
        matrix.columns = wholeAt(1, 0, UINT32_MAX);
        const bool isMirrored = symmetry != "general";
        if (isMirrored && matrix.rows != matrix.columns)
            throw InputError(phrase("it is %1, but not square", symmetry));
        // An array goes down its columns, and if it is mirrored starts each at the diagonal, or below that.
        const std::uint64_t gap = symmetry == "skew-symmetric" ? 1 : 0;
        const std::uint64_t count = !matrix.isDense ? wholeAt(2, 0, INT64_MAX)
                                    : isMirrored    ? (matrix.rows - gap) * (matrix.rows - gap + 1) / 2
                                                    : matrix.rows * matrix.columns;
        const std::size_t first = matrix.isDense ? 0 : 2;
        const std::size_t values = matrix.isComplex ? 2 : field == "pattern" ? 0 : 1;
        MatrixEntry entry{gap};
        for (std::uint64_t index = 0; index < count; ++index) {
            if (!readNumbers(first + values))
                throw InputError(phrase("it is cut short: it has %1 of its %2 entries", index, count));
            if (!matrix.isDense)
                entry = {wholeAt(0, 1, matrix.rows) - 1, wholeAt(1, 1, matrix.columns) - 1};
            entry.value = {values > 0 ? m_numbers[first] : 1, values > 1 ? m_numbers[first + 1] : 0};
            if (matrix.isInteger && std::abs(entry.value) >= 0x1p53)
                throw InputError(phrase("line %1: integers from 2^53 on cannot be read exactly", m_line));
            matrix.entries.push_back(entry);
            if (isMirrored && entry.row != entry.column)
                matrix.entries.push_back({entry.column, entry.row,
                                          gap                       ? -entry.value
                                          : symmetry == "hermitian" ? std::conj(entry.value)
                                                                    : entry.value});
            if (matrix.isDense && ++entry.row == matrix.rows)
                entry = {isMirrored ? entry.column + 1 + gap : 0, entry.column + 1};
        }
        if (readNumbers(first + values))
            throw InputError(phrase("line %1: it has more than the %2 entries that it announces", m_line, count));
        return matrix;
    }

private:
    /// Of the next line that has any. False at the end.
    bool readNumbers(std::size_t count)
    {
        QByteArray line;
        while (line.isEmpty() || line.startsWith('%')) {
            line = m_file.readLine();
            if (line.isEmpty())
                return false;
            line = line.simplified();
            ++m_line;
        }
        m_numbers.clear();
        for (QByteArray& word : line.split(' ')) {
            bool isNumber = false;
            m_numbers.push_back(word.replace('D', 'e').replace('d', 'e').toDouble(&isNumber)); // as Fortran writes them
            if (!isNumber)
                throw InputError(
                    phrase("line %1: '%2' is not made of numbers", m_line, QString::fromUtf8(line.left(40))));
        }
        if (m_numbers.size() != count)
            throw InputError(
                phrase("line %1 has %2, and needs %3", m_line, counted(m_numbers.size(), "number"), count));
        return true;
    }

    std::uint64_t wholeAt(std::size_t index, std::uint64_t least, std::uint64_t most) const
    {
        const double number = m_numbers[index];
        if (number != std::floor(number) || number < static_cast<double>(least) || number > static_cast<double>(most))
            throw InputError(phrase("line %1: %2 is not a whole number from %3 to %4", m_line, number, least, most));
        return static_cast<std::uint64_t>(number);
    }

    QIODevice& m_file;
    std::uint64_t m_line = 1;
    std::vector<double> m_numbers;
};

/// As SciPy does for CSR: entries at one place are summed, and only a dense file loses its zeros.
void orderEntries(Matrix& matrix)
{
    const auto placeOf = [](const MatrixEntry& entry) { return std::pair(entry.row, entry.column); };
    std::ranges::stable_sort(matrix.entries, {}, placeOf);
    std::size_t kept = 0;
    for (const MatrixEntry& entry : matrix.entries) {
        if (kept > 0 && placeOf(matrix.entries[kept - 1]) == placeOf(entry))
            matrix.entries[kept - 1].value += entry.value;
        else if (!matrix.isDense || entry.value != 0.0)
            matrix.entries[kept++] = entry;
    }
    matrix.entries.resize(kept);
}

} // namespace

Array readMatrixMarket(QIODevice& file, const ReadOptions& options)
{
    const QString& part = options.array;
    const QStringList parts{"indptr", "indices", "data"};
    if (!part.isEmpty() && !parts.contains(part))
        throw InputError(phrase("it has no array '%1'%2", part, suggestion(part, parts)));
    Matrix matrix = MatrixParser(file).parse();
    orderEntries(matrix);

    const bool hasValues = part.isEmpty() || part == "data";
    const std::uint64_t components = hasValues && matrix.isComplex ? 2 : 1;
    const std::vector<std::uint64_t> sizes =
        part.isEmpty() ? std::vector{matrix.columns, matrix.rows}
                       : std::vector{part == "indptr" ? matrix.rows + 1 : matrix.entries.size()};
    ReadOptions wanted = options;
    if (!wanted.type)
        wanted.type = ElementType::of(!hasValues         ? scalars::int32
                                      : matrix.isInteger ? scalars::int64
                                                         : scalars::float64);
    blame({}, part.isEmpty() ? "as a dense matrix (array = \"data\", \"indices\" or \"indptr\" gives CSR)" : part,
          [&] { wanted.checkSize(Extent::of(sizes), *wanted.type); });
    Array block(ElementType::of(scalars::float64), Extent(Extent::of(sizes).bytes(components)));
    const std::span numbers(reinterpret_cast<double*>(block.data()), block.count());
    for (std::size_t index = 0; index < matrix.entries.size(); ++index) {
        const auto& [row, column, value] = matrix.entries[index];
        const std::uint64_t at = part.isEmpty() ? row * matrix.columns + column : index;
        if (part == "indptr")
            numbers[row + 1] += 1;
        else
            numbers[at * components] = hasValues ? value.real() : static_cast<double>(column);
        if (components == 2)
            numbers[at * 2 + 1] = value.imag();
    }
    if (part == "indptr")
        std::partial_sum(numbers.begin(), numbers.end(), numbers.begin());
    return fromNumbers(numbers, {sizes, components, {0, scalars::float64}}, wanted);
}

void writeMatrixMarket(QIODevice& file, const Array& array)
{
    const StoredGrid grid = StoredGrid::of(array);
    const Extent& extent = array.extent();
    if (extent.depth() > 1 || grid.components > 2)
        throw InputError(
            phrase("a matrix has rows and columns of numbers, or of pairs for complex ones, but this is %1 "
                   "elements of %2; save it as .npy instead",
                   extent, array.type().name));
    // A list is one column.
    const std::uint64_t columns = extent.dimensions == 1 ? 1 : extent.width();
    const std::uint64_t rows = array.count() / columns;
    file.write(phrase("%%MatrixMarket matrix array %1 general\n%2 %3\n",
                      grid.components == 2             ? "complex"
                      : grid.number.scalar.isInteger() ? "integer"
                                                       : "real",
                      rows, columns)
                   .toLatin1());
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (std::size_t leaf = 0; leaf < grid.components; ++leaf)
            file.write(grid.number.scalar.text(array.at(index % rows * columns + index / rows, leaf)).toLatin1() +
                       (leaf + 1 < grid.components ? ' ' : '\n'));
    }
}

} // namespace kp
