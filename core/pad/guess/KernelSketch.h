#pragma once

#include <QMap>
#include <QStringList>

namespace kp {

using Tokens = QStringList;

/// The tokens of OpenCL C text, without comments and strings. A directive is "#", its tokens, and "\n".
Tokens tokenize(const QString& source);
/// The index of the bracket that closes the one at `open`; the size if there is none.
qsizetype closingBracket(const Tokens& tokens, qsizetype open);

/// What can be told of a kernel from its tokens, without a compiler. It may be wrong, and serves only guesses.
class KernelSketch {
public:
    struct Use {
        bool isRead = false;
        bool isWritten = false;
        bool isCounter = false; ///< the target of atomic functions
        bool escapes = false;   ///< passed on or copied, so that its indices are unknown
        std::vector<Tokens> indices;
    };

    KernelSketch(const Tokens& source, const QString& kernel);

    const Tokens& body() const { return m_body; }
    /// What follows a macro's name in its definition.
    Tokens macro(const QString& name) const { return m_macros.value(name); }

    int dimensions() const;
    /// Whether it asks which work-item it is, or uses atomic functions.
    bool isParallel() const;
    /// Whether the kernel, or a function or macro that it uses, has this token.
    bool mentions(const QString& token) const { return m_reached.contains(token); }
    /// Whether the body, with single spaces between its tokens, matches.
    bool matches(const QString& pattern) const;
    Use useOf(const QString& pointer, bool followsAliases = true) const;
    /// The axis whose global id is compared with this name, as in `if (x >= width)`; -1 if none is.
    int axisBoundedBy(const QString& name) const;
    /// The sizes of the first local array that the kernel declares.
    std::vector<Tokens> localArraySizes() const;

private:
    Tokens m_body;
    QString m_bodyText;
    Tokens m_reached;
    QMap<QString, Tokens> m_macros;
};

/// The names of the functions that the text defines, in order.
QStringList definedFunctions(const Tokens& source);

} // namespace kp
