#pragma once

#include <QString>

#include <vector>

namespace kp {

struct LineChange {
    bool isAdded = false;
    int line = 0; ///< in the text that has it
    QString text;
};

/// The lines to remove from one text and to add from the other, in their order. They are the fewest, unless the part
/// that differs has thousands of lines.
std::vector<LineChange> lineChanges(const QByteArray& before, const QByteArray& after);
/// At the number of each line of `after`, the number that it had before, or that of the line that it replaces; else 0.
std::vector<int> earlierLines(const QByteArray& before, const QByteArray& after);

} // namespace kp
