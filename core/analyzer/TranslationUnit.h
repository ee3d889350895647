#pragma once

#include "core/analyzer/instrument/ClangArguments.h"

#include <clang-c/Index.h>

namespace kp {

/// A program parsed by libclang, as nearly as possible as the device's own compiler sees it.
class TranslationUnit {
public:
    /// `flags` are CXTranslationUnit_Flags. Throws Failure if libclang cannot parse at all.
    TranslationUnit(const Program& program, const DeviceDescription& device, unsigned flags);
    TranslationUnit(const TranslationUnit&) = delete;
    ~TranslationUnit();

    CXTranslationUnit get() const { return m_unit; }
    /// Empty if there is none.
    QString firstError() const;
    /// Errors and warnings, in the form of a build log.
    QString log() const;
    /// Throws InputError if the program has no such file.
    CXSourceLocation locationOf(const Place& place) const;
    QByteArray textOf(CXFile file) const;
    CXCursor root() const { return clang_getTranslationUnitCursor(m_unit); }
    /// Its definition if there is one, else a declaration, else the null cursor.
    CXCursor function(const QString& name) const;

private:
    CXTranslationUnit m_unit = nullptr;
};

/// Bytes of one file.
struct Span {
    CXFile file = nullptr;
    unsigned start = 0;
    unsigned end = 0;

    /// For what comes from a macro, where the macro is used.
    static Span of(CXCursor cursor);
    bool contains(const Span& other) const;
    unsigned size() const { return end - start; }
};

/// Frees the string.
QString takeText(CXString text);
std::vector<CXCursor> childrenOf(CXCursor parent);
QString nameOf(CXCursor cursor);
/// For a token from a macro, where the macro is used.
Place placeOf(CXSourceLocation location);

} // namespace kp
