#pragma once

#include "ui/data/Viewer.h"
#include "ui/step/Stepper.h"

namespace kp {

/// The local memory of the recorded work-item's group, as it was at the last barrier.
class LocalMemoryPane : public QWidget {
public:
    explicit LocalMemoryPane(Stepper& stepper);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void goToBarrier(Direction direction);

    Stepper& m_stepper;
    LineLabel* m_title = new LineLabel;
    QComboBox* m_name;
    Viewer* m_viewer = nullptr; // made for the first snapshot
    QWidget* m_content;
    Pane* m_pane;
    std::optional<std::size_t> m_barrier; // the one that is shown
    Results m_results;
};

} // namespace kp
