#pragma once

#include "ui/editor/Document.h"

namespace kp {

/// Paints a text after the end of each visible line of a document, over its viewport.
class LineNotes : public QWidget {
public:
    struct Note {
        QString text;
        QColor colour;
    };
    /// Lines count from 0.
    using Source = std::function<Note(int line)>;

    LineNotes(Document& document, Source source);

    /// Asks for the notes again.
    void renew();

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Document& m_document;
    Source m_source;
    QHash<int, Note> m_notes;
};

} // namespace kp
