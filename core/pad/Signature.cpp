#include "core/pad/Signature.h"

#include "core/pad/lua/LuaText.h"

#include <QRegularExpression>

namespace kp {

Argument::Kind Argument::kind() const
{
    if (typeName.contains('*'))
        return address == "local" ? Kind::Local : Kind::Buffer;
    if (typeName == "sampler_t")
        return Kind::Sampler;
    if (!imageKind().isEmpty())
        return Kind::Image;
    return address != "private" || typeName == "queue_t" || typeName.isEmpty() ? Kind::Unsupported : Kind::Value;
}

QString Argument::elementTypeName() const
{
    // A pointer to an array comes as "__global float[4]*".
    static const QRegularExpression decoration(
        R"(\b(__)?(global|local|constant|const|volatile|restrict)\b|\(\*\)|\*\s*$)");
    return QString(typeName).remove(decoration).simplified();
}

QString Argument::declaredType() const
{
    if (kind() == Kind::Image)
        return (isReadOnly ? "read_only " : isWriteOnly ? "write_only " : "read_write ") + typeName;
    if (!typeName.contains('*'))
        return typeName;
    return phrase("%1 %2%3*", address, isReadOnly && address != "constant" ? "const " : "", elementTypeName());
}

QString Argument::imageKind() const
{
    static const QRegularExpression image("^image([123]d(?:_array|_buffer)?)(?:_depth)?_t$");
    return typeName.startsWith("image") ? image.match(typeName).captured(1) : QString();
}

QString Argument::padName() const
{
    return padNameFor(name);
}

const Value& givenArgument(const LaunchSpec& launch, const Argument& argument, std::size_t index)
{
    if (launch.args.isList() && index < launch.args.items.size())
        return launch.args.items[index];
    return launch.args[argument.name] ? launch.args[argument.name] : launch.args[argument.padName()];
}

QStringList customTypeNames(const KernelSignature& kernel)
{
    QStringList names;
    for (const Argument& argument : kernel.args) {
        const Argument::Kind kind = argument.kind();
        const bool mayBeOpaque = kind == Argument::Kind::Unsupported && argument.address == "global";
        const bool hasElements =
            kind == Argument::Kind::Value || kind == Argument::Kind::Buffer || kind == Argument::Kind::Local;
        const QString name = argument.elementTypeName();
        if ((hasElements || mayBeOpaque) && !name.isEmpty() && !argument.isVoidPointer() && !ElementType::builtIn(name))
            names.append(name);
    }
    return names;
}

void resolveOpaqueTypes(std::vector<KernelSignature>& kernels, const TypeTable& types)
{
    for (KernelSignature& kernel : kernels) {
        for (Argument& argument : kernel.args) {
            const auto found = types.find(argument.typeName);
            if (found != types.end() && found->second->leaves.empty())
                argument.typeName = found->second->name;
        }
    }
}

bool fitsPointer(const ElementType& buffer, const ElementType& pointee)
{
    if (buffer.hasLayoutOf(pointee) || (pointee.shape == ElementType::Shape::Scalar && pointee.sizeBytes == 1))
        return true;
    const auto isRow = [](const ElementType& type) {
        return type.isDense() && type.shape != ElementType::Shape::Struct && type.shape != ElementType::Shape::Union;
    };
    const bool splitsTriples = buffer.leaves.size() == 3 && pointee.leaves.size() > 1;
    return isRow(buffer) && isRow(pointee) && buffer.commonScalar() == pointee.commonScalar() && !splitsTriples;
}

} // namespace kp
