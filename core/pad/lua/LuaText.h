#pragma once

#include <QStringList>

#include <functional>
#include <vector>

namespace kp {

bool isLuaKeyword(const QString& word);
bool isIdentifier(const QString& word);
/// The name with "_" after it if it is a word of Lua.
QString padNameFor(const QString& name);
/// i, col, row, slice and lane, in the order in which a formula takes them.
const QStringList& positionNames();

/// A name in Lua code that is not a field, and not in a string or a comment.
struct NameUse {
    QString name;
    qsizetype position = 0;
    QString field; ///< what follows it after a dot
    bool isIndexed = false;
    bool isCalled = false;
};

std::vector<NameUse> namesIn(const QString& code);

} // namespace kp
