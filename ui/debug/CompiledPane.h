#pragma once

#include "core/jobs/debug/Compiled.h"
#include "ui/Widgets.h"
#include "ui/session/Workbench.h"

namespace kp {

/// What the driver made of the program. It follows the builds while it can be seen, with an engine of its own: asking
/// PoCL for a binary compiles every kernel, and a run must not wait for that.
class CompiledPane : public QWidget {
public:
    explicit CompiledPane(Workbench& workbench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showCompiled(const Compiled& compiled);

    Workbench& m_workbench;
    QTreeWidget* m_kernels =
        listWidget({"Kernel", "Largest group", "Local memory", "Private memory", "Registers", "Spilled"});
    LineLabel* m_form = new LineLabel({}, QPalette::PlaceholderText);
    CodeEditor* m_listing = new CodeEditor;
    Pane* m_pane;

    QByteArray m_shown; // all that the listing depends on
    Runner m_runner;
    JobThread m_jobs;
};

} // namespace kp
