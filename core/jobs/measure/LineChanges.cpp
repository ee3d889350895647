#include "core/jobs/measure/LineChanges.h"

#include <QByteArrayList>

#include <algorithm>
#include <set>

namespace kp {

std::vector<LineChange> lineChanges(const QByteArray& before, const QByteArray& after)
{
    QByteArrayList old = QByteArray(before).replace("\r\n", "\n").split('\n');
    QByteArrayList now = QByteArray(after).replace("\r\n", "\n").split('\n');
    const auto skipped = std::ranges::mismatch(old, now).in1 - old.begin();
    old.remove(0, skipped);
    now.remove(0, skipped);
    while (!old.isEmpty() && !now.isEmpty() && old.back() == now.back()) {
        old.removeLast();
        now.removeLast();
    }

    // How many lines the rests from i and from j on have in common.
    const bool isSmall = (old.size() + 1) * (now.size() + 1) < 25'000'000;
    std::vector<std::uint16_t> table(isSmall ? (old.size() + 1) * (now.size() + 1) : 0);
    const auto common = [&](qsizetype i, qsizetype j) -> std::uint16_t& { return table[i * (now.size() + 1) + j]; };
    for (qsizetype i = old.size() - 1; isSmall && i >= 0; --i) {
        for (qsizetype j = now.size() - 1; j >= 0; --j)
            common(i, j) =
                old.at(i) == now.at(j) ? common(i + 1, j + 1) + 1 : std::max(common(i + 1, j), common(i, j + 1));
    }

    std::vector<LineChange> changes;
    for (qsizetype i = 0, j = 0; i < old.size() || j < now.size();) {
        const bool hasBoth = i < old.size() && j < now.size();
        if (hasBoth && old[i] == now[j]) {
            ++i;
            ++j;
        } else if (hasBoth ? !isSmall || common(i + 1, j) >= common(i, j + 1) : i < old.size()) {
            changes.push_back({false, static_cast<int>(skipped + i + 1), old[i]});
            ++i;
        } else {
            changes.push_back({true, static_cast<int>(skipped + j + 1), now[j]});
            ++j;
        }
    }
    return changes;
}

std::vector<int> earlierLines(const QByteArray& before, const QByteArray& after)
{
    std::set<int> removed;
    std::set<int> added;
    for (const LineChange& change : lineChanges(before, after))
        (change.isAdded ? added : removed).insert(change.line);
    std::vector<int> earlier(after.count('\n') + 2);
    for (int line = 1, old = 1; line < std::ssize(earlier); ++line) {
        while (!added.contains(line) && removed.contains(old))
            ++old;
        if (!added.contains(line) || removed.contains(old))
            earlier[line] = old++;
    }
    return earlier;
}

} // namespace kp
