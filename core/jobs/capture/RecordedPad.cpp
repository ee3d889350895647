#include "core/jobs/capture/RecordedPad.h"

#include "core/jobs/capture/ArgumentValues.h"
#include "core/pad/lua/LuaText.h"

namespace kp {
namespace {

using ArgumentKind = Argument::Kind;

QString sizeText(const Extent& extent)
{
    QStringList axes;
    for (int axis = 0; axis < extent.dimensions; ++axis)
        axes.append(toText(extent.axes[axis]));
    return axes.size() == 1 ? axes.front() : '[' + axes.join(", ") + ']';
}

Value tableWith(const char* key, const Value& value)
{
    Value table = Value::emptyTable();
    table.insert(key, value);
    return table;
}

bool isAllZeros(QByteArrayView bytes)
{
    return std::ranges::all_of(bytes, [](char byte) { return byte == 0; });
}

QString fileLines(const QByteArray& bytes, const PadFolder& folder)
{
    return phrase("file = %1\nraw = true\n", tomlString(folder.addData(bytes)));
}

/// Where the program does not declare it, or only by a typedef.
ArgumentKind likelyKind(const RecordedArgument& given)
{
    if (given.memory >= 0 || given.sizeWithoutValue == sizeof(void*))
        return ArgumentKind::Buffer;
    return given.sampler ? ArgumentKind::Sampler : given.value.isEmpty() ? ArgumentKind::Local : ArgumentKind::Value;
}

} // namespace

RecordedPad::RecordedPad(const RecordedLaunch& launch, const ProgramInfo* program, const PadFolder& folder)
    : m_launch(launch), m_clues{program ? program->source : QString(), {}, launch.global, launch.local}
{
    const KernelSignature* kernel = program ? findNamed(program->kernels, launch.kernel) : nullptr;
    if (kernel && kernel->args.size() != launch.arguments.size())
        throw InputError(phrase("the kernel takes %1, but %2 were recorded", counted(kernel->args.size(), "argument"),
                                launch.arguments.size()));
    const bool hasNames = kernel && kernel->hasArgumentInfo;
    m_args = hasNames ? Value::emptyTable() : Value::ofList({});
    for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
        const Argument* declared = hasNames ? &kernel->args[index] : nullptr;
        const QString name = freeName(declared ? declared->padName() : phrase("argument%1", index + 1));
        const Value value = blame({}, phrase("argument '%1'", name), [&] {
            return bind(launch.arguments[index], declared, name,
                        declared ? findType(declared->elementTypeName(), program->types) : nullptr);
        });
        if (!declared)
            m_args.items.push_back(value);
        else if (value.text != declared->padName())
            m_args.insert(declared->name, value);
    }
    for (const PadMemory& memory : m_memories.finish([this] { return freeName("storage"); }))
        addMemory(memory, folder);
}

QString RecordedPad::freeName(QString wanted)
{
    if (!isIdentifier(wanted))
        wanted = "argument";
    while (m_names.contains(wanted))
        wanted += '_';
    m_names.append(wanted);
    return wanted;
}

Value RecordedPad::bind(const RecordedArgument& given, const Argument* declared, const QString& name,
                        const TypePtr& type)
{
    const ArgumentKind kind = declared ? declared->kind() : likelyKind(given);
    if (kind == ArgumentKind::Value && !given.value.isEmpty())
        return bindValue(given, name, type);
    if (kind == ArgumentKind::Local && given.sizeWithoutValue > 0) {
        const bool isWhole = type && type->sizeBytes > 0 && given.sizeWithoutValue % type->sizeBytes == 0;
        return tableWith(isWhole ? "count" : "bytes",
                         Value::ofNumber(given.sizeWithoutValue / (isWhole ? type->sizeBytes : 1)));
    }
    if (kind == ArgumentKind::Sampler && given.sampler) {
        m_tables += phrase("\n[samplers.%1]\nnormalized = %2\naddress = \"%3\"\nfilter = \"%4\"\n", name,
                           given.sampler->normalized ? "true" : "false", given.sampler->address, given.sampler->filter);
        return Value::ofText(name);
    }
    if (kind == ArgumentKind::Unsupported)
        throw InputError(phrase("a pad cannot bind a %1", declared->typeName));
    if (given.memory >= 0) {
        const RecordedMemory& memory = m_launch.memories[given.memory];
        return Value::ofText(m_memories.add(name, memory, type));
    }
    if (kind == ArgumentKind::Buffer && isAllZeros(given.value))
        return tableWith("null", Value::ofBoolean(true));
    throw InputError("its object was not recorded: it had been released, or a vendor's extension has made it");
}

Value RecordedPad::bindValue(const RecordedArgument& given, const QString& name, const TypePtr& type)
{
    Value value = valueWithBytes(given.value, type);
    if (value.isTable())
        return value;
    if (const auto whole = value.isNumeric() && !value.number.isReal() ? value.number.toInteger() : 0; whole > 0)
        m_clues.integers[name] = static_cast<std::uint64_t>(*whole);
    m_params += phrase("%1 = %2\n", name, toToml(value));
    return Value::ofText(name);
}

void RecordedPad::addMemory(const PadMemory& memory, const PadFolder& folder)
{
    if (memory.recorded && !memory.recorded->imageKind.isEmpty())
        m_tables += phrase("\n[images.%1]\nkind = \"%2\"\nformat = \"%3\"\nsize = %4\n", memory.name,
                           memory.recorded->imageKind, memory.recorded->imageFormat, sizeText(memory.recorded->extent));
    else
        m_tables += phrase("\n[buffers.%1]\ntype = %2\nsize = %3\n", memory.name, tomlString(memory.type->name),
                           sizeText(shapeOfBuffer(memory.name, memory.count, m_clues)));
    if (!memory.parent.isEmpty())
        m_tables += phrase("parent = \"%1\"\noffset = %2\n", memory.parent, memory.offset);
    if (!isAllZeros(memory.before))
        m_tables += fileLines(memory.before, folder);
    if (!memory.after.isEmpty())
        m_checks.push_back({memory, memory.after == memory.before ? phrase("equals = \"%1.initial\"\n", memory.name)
                                                                  : fileLines(memory.after, folder)});
}

bool RecordedPad::allowVariation(const QString& memory, double largestError)
{
    constexpr double roundingShare = 1e-3;
    constexpr double margin = 8;
    Check& check = *std::ranges::find(m_checks, memory, [](const Check& each) { return each.memory.name; });
    const ElementType& type = *check.memory.type;
    const auto scalar = type.commonScalar();
    double largest = 0;
    for (std::uint64_t index = 0; scalar && scalar->encoding == Scalar::Encoding::Float && index < check.memory.count;
         ++index) {
        const auto* element =
            reinterpret_cast<const std::byte*>(check.memory.after.constData()) + index * type.sizeBytes;
        for (const Leaf& leaf : type.leaves) {
            const double size = std::abs(leaf.scalar.load(element + leaf.offset).toDouble());
            largest = std::isfinite(size) ? std::max(largest, size) : largest;
        }
    }
    if (largestError > 0 && largestError <= largest * roundingShare) {
        check.tolerance = phrase("atol = %1 # the captured kernel's output varies from run to run, by up to %2\n",
                                 QString::number(largestError * margin, 'e', 1), QString::number(largestError, 'g', 2));
        return true;
    }
    check.tolerance += phrase("name = \"%1, which the captured kernel does not repeat either\"\n", memory);
    return false;
}

QString RecordedPad::text() const
{
    QString text = (m_params.isEmpty() ? "" : "\n[params]\n" + m_params) + m_tables;
    text += phrase("\n[[launch]]\nkernel = %1\nglobal = %2\n", tomlString(m_launch.kernel), sizeText(m_launch.global));
    if (m_launch.local.count() > 0)
        text += phrase("local = %1\n", sizeText(m_launch.local));
    const auto offsets = std::span(m_launch.offset.axes).first(m_launch.offset.dimensions);
    if (std::ranges::any_of(offsets, std::identity()))
        text += phrase("offset = %1\n", sizeText(m_launch.offset));
    if (m_args.isList() || !m_args.items.empty())
        text += phrase("args = %1\n", toToml(m_args));
    for (const Check& check : m_checks)
        text += phrase("\n[[check]]\nof = \"%1\"\n", check.memory.name) + check.expected + check.tolerance;
    return text;
}

} // namespace kp
