#include "core/data/Files.h"
#include "core/data/formats/Formats.h"
#include "core/data/formats/TextTable.h"

#include <QTextStream>

namespace kp {
namespace {

constexpr std::uint64_t maxTextBytes = 1 << 30;

/// The narrowest of int, long, float and double that holds the file's numbers.
TypePtr ownTypeOf(TextTable& table)
{
    bool hasFraction = false;
    double largest = 0;
    table.forEachCell([&](QStringView cell) {
        const Number number = table.numberIn(cell);
        hasFraction |= number.isReal();
        if (std::isfinite(number.toDouble()))
            largest = std::max(largest, std::abs(number.toDouble()));
        return true;
    });
    if (hasFraction)
        return ElementType::of(scalars::float32.overflowsAt(largest) ? scalars::float64 : scalars::float32);
    return ElementType::of(largest > INT32_MAX ? scalars::int64 : scalars::int32);
}

} // namespace

Array readText(QFile& file, const ReadOptions& options)
{
    if (const std::uint64_t size = file.size(); size > maxTextBytes)
        throw InputError(
            phrase("it has %1, and the limit is %2", bytesText(size, maxTextBytes), bytesText(maxTextBytes, size)));
    const QString text = decodeText(file.readAll());
    TextTable table(text);
    const std::uint64_t total = table.cellCount();
    const std::uint64_t skip = options.skip.value_or(0);
    if (skip > total || options.take.value_or(0) > total - skip)
        throw InputError(phrase("it has %1, too few to skip %2 and take %3", counted(total, "number"), skip,
                                options.take.value_or(1)));
    const std::uint64_t take = options.take.value_or(total - skip);
    const bool isWhole = !options.skip && !options.take;
    if (isWhole) {
        table.requireUnambiguousCommas();
        table.requireNoGap();
    } else {
        table.requireNoGapWithin(skip, skip + take);
    }

    const TypePtr type = options.type ? options.type : ownTypeOf(table);
    const std::uint64_t leaves = type->leaves.size();
    if (take % leaves != 0)
        throw InputError(phrase("its %1 are not a whole number of %2 elements of %3 each", counted(take, "number"),
                                type->name, leaves));

    // A single row or column is a list, as numpy.loadtxt has it.
    const std::uint64_t length = table.rowLength();
    const bool isGrid = isWhole && length > leaves && length % leaves == 0 && length < total;
    const Extent extent = isGrid ? Extent(length / leaves, total / length) : Extent(take / leaves);
    options.checkSize(extent, *type);

    Array array(type, extent);
    std::uint64_t seen = 0;
    table.forEachCell([&](QStringView cell) {
        if (seen >= skip)
            array.setWithinRange((seen - skip) / leaves, (seen - skip) % leaves, table.numberIn(cell));
        return ++seen < skip + take;
    });
    return array;
}

void writeText(QIODevice& file, const Array& array, const QString& ending)
{
    const char separator = ending == "csv" ? ',' : ending == "tsv" ? '\t' : ' ';
    const std::uint64_t perRow = array.extent().dimensions > 1 ? array.extent().width() : 1;
    const std::vector<Leaf>& leaves = array.type().leaves;
    QTextStream out(&file);
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
            const bool endsRow = leaf + 1 == leaves.size() && (index + 1) % perRow == 0;
            out << leaves[leaf].scalar.text(array.at(index, leaf)) << (endsRow ? '\n' : separator);
        }
    }
}

} // namespace kp
