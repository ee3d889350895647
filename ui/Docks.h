#pragma once

#include "ui/session/Workbench.h"

#include <QMainWindow>

namespace kp {

/// Where the main window's panels lie, and which of them is in front. A panel behind another one is hidden, so that
/// it can leave its work until it is shown.
class Docks {
public:
    /// In the order of the View menu. From Log to Compare, apart from Compiled, they share the bottom.
    enum Id {
        Launch,
        Devices,
        Data,
        Log,
        Output,
        Checks,
        Timeline,
        History,
        Compiled,
        Findings,
        Bench,
        Profile,
        Tune,
        Compare,
        Debug,
        LocalMemory,
        Access,
        Count
    };

    explicit Docks(QMainWindow& window) : m_window(window) {}
    Docks(const Docks&) = delete;
    ~Docks();

    void add(Id id, const QString& title, QWidget* panel);
    /// Once all are added.
    void resetLayout();
    void addCommands(QMenu* menu);

    void bringUp(Id id);
    /// The one that tells most about the outcome, if it deserves the user's attention.
    void bringUpFor(const Outcome& outcome, Cause cause);
    /// Gives it a tab or takes that away, and leaves in front what is.
    void setOffered(Id id, bool isOffered);
    void widen(Id id, int width);

private:
    QMainWindow& m_window;
    std::array<QDockWidget*, Count> m_docks{};
};

} // namespace kp
