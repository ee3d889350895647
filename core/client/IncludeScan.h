#pragma once

#include <QStringList>

#include <vector>

namespace kp {

/// An #include or a __has_include outside comments. The compiler may still skip it.
struct IncludeMention {
    qsizetype start = 0; ///< of the name with its quotes, or of the macro that gives it, in bytes
    qsizetype end = 0;
    QString name; ///< empty where a macro gives it
    bool isAngled = false;
    bool isTest = false; ///< it is a __has_include
};

std::vector<IncludeMention> includeMentionsIn(const QByteArray& text);
/// What stands in quotes or angle brackets as the whole text of a macro, and so may name a header.
QStringList namesInDefines(const QByteArray& text);

} // namespace kp
