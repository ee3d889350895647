#include "core/pad/guess/Guess.h"

#include "core/pad/guess/LaunchShape.h"
#include "core/pad/guess/ScalarGuess.h"
#include "core/pad/lua/LuaText.h"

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
        : m_shape(kernel, types, source)
    {
        chooseLeader();
    }

    LaunchGuess guess() const
    {
        LaunchGuess guess{.kernel = m_shape.kernel.name};
        QStringList global;
        QStringList local;
        for (int axis = 0; axis < m_shape.launchAxes; ++axis) {
            QString size = m_shape.isFlat ? countText() : m_shape.isMatrixByRows ? m_sizeTexts[1] : m_sizeTexts[axis];
            if (m_shape.trial.global[axis] < m_shape.side)
                size = phrase("ceil_div(%1, %2)", size, m_shape.side / m_shape.trial.global[axis]);
            const bool mayRoundUp = m_shape.usesGroups && !m_shape.roles.isEmpty() && !m_leader.isEmpty();
            global.append(mayRoundUp ? phrase("round_up(%1, %2)", size, m_shape.trial.local[axis]) : size);
            local.append(toText(m_shape.trial.local[axis]));
        }
        if (const int reach = reachBack()) {
            guess.offset = expressions(QStringList(m_shape.launchAxes, toText(reach)));
            for (QString& size : global)
                size += phrase(" - %1", reach);
        }
        // Work-items that cannot tell themselves apart would only race with each other.
        guess.global = expressions(m_shape.sketch.isParallel() ? global : QStringList{"1"});
        if (m_shape.usesGroups && m_shape.kernel.requiredSize[0] == 0)
            guess.local = expressions(local);
        for (const Argument& argument : m_shape.kernel.args) {
            if (auto binding = bindingFor(argument); binding.value)
                guess.bindings.push_back(std::move(binding));
        }
        return guess;
    }

private:
    /// The first input, whose size all others follow, so that giving it a file is enough.
    void chooseLeader()
    {
        for (const Argument& argument : m_shape.kernel.args) {
            const bool fits =
                argument.kind() == Argument::Kind::Image
                    ? imageAxes(argument) == m_shape.dataAxes
                    : argument.kind() == Argument::Kind::Buffer && !m_shape.hasImages() &&
                          bufferSize(argument, {"w", "h", "d"}) == QStringList{"w", "h", "d"}.first(m_shape.dataAxes);
            if (!m_shape.isMatrixByRows && m_leader.isEmpty() && fits && m_shape.isInput(argument))
                m_leader = argument.padName();
        }
        m_sizeTexts = QStringList(3, toText(m_shape.side));
        for (int axis = 0; axis < 3; ++axis) {
            const QString role = m_shape.roles.key(
                m_shape.dataAxes == 1 ? SizeRole::Count
                                      : std::array{SizeRole::Width, SizeRole::Height, SizeRole::Depth}[axis]);
            const QString param = m_shape.isMatrixByRows && !m_shape.roles.isEmpty() ? m_shape.roles.firstKey() : role;
            if (!m_leader.isEmpty() && axis < m_shape.dataAxes)
                m_sizeTexts[axis] =
                    m_leader + (m_shape.dataAxes == 1 ? ".count" : std::array{".width", ".height", ".depth"}[axis]);
            else if (!param.isEmpty() && m_leader.isEmpty())
                m_sizeTexts[axis] = padNameFor(param);
        }
    }

    QString countText() const
    {
        return m_leader.isEmpty() ? m_sizeTexts.first(m_shape.dataAxes).join(" * ") : m_leader + ".count";
    }

    static int imageAxes(const Argument& image)
    {
        return image.imageKind()[0].digitValue() + (image.imageKind().endsWith("array") ? 1 : 0);
    }

    bool mindsEdges() const
    {
        return m_shape.sketch.matches(R"(\b(clamp|min|max) \(|[?%]|if \([^;{]*(>=? 0|[=!]= 0|< 0|[-+] \w+))");
    }

    /// How far a stencil without a test for the edges reaches back from the work-item's own element.
    int reachBack() const
    {
        int reach = 0;
        for (int distance = 1; distance <= 8 && !mindsEdges() && !m_shape.usesGroups && !m_shape.hasImages();
             ++distance) {
            if (m_shape.sketch.matches(phrase(R"(\[[^\]]*\b[a-z]\w* - %1\b)", distance)) &&
                !m_shape.sketch.matches(R"(get_global_id \( \d \) \+)"))
                reach = distance;
        }
        const auto isFromSize = [this](const QString& name) {
            return m_shape.sketch.matches(phrase(R"(\[[^\]]*\b%1 - \w)", name));
        }; // a mirror, not a stencil
        return std::ranges::any_of(m_shape.roles.keys(), isFromSize) ? 0 : reach;
    }

    QStringList bufferSize(const Argument& argument, const QStringList& sizes) const
    {
        QStringList axes = sizes.first(m_shape.dataAxes);
        const std::int64_t covered = m_shape.covered();
        const auto known = m_shape.elementsNeeded(argument);
        const std::int64_t needed = known.value_or(covered);
        const TypePtr pixel = m_shape.pixelTypeOf(argument);
        const std::size_t elementBytes = (pixel ? pixel : m_shape.typeOf(argument))->sizeBytes;
        if (argument.address == "constant" && (needed < covered || needed * elementBytes > 16384))
            return {toText(std::clamp<std::int64_t>(16384 / elementBytes, 1, needed))};
        if (m_shape.isMatrixByRows && needed > covered * m_shape.side / 2 && needed <= covered * m_shape.side)
            return sizes.first(2);
        if (m_shape.usesGroups && m_shape.dataAxes == 1 && needed == m_shape.side / m_shape.trial.local[0] &&
            m_shape.sketch.mentions("get_group_id"))
            return {phrase("ceil_div(%1, %2)", axes[0], m_shape.trial.local[0])};
        if (needed == 1)
            return {"1"};

        // Where the kernel itself keeps an index below its count, no more than that is read.
        const QString count = m_shape.roles.key(SizeRole::Count);
        if (m_shape.dataAxes == 1 && m_shape.usesGroups && !count.isEmpty() &&
            m_shape.sketch.axisBoundedBy(count) < 0 && needed <= 4 * covered &&
            m_shape.sketch.matches(phrase(R"(< %1\b)", count)))
            return axes;
        const std::int64_t factor =
            std::min<std::int64_t>(mindsEdges() ? (needed + covered / 2) / covered : needed / covered, 1024);
        if (factor > 1)
            axes[0] = phrase("%1 * %2", factor, axes[0]);
        const std::int64_t perStep =
            covered / m_shape.side * (m_shape.dataAxes > 1 ? std::max<std::int64_t>(factor, 1) : 1);
        const std::int64_t beyond = needed - std::max<std::int64_t>(factor, 1) * covered;
        if (beyond > 0 && beyond < covered && !mindsEdges())
            axes.back() += phrase(" + %1", (beyond + perStep - 1) / perStep);
        return axes;
    }

    Value buffer(const Argument& argument) const
    {
        const QString name = argument.padName();
        const QStringList size =
            name == m_leader ? QStringList(m_shape.dataAxes, toText(m_shape.side)) : bufferSize(argument, m_sizeTexts);
        const TypePtr pixel = m_shape.pixelTypeOf(argument);
        const TypePtr type = pixel ? pixel : m_shape.typeOf(argument);
        const bool isBytes = type->commonScalar() == scalars::uint8;
        const bool looksLikePixels =
            size.size() == 2 && type->shape != ElementType::Shape::Struct && !hidesPositionNames() &&
            (pixel || type->leaves.size() == 4 ? isBytes || type->commonScalar() == scalars::float32
                                               : isBytes && type->leaves.size() == 1);
        Value entry = table({{"type", pixel || argument.isVoidPointer() ? Value::ofText(type->name) : Value()},
                             {"size", expressions(size)}});
        if (m_shape.isInput(argument) && looksLikePixels) {
            entry.insert("fill", testPicture(name, std::ssize(type->leaves), isBytes ? 255 : 1));
        } else if (m_shape.isInput(argument)) {
            const auto scalar = type->commonScalar();
            const int max = isBytes ? 256 : scalar && scalar->isInteger() ? 100 : 1;
            entry.insert("random",
                         scalar ? table({{"min", Value::ofNumber(0)}, {"max", Value::ofNumber(max)}}) : table({}));
        }
        return entry;
    }

    bool hidesPositionNames() const
    {
        return std::ranges::any_of(m_shape.kernel.args, [](const Argument& argument) {
            return argument.kind() != Argument::Kind::Value && (argument.name == "col" || argument.name == "row");
        });
    }

    Value image(const Argument& argument) const
    {
        const QString name = argument.padName();
        QStringList size;
        for (int axis = 0; axis < imageAxes(argument); ++axis)
            size.append(axis >= m_shape.dataAxes ? toText(axis == 2 ? 8 : std::min<std::int64_t>(m_shape.side, 256))
                        : name == m_leader       ? toText(m_shape.side)
                                                 : m_sizeTexts[axis]);
        const auto isUsedWith = [&](const char* suffix) {
            return m_shape.sketch.matches(phrase(R"((read|write)_image%1 \( %2 ,)", suffix, argument.name));
        };
        const bool isDepth = argument.typeName.contains("depth");
        const QString format = isUsedWith("ui") ? "RGBA unsigned_int8" : isUsedWith("i") ? "RGBA signed_int16" : "";
        return table({{"size", expressions(size)},
                      {"format", format.isEmpty() ? Value() : Value::ofText(format)},
                      {"fill", m_shape.isInput(argument) && !hidesPositionNames()
                                   ? testPicture(name, isDepth ? 1 : 4, format.isEmpty() ? 1 : 255)
                                   : Value()},
                      {"random", m_shape.isInput(argument) && hidesPositionNames() ? table({}) : Value()}});
    }

    Value scalar(const Argument& argument) const
    {
        const TypePtr type = m_shape.typeOf(argument);
        const bool isSizeVector = type->shape == ElementType::Shape::Vector &&
                                  type->leaves.front().scalar.isInteger() && type->leaves.front().scalar.bytes > 1 &&
                                  type->leaves.size() <= 3 && sizeRoleOf(argument.name) != SizeRole::None;
        if (isSizeVector)
            return expressions(m_sizeTexts.first(std::ssize(type->leaves)));
        if (!m_shape.roles.contains(argument.name))
            return guessValue(argument.name, *type);
        const SizeRole role = m_shape.roles[argument.name];
        const int axis = m_shape.dataAxes == 1 ? 0 : role == SizeRole::Height ? 1 : role == SizeRole::Depth ? 2 : 0;
        const QString size = role == SizeRole::Count && m_shape.isFlat ? countText() : m_sizeTexts[axis];
        return expression(size == argument.padName() ? toText(m_shape.side) : size);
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
            const std::int64_t items = m_shape.trial.local[0] * m_shape.trial.local[1] * m_shape.trial.local[2];
            const std::int64_t count =
                std::max(items, std::min(m_shape.elementsNeeded(argument).value_or(4 * items), 16 * items));
            return {argument.name, {}, table({{argument.isVoidPointer() ? "bytes" : "count", Value::ofNumber(count)}})};
        }
        case Argument::Kind::Value: {
            if ((name == "frame" || name == "time") && m_shape.typeOf(argument)->shape == ElementType::Shape::Scalar)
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

    const LaunchShape m_shape;
    QString m_leader;
    QStringList m_sizeTexts; // the expressions for width (or count), height and depth
};

} // namespace

LaunchGuess guessLaunch(const KernelSignature& kernel, const TypeTable& types, const QString& source)
{
    return Guesser(kernel, types, source).guess();
}

} // namespace kp
