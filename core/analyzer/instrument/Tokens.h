#pragma once

#include "core/analyzer/instrument/ClangRun.h"

#include <clang/Lex/Preprocessor.h>

#include <set>

namespace kp {

/// A program as the parser got it, after the preprocessor. So the user's macros are no obstacle to rewriting it. The
/// macros of OpenCL itself keep their names, as their values differ between vendors. Texts are Latin-1.
class Tokens {
public:
    /// Starts to listen. It must outlive the parsing.
    void attachTo(clang::Preprocessor& preprocessor);

    int count() const { return static_cast<int>(m_texts.size()); }
    /// -1 if no token of the user's files is there.
    int indexAt(clang::SourceLocation location) const;
    /// Whether all of it comes from one use of a macro of OpenCL, such as NAN.
    bool isOneBuiltInMacro(clang::SourceRange range) const;
    /// The end, moved on until it closes all brackets from `first` on.
    int balancedEnd(int first, int end) const;
    /// Of the call that ends there; 0 is its last argument.
    QString argumentText(int closingParenthesis, unsigned fromLast) const;
    /// From `first` up to, but not including, `end`.
    QString text(int first, int end) const;

    /// For an InstrumentReply.
    QString macroGuards() const;

private:
    class Listener;

    void add(const clang::Token& token);
    void addPragma(clang::SourceLocation location);
    void noteTested(const clang::IdentifierInfo& name);
    /// Where the macro of OpenCL is used that the token comes from; invalid for any other token.
    clang::SourceLocation builtInUseOf(clang::SourceLocation location) const;
    bool isBuiltIn(const clang::MacroInfo& macro) const;

    clang::Preprocessor* m_preprocessor = nullptr;
    std::vector<QString> m_texts; // each with the white space and the pragmas before it
    std::vector<int> m_depths{0}; // the open brackets of any kind before each
    llvm::DenseMap<clang::SourceLocation, int> m_indices;
    llvm::DenseMap<clang::SourceLocation, const clang::IdentifierInfo*> m_builtInUses;
    clang::SourceLocation m_lastBuiltInUse;
    QString m_pendingPragmas;
    QMap<QString, QString> m_conditions; // by macro: when the driver would disagree
};

} // namespace kp
