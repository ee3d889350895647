#pragma once

#include "ui/session/Workbench.h"

#include <QMainWindow>

namespace kp {

/// Where the main window's panels lie, and which of them is in front. Each kind of work has an arrangement of its own.
/// A panel behind another one is hidden, so that it can leave its work until it is shown.
class Docks : public QObject {
    Q_OBJECT

public:
    /// In the order of the View menu.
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
    enum class Arrangement { Write, Debug, Optimise, Play };

    explicit Docks(QMainWindow& window);
    ~Docks() override;

    void add(Id id, const QString& title, QWidget* panel);
    void addCommands(QMenu* menu);
    /// A button for each arrangement. Call it after `addCommands`.
    QWidget* switcher() const;

    /// Once all are added.
    void restoreLayout();
    void saveLayout() const;
    /// Of the present arrangement.
    void resetLayout();
    void arrange(Arrangement arrangement);

    /// A tool's panel that the present arrangement lacks brings up the arrangement that it belongs to.
    void bringUp(Id id);
    /// The one that tells most about the outcome, if it deserves the user's attention.
    void bringUpFor(const Outcome& outcome, Cause cause);
    /// Gives it a tab or takes that away, and leaves in front what is.
    void setOffered(Id id, bool isOffered);
    void widen(Id id, int width);

signals:
    void arranged(kp::Docks::Arrangement arrangement);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void load(Arrangement arrangement);
    void focus(Id id);
    void tidyTitles();

    QMainWindow& m_window;
    std::array<QDockWidget*, Count> m_docks{};
    Arrangement m_arrangement = Arrangement::Write;
    QList<QAction*> m_arrangements;
    bool m_areMovable = false;
    QTimer m_tidy;
};

} // namespace kp
