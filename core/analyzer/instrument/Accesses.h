#pragma once

#include "core/analyzer/instrument/Arithmetic.h"
#include "core/analyzer/instrument/Pointers.h"
#include "core/analyzer/instrument/ValueUses.h"

namespace kp {

/// Tests each load and store against the object that it is meant for. A bad one is not made, and reads as 0.
class Accesses : public Analysis {
public:
    /// Bytes: a start and a length each.
    using Pieces = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

    Accesses(CheckContext& context, Pointers& pointers, Arithmetic& arithmetic, ValueUses& uses)
        : m_context(context), m_rewriter(context.rewriter), m_pointers(pointers), m_arithmetic(arithmetic), m_uses(uses)
    {
    }

    QString rewrite(const clang::Stmt& node, const Next& next) override;

private:
    /// An lvalue, taken apart so that it can be tested before it is used, and used twice.
    struct Path {
        QString setup;  ///< evaluates its pointer and its indices
        QString lvalue; ///< made of those copies
        QString bounds;
        QString offset;                                         ///< in bytes, from the start of the bounds
        std::vector<std::pair<QString, std::uint64_t>> indices; ///< into inner arrays, each with its array's length
        QString address;                                        ///< where a pointer leads; empty for a variable
        std::uint64_t alignment = 1;
        /// The bytes from `offset` on that are touched. A swizzle can have several pieces.
        Pieces pieces;
        bool isFollowed = false;
    };

    bool needsCheck(const clang::Expr& lvalue) const;
    Path pathOf(const clang::Expr& lvalue);
    void beginAtPointer(const clang::Expr& root, Path& path);
    void addStep(const clang::Expr& part, clang::QualType whole, Path& path);
    /// The statements that declare the path's copies, `type` and `ok`.
    QString testing(const Path& path, const QString& site, const QString& type, const QString& ok) const;
    QString noting(const Path& path, const char* helper, const QString& site, const QString& rest) const;
    QString notingRead(Path path, const QString& site, const clang::Expr& load, const clang::Expr& lvalue);
    QString counting(const Path& path, const clang::Expr& lvalue, bool isWrite) const;
    QString recordingStore(const Path& path, const clang::Expr& target, const QString& value);
    QString loading(const clang::CastExpr& load);
    QString storing(const clang::Expr& store, const clang::Expr& target);
    QString operandOf(const clang::Expr& store, QString& setup);

    CheckContext& m_context;
    Rewriter& m_rewriter;
    Pointers& m_pointers;
    Arithmetic& m_arithmetic;
    ValueUses& m_uses;
};

/// 0 of that type, as an expression.
QString zeroOf(clang::QualType type, const QString& typeName);

} // namespace kp
