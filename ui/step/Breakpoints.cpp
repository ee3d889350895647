#include "ui/step/Breakpoints.h"

#include <QContextMenuEvent>
#include <QLineEdit>

namespace kp {
namespace {

constexpr int markerMargin = 1;

bool isSource(const Document& document)
{
    return !document.isPad() && !document.isScript();
}

} // namespace

Breakpoints::Breakpoints(EditorArea& area, ActivePad& pad)
    : m_pad(pad), m_condition(searchField("condition", "A condition in OpenCL C, such as isnan(sum); Enter sets it"))
{
    QToolButton* close = iconButton("close", "Close (Esc)");
    m_bar = rowOf({m_title, m_condition, close}, 1, 3);
    m_bar->hide();
    area.addBar(m_bar, false);
    const auto finish = [this] {
        m_bar->hide();
        if (m_asked.document)
            m_asked.document->setFocus();
    };
    connect(close, &QToolButton::clicked, this, finish);
    m_condition->addAction("Close", QKeySequence::Cancel, this, finish)->setShortcutContext(Qt::WidgetShortcut);
    connect(m_condition, &QLineEdit::returnPressed, this, [this, finish] {
        if (m_asked.line() >= 0)
            set(*m_asked.document, m_asked.line(), m_condition->text().trimmed());
        finish();
    });

    connect(&area.tabs(), &EditorTabs::added, this, [this](Document* document) {
        document->setMarginSensitivity(markerMargin, true);
        connect(document, &QsciScintilla::marginClicked, this, [this, document](int margin, int line) {
            if (margin == markerMargin)
                toggle(*document, line);
        });
        document->viewport()->installEventFilter(this);
    });
}

bool Breakpoints::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::ContextMenu)
        return false;
    auto* document = static_cast<Document*>(watched->parent());
    const auto* click = static_cast<QContextMenuEvent*>(event);
    if (click->reason() != QContextMenuEvent::Mouse || !isSource(*document) ||
        click->x() >= document->marginWidth(0) + document->marginWidth(markerMargin))
        return false;
    const long position = document->SendScintilla(QsciScintilla::SCI_POSITIONFROMPOINT, click->x(), click->y());
    askForCondition(*document, document->placeAt(position).line - 1);
    return true;
}

std::vector<Breakpoint> Breakpoints::all() const
{
    std::vector<Breakpoint> all;
    for (const Mark& mark : m_marks) {
        if (mark.line() >= 0 && m_pad.uses(mark.document))
            all.push_back({{mark.document->path(), mark.line() + 1}, mark.condition});
    }
    return all;
}

QString Breakpoints::conditionAt(const Document& document, int line) const
{
    const auto found = std::ranges::find_if(
        m_marks, [&](const Mark& mark) { return mark.document == &document && mark.line() == line; });
    return found == m_marks.end() ? QString() : found->condition;
}

bool Breakpoints::remove(Document& document, int line)
{
    return std::erase_if(m_marks, [&](const Mark& mark) {
               const bool isThere = mark.document == &document && mark.line() == line;
               if (isThere)
                   document.markerDeleteHandle(mark.handle);
               return isThere;
           }) > 0;
}

void Breakpoints::set(Document& document, int line, const QString& condition)
{
    remove(document, line);
    const int marker = condition.isEmpty() ? CodeEditor::BreakpointMark : CodeEditor::ConditionMark;
    m_marks.push_back({&document, document.markerAdd(line, marker), condition});
    emit changed();
}

void Breakpoints::toggle(Document& document, int line)
{
    if (remove(document, line))
        emit changed();
    else if (isSource(document))
        set(document, line, {});
}

void Breakpoints::askForCondition(Document& document, int line)
{
    if (!isSource(document))
        return;
    const QString condition = conditionAt(document, line);
    set(document, line, condition);
    m_asked = m_marks.back();
    m_title->setText(phrase("Stop on line %1 if", line + 1));
    m_condition->setText(condition);
    m_bar->show();
    m_condition->setFocus();
}

void Breakpoints::removeAll()
{
    for (const Mark& mark : std::exchange(m_marks, {})) {
        if (mark.document)
            mark.document->markerDeleteHandle(mark.handle);
    }
    emit changed();
}

} // namespace kp
