#include "core/pad/guess/LaunchShape.h"

#include "core/pad/guess/LaunchFit.h"

#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace kp {

LaunchShape::LaunchShape(const KernelSignature& signature, const TypeTable& types, const QString& source)
    : kernel(signature), sketch(tokenize(source), signature.name), launchAxes(sketch.dimensions()), m_types(types)
{
    findRoles();
    chooseSizes();
    chooseWorkPerItem();
}

std::int64_t LaunchShape::covered() const
{
    return std::llround(std::pow(side, dataAxes));
}

TypePtr LaunchShape::typeOf(const Argument& argument) const
{
    const TypePtr type = findType(argument.elementTypeName(), m_types);
    return type && !type->leaves.empty() ? type : ElementType::of(scalars::uint8);
}

bool LaunchShape::isInteger(const Argument& argument) const
{
    const TypePtr type = typeOf(argument);
    return argument.kind() == Argument::Kind::Value && type->shape == ElementType::Shape::Scalar &&
           type->leaves.front().scalar.isInteger() && type->sizeBytes > 1 && type->enumerators.empty();
}

bool LaunchShape::hasImages() const
{
    return std::ranges::count(kernel.args, Argument::Kind::Image, &Argument::kind) > 0;
}

void LaunchShape::findRoles()
{
    for (const Argument& argument : kernel.args) {
        if (!isInteger(argument))
            continue;
        SizeRole role = sizeRoleOf(argument.name);
        const int axis = sketch.axisBoundedBy(argument.name);
        const bool isRowLength = sketch.matches(phrase(R"(\[[^\]]*(\* %1 \+|\b%1 \* \w+ \+))", argument.name)) &&
                                 (launchAxes > 1 || argument.name.size() == 1);
        if (axis >= 0 && launchAxes > 1)
            role = std::array{SizeRole::Width, SizeRole::Height, SizeRole::Depth}[axis];
        else if (role == SizeRole::None && axis == 0)
            role = SizeRole::Count;
        else if (role == SizeRole::None && ((isRowLength && guessValue(argument.name, *typeOf(argument)).number == 1) ||
                                            (argument.name.toLower() == "k" && launchAxes > 1 &&
                                             sketch.matches(phrase(R"(; \w+ < %1 ;)", argument.name)))))
            role = SizeRole::Width; // a row's length, or the inner size of a matrix product
        if (role != SizeRole::None)
            roles[argument.name] = role;
    }
    const QString width = roles.key(SizeRole::Width);
    isFlat = launchAxes == 1 && !width.isEmpty() && roles.values().contains(SizeRole::Height) &&
             sketch.matches(phrase(R"([%/] %1\b|\b%1 \* %2\b|\b%2 \* %1\b)", width, roles.key(SizeRole::Height)));
    dataAxes = isFlat ? 2 : launchAxes;
    m_loopsOverSize = std::ranges::any_of(roles.keys(), [&](const QString& name) {
        return sketch.matches(phrase(R"(for \([^;]*; \w+ <=? %1\b|\b%1 / [A-Z_]+\b)", name));
    });
}

void LaunchShape::chooseLocalSize()
{
    usesGroups = kernel.requiredSize[0] != 0 ||
                 std::ranges::any_of(QStringList{"get_local_id", "get_group_id", "get_local_size", "barrier"},
                                     [&](const QString& name) { return sketch.mentions(name); });
    const std::vector<Tokens> declared = sketch.localArraySizes();
    std::int64_t groupSide = std::array{64, 16, 4}[launchAxes - 1];
    if (const auto size = declared.empty() ? std::nullopt : largestValue(declared.front(), sketch, trial);
        size && *size > 0) {
        const auto perAxis =
            std::ssize(declared) < launchAxes ? std::llround(std::pow(*size, 1.0 / launchAxes)) : *size;
        groupSide =
            std::bit_floor(static_cast<std::uint64_t>(std::min<std::int64_t>(perAxis, launchAxes == 1 ? 1024 : 32)));
    }
    while (groupSide > 1 && kernel.workGroupSize > 0 &&
           std::pow(groupSide, launchAxes) > static_cast<double>(kernel.workGroupSize))
        groupSide /= 2;
    for (int axis = 0; axis < launchAxes; ++axis)
        trial.local[axis] = kernel.requiredSize[0] ? static_cast<std::int64_t>(kernel.requiredSize[axis])
                            : usesGroups           ? groupSide
                                                   : 1;
}

void LaunchShape::trySide(std::int64_t length)
{
    for (int axis = 0; axis < launchAxes; ++axis)
        length = std::lcm(length, trial.local[axis]);
    side = length;
    for (int axis = 0; axis < launchAxes; ++axis)
        trial.global[axis] = isFlat ? length * length : length;
    for (const Argument& argument : kernel.args) {
        if (isInteger(argument) && roles.contains(argument.name))
            trial.integers[argument.name] =
                isFlat && roles[argument.name] == SizeRole::Count ? length * length : length;
        else if (isInteger(argument))
            trial.integers[argument.name] =
                static_cast<std::int64_t>(guessValue(argument.name, *typeOf(argument)).number.bits());
    }
}

/// All axes are equally long, so that it does not matter which size is mistaken for which.
void LaunchShape::chooseSizes()
{
    chooseLocalSize();
    trySide(dataAxes == 1 ? 1024 : dataAxes == 3 ? 32 : m_loopsOverSize && !hasImages() ? 64 : 256);
    for (const QString& token : roles.isEmpty() ? sketch.body() : Tokens()) { // a size fixed by a macro
        const std::int64_t fixed = sketch.macro(token).isEmpty() ? 0 : largestValue({token}, sketch, trial).value_or(0);
        const QString pattern =
            dataAxes > 1 ? R"(\[ \w+ \* %1 \+)" : R"(get_global_id \( 0 \) ; if \( \w+ (<|>=) %1 \))";
        if (fixed > 64 && std::pow(fixed, dataAxes) <= 1 << 24 && sketch.matches(pattern.arg(token)))
            return trySide(fixed);
    }
    isMatrixByRows =
        dataAxes == 1 && std::ranges::any_of(kernel.args, [&](const Argument& argument) {
            return argument.kind() == Argument::Kind::Buffer && elementsNeeded(argument).value_or(0) > side * side / 2;
        });
    if (isMatrixByRows)
        trySide(128);
}

/// Where a full launch would write past the end of its output, each work-item may be meant to compute a block.
void LaunchShape::chooseWorkPerItem()
{
    const auto output = std::ranges::find_if(kernel.args, [this](const Argument& argument) {
        return argument.kind() == Argument::Kind::Buffer && sketch.useOf(argument.name).isWritten;
    });
    if (roles.isEmpty() || output == kernel.args.end())
        return;
    if (dataAxes == 1 && !usesGroups && !isMatrixByRows)
        fitRuns(*output);
    else if (launchAxes == 2 && reachOf(*output, trial).value_or(0) > numbersPerPixel(*output) * side * side)
        fitBlocks(*output);
}

/// Where the count bounds an index that grows faster than the work-item's, as in `if (4 * id + j < n)`.
void LaunchShape::fitRuns(const Argument& output)
{
    const QString count = roles.key(SizeRole::Count);
    const std::int64_t reach = reachOf(output, trial).value_or(0);
    const std::int64_t each = reach / side;
    if (each < 2 || each > 64 || reach % side != 0 || count.isEmpty() || sketch.axisBoundedBy(count) >= 0 ||
        !sketch.matches(phrase(R"((if \(|&&)[^;{]*(<|>=) %1\b)", count)))
        return;
    const std::int64_t usualSide = side;
    trySide(std::lcm(side, each));
    TrialLaunch fitted = trial;
    fitted.global[0] = side / each;
    if (leavesInputUnread(fitted))
        trySide(usualSide);
    else
        trial = fitted;
}

/// Whether the full launch reads all of an input, and this one only a part. Then it is the output that is larger.
bool LaunchShape::leavesInputUnread(const TrialLaunch& fitted) const
{
    return std::ranges::any_of(kernel.args, [&](const Argument& argument) {
        return argument.kind() == Argument::Kind::Buffer && isInput(argument) &&
               reachOf(argument, trial) >= covered() && reachOf(argument, fitted) < covered();
    });
}

void LaunchShape::fitBlocks(const Argument& output)
{
    const Reach reach = [&](const TrialLaunch& launch) { return reachOf(output, launch); };
    const std::int64_t usualSide = side;
    for (const std::int64_t length : {usualSide, std::int64_t{256}}) { // a group's block may be larger than the first
        trySide(length);
        if (const auto fitted = launchThatFills(reach, trial, side, !usesGroups || kernel.requiredSize[0] != 0);
            fitted && !leavesInputUnread(*fitted)) {
            trial = *fitted;
            return;
        }
    }
    trySide(usualSide);
}

bool LaunchShape::isInput(const Argument& argument) const
{
    if (argument.isReadOnly || argument.kind() == Argument::Kind::Image)
        return !argument.isWriteOnly;
    const KernelSketch::Use use = sketch.useOf(argument.name);
    static const QRegularExpression outputName("^o$|out|dst|dest|result", QRegularExpression::CaseInsensitiveOption);
    return !use.isCounter && (use.isRead || (!use.isWritten && !argument.name.contains(outputName)));
}

std::optional<std::int64_t> LaunchShape::reachOf(const Argument& argument, const TrialLaunch& launch) const
{
    const KernelSketch::Use use = sketch.useOf(argument.name);
    std::int64_t needed = 0;
    for (const Tokens& index : use.indices) {
        const auto largest = largestValue(index, sketch, launch);
        if (!largest)
            return std::nullopt;
        needed = std::max(needed, *largest + 1);
    }
    return use.escapes || needed == 0 ? std::nullopt : std::optional(needed);
}

/// 3 for `rgb[3 * (y * width + x) + c]`, and 1 for all but such interleaved 2D data.
std::int64_t LaunchShape::numbersPerPixel(const Argument& argument) const
{
    if (dataAxes != 2 || trial.global[0] < side)
        return 1;
    TrialLaunch narrower = trial;
    narrower.global[0] -= trial.local[0];
    const std::int64_t reach = reachOf(argument, trial).value_or(0);
    const std::int64_t stride = (reach - reachOf(argument, narrower).value_or(reach)) / trial.local[0];
    return stride > 1 && std::llround(static_cast<double>(reach) / static_cast<double>(side * side)) == stride ? stride
                                                                                                               : 1;
}

TypePtr LaunchShape::pixelTypeOf(const Argument& argument) const
{
    const TypePtr type = typeOf(argument);
    const std::int64_t numbers = argument.kind() == Argument::Kind::Buffer ? numbersPerPixel(argument) : 1;
    return type->shape == ElementType::Shape::Scalar && (numbers == 3 || numbers == 4)
               ? ElementType::builtIn(type->name + (numbers == 3 ? "[3]" : "4"))
               : nullptr;
}

std::optional<std::int64_t> LaunchShape::elementsNeeded(const Argument& argument) const
{
    const std::optional<std::int64_t> reach = reachOf(argument, trial);
    return reach && pixelTypeOf(argument) ? (*reach - 1) / numbersPerPixel(argument) + 1 : reach;
}

} // namespace kp
