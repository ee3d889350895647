#pragma once

#include "core/analyzer/instrument/Pointers.h"
#include "core/protocol/Profile.h"

namespace kp {

/// Tests the built-in functions that take pointers: vload and vstore, atomics, results through a pointer, and
/// asynchronous copies.
class BuiltInCalls : public Analysis {
public:
    BuiltInCalls(CheckContext& context, Pointers& pointers)
        : m_context(context), m_rewriter(context.rewriter), m_pointers(pointers)
    {
    }

    QString rewrite(const clang::Stmt& node, const Next& next) override;

private:
    /// A call with its arguments evaluated, so that it can be tested first.
    struct Guarded {
        const clang::CallExpr& call;
        QString setup;
        QStringList arguments;
        QStringList tests;
        QString before;  ///< Sanitize's notes, if the tests pass
        QString after;   ///< the same, with the result in `kpx_result`
        QString records; ///< of its stores in a traced program, or its accesses in a profiled one; they come last
    };

    /// The memory that one argument points to.
    struct Touched {
        QString site;
        QString range; ///< "bounds, offset, size"
        QString bounds;
        QString offset;
        Finding::Access access;
        const clang::Expr* pointer;
    };

    Guarded prepare(const clang::CallExpr& call);
    Touched touch(Guarded& guarded, unsigned argument, Finding::Access access, const QString& skippedBytes,
                  const QString& sizeBytes);
    std::uint64_t pointeeBytes(const clang::CallExpr& call, unsigned argument) const;
    /// Empty unless the program is profiled.
    QString counting(const Guarded& guarded, const Touched& touched, Counter::Kind kind, std::uint64_t bytes) const;
    /// For a store of `value`, as that type. Empty unless the program is traced.
    QString recordingValue(const Touched& touched, const QString& value, clang::QualType type) const;
    QString recordingHalves(const Guarded& guarded, const Touched& touched, int lanes) const;
    void guardVectorAccess(Guarded& guarded, bool isStore, int lanes, int stride);
    void guardAtomic(Guarded& guarded, const QString& name);
    void guardCopy(Guarded& guarded, bool isStrided);
    QString finish(const Guarded& guarded);
    QString waiting(const clang::CallExpr& call);
    QString withPendingCopyTest(const clang::Stmt& node, const Next& next);

    CheckContext& m_context;
    Rewriter& m_rewriter;
    Pointers& m_pointers;
};

} // namespace kp
