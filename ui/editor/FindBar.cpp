#include "ui/editor/FindBar.h"

#include <QAction>
#include <QApplication>
#include <QLineEdit>

namespace kp {

using Q = QsciScintilla;

FindBar::FindBar(EditorTabs& tabs) : m_tabs(tabs)
{
    QToolButton* previous = iconButton("up", "The one before (Shift+F3)");
    QToolButton* next = iconButton("down", "The next (F3)");
    QToolButton* one = textButton("Replace", "Replace this one, and find the next (Enter)");
    QToolButton* all = textButton("Replace all", "Replace all in this tab");
    QToolButton* close = iconButton("close", "Close (Esc)");
    m_count->setObjectName("matches");
    m_rows = {rowOf({m_wanted, m_count, m_case, m_words, m_pattern, previous, next}, 0, 2),
              rowOf({m_replacement, one, all}, 0, 2), rowOf({m_line}, 0, 2)};
    fillWith(this, rowOf({columnOf({m_rows[0], m_rows[1], m_rows[2]}), columnOf({rowOf({close}, -1, 2), nullptr})}, 0));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();

    for (QToolButton* option : {m_case, m_words, m_pattern}) {
        option->setCheckable(true);
        connect(option, &QToolButton::toggled, this, [this] { step(0); });
    }
    connect(m_wanted, &QLineEdit::textEdited, this, [this] { step(0); });
    connect(m_wanted, &QLineEdit::returnPressed, this,
            [this] { step(QApplication::keyboardModifiers() & Qt::ShiftModifier ? -1 : 1); });
    connect(previous, &QToolButton::clicked, this, [this] { step(-1); });
    connect(next, &QToolButton::clicked, this, [this] { step(1); });
    connect(m_replacement, &QLineEdit::returnPressed, this, &FindBar::replace);
    connect(one, &QToolButton::clicked, this, &FindBar::replace);
    connect(all, &QToolButton::clicked, this, &FindBar::replaceAll);
    connect(m_line, &QLineEdit::returnPressed, this, &FindBar::goToLine);
    connect(close, &QToolButton::clicked, this, [this] {
        m_tabs.current()->setFocus();
        hide();
    });
    addAction("Close", QKeySequence("Esc"), close, &QToolButton::click)
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
}

void FindBar::open(Mode mode)
{
    m_rows[0]->setVisible(mode != Mode::Line);
    m_rows[1]->setVisible(mode == Mode::Replace);
    m_rows[2]->setVisible(mode == Mode::Line);
    if (const QString selected = m_tabs.current()->selectedText();
        mode != Mode::Line && !selected.isEmpty() && !selected.contains('\n'))
        m_wanted->setText(selected);
    m_count->clear();
    show();
    QLineEdit* field = mode == Mode::Line ? m_line : m_wanted;
    field->setFocus();
    field->selectAll();
}

bool FindBar::search(long from, long to)
{
    Document& document = *m_tabs.current();
    const QByteArray wanted = m_wanted->text().toUtf8();
    document.SendScintilla(Q::SCI_SETSEARCHFLAGS,
                           (m_case->isChecked() ? Q::SCFIND_MATCHCASE : 0) |
                               (m_words->isChecked() ? Q::SCFIND_WHOLEWORD : 0) |
                               (m_pattern->isChecked() ? Q::SCFIND_REGEXP | Q::SCFIND_POSIX : 0));
    document.SendScintilla(Q::SCI_SETTARGETRANGE, from, to);
    return !wanted.isEmpty() && document.SendScintilla(Q::SCI_SEARCHINTARGET, static_cast<uintptr_t>(wanted.size()),
                                                       wanted.constData()) >= 0;
}

void FindBar::step(int direction)
{
    if (m_wanted->text().isEmpty() && direction != 0)
        return open(Mode::Find);
    Document& document = *m_tabs.current();
    const long from = document.SendScintilla(direction > 0 ? Q::SCI_GETSELECTIONEND : Q::SCI_GETSELECTIONSTART);
    const long end = direction < 0 ? 0 : document.length();
    if (!search(from, end) && !search(document.length() - end, end))
        return m_count->setText(m_wanted->text().isEmpty() ? "" : "none");
    const long start = document.SendScintilla(Q::SCI_GETTARGETSTART);
    document.ensureLineVisible(document.placeAt(start).line - 1);
    document.SendScintilla(Q::SCI_SETSEL, start, document.SendScintilla(Q::SCI_GETTARGETEND));

    constexpr int mostCounted = 1000;
    int count = 0;
    int own = 0;
    for (long at = 0; count < mostCounted && at <= document.length() && search(at, document.length()); ++count) {
        own += document.SendScintilla(Q::SCI_GETTARGETSTART) <= start;
        at = std::max(document.SendScintilla(Q::SCI_GETTARGETEND), document.SendScintilla(Q::SCI_GETTARGETSTART) + 1);
    }
    m_count->setText(count == mostCounted ? phrase("%1 or more", count) : phrase("%1 of %2", own, count));
}

void FindBar::replaceTarget()
{
    const QByteArray text = m_replacement->text().toUtf8();
    m_tabs.current()->SendScintilla(m_pattern->isChecked() ? Q::SCI_REPLACETARGETRE : Q::SCI_REPLACETARGET,
                                    static_cast<uintptr_t>(text.size()), text.constData());
}

void FindBar::replace()
{
    Document& document = *m_tabs.current();
    const long start = document.SendScintilla(Q::SCI_GETSELECTIONSTART);
    if (search(start, document.length()) && document.SendScintilla(Q::SCI_GETTARGETSTART) == start &&
        document.SendScintilla(Q::SCI_GETTARGETEND) == document.SendScintilla(Q::SCI_GETSELECTIONEND)) {
        replaceTarget();
        document.SendScintilla(Q::SCI_GOTOPOS, document.SendScintilla(Q::SCI_GETTARGETEND));
    }
    step(1);
}

void FindBar::replaceAll()
{
    Document& document = *m_tabs.current();
    int count = 0;
    {
        const QSignalBlocker quiet(m_tabs); // a pad's form would follow each single one
        document.beginUndoAction();
        // All are found first, and replaced from the end: a pattern must not see what replacing has made.
        std::vector<std::pair<long, long>> matches;
        for (long at = 0; at <= document.length() && search(at, document.length());) {
            matches.emplace_back(document.SendScintilla(Q::SCI_GETTARGETSTART),
                                 document.SendScintilla(Q::SCI_GETTARGETEND));
            at = std::max(matches.back().second, matches.back().first + 1);
        }
        for (; !matches.empty(); matches.pop_back(), ++count) {
            search(matches.back().first, matches.back().second); // for the pattern's groups
            document.SendScintilla(Q::SCI_SETTARGETRANGE, matches.back().first, matches.back().second);
            replaceTarget();
        }
        document.endUndoAction();
    }
    if (count > 0)
        emit m_tabs.edited(&document);
    m_count->setText(phrase("%1 replaced", count));
}

void FindBar::goToLine()
{
    const int line = m_line->text().section(':', 0, 0).toInt();
    if (line < 1)
        return m_line->selectAll();
    m_tabs.current()->goTo({{}, line, m_line->text().section(':', 1, 1).toInt()});
    hide();
}

} // namespace kp
