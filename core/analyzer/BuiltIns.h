#pragma once

#include "core/analyzer/TranslationUnit.h"

namespace kp {

/// The built-in functions that a device has, from Clang's header of them.
class BuiltIns {
public:
    /// Reading the header takes a quarter of a second, so those of the last device and options are kept.
    static const BuiltIns& of(const CodeRequest& request);

    explicit BuiltIns(const CodeRequest& request);

    QStringList names() const { return m_overloads.keys(); }
    /// One general signature for a common function, and else its first few overloads. None for an unknown name.
    QStringList signatures(const QString& name) const;

private:
    TranslationUnit m_unit;
    QMap<QString, QList<CXCursor>> m_overloads;
};

} // namespace kp
