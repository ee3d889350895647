#pragma once

#include "core/data/Statistics.h"
#include "ui/Widgets.h"
#include "ui/data/ArrayTable.h"
#include "ui/data/ImageView.h"
#include "ui/session/Workbench.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

namespace kp {

/// The buffers and images of the last run, as a table or a picture.
class DataPanel : public QWidget {
    Q_OBJECT

public:
    explicit DataPanel(Workbench& workbench);

    /// Shows the element in the table, with the check's expected value beside it.
    void showMismatch(int check, const Mismatch& mismatch);
    void keepAsExpected();
    void askAndSave();

signals:
    void failed(const QString& message);

private:
    enum View { PictureView, TableView };
    enum Version { Final, Initial };

    void listMemories();
    void chooseMemory();
    void showArray();
    void showPicture();
    /// Null if there is none.
    const MemoryResult* memory() const;
    Array shownArray() const;
    std::optional<CheckResult> shownCheck() const;

    Workbench& m_workbench;
    std::shared_ptr<const RunResult> m_result;
    QTreeWidget* m_list = listWidget({"Name", "Type", "Size", "Check"});
    QTabBar* m_views = new QTabBar;
    QComboBox* m_version = new QComboBox;
    QComboBox* m_channel = new QComboBox;
    QToolButton* m_autoRange = new QToolButton;
    QSpinBox* m_slice = new QSpinBox;
    QLineEdit* m_goTo = new QLineEdit;
    ImageView* m_image = new ImageView;
    ArrayTable* m_table = new ArrayTable;
    LineLabel* m_stale = new LineLabel("From before your last change; F5 runs it again");
    LineLabel* m_probe = new LineLabel;
    LineLabel* m_summary = new LineLabel({}, QPalette::PlaceholderText);
    Pane* m_pane = nullptr;

    QString m_chosen;
    QMap<QString, int> m_viewOf;
    int m_preferredCheck = -1;
    std::vector<Statistics> m_statistics;
    JobThread m_jobs;
};

} // namespace kp
