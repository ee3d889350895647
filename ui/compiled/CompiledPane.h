#pragma once

#include "core/jobs/compiled/Compiled.h"
#include "ui/Widgets.h"
#include "ui/compiled/ListingView.h"
#include "ui/measure/History.h"

namespace kp {

/// What the driver, or a compiler for another GPU, made of the program. It follows the builds while it can be seen,
/// with an engine of its own: asking PoCL for a binary compiles every kernel, and a run must not wait for that.
class CompiledPane : public QWidget {
public:
    CompiledPane(Workbench& workbench, EditorTabs& tabs, History& history);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Answer {
        Outcome outcome;
        Compiled compiled;
        QString changes; ///< against the baseline
    };

    QString target() const;
    void refresh();
    void showAnswer(const Answer& answer);
    void search(bool skips);

    Workbench& m_workbench;
    History& m_history;
    QComboBox* m_target =
        narrowComboBox("compiledTarget", "The GPU to compile for; type any name that its compiler knows");
    QLineEdit* m_wanted = searchField("listingSearch", "Find");
    QLabel* m_matches = new QLabel;
    QToolButton* m_compares = textButton("Changes", "Marks what differs from the code of the pinned baseline");
    QTreeWidget* m_kernels = listWidget({});
    LineLabel* m_form = new LineLabel({}, QPalette::PlaceholderText);
    ListingView* m_listing;
    Pane* m_pane;

    QByteArray m_shown; // all that the listing depends on
    Runner m_runner;
    JobThread m_jobs;
};

} // namespace kp
