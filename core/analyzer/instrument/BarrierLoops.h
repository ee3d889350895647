#pragma once

#include "core/analyzer/instrument/Rewriter.h"

namespace kp {

/// Makes all ways round a loop with a barrier meet in one place, for the reason that resources/device/passes.cl gives.
/// It must be the first analysis.
class BarrierLoops : public Analysis {
public:
    explicit BarrierLoops(Rewriter& rewriter) : m_rewriter(rewriter) {}

    QString rewrite(const clang::Stmt& node, const Next& next) override;
    bool wants(const clang::Stmt& node) const override;

private:
    Rewriter& m_rewriter;
};

} // namespace kp
