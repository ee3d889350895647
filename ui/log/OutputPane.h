#pragma once

#include "core/client/JobThread.h"
#include "ui/Widgets.h"
#include "ui/session/ShownResults.h"

namespace kp {

/// What the kernels and the script printed, or the lines of it that have some text.
class OutputPane : public QWidget {
public:
    explicit OutputPane(const ShownResults& results);

private:
    class Lines;

    void refresh();

    QString m_text;
    Lines* m_lines;
    QLineEdit* m_filter = searchField("outputFilter", "Show only lines with this text");
    QLabel* m_count = new QLabel;
    Pane* m_pane;
    JobThread m_jobs;
};

} // namespace kp
