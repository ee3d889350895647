#pragma once

#include "core/client/BuildLog.h"
#include "ui/Widgets.h"

namespace kp {

/// Messages with their places, wrapped to the width.
class ProblemList : public QTreeWidget {
    Q_OBJECT

public:
    explicit ProblemList(const QString& name);

    const std::vector<Diagnostic>& problems() const { return m_problems; }
    /// Keeps the selection if they are those that it has.
    void setProblems(const std::vector<Diagnostic>& problems);
    /// Chooses the next or the previous error or warning that has a place. False if there is none.
    bool step(int direction);

signals:
    void chosen(std::size_t row, const kp::Place& place);

private:
    std::vector<Diagnostic> m_problems;
};

} // namespace kp
