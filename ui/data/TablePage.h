#pragma once

#include "core/client/JobThread.h"
#include "ui/data/ArrayTable.h"
#include "ui/data/ViewerPage.h"

class QLineEdit;

namespace kp {

/// The table, with its formats and searches.
class TablePage : public ViewerPage {
public:
    TablePage();

    void present(const Contents& contents, const Analysis* analysis) override;
    void select(Spot spot) override;
    void setSlice(std::uint64_t slice) override;
    /// A row for each element, which leaves room for the other contents beside it.
    void showAsList();

private:
    enum Search { ValueSearch, NonFiniteSearch, ChangeSearch, MismatchSearch, AbsenceSearch };

    QMenu* formatMenu();
    QMenu* searchMenu();
    void restyle();
    void goToTyped();
    void find(Search search);

    ArrayTable* m_table = new ArrayTable;
    QLineEdit* m_goTo;
    QLineEdit* m_wanted;
    QAction* m_grid = nullptr;
    QAction* m_heat = nullptr;
    Contents m_contents;
    TableStyle m_style;
    Interval m_range;
    Search m_lastSearch = ValueSearch;
    JobThread m_jobs;
};

} // namespace kp
