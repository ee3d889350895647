#pragma once

#include "core/client/JobThread.h"
#include "ui/Widgets.h"
#include "ui/data/ViewerPage.h"

#include <QTimer>

class QSpinBox;

namespace kp {

/// One buffer or image, in the version and on the page that the user chooses.
class Viewer : public QWidget {
    Q_OBJECT

public:
    enum Page { PictureView, TableView, PlotView, StatisticsView, CloudView };

    /// Snapshots have no versions but the one before, and their differences from that are always marked.
    enum class Subject { Results, Snapshots };

    explicit Viewer(Subject subject = Subject::Results);

    void show(const Results& results, const QString& name);
    using QWidget::show;
    void showPage(Page page);
    /// Until the user chooses another.
    static Page firstPageFor(const MemoryResult& memory);
    /// Shows the result beside the expected contents or another version, in the table.
    void showBeside(const QString& version);
    void select(Spot spot);
    void setFeedsPointer(bool feeds);

    const Contents& contents() const { return m_contents; }
    /// The index of the selected element, as its buffer counts them however it is read.
    std::optional<std::uint64_t> selectedElement() const;
    /// The buffers that it needs of a run.
    QStringList needs() const;
    /// Makes the picture as it is shown. Null on another page.
    std::function<QImage()> picture();
    /// The present page's; null if it has none.
    QWidget* canvas();
    /// Makes a picture of any later contents of the buffer, as they would be shown. Null without a canvas.
    std::function<QImage(const Array&)> framePainter();
    void say(const QString& text);

signals:
    void needsChanged();
    void selected(kp::Spot spot);
    void pointerMoved(const QPointF& position, bool isDown);
    void menuRequested(const QPoint& globalPosition);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// What the user has chosen for one buffer.
    struct Choices {
        std::optional<Page> page;
        Reading reading;
    };

    QToolButton* readingButton();
    ViewerPage* page();
    void refresh();
    void analyse();
    void presentPage();
    void summarise();
    void saySelection();

    Subject m_subject;
    QTabBar* m_tabs = new QTabBar;
    QComboBox* m_version;
    QComboBox* m_against;
    QSpinBox* m_slice;
    QToolButton* m_readAs;
    QStackedWidget* m_stack = new QStackedWidget;
    std::array<ViewerPage*, 5> m_pages{}; // made when they are first shown
    LineLabel* m_probe = new LineLabel;
    LineLabel* m_summary = new LineLabel({}, QPalette::PlaceholderText);

    Results m_results;
    QString m_name;
    QMap<QString, Choices> m_choices;
    Contents m_contents;
    std::optional<Analysis> m_analysis;
    std::optional<Spot> m_selection;
    bool m_saysSelection = false;
    bool m_feedsPointer = false;
    QTimer m_analysisPause;
    JobThread m_jobs;
};

} // namespace kp
