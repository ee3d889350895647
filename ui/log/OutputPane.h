#pragma once

#include "ui/Widgets.h"

namespace kp {

/// What the kernels and the script printed.
class OutputPane : public QWidget {
public:
    OutputPane();

    void setText(const QString& text);

private:
    class Lines;

    Lines* m_lines;
    Pane* m_pane;
};

} // namespace kp
