#include "ui/editor/CodeEditor.h"

#include "ui/Theme.h"
#include "ui/editor/Lexers.h"

#include <QApplication>
#include <QDragEnterEvent>
#include <QMimeData>
#include <QRegularExpression>
#include <Qsci/qscilexer.h>

namespace kp {
namespace {

// The number of both the margin's marker and the underline. Messages use a style above those of any lexer.
constexpr int errorMark = 8;
constexpr int warningMark = 9;
constexpr int firstMessageStyle = 200;

QColor blended(const QColor& base, const QColor& tint, float share)
{
    const auto mix = [&](float a, float b) { return a + (b - a) * share; };
    return QColor::fromRgbF(mix(base.redF(), tint.redF()), mix(base.greenF(), tint.greenF()),
                            mix(base.blueF(), tint.blueF()));
}

} // namespace

CodeEditor::CodeEditor()
{
    setUtf8(true);
    setFrameShape(QFrame::NoFrame);
    setTabWidth(4);
    setIndentationsUseTabs(false);
    setAutoIndent(true);
    setBackspaceUnindents(true);
    setBraceMatching(SloppyBraceMatch);
    setCaretLineVisible(true);
    setExtraAscent(1);
    setExtraDescent(1);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setMarginLineNumbers(0, true);
    setMarginWidth(1, 14);
    setAnnotationDisplay(AnnotationStandard);
    for (const int mark : {errorMark, warningMark}) {
        markerDefine(Circle, mark);
        indicatorDefine(SquigglePixmapIndicator, mark);
    }
    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitLineNumbers);
}

QByteArray CodeEditor::bytes() const
{
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)), length()};
}

void CodeEditor::replaceBytes(const QByteArray& wanted)
{
    const QByteArray present = bytes();
    if (present == wanted)
        return;
    const qsizetype head = std::ranges::mismatch(present, wanted).in1 - present.begin();
    const qsizetype tail =
        std::mismatch(present.rbegin(), present.rend() - head, wanted.rbegin(), wanted.rend() - head).first -
        present.rbegin();
    m_isReplacing = true;
    SendScintilla(SCI_SETTARGETRANGE, static_cast<unsigned long>(head), static_cast<long>(present.size() - tail));
    SendScintilla(SCI_REPLACETARGET, static_cast<uintptr_t>(wanted.size() - head - tail), wanted.constData() + head);
    m_isReplacing = false;
    emit textChanged();
}

void CodeEditor::setLanguageFor(const QString& path)
{
    m_languagePath = path;
    applyTheme();
}

void CodeEditor::applyTheme()
{
    const std::unique_ptr<QsciLexer> previous(lexer());
    setLexer(makeLexer(m_languagePath, this));
    // Scintilla cannot know the driver's macros, and would grey out code that is in use.
    SendScintilla(SCI_SETPROPERTY, "lexer.cpp.track.preprocessor", "0");

    const Theme& theme = Theme::current();
    const QColor base = QApplication::palette().base().color();
    setMarginsFont(codeFont());
    setMarginsBackgroundColor(base);
    setMarginsForegroundColor(theme.comment);
    setCaretForegroundColor(QApplication::palette().text().color());
    setCaretLineBackgroundColor(QApplication::palette().alternateBase().color());
    setSelectionBackgroundColor(blended(base, theme.accent, 0.3F));
    resetSelectionForegroundColor();
    setMatchedBraceBackgroundColor(blended(base, theme.success, 0.25F));
    setMatchedBraceForegroundColor(QApplication::palette().text().color());
    setUnmatchedBraceBackgroundColor(base);
    setUnmatchedBraceForegroundColor(theme.error);
    for (const auto& [mark, colour] : {std::pair{errorMark, theme.error}, {warningMark, theme.warning}}) {
        setMarkerBackgroundColor(colour, mark);
        setMarkerForegroundColor(colour, mark);
        setIndicatorForegroundColor(colour, mark);
        SendScintilla(SCI_STYLESETFORE, firstMessageStyle + mark, colour);
        SendScintilla(SCI_STYLESETBACK, firstMessageStyle + mark, blended(base, colour, 0.1F));
    }
    fitLineNumbers();
}

void CodeEditor::fitLineNumbers()
{
    setMarginWidth(0, QString(std::max<qsizetype>(toText(lines()).size(), 3) + 1, '9'));
}

long CodeEditor::positionOf(const Place& place) const
{
    const long line = std::clamp(place.line, 1, lines()) - 1;
    const long end = SendScintilla(SCI_GETLINEENDPOSITION, line);
    if (place.column <= 0)
        return SendScintilla(SCI_GETLINEINDENTPOSITION, line);
    const long position = SendScintilla(SCI_POSITIONRELATIVE, SendScintilla(SCI_POSITIONFROMLINE, line),
                                        static_cast<long>(place.column - 1));
    return position == 0 && place.column > 1 ? end : std::min(position, end);
}

void CodeEditor::showProblems(const std::vector<Diagnostic>& problems)
{
    clearAnnotations();
    for (const int mark : {errorMark, warningMark}) {
        markerDeleteAll(mark);
        SendScintilla(SCI_SETINDICATORCURRENT, mark);
        SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, static_cast<long>(length()));
    }
    for (const Diagnostic& problem : problems) {
        if (problem.severity == Diagnostic::Severity::Note || problem.place.line <= 0)
            continue;
        const int mark = problem.severity == Diagnostic::Severity::Error ? errorMark : warningMark;
        const int line = std::min(problem.place.line, lines()) - 1;
        const long start = positionOf(problem.place);
        markerAdd(line, mark);
        SendScintilla(SCI_SETINDICATORCURRENT, mark);
        SendScintilla(SCI_INDICATORFILLRANGE, start,
                      std::max(SendScintilla(SCI_WORDENDPOSITION, start, 1L) - start, 1L));
        if (annotation(line).isEmpty())
            annotate(line, QString(indentation(line), ' ') + problem.message.left(200), firstMessageStyle + mark);
    }
}

void CodeEditor::goTo(const Place& place)
{
    if (place.line > 0) {
        SendScintilla(SCI_GOTOPOS, positionOf(place));
        SendScintilla(SCI_VERTICALCENTRECARET);
    }
    setFocus();
}

void CodeEditor::revealFunction(const QString& name)
{
    const QString source = text();
    const qsizetype at =
        source.indexOf(QRegularExpression(phrase(R"(\bvoid\s+%1\s*\()", QRegularExpression::escape(name))));
    if (at < 0)
        return;
    const auto line = static_cast<int>(source.first(at).count('\n'));
    setCursorPosition(line, 0);
    setFirstVisibleLine(std::max(line - 3, 0));
}

void CodeEditor::changeEvent(QEvent* event)
{
    QsciScintilla::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && lexer() &&
        lexer()->defaultPaper() != QApplication::palette().base().color())
        applyTheme();
}

void CodeEditor::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->hasUrls())
        event->ignore(); // files are for the window to open
    else
        QsciScintilla::dragEnterEvent(event);
}

} // namespace kp
