#pragma once

#include "core/analyzer/instrument/CheckContext.h"

namespace kp {

/// Ends the loops of a work-item that keeps making bad accesses. A search that runs off its buffer crashes a plain run,
/// but a checked one would read zeros for ever, and never get to report it.
class RunawayLoops : public Analysis {
public:
    explicit RunawayLoops(CheckContext& context) : m_rewriter(context.rewriter) {}

    QString rewrite(const clang::Stmt& node, const Next& next) override;

private:
    Rewriter& m_rewriter;
};

} // namespace kp
