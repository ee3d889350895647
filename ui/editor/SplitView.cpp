#include "ui/editor/SplitView.h"

#include <QKeyEvent>
#include <QTabBar>
#include <QTimer>

namespace kp {
namespace {

struct Viewpoint {
    int firstLine;
    long anchor;
    long caret;

    static Viewpoint of(const CodeEditor& editor)
    {
        return {editor.firstVisibleLine(), editor.SendScintilla(QsciScintilla::SCI_GETANCHOR), editor.caret()};
    }
    void applyTo(CodeEditor& editor) const
    {
        editor.SendScintilla(QsciScintilla::SCI_SETSEL, anchor, caret);
        editor.setFirstVisibleLine(firstLine);
    }
};

} // namespace

SplitView::SplitView(EditorTabs* tabs) : m_tabs(tabs)
{
    setChildrenCollapsible(false);
    addWidget(tabs);
    connect(tabs, &EditorTabs::closing, this, [this](const Document* document) {
        if (document == m_shown)
            setSplit(false);
    });
    connect(tabs, &EditorTabs::documentsChanged, this, [this] {
        if (m_shown)
            m_title->setLine(m_shown->name());
    });
}

void SplitView::setSplit(bool isOn)
{
    if (isOn == isSplit())
        return;
    if (!isOn) {
        m_shown.clear();
        m_side->hide();
        std::exchange(m_side, nullptr)->deleteLater(); // its button may be what has led here
        return;
    }
    m_view = new CodeEditor;
    m_view->setObjectName("secondEditor");
    m_view->setAccessibleName("The other half of the editor");
    m_view->installEventFilter(this);
    m_view->viewport()->installEventFilter(this);
    m_title = new LineLabel({}, QPalette::PlaceholderText);
    QToolButton* close = iconButton("close", "Close this half");
    connect(close, &QToolButton::clicked, this, [this] { setSplit(false); });
    QWidget* head = rowOf({m_title, close}, 0);
    head->layout()->setContentsMargins(8, 0, 0, 0);
    head->setFixedHeight(m_tabs->tabBar()->height());
    m_side = columnOf({head, m_view}, 1);
    setOrientation(width() >= 1000 ? Qt::Horizontal : Qt::Vertical);
    addWidget(m_side);
    setSizes({10'000, 10'000});
    Document* partner = m_tabs->partnerOf(m_tabs->current());
    showInSide(partner ? partner : m_tabs->current());
}

void SplitView::showInSide(Document* document)
{
    m_shown = document;
    m_view->setEolMode(document->eolMode()); // the shared text gets the view's
    m_view->setDocument(document->document());
    m_view->setLanguageFor(document->path());
    m_title->setLine(document->name());
    setZoom(static_cast<int>(document->SendScintilla(QsciScintilla::SCI_GETZOOM)));
    Viewpoint::of(*document).applyTo(*m_view);
}

void SplitView::setZoom(int zoom)
{
    if (isSplit())
        m_view->zoomTo(zoom);
}

void SplitView::changeSides()
{
    if (!m_shown)
        return;
    Document* wanted = m_shown;
    const Viewpoint there = Viewpoint::of(*m_view);
    const QList<int> before = sizes();
    showInSide(m_tabs->current());
    insertWidget(0, widget(1));
    setSizes(before);
    m_tabs->setCurrentWidget(wanted);
    there.applyTo(*wanted);
    wanted->setFocus();
}

bool SplitView::eventFilter(QObject* watched, QEvent* event)
{
    const bool isByKey =
        event->type() == QEvent::FocusIn && static_cast<QFocusEvent*>(event)->reason() != Qt::MouseFocusReason;
    if (event->type() == QEvent::MouseButtonRelease || isByKey)
        QTimer::singleShot(0, this, [this] { isSplit() && m_view->hasFocus() ? changeSides() : void(); });
    return QSplitter::eventFilter(watched, event);
}

} // namespace kp
