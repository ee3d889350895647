#pragma once

#include "ui/measure/ToolPane.h"
#include "ui/measure/TunePlot.h"

namespace kp {

/// A search's variants as they are found, and the way from one of them into the pad.
class TunePane : public ToolPane {
public:
    explicit TunePane(Workbench& workbench);

    void start();
    void saveCsv(const QString& path);

private:
    void showReport(const std::shared_ptr<const TuneReport>& report);
    void updateButtons();
    /// The selected one, or else the best. Null if it has failed.
    const Variant* chosen() const;

    std::shared_ptr<const TuneReport> m_report;
    int m_searches = 0;
    QTreeWidget* m_list = listWidget({});
    TunePlot* m_plot = new TunePlot;
    QComboBox* m_budget = narrowComboBox("budget", "After this time, a search begins no further variant");
    QToolButton* m_apply = textButton("Apply", "Writes the selected variant, or else the best, into the pad");
    QToolButton* m_csv = textButton("CSV…", "Saves all variants");
};

} // namespace kp
