#pragma once

#include "ui/data/Viewer.h"
#include "ui/session/Workbench.h"

namespace kp {

/// Takes what a viewer shows out of the window: into a file, the clipboard or a recording. `asShown` is for the picture
/// with its colours, instead of the exact data. A file's ending chooses its format.
class DataExport {
public:
    explicit DataExport(Workbench& workbench) : m_workbench(workbench) {}

    void askAndSave(Viewer& viewer, bool asShown);
    void save(Viewer& viewer, const QString& path, bool asShown);
    void copy(Viewer& viewer, bool asShown);
    /// The animation from its start, as a tool with progress and Stop.
    void askAndRecord(Viewer& viewer, int seconds);

private:
    Workbench& m_workbench;
    JobThread m_jobs;
};

} // namespace kp
