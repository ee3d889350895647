#pragma once

#include "core/data/ElementType.h"
#include "core/pad/Pad.h"

#include <array>

namespace kp {

struct Argument {
    enum class Kind { Value, Buffer, Local, Image, Sampler, Unsupported };

    QString name;
    QString typeName; ///< as the driver reports it
    QString address;  ///< global, constant, local or private
    bool isReadOnly = false;
    bool isWriteOnly = false;

    Kind kind() const;
    /// The type of the value, or of one element pointed to.
    QString elementTypeName() const;
    /// With its qualifiers: "global const float*".
    QString declaredType() const;
    bool isVoidPointer() const { return elementTypeName() == "void"; }
    /// "2d_array" for image2d_array_t.
    QString imageKind() const;
    /// The name that it binds to in a pad: "in_" for "in".
    QString padName() const;
};

struct KernelSignature {
    QString name;
    /// Without argument information, as from some binaries, only their number is known.
    std::vector<Argument> args;
    bool hasArgumentInfo = true;
    std::uint64_t workGroupSize = 0;
    std::uint64_t preferredMultiple = 0;
    std::array<std::uint64_t, 3> requiredSize{}; ///< zeros if the kernel requires none
    std::uint64_t localMemoryBytes = 0;
    std::uint64_t privateMemoryBytes = 0;
};

/// What the launch's `args` gives for the argument at this index; absent if it binds by name.
const Value& givenArgument(const LaunchSpec& launch, const Argument& argument, std::size_t index);

/// The types of the kernel's arguments that are not built in, and so need the analyzer.
QStringList customTypeNames(const KernelSignature& kernel);

/// Gives arguments whose type is a typedef of an image or a sampler that type's own name.
void resolveOpaqueTypes(std::vector<KernelSignature>& kernels, const TypeTable& types);

/// Whether a buffer of this type may be bound to a pointer to the other.
bool fitsPointer(const ElementType& buffer, const ElementType& pointee);

} // namespace kp
