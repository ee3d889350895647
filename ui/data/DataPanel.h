#pragma once

#include "core/jobs/measure/OutputDifference.h"
#include "ui/data/DataExport.h"

class QSplitter;

namespace kp {

/// The buffers and images of the last run, in one viewer or in two that share their selection.
class DataPanel : public QWidget {
    Q_OBJECT

public:
    explicit DataPanel(Workbench& workbench);

    /// Its commands, for the menu bar.
    QMenu* menu() const { return m_menu; }
    QMenu* recordMenu() const { return m_recordMenu; }
    /// Below the views, also while there is no result.
    void addBar(QWidget* bar);
    /// Their keys work in the full screen too.
    void addFullScreenActions(const QList<QAction*>& actions) { m_fullScreenActions += actions; }
    const QString& chosen() const { return m_chosen; }
    void choose(const QString& name, std::optional<Spot> spot = {});
    /// Shows its element, or the nearest one.
    void showFinding(const Finding& finding);
    /// Shows the element in the table, with the check's expected value beside it.
    void showMismatch(int check, const Mismatch& mismatch);
    /// The same, beside one of the `versions` or another buffer.
    void showBeside(const QString& name, const QString& version, Spot spot);
    /// Shows `result`, and in it the first element that differs beside that of `other`, which has that title.
    void showDifference(const RunResult& result, const RunResult& other, const QString& title,
                        const OutputDifference& difference);
    void keepAsExpected();
    /// Emits `debugRequested` for the selected element, or says that there is none.
    void debugSelected();
    /// The ending chooses the format. `asShown` is for the picture with its colours, instead of the exact data.
    void save(const QString& path, bool asShown);

    void setAnimating(bool isAnimating);
    /// The buffers that are being looked at; nothing if that is not known yet.
    std::optional<QStringList> needs() const;

signals:
    void pointerMoved(const QPointF& position, bool isDown);
    /// One of its commands has something to show.
    void raiseRequested();
    void debugRequested(const QString& name, std::uint64_t index);
    void widthWanted(int width);

private:
    void addCommands();
    Viewer* addViewer();
    void offerDebugging(const Viewer& viewer, const QPoint& globalPosition);
    void setSecondView(bool isOn);
    void listMemories();
    void showChosen();
    void fetchMissing();
    void followPad();
    void toggleFullScreen();
    /// Says so if there is none.
    bool hasResult();

    Workbench& m_workbench;
    Results m_results;
    QString m_chosen;
    QPointer<Document> m_pad;
    QMap<QString, QString> m_chosenByPad;
    bool m_isAnimating = false;
    QMenu* m_menu;
    QMenu* m_recordMenu = nullptr;
    QList<QAction*> m_fullScreenActions;
    QPointer<QWidget> m_fullScreen;
    QTreeWidget* m_list = listWidget({"Name", "Type", "Size", "Check"});
    QSplitter* m_splitter;
    Pane* m_views;
    std::function<void()> m_whenFetched; // goes to a place in contents that are still on their way
    bool m_isCompleting = false;
    QList<Viewer*> m_viewers; // none until the first result
    QComboBox* m_secondName = narrowComboBox("secondName", "The buffer or image of the second view");
    LineLabel* m_stale = new LineLabel("From before your last change; F5 runs it again");
    QToolButton* m_split;
    Pane* m_pane = nullptr;
    DataExport m_export{m_workbench};
};

} // namespace kp
