#pragma once

#include "core/analyzer/instrument/Pointers.h"

namespace kp {

/// Tests read_image and write_image: their coordinates, and whether they suit the format and the sampler.
class ImageCalls : public Analysis {
public:
    ImageCalls(CheckContext& context, Pointers& pointers) : m_context(context), m_pointers(pointers) {}

    /// For a read through a sampler: a test that no coordinates can make it wrong. Else empty.
    QString proofOf(const clang::Stmt& node);
    QString rewrite(const clang::Stmt& node, const Next& next) override;

private:
    /// The last arguments of kpx_suits_image, and the sampler's flags alone.
    std::pair<QString, QString> usageOf(const clang::CallExpr& call);

    CheckContext& m_context;
    Pointers& m_pointers;
};

} // namespace kp
