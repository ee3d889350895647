#pragma once

#include "core/protocol/Messages.h"

#include <clang-c/Index.h>

namespace kp {

/// A program parsed by libclang, as nearly as possible as the device's own compiler sees it.
class TranslationUnit {
public:
    /// `flags` are CXTranslationUnit_Flags. Throws Failure if libclang cannot parse at all.
    TranslationUnit(const ProgramText& program, const DeviceDescription& device, unsigned flags);
    TranslationUnit(const TranslationUnit&) = delete;
    ~TranslationUnit();

    CXTranslationUnit get() const { return m_unit; }
    /// Empty if there is none.
    QString firstError() const;

private:
    CXTranslationUnit m_unit = nullptr;
};

/// Frees the string.
QString takeText(CXString text);
std::vector<CXCursor> childrenOf(CXCursor parent);

} // namespace kp
