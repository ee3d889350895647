#include "core/pad/guess/Guess.h"

#include "core/pad/guess/IndexBound.h"
#include "core/pad/guess/LaunchFit.h"
#include "core/pad/guess/ScalarGuess.h"
#include "core/pad/lua/LuaText.h"

#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace kp {
namespace {

Value table(std::initializer_list<std::pair<const char*, Value>> entries)
{
    Value result = Value::emptyTable();
    for (const auto& [key, value] : entries) {
        if (value)
            result.insert(key, value);
    }
    return result;
}

/// A number where the expression is one.
Value expression(const QString& text)
{
    const auto number = Number::parse(text);
    return number && !number->isReal() ? Value::ofNumber(*number) : Value::ofText(text);
}

Value expressions(const QStringList& axes)
{
    Value list = Value::ofList({});
    for (const QString& axis : axes)
        list.items.push_back(expression(axis));
    return axes.size() == 1 ? list.items.front() : list;
}

/// Two ramps and a chequerboard, so that edges, directions and colours all show.
Value testPicture(const QString& name, qsizetype channels, int white)
{
    const QString squares = "(col // 32 + row // 32) % 2";
    const QString across = phrase("col / %1.width", name);
    const QString down = phrase("row / %1.height", name);
    QStringList formulas{across, down, "0.25 + 0.5 * (" + squares + ')', "1"};
    formulas.resize(channels);
    if (channels == 1)
        formulas = QStringList{phrase("0.3 * (%1 + %2) + 0.4 * (%3)", across, down, squares)};
    for (QString& formula : formulas)
        formula = white == 1 ? formula : formula == "1" ? toText(white) : phrase("floor(%1 * (%2))", white, formula);
    return expressions(formulas);
}

class Guesser {
public:
    Guesser(const KernelSignature& kernel, const TypeTable& types, const QString& source)
        : m_kernel(kernel), m_types(types), m_sketch(tokenize(source), kernel.name), m_launchAxes(m_sketch.dimensions())
    {
        findRoles();
        chooseSizes();
        chooseWorkPerItem();
        chooseLeader();
    }

    LaunchGuess guess() const
    {
        LaunchGuess guess{.kernel = m_kernel.name};
        QStringList global;
        QStringList local;
        for (int axis = 0; axis < m_launchAxes; ++axis) {
            QString size = m_isFlat ? countText() : m_isMatrixByRows ? m_sizeTexts[1] : m_sizeTexts[axis];
            if (m_trial.global[axis] < m_side)
                size = phrase("ceil_div(%1, %2)", size, m_side / m_trial.global[axis]);
            const bool mayRoundUp = m_usesGroups && !m_roles.isEmpty() && !m_leader.isEmpty();
            global.append(mayRoundUp ? phrase("round_up(%1, %2)", size, m_trial.local[axis]) : size);
            local.append(toText(m_trial.local[axis]));
        }
        if (const int reach = reachBack()) {
            guess.offset = expressions(QStringList(m_launchAxes, toText(reach)));
            for (QString& size : global)
                size += phrase(" - %1", reach);
        }
        // Work-items that cannot tell themselves apart would only race with each other.
        guess.global = expressions(m_sketch.isParallel() ? global : QStringList{"1"});
        if (m_usesGroups && m_kernel.requiredSize[0] == 0)
            guess.local = expressions(local);
        for (const Argument& argument : m_kernel.args) {
            if (auto binding = bindingFor(argument); binding.value)
                guess.bindings.push_back(std::move(binding));
        }
        return guess;
    }

private:
    TypePtr typeOf(const Argument& argument) const
    {
        const TypePtr type = findType(argument.elementTypeName(), m_types);
        return type && !type->leaves.empty() ? type : ElementType::of(scalars::uint8);
    }

    bool isInteger(const Argument& argument) const
    {
        const TypePtr type = typeOf(argument);
        return argument.kind() == Argument::Kind::Value && type->shape == ElementType::Shape::Scalar &&
               type->leaves.front().scalar.isInteger() && type->sizeBytes > 1 && type->enumerators.empty();
    }

    bool hasImages() const { return std::ranges::count(m_kernel.args, Argument::Kind::Image, &Argument::kind) > 0; }

    void findRoles()
    {
        for (const Argument& argument : m_kernel.args) {
            if (!isInteger(argument))
                continue;
            SizeRole role = sizeRoleOf(argument.name);
            const int axis = m_sketch.axisBoundedBy(argument.name);
            const bool isRowLength = m_sketch.matches(phrase(R"(\[[^\]]*(\* %1 \+|\b%1 \* \w+ \+))", argument.name)) &&
                                     (m_launchAxes > 1 || argument.name.size() == 1);
            if (axis >= 0 && m_launchAxes > 1)
                role = std::array{SizeRole::Width, SizeRole::Height, SizeRole::Depth}[axis];
            else if (role == SizeRole::None && axis == 0)
                role = SizeRole::Count;
            else if (role == SizeRole::None &&
                     ((isRowLength && guessValue(argument.name, *typeOf(argument)).number == 1) ||
                      (argument.name.toLower() == "k" && m_launchAxes > 1 &&
                       m_sketch.matches(phrase(R"(; \w+ < %1 ;)", argument.name)))))
                role = SizeRole::Width; // a row's length, or the inner size of a matrix product
            if (role != SizeRole::None)
                m_roles[argument.name] = role;
        }
        const QString width = m_roles.key(SizeRole::Width);
        m_isFlat =
            m_launchAxes == 1 && !width.isEmpty() && m_roles.values().contains(SizeRole::Height) &&
            m_sketch.matches(phrase(R"([%/] %1\b|\b%1 \* %2\b|\b%2 \* %1\b)", width, m_roles.key(SizeRole::Height)));
        m_dataAxes = m_isFlat ? 2 : m_launchAxes;
        m_loopsOverSize = std::ranges::any_of(m_roles.keys(), [&](const QString& name) {
            return m_sketch.matches(phrase(R"(for \([^;]*; \w+ <=? %1\b|\b%1 / [A-Z_]+\b)", name));
        });
    }

    void chooseLocalSize()
    {
        m_usesGroups = m_kernel.requiredSize[0] != 0 ||
                       std::ranges::any_of(QStringList{"get_local_id", "get_group_id", "get_local_size", "barrier"},
                                           [&](const QString& name) { return m_sketch.mentions(name); });
        const std::vector<Tokens> declared = m_sketch.localArraySizes();
        std::int64_t side = std::array{64, 16, 4}[m_launchAxes - 1];
        if (const auto size = declared.empty() ? std::nullopt : largestValue(declared.front(), m_sketch, m_trial);
            size && *size > 0) {
            const auto perAxis =
                std::ssize(declared) < m_launchAxes ? std::llround(std::pow(*size, 1.0 / m_launchAxes)) : *size;
            side = std::bit_floor(
                static_cast<std::uint64_t>(std::min<std::int64_t>(perAxis, m_launchAxes == 1 ? 1024 : 32)));
        }
        while (side > 1 && m_kernel.workGroupSize > 0 &&
               std::pow(side, m_launchAxes) > static_cast<double>(m_kernel.workGroupSize))
            side /= 2;
        for (int axis = 0; axis < m_launchAxes; ++axis)
            m_trial.local[axis] = m_kernel.requiredSize[0] ? static_cast<std::int64_t>(m_kernel.requiredSize[axis])
                                  : m_usesGroups           ? side
                                                           : 1;
    }

    void trySide(std::int64_t side)
    {
        for (int axis = 0; axis < m_launchAxes; ++axis)
            side = std::lcm(side, m_trial.local[axis]);
        m_side = side;
        for (int axis = 0; axis < m_launchAxes; ++axis)
            m_trial.global[axis] = m_isFlat ? side * side : side;
        for (const Argument& argument : m_kernel.args) {
            if (isInteger(argument) && m_roles.contains(argument.name))
                m_trial.integers[argument.name] =
                    m_isFlat && m_roles[argument.name] == SizeRole::Count ? side * side : side;
            else if (isInteger(argument))
                m_trial.integers[argument.name] =
                    static_cast<std::int64_t>(guessValue(argument.name, *typeOf(argument)).number.bits());
        }
    }

    /// All axes are equally long, so that it does not matter which size is mistaken for which.
    void chooseSizes()
    {
        chooseLocalSize();
        trySide(m_dataAxes == 1 ? 1024 : m_dataAxes == 3 ? 32 : m_loopsOverSize && !hasImages() ? 64 : 256);
        for (const QString& token : m_roles.isEmpty() ? m_sketch.body() : Tokens()) { // a size fixed by a macro
            const std::int64_t fixed =
                m_sketch.macro(token).isEmpty() ? 0 : largestValue({token}, m_sketch, m_trial).value_or(0);
            const QString pattern =
                m_dataAxes > 1 ? R"(\[ \w+ \* %1 \+)" : R"(get_global_id \( 0 \) ; if \( \w+ (<|>=) %1 \))";
            if (fixed > 64 && std::pow(fixed, m_dataAxes) <= 1 << 24 && m_sketch.matches(pattern.arg(token)))
                return trySide(fixed);
        }
        m_isMatrixByRows = m_dataAxes == 1 && std::ranges::any_of(m_kernel.args, [&](const Argument& argument) {
                               return argument.kind() == Argument::Kind::Buffer &&
                                      elementsNeeded(argument).value_or(0) > m_side * m_side / 2;
                           });
        if (m_isMatrixByRows)
            trySide(128);
    }

    /// Where a full launch would write past the end of its output, each work-item may be meant to compute a block.
    void chooseWorkPerItem()
    {
        const auto output = std::ranges::find_if(m_kernel.args, [this](const Argument& argument) {
            return argument.kind() == Argument::Kind::Buffer && m_sketch.useOf(argument.name).isWritten;
        });
        if (m_roles.isEmpty() || output == m_kernel.args.end())
            return;
        if (m_dataAxes == 1 && !m_usesGroups && !m_isMatrixByRows)
            fitRuns(*output);
        else if (m_launchAxes == 2 &&
                 reachOf(*output, m_trial).value_or(0) > numbersPerPixel(*output) * m_side * m_side)
            fitBlocks(*output);
    }

    /// Where the count bounds an index that grows faster than the work-item's, as in `if (4 * id + j < n)`.
    void fitRuns(const Argument& output)
    {
        const QString count = m_roles.key(SizeRole::Count);
        const std::int64_t reach = reachOf(output, m_trial).value_or(0);
        const std::int64_t each = reach / m_side;
        if (each < 2 || each > 64 || reach % m_side != 0 || count.isEmpty() || m_sketch.axisBoundedBy(count) >= 0 ||
            !m_sketch.matches(phrase(R"((if \(|&&)[^;{]*(<|>=) %1\b)", count)))
            return;
        const std::int64_t usualSide = m_side;
        trySide(std::lcm(m_side, each));
        TrialLaunch fitted = m_trial;
        fitted.global[0] = m_side / each;
        if (leavesInputUnread(fitted))
            trySide(usualSide);
        else
            m_trial = fitted;
    }

    /// Whether the full launch reads all of an input, and this one only a part. Then it is the output that is larger.
    bool leavesInputUnread(const TrialLaunch& fitted) const
    {
        const auto covered = std::llround(std::pow(m_side, m_dataAxes));
        return std::ranges::any_of(m_kernel.args, [&](const Argument& argument) {
            return argument.kind() == Argument::Kind::Buffer && isInput(argument) &&
                   reachOf(argument, m_trial) >= covered && reachOf(argument, fitted) < covered;
        });
    }

    void fitBlocks(const Argument& output)
    {
        const Reach reach = [&](const TrialLaunch& launch) { return reachOf(output, launch); };
        const std::int64_t usualSide = m_side;
        for (const std::int64_t side : {usualSide, std::int64_t{256}}) { // a group's block may be larger than the first
            trySide(side);
            if (const auto fitted =
                    launchThatFills(reach, m_trial, m_side, !m_usesGroups || m_kernel.requiredSize[0] != 0);
                fitted && !leavesInputUnread(*fitted)) {
                m_trial = *fitted;
                return;
            }
        }
        trySide(usualSide);
    }

    /// The first input, whose size all others follow, so that giving it a file is enough.
    void chooseLeader()
    {
        for (const Argument& argument : m_kernel.args) {
            const bool fits =
                argument.kind() == Argument::Kind::Image
                    ? imageAxes(argument) == m_dataAxes
                    : argument.kind() == Argument::Kind::Buffer && !hasImages() &&
                          bufferSize(argument, {"w", "h", "d"}) == QStringList{"w", "h", "d"}.first(m_dataAxes);
            if (!m_isMatrixByRows && m_leader.isEmpty() && fits && isInput(argument))
                m_leader = argument.padName();
        }
        m_sizeTexts = QStringList(3, toText(m_side));
        for (int axis = 0; axis < 3; ++axis) {
            const QString role =
                m_roles.key(m_dataAxes == 1 ? SizeRole::Count
                                            : std::array{SizeRole::Width, SizeRole::Height, SizeRole::Depth}[axis]);
            const QString param = m_isMatrixByRows && !m_roles.isEmpty() ? m_roles.firstKey() : role;
            if (!m_leader.isEmpty() && axis < m_dataAxes)
                m_sizeTexts[axis] =
                    m_leader + (m_dataAxes == 1 ? ".count" : std::array{".width", ".height", ".depth"}[axis]);
            else if (!param.isEmpty() && m_leader.isEmpty())
                m_sizeTexts[axis] = padNameFor(param);
        }
    }

    QString countText() const
    {
        return m_leader.isEmpty() ? m_sizeTexts.first(m_dataAxes).join(" * ") : m_leader + ".count";
    }

    static int imageAxes(const Argument& image)
    {
        return image.imageKind()[0].digitValue() + (image.imageKind().endsWith("array") ? 1 : 0);
    }

    bool isInput(const Argument& argument) const
    {
        if (argument.isReadOnly || argument.kind() == Argument::Kind::Image)
            return !argument.isWriteOnly;
        const KernelSketch::Use use = m_sketch.useOf(argument.name);
        static const QRegularExpression outputName("^o$|out|dst|dest|result",
                                                   QRegularExpression::CaseInsensitiveOption);
        return !use.isCounter && (use.isRead || (!use.isWritten && !argument.name.contains(outputName)));
    }

    std::optional<std::int64_t> reachOf(const Argument& argument, const TrialLaunch& launch) const
    {
        const KernelSketch::Use use = m_sketch.useOf(argument.name);
        std::int64_t needed = 0;
        for (const Tokens& index : use.indices) {
            const auto largest = largestValue(index, m_sketch, launch);
            if (!largest)
                return std::nullopt;
            needed = std::max(needed, *largest + 1);
        }
        return use.escapes || needed == 0 ? std::nullopt : std::optional(needed);
    }

    /// 3 for `rgb[3 * (y * width + x) + c]`, and 1 for all but such interleaved 2D data.
    std::int64_t numbersPerPixel(const Argument& argument) const
    {
        if (m_dataAxes != 2 || m_trial.global[0] < m_side)
            return 1;
        TrialLaunch narrower = m_trial;
        narrower.global[0] -= m_trial.local[0];
        const std::int64_t reach = reachOf(argument, m_trial).value_or(0);
        const std::int64_t stride = (reach - reachOf(argument, narrower).value_or(reach)) / m_trial.local[0];
        return stride > 1 && std::llround(static_cast<double>(reach) / static_cast<double>(m_side * m_side)) == stride
                   ? stride
                   : 1;
    }

    /// The type that makes an interleaved pixel one element, so that a colour picture fits. Null for other buffers.
    TypePtr pixelTypeOf(const Argument& argument) const
    {
        const TypePtr type = typeOf(argument);
        const std::int64_t numbers = argument.kind() == Argument::Kind::Buffer ? numbersPerPixel(argument) : 1;
        return type->shape == ElementType::Shape::Scalar && (numbers == 3 || numbers == 4)
                   ? ElementType::builtIn(type->name + (numbers == 3 ? "[3]" : "4"))
                   : nullptr;
    }

    std::optional<std::int64_t> elementsNeeded(const Argument& argument) const
    {
        const std::optional<std::int64_t> reach = reachOf(argument, m_trial);
        return reach && pixelTypeOf(argument) ? (*reach - 1) / numbersPerPixel(argument) + 1 : reach;
    }

    bool mindsEdges() const
    {
        return m_sketch.matches(R"(\b(clamp|min|max) \(|[?%]|if \([^;{]*(>=? 0|[=!]= 0|< 0|[-+] \w+))");
    }

    /// How far a stencil without a test for the edges reaches back from the work-item's own element.
    int reachBack() const
    {
        int reach = 0;
        for (int distance = 1; distance <= 8 && !mindsEdges() && !m_usesGroups && !hasImages(); ++distance) {
            if (m_sketch.matches(phrase(R"(\[[^\]]*\b[a-z]\w* - %1\b)", distance)) &&
                !m_sketch.matches(R"(get_global_id \( \d \) \+)"))
                reach = distance;
        }
        const auto isFromSize = [this](const QString& name) {
            return m_sketch.matches(phrase(R"(\[[^\]]*\b%1 - \w)", name));
        }; // a mirror, not a stencil
        return std::ranges::any_of(m_roles.keys(), isFromSize) ? 0 : reach;
    }

    QStringList bufferSize(const Argument& argument, const QStringList& sizes) const
    {
        QStringList axes = sizes.first(m_dataAxes);
        const auto covered = std::llround(std::pow(m_side, m_dataAxes));
        const auto known = elementsNeeded(argument);
        const std::int64_t needed = known.value_or(covered);
        const TypePtr pixel = pixelTypeOf(argument);
        const std::size_t elementBytes = (pixel ? pixel : typeOf(argument))->sizeBytes;
        if (argument.address == "constant" && (needed < covered || needed * elementBytes > 16384))
            return {toText(std::clamp<std::int64_t>(16384 / elementBytes, 1, needed))};
        if (m_isMatrixByRows && needed > covered * m_side / 2 && needed <= covered * m_side)
            return sizes.first(2);
        if (m_usesGroups && m_dataAxes == 1 && needed == m_side / m_trial.local[0] && m_sketch.mentions("get_group_id"))
            return {phrase("ceil_div(%1, %2)", axes[0], m_trial.local[0])};
        if (needed == 1)
            return {"1"};

        // Where the kernel itself keeps an index below its count, no more than that is read.
        const QString count = m_roles.key(SizeRole::Count);
        if (m_dataAxes == 1 && m_usesGroups && !count.isEmpty() && m_sketch.axisBoundedBy(count) < 0 &&
            needed <= 4 * covered && m_sketch.matches(phrase(R"(< %1\b)", count)))
            return axes;
        const std::int64_t factor =
            std::min<std::int64_t>(mindsEdges() ? (needed + covered / 2) / covered : needed / covered, 1024);
        if (factor > 1)
            axes[0] = phrase("%1 * %2", factor, axes[0]);
        const std::int64_t perStep = covered / m_side * (m_dataAxes > 1 ? std::max<std::int64_t>(factor, 1) : 1);
        const std::int64_t beyond = needed - std::max<std::int64_t>(factor, 1) * covered;
        if (beyond > 0 && beyond < covered && !mindsEdges())
            axes.back() += phrase(" + %1", (beyond + perStep - 1) / perStep);
        return axes;
    }

    Value buffer(const Argument& argument) const
    {
        const QString name = argument.padName();
        const QStringList size =
            name == m_leader ? QStringList(m_dataAxes, toText(m_side)) : bufferSize(argument, m_sizeTexts);
        const TypePtr pixel = pixelTypeOf(argument);
        const TypePtr type = pixel ? pixel : typeOf(argument);
        const bool isBytes = type->commonScalar() == scalars::uint8;
        const bool looksLikePixels =
            size.size() == 2 && type->shape != ElementType::Shape::Struct && !hidesPositionNames() &&
            (pixel || type->leaves.size() == 4 ? isBytes || type->commonScalar() == scalars::float32
                                               : isBytes && type->leaves.size() == 1);
        Value entry = table({{"type", pixel || argument.isVoidPointer() ? Value::ofText(type->name) : Value()},
                             {"size", expressions(size)}});
        if (isInput(argument) && looksLikePixels) {
            entry.insert("fill", testPicture(name, std::ssize(type->leaves), isBytes ? 255 : 1));
        } else if (isInput(argument)) {
            const auto scalar = type->commonScalar();
            const int max = isBytes ? 256 : scalar && scalar->isInteger() ? 100 : 1;
            entry.insert("random",
                         scalar ? table({{"min", Value::ofNumber(0)}, {"max", Value::ofNumber(max)}}) : table({}));
        }
        return entry;
    }

    bool hidesPositionNames() const
    {
        return std::ranges::any_of(m_kernel.args, [](const Argument& argument) {
            return argument.kind() != Argument::Kind::Value && (argument.name == "col" || argument.name == "row");
        });
    }

    Value image(const Argument& argument) const
    {
        const QString name = argument.padName();
        QStringList size;
        for (int axis = 0; axis < imageAxes(argument); ++axis)
            size.append(axis >= m_dataAxes ? toText(axis == 2 ? 8 : std::min<std::int64_t>(m_side, 256))
                        : name == m_leader ? toText(m_side)
                                           : m_sizeTexts[axis]);
        const auto isUsedWith = [&](const char* suffix) {
            return m_sketch.matches(phrase(R"((read|write)_image%1 \( %2 ,)", suffix, argument.name));
        };
        const bool isDepth = argument.typeName.contains("depth");
        const QString format = isUsedWith("ui") ? "RGBA unsigned_int8" : isUsedWith("i") ? "RGBA signed_int16" : "";
        return table({{"size", expressions(size)},
                      {"format", format.isEmpty() ? Value() : Value::ofText(format)},
                      {"fill", isInput(argument) && !hidesPositionNames()
                                   ? testPicture(name, isDepth ? 1 : 4, format.isEmpty() ? 1 : 255)
                                   : Value()},
                      {"random", isInput(argument) && hidesPositionNames() ? table({}) : Value()}});
    }

    Value scalar(const Argument& argument) const
    {
        const TypePtr type = typeOf(argument);
        const bool isSizeVector = type->shape == ElementType::Shape::Vector &&
                                  type->leaves.front().scalar.isInteger() && type->leaves.front().scalar.bytes > 1 &&
                                  type->leaves.size() <= 3 && sizeRoleOf(argument.name) != SizeRole::None;
        if (isSizeVector)
            return expressions(m_sizeTexts.first(std::ssize(type->leaves)));
        if (!m_roles.contains(argument.name))
            return guessValue(argument.name, *type);
        const SizeRole role = m_roles[argument.name];
        const int axis = m_dataAxes == 1 ? 0 : role == SizeRole::Height ? 1 : role == SizeRole::Depth ? 2 : 0;
        const QString size = role == SizeRole::Count && m_isFlat ? countText() : m_sizeTexts[axis];
        return expression(size == argument.padName() ? toText(m_side) : size);
    }

    LaunchGuess::Binding bindingFor(const Argument& argument) const
    {
        const QString name = argument.padName();
        switch (argument.kind()) {
        case Argument::Kind::Buffer:
            return {argument.name, {"buffers", name}, buffer(argument)};
        case Argument::Kind::Image:
            return {argument.name, {"images", name}, image(argument)};
        case Argument::Kind::Sampler:
            return {argument.name, {"samplers", name}, table({{"filter", Value::ofText("nearest")}})};
        case Argument::Kind::Local: {
            const std::int64_t items = m_trial.local[0] * m_trial.local[1] * m_trial.local[2];
            const std::int64_t count =
                std::max(items, std::min(elementsNeeded(argument).value_or(4 * items), 16 * items));
            return {argument.name, {}, table({{argument.isVoidPointer() ? "bytes" : "count", Value::ofNumber(count)}})};
        }
        case Argument::Kind::Value: {
            if ((name == "frame" || name == "time") && typeOf(argument)->shape == ElementType::Shape::Scalar)
                return {}; // these bind to the animation
            const Value value = scalar(argument);
            return {argument.name,
                    value.isTable() || positionNames().contains(name) ? KeyPath() : KeyPath{"params", name}, value};
        }
        case Argument::Kind::Unsupported:
            break;
        }
        return {};
    }

    const KernelSignature& m_kernel;
    const TypeTable& m_types;
    KernelSketch m_sketch;
    int m_launchAxes;
    int m_dataAxes = 1;
    bool m_isFlat = false;         // 2D data under a 1D launch, one work-item per element
    bool m_isMatrixByRows = false; // 2D data under a 1D launch, one work-item per row
    bool m_loopsOverSize = false;
    bool m_usesGroups = false;
    QMap<QString, SizeRole> m_roles;
    TrialLaunch m_trial;
    std::int64_t m_side = 0;
    QString m_leader;
    QStringList m_sizeTexts; // the expressions for width (or count), height and depth
};

} // namespace

LaunchGuess guessLaunch(const KernelSignature& kernel, const TypeTable& types, const QString& source)
{
    return Guesser(kernel, types, source).guess();
}

} // namespace kp
