#pragma once

#include "core/analyzer/TranslationUnit.h"

namespace kp {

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

/// Where and how a selected value can be taken without changing what the program does.
struct WatchSite {
    enum class Way {
        Around,  ///< `host` gives the value, and is passed through the recording function
        Before,  ///< the text is evaluated once more, before the expression `host`
        After,   ///< or after it
        OnEntry, ///< the text is a parameter
    };

    Way way = Way::Around;
    Span host;
    QByteArray text;
    CXType type{};
    CXCursor function{};
};

/// For the smallest expression or declaration that holds the selection. Throws InputError.
WatchSite findWatchSite(const TranslationUnit& unit, const Span& selection);

} // namespace kp
