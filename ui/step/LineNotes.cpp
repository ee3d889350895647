#include "ui/step/LineNotes.h"

#include "ui/Theme.h"

#include <QPainter>

namespace kp {

LineNotes::LineNotes(Document& document, Source source)
    : QWidget(document.viewport()), m_document(document), m_source(std::move(source))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    resize(document.viewport()->size());
    document.viewport()->installEventFilter(this);
    connect(&document, &QsciScintilla::textChanged, this, &LineNotes::renew);
    show();
}

void LineNotes::renew()
{
    m_notes.clear();
    update();
}

bool LineNotes::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        resize(parentWidget()->size());
    if (event->type() == QEvent::PaletteChange)
        renew();
    return false;
}

void LineNotes::paintEvent(QPaintEvent*)
{
    using Editor = QsciScintilla;
    QPainter painter(this);
    QFont font = codeFont();
    font.setPointSizeF(
        std::max(font.pointSizeF() + static_cast<double>(m_document.SendScintilla(Editor::SCI_GETZOOM)) - 0.5, 2.0));
    font.setItalic(true);
    painter.setFont(font);
    painter.setClipRect(rect().adjusted(m_document.marginsWidth(), 0, 0, 0));

    const long firstRow = m_document.firstVisibleLine();
    int lastLine = -1;
    for (long row = firstRow; row <= firstRow + m_document.SendScintilla(Editor::SCI_LINESONSCREEN); ++row) {
        const auto line = static_cast<int>(m_document.SendScintilla(Editor::SCI_DOCLINEFROMVISIBLE, row));
        if (std::exchange(lastLine, line) == line || line >= m_document.lines())
            continue;
        if (!m_notes.contains(line))
            m_notes[line] = m_source(line);
        const Note& note = m_notes[line];
        QRect place = m_document.rectAt(m_document.SendScintilla(Editor::SCI_GETLINEENDPOSITION, line));
        place.setLeft(place.left() + painter.fontMetrics().horizontalAdvance("mm"));
        place.setRight(width() - 4);
        painter.setPen(note.colour);
        painter.drawText(place, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(note.text, Qt::ElideRight, place.width()));
    }
}

} // namespace kp
