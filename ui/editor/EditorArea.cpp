#include "ui/editor/EditorArea.h"

#include "core/client/Outcome.h"
#include "ui/editor/TextCommands.h"

#include <QFileInfo>
#include <QMenu>
#include <QPointer>
#include <QSettings>

namespace kp {

EditorArea::EditorArea()
    : m_column(columnOf({m_notice, m_split, m_find}, 1)), m_zoom(QSettings().value("editor/zoom").toInt())
{
    fillWith(this, m_column);
    m_pad->setCheckable(true);
    m_tabs->setCornerWidget(rowOf({m_pad}));
    const auto followTab = [this] {
        m_pad->setEnabled(m_tabs->partnerOf(m_tabs->current()) != nullptr);
        m_pad->setChecked(m_tabs->current() && m_tabs->current()->isPad());
    };
    connect(m_tabs, &QTabWidget::currentChanged, m_pad, followTab);
    connect(m_tabs, &EditorTabs::documentsChanged, m_pad, followTab);
    connect(m_pad, &QToolButton::clicked, this, &EditorArea::showPartner);
    connect(m_tabs, &EditorTabs::conflicted, this, &EditorArea::askAboutConflict);
    connect(m_tabs, &EditorTabs::added, this, [this](Document* document) {
        document->zoomTo(m_zoom);
        connect(document, &QsciScintillaBase::SCN_ZOOM, this,
                [this, document] { setZoom(static_cast<int>(document->SendScintilla(QsciScintilla::SCI_GETZOOM))); });
    });
}

void EditorArea::addBar(QWidget* bar, bool isAbove)
{
    static_cast<QBoxLayout*>(m_column->layout())->insertWidget(isAbove ? 0 : -1, bar);
}

void EditorArea::addCornerButton(QWidget* button)
{
    m_tabs->cornerWidget()->layout()->addWidget(button);
}

void EditorArea::showPartner()
{
    if (Document* partner = m_tabs->partnerOf(m_tabs->current())) {
        m_tabs->setCurrentWidget(partner);
        partner->setFocus();
    }
}

void EditorArea::setZoom(int zoom)
{
    if (std::exchange(m_zoom, std::clamp(zoom, -6, 20)) == m_zoom)
        return;
    QSettings().setValue("editor/zoom", m_zoom);
    m_split->setZoom(m_zoom);
    for (Document* document : m_tabs->documents())
        document->zoomTo(m_zoom);
}

void EditorArea::askAboutConflict(Document* conflicting)
{
    const QPointer<Document> document = conflicting;
    const auto reload = [this, document] {
        Outcome outcome;
        recordFailure(outcome, [&] { document ? document->reload() : void(); });
        if (outcome.status != Status::Ok)
            emit failed(outcome.message);
    };
    const auto keep = [document, time = QFileInfo(document->path()).lastModified()] {
        document ? document->keepOwnText(time) : void();
    };
    m_notice->offer(
        phrase("%1 has changed on disk, and has unsaved changes here. After Reload, Undo brings yours back.",
               document->name()),
        {{"Reload", reload}, {"Keep mine", keep}});
    connect(document, &Document::modificationChanged, m_notice, &QWidget::hide, Qt::SingleShotConnection);
}

void EditorArea::addCommand(QMenu* menu, const QString& title, const QStringList& keys,
                            const std::function<void(Document&)>& command)
{
    QAction* action = menu->addAction(title, this, [this, command] { command(*m_tabs->current()); });
    if (!keys.isEmpty())
        action->setShortcuts(QKeySequence::listFromString(keys.join("; ")));
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addAction(action);
}

void EditorArea::addEditCommands(QMenu* menu)
{
    menu->addSeparator();
    addCommand(menu, "&Find…", {"Ctrl+F"}, [this](Document&) { m_find->open(FindBar::Mode::Find); });
    addCommand(menu, "Find &Next", {"F3"}, [this](Document&) { m_find->step(1); });
    addCommand(menu, "Find Pre&vious", {"Shift+F3"}, [this](Document&) { m_find->step(-1); });
    addCommand(menu, "R&eplace…", {"Ctrl+H"}, [this](Document&) { m_find->open(FindBar::Mode::Replace); });
    addCommand(menu, "Go to &Line…", {"Ctrl+G", "Ctrl+L"}, [this](Document&) { m_find->open(FindBar::Mode::Line); });
    menu->addSeparator();
    addCommand(menu, "&Select the Next Occurrence", {"Ctrl+D"}, selectNextOccurrence);
    addCommand(menu, "Toggle Co&mment", {"Ctrl+/"}, toggleComment);
    for (const bool indents : {true, false}) {
        addCommand(menu, indents ? "&Indent\tTab" : "Unin&dent\tShift+Tab", {}, [indents](Document& document) {
            document.SendScintilla(indents ? QsciScintilla::SCI_TAB : QsciScintilla::SCI_BACKTAB);
        });
    }
    addCommand(menu, "Fold or Unfold This &Block", {"Ctrl+."}, [](Document& document) {
        const long line = document.placeAt(document.caret()).line - 1;
        const bool isHead =
            document.SendScintilla(QsciScintilla::SCI_GETFOLDLEVEL, line) & QsciScintilla::SC_FOLDLEVELHEADERFLAG;
        const auto head =
            static_cast<int>(isHead ? line : document.SendScintilla(QsciScintilla::SCI_GETFOLDPARENT, line));
        if (head >= 0) {
            document.setCursorPosition(head, 0);
            document.foldLine(head);
        }
    });
    addCommand(menu, "Fold or Unfold &All", {"Ctrl+Shift+A"}, [](Document& document) { document.foldAll(); });
    addCommand(menu, "Go to the Matching Brace", {"Ctrl+M"},
               [](Document& document) { document.moveToMatchingBrace(); });
    addCommand(menu, "F&ormat with clang-format", {"Ctrl+Shift+I"}, [this](Document& document) {
        formatDocument(document, [this](const QString& message) { emit failed(message); });
    });
    QMenu* insert = menu->addMenu("Insert a &Snippet");
    for (const Snippet& snippet : snippets()) {
        addCommand(insert, snippet.title + '\t' + snippet.name, {}, [&snippet](Document& document) {
            document.replaceWithSnippet(document.caret(), document.caret(), snippet.text);
        });
    }
}

void EditorArea::addViewCommands(QMenu* menu)
{
    menu->addAction("&Editor", QKeySequence("Alt+0"), this, [this] { m_tabs->current()->setFocus(); });
    menu->addAction("&Kernel or Pad", QKeySequence("Alt+O"), this, &EditorArea::showPartner);
    menu->addAction("&Next Tab", QKeySequence("Ctrl+PgDown"), this, [this] { m_tabs->step(1); });
    menu->addAction("&Previous Tab", QKeySequence("Ctrl+PgUp"), this, [this] { m_tabs->step(-1); });
    menu->addAction("Split or &Join the Editor", QKeySequence("Ctrl+\\"), this,
                    [this] { m_split->setSplit(!m_split->isSplit()); });
    menu->addAction("&Other Half of the Editor", QKeySequence("Ctrl+Tab"), this, [this] { m_split->changeSides(); });
    menu->addSeparator();
    addCommand(menu, "&Larger Text", {"Ctrl++", "Ctrl+="}, [this](Document&) { setZoom(m_zoom + 1); });
    addCommand(menu, "&Smaller Text", {"Ctrl+-"}, [this](Document&) { setZoom(m_zoom - 1); });
    addCommand(menu, "Normal Te&xt", {"Ctrl+0"}, [this](Document&) { setZoom(0); });
}

} // namespace kp
