#pragma once

#include "ui/NoticeBar.h"
#include "ui/data/DataPanel.h"
#include "ui/editor/EditorArea.h"

namespace kp {

/// Sanitize and the map of unwritten elements, with the offers that lead to them.
class DebugTools : public QObject {
public:
    DebugTools(Workbench& workbench, EditorArea& area, DataPanel& data);

    void sanitize(bool isQuick);
    /// Of the buffer or image that the Data panel shows.
    void mapUnwritten();

private:
    Workbench& m_workbench;
    DataPanel& m_data;
    NoticeBar* m_notice = new NoticeBar("toolNotice");
    QTimer m_slow;
};

} // namespace kp
