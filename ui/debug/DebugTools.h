#pragma once

#include "ui/NoticeBar.h"
#include "ui/data/DataPanel.h"
#include "ui/debug/Checking.h"
#include "ui/editor/EditorArea.h"

namespace kp {

/// The map of unwritten elements, and the offers that lead to a check or to a quicker Sanitize.
class DebugTools : public QObject {
public:
    DebugTools(Workbench& workbench, Checking& checking, EditorArea& area, DataPanel& data);

    void sanitize(bool isQuick);
    /// Of the buffer or image that the Data panel shows.
    void mapUnwritten();

private:
    Workbench& m_workbench;
    Checking& m_checking;
    DataPanel& m_data;
    NoticeBar* m_notice = new NoticeBar("toolNotice");
    QTimer m_slow;
};

} // namespace kp
