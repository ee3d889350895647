#include "core/jobs/capture/BufferShape.h"

#include "core/data/Phrase.h"

#include <QRegularExpression>

namespace kp {
namespace {

bool isMultipliedIn(const QString& code, const QString& name)
{
    return code.contains(QRegularExpression(phrase(R"(\b%1\s*\*|\*\s*%1\b|\bm(ad|ul)24\s*\(([^,]*,)?\s*%1\b)", name)));
}

QString indicesOf(const QString& source, const QString& buffer)
{
    QString indices;
    for (const auto& match : QRegularExpression(phrase(R"(\b%1\s*[\[+]([^\];]*))", buffer)).globalMatch(source))
        indices += match.captured(1) + ';';
    return indices;
}

bool isHeight(std::uint64_t rows, const QString& widthName, const ShapeClues& clues)
{
    for (const auto& [name, value] : clues.integers.asKeyValueRange()) {
        if (name != widthName && value == rows)
            return true;
    }
    for (int axis = 0; axis < clues.global.dimensions; ++axis) {
        const std::uint64_t items = clues.global.axes[axis];
        if (rows <= items && items - rows < std::max<std::uint64_t>(clues.local.axes[axis], 1))
            return true;
    }
    return false;
}

} // namespace

Extent shapeOfBuffer(const QString& argument, std::uint64_t count, const ShapeClues& clues)
{
    const QString indices = indicesOf(clues.source, argument);
    Extent best = clues.global.count() == count ? clues.global : Extent(count);
    int bestScore = 1;
    for (const auto& [name, width] : clues.integers.asKeyValueRange()) {
        if (width < 2 || width >= count || count % width != 0 || !isMultipliedIn(clues.source, name))
            continue;
        const bool isNamedAlike = argument.size() >= 3 && name.startsWith(argument.left(3));
        const int score = 1 + (isMultipliedIn(indices, name) ? 4 : 0) +
                          (isHeight(count / width, name, clues) ? (isNamedAlike ? 3 : 1) : 0) +
                          (width == clues.global.width() && clues.global.dimensions > 1 ? 1 : 0);
        if (score > bestScore) {
            bestScore = score;
            best = {width, count / width};
        }
    }
    return best;
}

} // namespace kp
