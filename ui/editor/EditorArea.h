#pragma once

#include "ui/NoticeBar.h"
#include "ui/editor/FindBar.h"
#include "ui/editor/SplitView.h"

namespace kp {

/// The tabs with the bars around them, and the commands that work on text alone.
class EditorArea : public QWidget {
    Q_OBJECT

public:
    EditorArea();

    EditorTabs& tabs() { return *m_tabs; }
    /// For what concerns files.
    NoticeBar& notice() { return *m_notice; }
    void addBar(QWidget* bar, bool isAbove);
    void addEditCommands(QMenu* menu);
    /// Tabs, the split and the size of the text.
    void addViewCommands(QMenu* menu);
    /// At the right end of the tabs.
    void addCornerButton(QWidget* button);
    /// Its keys work only while the focus is here, since other panels have the same.
    void addCommand(QMenu* menu, const QString& title, const QStringList& keys,
                    const std::function<void(Document&)>& command);

signals:
    void failed(const QString& message);

private:
    void askAboutConflict(Document* document);
    void setZoom(int zoom);
    void showPartner();

    EditorTabs* m_tabs = new EditorTabs;
    SplitView* m_split = new SplitView(m_tabs);
    QToolButton* m_pad = textButton("Pad", "Show the pad's text in this tab, or the kernel again (Alt+O)");
    NoticeBar* m_notice = new NoticeBar("fileNotice");
    FindBar* m_find = new FindBar(*m_tabs);
    QWidget* m_column;
    int m_zoom;
};

} // namespace kp
