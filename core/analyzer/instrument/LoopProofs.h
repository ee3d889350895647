#pragma once

#include "core/analyzer/instrument/CountedLoop.h"
#include "core/analyzer/instrument/ImageCalls.h"

namespace kp {

/// Tests the accesses of an innermost loop once, before it, where that can be done. The loop then stands twice: without
/// those tests, for when they pass, and with them.
class LoopProofs : public Analysis {
public:
    LoopProofs(CheckContext& context, Pointers& pointers, ImageCalls& images)
        : m_context(context), m_pointers(pointers), m_images(images)
    {
    }

    QString rewrite(const clang::Stmt& node, const Next& next) override;

private:
    /// Empty if the node is no access, or has no proof. The loop's range is `kpx_counted`.
    QString proofOf(const clang::Stmt& node, const std::optional<CountedLoop>& loop);

    CheckContext& m_context;
    Pointers& m_pointers;
    ImageCalls& m_images;
};

} // namespace kp
