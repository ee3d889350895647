#pragma once

#include <QString>

#include <array>
#include <vector>

namespace kp {

/// A kernel with all its calls written out, and with nothing in it but numbers: a vector or a struct is one number for
/// each part, and a pointer is the number of a memory and an offset in bytes. The analyzer makes it from the syntax
/// tree. It is near enough to the kernel for guesses, and for nothing else.
struct KernelModel {
    using Id = int; ///< an index in `nodes`
    static constexpr Id none = -1;

    enum class Op : std::uint8_t {
        Number,
        Unknown,  ///< it may have operands, on which it depends
        Variable, ///< with that `index`
        Input,    ///< of the argument `index`, at the offset `number`
        Macro,    ///< with that `index` in `macros`
        // Along the axis `index`.
        GlobalId,
        LocalId,
        GroupId,
        GlobalSize,
        LocalSize,
        GroupCount,
        ImageSize, ///< of the memory that is its operand
        Add,
        Subtract,
        Multiply,
        Divide, ///< of reals
        Quotient,
        Remainder,
        ShiftLeft,
        ShiftRight,
        BitAnd,
        BitOr,
        BitXor,
        Min,
        Max,
        Less,
        Equal,
        Not,
        And,
        Or,
        Select,
        Truncate,
        Floor,
        Function, ///< `function` of its operand
    };

    struct Node {
        Op op = Op::Unknown;
        std::array<Id, 3> operands{none, none, none};
        double number = 0;
        int index = 0;
        bool isUnsigned = false;
        double (*function)(double) = nullptr;
    };

    /// One number of what is read or written.
    struct Part {
        int offset = 0;
        bool isReal = false;
        int id = none; ///< the variable that a read sets, or the node that is written
    };

    struct Step {
        enum class Kind : std::uint8_t {
            Assign, ///< `value` to the variable `target`
            Read,   ///< these three have a `memory` with an `offset`, or an image's `coordinates`
            Write,
            Update,    ///< by an atomic function
            Subscript, ///< `value` indexes an array whose length is `target`
            If,
            Loop,  ///< it ends when the label `target` is left
            Block, ///< the same, or after one pass
            Leave,
        };

        Kind kind = Kind::Assign;
        int target = 0;
        Id value = none;
        Id memory = none;
        Id offset = none;
        std::vector<Id> coordinates;
        bool isSampled = false;
        int bytes = 0;
        QString type; ///< of what is read or written; for an image "f", "i" or "ui"
        std::vector<Part> parts;
        std::vector<Step> body;
        std::vector<Step> otherwise;
    };

    struct Memory {
        enum class Space : std::uint8_t { Private, Local, Global, Image };

        Space space = Space::Private;
        QString name;
        std::int64_t sizeBytes = 0; ///< 0 for an argument's
    };

    /// One that takes its value from a param of the pad.
    struct Macro {
        QString name;
        double value = 0;
    };

    std::vector<Node> nodes;
    std::vector<Step> steps;
    std::vector<Memory> memories; ///< one for each argument, and then the variables that have an address
    std::vector<Macro> macros;
    int variables = 0;
    bool hasBarriers = false;
    bool isComplete = false; ///< false if the kernel is too large, or could not be read at all
};

} // namespace kp
