#pragma once

#include "core/analyzer/instrument/CheckContext.h"
#include "core/analyzer/instrument/Uniformity.h"

namespace kp {

/// Counts the barriers that a work-item has passed, and finds those that not all of a group would reach.
///
/// At such a barrier it is too late: a GPU may hang, and PoCL has long since sent all work-items the way of the first.
/// So the group votes before each branch that decides on a barrier. A work-item that disagrees with the first one is
/// reported and then follows it, with its further findings muted.
class Barriers : public Analysis {
public:
    explicit Barriers(CheckContext& context) : m_context(context), m_rewriter(context.rewriter) {}

    void beginFunction() override;
    QString rewrite(const clang::Stmt& node, const Next& next) override;

private:
    /// A statement without a barrier, in which work-items may go their own ways, and the jumps out of it that skip one.
    /// Those are put off until its end, where the group is together again.
    struct Excursion {
        std::vector<const clang::Stmt*> jumps;
        QString choice; ///< the variable that says which was taken, from 1
        QString result; ///< the variable for a returned value
        QString label;
    };

    /// The first barrier within the node, or the first call that leads to one; null if there is none.
    const clang::Stmt* barrierIn(const clang::Stmt* node);
    const clang::Stmt* barrierSkippedBy(const clang::Stmt& jump, const clang::Stmt& within);
    QString passing(const clang::CallExpr& barrier, const Next& next) const;
    QString voting(const clang::Stmt& barrier, const clang::Stmt& branch, const QString& value);
    QString withJumpsPutOff(const clang::Stmt& statement, const Next& next);
    QString putOff(const clang::Stmt& jump);

    CheckContext& m_context;
    Rewriter& m_rewriter;
    std::map<const clang::Stmt*, const clang::Stmt*> m_barriers;
    std::optional<Uniformity> m_uniformity;
    std::optional<Excursion> m_excursion;
};

} // namespace kp
