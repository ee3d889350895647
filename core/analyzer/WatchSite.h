#pragma once

#include "core/analyzer/TranslationUnit.h"

namespace kp {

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
