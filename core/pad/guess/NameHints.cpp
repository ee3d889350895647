#include "core/pad/guess/NameHints.h"

#include "core/data/Phrase.h"

#include <QRegularExpression>

#include <map>

namespace kp {
namespace {

/// "maxIter" and "MAX_ITER" both become "max_iter". Of a field, only its own name counts.
QString inSnakeCase(QString name)
{
    static const QRegularExpression hump("([a-z])([A-Z])|([A-Z])([A-Z][a-z]{2})");
    return name.replace(hump, R"(\1\3_\2\4)").toLower().replace('.', '_');
}

bool matches(const QString& name, const QString& pattern)
{
    thread_local std::map<QString, QRegularExpression> compiled;
    return inSnakeCase(name).contains(compiled.try_emplace(pattern, pattern).first->second);
}

/// Whether one of the words between underscores is among these.
bool hasWord(const QString& name, const char* words)
{
    return matches(name, phrase(R"((^|_)(%1)\d*(_|$|\[))", words));
}

bool isWholly(const QString& name, const char* words)
{
    return matches(name, phrase("^_*(%1)_*$", words));
}

constexpr const char* smallThings = "filter|kernel|mask|window|win|taps?|ksize|kern|stencil|patch|box";
constexpr const char* repetitions = "iter|iters|iterations?|maxiter|niter|steps|passes|rounds|repeats?";
constexpr const char* positions = "offset|offs?|start|begin|first|base|origin|index|idx|pos|shift";

} // namespace

SizeRole sizeRoleOf(const QString& name)
{
    if (hasWord(name, smallThings) || hasWord(name, repetitions) || hasWord(name, positions) || namesGroupSize(name) ||
        hasWord(name, "n?bins|buckets|n?channels|chunk|groups|per|radius|border|half"))
        return SizeRole::None;
    if (hasWord(
            name,
            R"(\w{0,4}width|cols|columns|ncols|nx|sizex|xsize|dimx|xdim|(size|dim|num|n|shape|resolution)_x|x_size|w)") ||
        isWholly(name, "[iosd]?wd?|w[abc]"))
        return SizeRole::Width;
    if (hasWord(name,
                R"(\w{0,4}height|rows|nrows|ny|sizey|ysize|dimy|ydim|(size|dim|num|n|shape|resolution)_y|y_size|h)") ||
        isWholly(name, "[iosd]?ht?|h[abc]"))
        return SizeRole::Height;
    if (hasWord(name, "depth|nz|sizez|zsize|dimz|slices|layers|(size|dim|num|n|shape|resolution)_z|z_size"))
        return SizeRole::Depth;
    return hasWord(name,
                   "n|nb|num|count|size|len|length|numel|elements|total|dim|n(points|pixels|elems?|items|image)") ||
                   isWholly(name, "m")
               ? SizeRole::Count
               : SizeRole::None;
}

std::optional<std::int64_t> integerNamed(const QString& name)
{
    if (hasWord(name, positions))
        return 0;
    if (namesRowLength(name))
        return std::nullopt;
    if (hasWord(name, "radius|rad|r|half"))
        return 2;
    if (hasWord(name, smallThings))
        return 3;
    if (hasWord(name, repetitions))
        return 64;
    if (hasWord(name, "n?channels|ch|bpp|components|per"))
        return 4;
    if (hasWord(name, "n?bins|buckets"))
        return 256;
    if (hasWord(name, "tile|block|blocksize|chunk|samples"))
        return 16;
    if (hasWord(name, "threshold|thresh|limit|target|key"))
        return 50;
    if (hasWord(name, "[xyz]?max[xyz]?|maximum|high|hi|upper"))
        return 100;
    if (hasWord(name, "[xyz]?min[xyz]?|minimum|low|lo|lower|mode|flags?|level|pass|stage|pad|padding|border") ||
        isWholly(name, "[xyz]0?"))
        return 0;
    return std::nullopt;
}

std::optional<double> realNamed(const QString& name)
{
    if (hasWord(name, "dt|delta|eps|epsilon|softening|rate|lr|tolerance"))
        return 0.01;
    if (hasWord(name, R"(black|offset|bias|[xyz]?min[xyz]?|minimum|min\w+|lo|low|lower|shift|start|origin)"))
        return 0;
    if (hasWord(name, R"(white|[xyz]?max[xyz]?|maximum|max\w+|hi|high|upper|end)"))
        return 1;
    if (hasWord(name, "sin|sine|sines"))
        return 0.6;
    if (hasWord(name, "cos|cosine|cosines"))
        return 0.8;
    if (hasWord(name, "threshold|thresh|thrs|beta|amount|mix|opacity|t|angle|theta|damping"))
        return 0.5;
    if (hasWord(name, "a|alpha|scale|gain|factor|scalar|s|k|sigma|gamma|radius"))
        return 2;
    return std::nullopt;
}

bool namesRowLength(const QString& name)
{
    return hasWord(name, R"(\w{0,4}(pitch|stride)|ld[abc]?|linesize|\w+_step)");
}

bool namesGroupSize(const QString& name)
{
    return hasWord(name, "(work)?group(size)?|wgs?|wgsize|local|lsize|threads|tile|ts|block(size|dim)?") &&
           !hasWord(name, "per|n|num|count");
}

bool namesOutput(const QString& name)
{
    return matches(name, "^o$|out|dst|dest|result");
}

bool namesPicture(const QString& name)
{
    return hasWord(name, "image|img|pixels?|rgba?|bgra?|picture|photo");
}

bool namesBins(const QString& name)
{
    return hasWord(name, "n?bins|buckets");
}

bool namesMask(const QString& name)
{
    return hasWord(name, "mask|masked|flags?|skip|ignore");
}

AnimatedRole animatedRoleOf(const QString& name)
{
    if (isWholly(name, "(i_|u_)?(global_)?time"))
        return AnimatedRole::Time;
    if (isWholly(name, "i_time_delta"))
        return AnimatedRole::TimeStep;
    if (isWholly(name, "(i_|u_)?frame"))
        return AnimatedRole::Frame;
    if (isWholly(name, "(i_|u_)?mouse(_pos)?"))
        return AnimatedRole::Mouse;
    return isWholly(name, "(i_|u_)?resolution") ? AnimatedRole::Resolution : AnimatedRole::None;
}

QStringList typesForMacro(const QString& name)
{
    static const QRegularExpression keyword("global|local|constant|kernel|restrict|inline");
    static const QRegularExpression builtIn("double|float|u?char|u?short|u?int|u?long");
    static const QRegularExpression lanes(R"((?<!\d)(2|3|4|8|16)(_t)?$)");
    const QString width = lanes.match(name).captured(1);
    QStringList types{"float", "int", "uint", "uchar"};
    if (hasWord(name, "i|idx|ind|index|int|integer|size|count|key|itype|label"))
        types.swapItemsAt(0, 1);
    if (const auto named = builtIn.match(name.toLower()); named.hasMatch())
        types.prepend(named.captured());
    for (QString& type : types)
        type += width;
    types += width.isEmpty() ? QStringList{"float4", "float2", "int4"} : QStringList{"float", "int"};
    if (const auto named = keyword.match(name.toLower()); named.hasMatch())
        types.prepend(named.captured() == "inline" ? "inline" : "__" + named.captured());
    types.append(""); // a qualifier that means nothing here
    types.removeDuplicates();
    return types;
}

QStringList numbersForMacro(const QString& name, bool isArraySize)
{
    const SizeRole role = sizeRoleOf(name);
    std::optional<std::int64_t> integer = integerNamed(name);
    if (namesGroupSize(name))
        integer = hasWord(name, "x|y|z|w|h|width|height|tile|ts") ? 16 : 64;
    else if (role == SizeRole::Count)
        integer = isArraySize ? 64 : 1024;
    else if (role != SizeRole::None)
        integer = role == SizeRole::Depth ? 16 : 256;
    if (isArraySize && integer.value_or(0) == 0)
        integer = 16;
    QStringList numbers{toText(integer.value_or(1)), "1", "4", "2", "16"};
    if (const auto real = realNamed(name); real && !integer)
        numbers.prepend(QString::number(*real, 'f', 2));
    numbers.append("1.0");
    numbers.removeDuplicates();
    return numbers;
}

} // namespace kp
