#include "core/pad/guess/ScalarGuess.h"

#include <QRegularExpression>

namespace kp {
namespace {

/// "maxIter" and "MAX_ITER" both become "max_iter".
QString inSnakeCase(QString name)
{
    static const QRegularExpression hump("([a-z])([A-Z])");
    return name.replace(hump, "\\1_\\2").toLower();
}

/// Whether one of the words between underscores is among these.
bool hasWord(const QString& name, const char* words)
{
    return inSnakeCase(name).contains(QRegularExpression(phrase(R"((^|_)(%1)\d*(_|$))", words)));
}

bool isWholly(const QString& name, const char* words)
{
    return inSnakeCase(name).contains(QRegularExpression(phrase("^_*(%1)_*$", words)));
}

constexpr const char* smallThings = "filter|kernel|mask|window|win|taps?|ksize|stencil";
constexpr const char* repetitions = "iter|iters|iterations?|maxiter|steps|passes|rounds|repeats?|samples";

std::int64_t guessInteger(const QString& name)
{
    if (hasWord(name, smallThings))
        return 3;
    if (hasWord(name, repetitions))
        return 64;
    if (hasWord(name, "radius|rad|r"))
        return 2;
    if (hasWord(name, "channels|ch|bpp|components"))
        return 4;
    if (hasWord(name, "bins|buckets"))
        return 256;
    if (hasWord(name, "tile|block|blocksize|chunk"))
        return 16;
    if (hasWord(name, "threshold|thresh|limit|target|key"))
        return 50;
    return hasWord(name,
                   "offset|off|start|begin|first|base|min|mode|flags?|x|y|z|index|idx|level|pass|stage|pad|padding")
               ? 0
               : 1;
}

double guessReal(const QString& name)
{
    if (hasWord(name, "dt|delta|eps|epsilon|softening|rate|lr"))
        return 0.01;
    if (hasWord(name, "black|offset|bias|[xyz]?min[xyz]?|lo|low|shift"))
        return 0;
    if (hasWord(name, "threshold|thresh|thrs|beta|amount|mix|opacity|t|angle|theta|damping"))
        return 0.5;
    return hasWord(name, "a|alpha|scale|gain|factor|scalar|s|k|sigma|gamma|radius") ? 2 : 1;
}

} // namespace

SizeRole sizeRoleOf(const QString& name)
{
    if (hasWord(name, smallThings) || hasWord(name, repetitions) ||
        hasWord(name, "bins|buckets|channels|tile|block|blocksize|chunk|local|group|groups"))
        return SizeRole::None;
    if (hasWord(name, "[iosd]?width|cols|columns|ncols|nx|sizex|xsize|pitch|ld[abc]?") ||
        isWholly(name, "[iosd]?wd?|w[abc]|(size|dim|num|n)_x|x_size"))
        return SizeRole::Width;
    if (hasWord(name, "[iosd]?height|rows|nrows|ny|sizey|ysize") ||
        isWholly(name, "[iosd]?ht?|h[abc]|(size|dim|num|n)_y|y_size"))
        return SizeRole::Height;
    if (hasWord(name, "depth|nz|sizez|slices|layers") || isWholly(name, "(size|dim|num|n)_z|z_size"))
        return SizeRole::Depth;
    return hasWord(name, "n|num|count|size|len|length|numel|elements|total|dim|npoints|npixels") || isWholly(name, "m")
               ? SizeRole::Count
               : SizeRole::None;
}

Value guessValue(const QString& name, const ElementType& type)
{
    if (!type.enumerators.empty())
        return Value::ofText(type.enumerators.front().first);
    if (type.shape == ElementType::Shape::Scalar)
        return Value::ofNumber(type.leaves.front().scalar.isInteger()
                                   ? Number(std::min<std::int64_t>(guessInteger(name), type.sizeBytes > 1 ? 256 : 127))
                                   : Number(guessReal(name)));
    if (type.shape == ElementType::Shape::Vector)
        return Value::ofList(std::vector(type.members.size(), guessValue(name, *type.members.front().type)));
    if (type.shape != ElementType::Shape::Struct)
        return Value::ofNumber(1);
    Value table = Value::emptyTable();
    for (const Member& member : type.members) {
        const Value value = guessValue(member.name, *member.type);
        table.insert(member.name, member.type->enumerators.empty()
                                      ? value
                                      : Value::ofNumber(member.type->enumerators.front().second));
    }
    return table;
}

} // namespace kp
