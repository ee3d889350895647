#pragma once

#include "core/analyzer/instrument/ClangArguments.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/FrontendAction.h>

namespace kp {

/// Runs Clang over a program whose headers are laid out. `prelude` is read before it. Gives the first error as a line
/// of a build log; empty if there is none.
QString runClang(std::unique_ptr<clang::FrontendAction> action, const Program& program, const DeviceDescription& device,
                 const QString& prelude = {});

/// For a token from a macro's text, where the macro is used. The column is in bytes.
Place placeOf(const clang::SourceManager& sources, clang::SourceLocation location);

inline QString toText(llvm::StringRef text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace kp
