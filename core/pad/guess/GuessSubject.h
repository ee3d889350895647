#pragma once

#include "core/pad/Signature.h"
#include "core/pad/guess/KernelModel.h"

namespace kp {

struct KernelFacts;

/// The kernel for which a launch is guessed, with the types of its memories and the single numbers that it is given.
struct GuessSubject {
    /// A scalar argument, a part of one, a part of a block of settings in a buffer, or a macro.
    struct Input {
        QString name; ///< "n", "size.x"
        Scalar scalar;
        int argument = -1; ///< none for a macro
        std::optional<double> fixed;

        bool isReal() const { return !scalar.isInteger(); }
    };

    GuessSubject(const KernelSignature& signature, const TypeTable& table, const KernelModel& kernelModel);

    /// Gives byte pointers the type that is read through them, and makes inputs of the blocks of settings. True if
    /// there are any.
    bool learnFrom(const KernelFacts& facts);

    int arguments() const { return static_cast<int>(kernel.args.size()); }
    bool is(int memory, Argument::Kind kind) const
    {
        return memory < arguments() && kernel.args[memory].kind() == kind;
    }
    /// A buffer or an image.
    bool isData(int memory) const { return is(memory, Argument::Kind::Buffer) || is(memory, Argument::Kind::Image); }
    double elementBytes(int memory) const;
    /// Nothing if that number is not an input.
    std::optional<int> inputAt(int argument, double offset) const;
    std::optional<int> inputOf(const KernelModel::Node& node) const;

    const KernelSignature& kernel;
    const KernelModel& model;
    std::vector<TypePtr> types; ///< of each argument, or of its elements
    std::vector<Input> inputs;  ///< the macros first
    std::map<int, int> blocks;  ///< the buffers that hold settings, with their numbers of elements

private:
    void addInputs(int argument, const QString& name, const ElementType& type, std::size_t offset);

    std::map<std::pair<int, double>, int> m_inputAt;
};

} // namespace kp
