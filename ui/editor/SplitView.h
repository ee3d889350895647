#pragma once

#include "ui/Widgets.h"
#include "ui/editor/EditorTabs.h"

#include <QPointer>
#include <QSplitter>

namespace kp {

/// The tabs, and on request a second view of any document beside them. When that view is clicked or typed in, the two
/// change places, so that completion, search and the other tools always have a real tab to work on.
class SplitView : public QSplitter {
public:
    explicit SplitView(EditorTabs* tabs);

    bool isSplit() const { return m_side != nullptr; }
    /// With the current tab's pad or kernel, or else with its own text again.
    void setSplit(bool isOn);
    /// Moves the focus to the other half.
    void changeSides();
    void setZoom(int zoom);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showInSide(Document* document);

    EditorTabs* m_tabs;
    QWidget* m_side = nullptr;
    LineLabel* m_title = nullptr;
    CodeEditor* m_view = nullptr;
    QPointer<Document> m_shown;
};

} // namespace kp
