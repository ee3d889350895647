#include "ui/editor/CodeEditor.h"

#include "ui/Theme.h"
#include "ui/editor/Brackets.h"
#include "ui/editor/Indentation.h"
#include "ui/editor/Lexers.h"

#include <QApplication>
#include <QDragEnterEvent>
#include <QMimeData>
#include <QRegularExpression>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexer.h>
#include <Qsci/qscilexercpp.h>

namespace kp {
namespace {

// The number of both the margin's marker and the underline. Messages use a style above those of any lexer.
constexpr int warningMark = 8;
constexpr int errorMark = 9; // the higher one is drawn on top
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
    setFolding(PlainFoldStyle);
    setMarginWidth(2, 12);
    // The menus have better uses for these keys.
    for (const auto command :
         {QsciCommand::WordPartLeft, QsciCommand::WordPartRight, QsciCommand::LineCut, QsciCommand::LineCopy,
          QsciCommand::LineTranspose, QsciCommand::SelectionDuplicate, QsciCommand::ZoomIn, QsciCommand::ZoomOut})
        standardCommands()->find(command)->setKey(0);
    connect(this, &QsciScintillaBase::SCN_ZOOM, this, &CodeEditor::fitLineNumbers);
    for (const int mark : {errorMark, warningMark}) {
        markerDefine(Circle, mark);
        indicatorDefine(SquigglePixmapIndicator, mark);
    }
    markerDefine(Invisible, HeatMark);
    for (const int mark : {AddedMark, RemovedMark, LinkedMark, StepLineMark})
        markerDefine(Background, mark);
    for (const int mark : {BreakpointMark, ConditionMark})
        markerDefine(Rectangle, mark);
    for (const int mark : {OldStepMark, StepMark})
        markerDefine(RightArrow, mark);
    for (int indicator = StepIndicator; indicator < FirstWatchIndicator + WatchIndicators; ++indicator)
        indicatorDefine(RoundBoxIndicator, indicator);
    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitLineNumbers);
    connect(this, &QsciScintillaBase::SCN_CHARADDED, this, [this](int character) {
        if (!autoIndent() && !hasSeveralCarets())
            indentAfterTyping(*this, character);
        closeBracketAfterTyping(*this, character);
    });
    indicatorDefine(HiddenIndicator, AddedBracketIndicator);
    SendScintilla(SCI_SETMULTIPLESELECTION, 1);
    SendScintilla(SCI_SETADDITIONALSELECTIONTYPING, 1);
    SendScintilla(SCI_SETMULTIPASTE, SC_MULTIPASTE_EACH);
}

void CodeEditor::keyPressEvent(QKeyEvent* event)
{
    if (isReadOnly() || !takeBracketKey(*this, *event))
        QsciScintilla::keyPressEvent(event);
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
    setAutoIndent(!qobject_cast<QsciLexerCPP*>(lexer())); // OpenCL C is left to indentAfterTyping
    // Scintilla cannot know the driver's macros, and would grey out code that is in use.
    SendScintilla(SCI_SETPROPERTY, "lexer.cpp.track.preprocessor", "0");

    const Theme& theme = Theme::current();
    const QColor base = QApplication::palette().base().color();
    setMarginsFont(codeFont());
    setMarginsBackgroundColor(base);
    setMarginsForegroundColor(theme.comment);
    setFoldMarginColors(base, base);
    for (unsigned long marker = SC_MARKNUM_FOLDEREND; marker <= SC_MARKNUM_FOLDEROPEN; ++marker) {
        SendScintilla(SCI_MARKERSETFORE, marker, theme.comment);
        SendScintilla(SCI_MARKERSETBACK, marker, theme.comment);
    }
    SendScintilla(SCI_MARKERDEFINE, SC_MARKNUM_FOLDEROPEN, SC_MARK_ARROWDOWN);
    SendScintilla(SCI_MARKERDEFINE, SC_MARKNUM_FOLDER, SC_MARK_ARROW);
    SendScintilla(SCI_SETPROPERTY, "fold.compact", "0");
    setCaretForegroundColor(QApplication::palette().text().color());
    setCaretLineBackgroundColor(QApplication::palette().alternateBase().color());
    setSelectionBackgroundColor(blended(base, theme.accent, 0.3F));
    resetSelectionForegroundColor();
    SendScintilla(SCI_SETADDITIONALCARETFORE, QApplication::palette().text().color());
    setMatchedBraceBackgroundColor(blended(base, theme.success, 0.25F));
    setMatchedBraceForegroundColor(QApplication::palette().text().color());
    setUnmatchedBraceBackgroundColor(base);
    setUnmatchedBraceForegroundColor(theme.error);
    for (const auto& [mark, colour] :
         {std::pair{AddedMark, theme.success}, {RemovedMark, theme.error}, {LinkedMark, theme.accent}})
        setMarkerBackgroundColor(translucent(colour, 45), mark);
    for (const auto& [mark, colour] : {std::pair{errorMark, theme.error}, {warningMark, theme.warning}}) {
        setMarkerBackgroundColor(colour, mark);
        setMarkerForegroundColor(colour, mark);
        setIndicatorForegroundColor(colour, mark);
        SendScintilla(SCI_STYLESETFONT, firstMessageStyle + mark, qUtf8Printable(codeFont().family()));
        SendScintilla(SCI_STYLESETSIZEFRACTIONAL, firstMessageStyle + mark,
                      SendScintilla(SCI_STYLEGETSIZEFRACTIONAL, STYLE_DEFAULT));
        SendScintilla(SCI_STYLESETFORE, firstMessageStyle + mark, colour);
        SendScintilla(SCI_STYLESETBACK, firstMessageStyle + mark, blended(base, colour, 0.1F));
    }
    for (const auto& [mark, colour] : {std::pair{BreakpointMark, theme.accent},
                                       {ConditionMark, theme.warning},
                                       {OldStepMark, theme.muted},
                                       {StepMark, theme.success},
                                       {StepLineMark, translucent(theme.success, 28)}}) {
        setMarkerBackgroundColor(colour, mark);
        setMarkerForegroundColor(mark == StepMark ? QApplication::palette().text().color() : colour, mark);
    }
    for (int indicator = StepIndicator; indicator < FirstWatchIndicator + WatchIndicators; ++indicator)
        setIndicatorForegroundColor(translucent(indicator == StepIndicator ? theme.success : theme.accent, 60),
                                    indicator);
    fitLineNumbers();
}

void CodeEditor::fillIndicator(int indicator, long start, long end)
{
    SendScintilla(SCI_SETINDICATORCURRENT, indicator);
    SendScintilla(SCI_INDICATORFILLRANGE, start, end - start);
}

void CodeEditor::clearIndicator(int indicator)
{
    SendScintilla(SCI_SETINDICATORCURRENT, indicator);
    SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, static_cast<long>(length()));
}

void CodeEditor::reveal(long position)
{
    const long line = SendScintilla(SCI_LINEFROMPOSITION, position);
    SendScintilla(SCI_ENSUREVISIBLE, line);
    const long row = SendScintilla(SCI_VISIBLEFROMDOCLINE, line) - firstVisibleLine();
    SendScintilla(SCI_GOTOPOS, position);
    if (row < 0 || row >= SendScintilla(SCI_LINESONSCREEN) - 1)
        SendScintilla(SCI_VERTICALCENTRECARET);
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

void CodeEditor::setQuietLine(int line)
{
    if (std::exchange(m_quietLine, line) != line && !m_problems.empty())
        showProblems(m_problems);
}

/// QScintilla's own `annotation` gives random bytes for a line that has none.
QString CodeEditor::messagesAt(int line) const
{
    QByteArray text(SendScintilla(SCI_ANNOTATIONGETTEXT, line, static_cast<const char*>(nullptr)), '\0');
    SendScintilla(SCI_ANNOTATIONGETTEXT, line, text.data());
    return QString::fromUtf8(text);
}

void CodeEditor::showProblems(const std::vector<Diagnostic>& problems)
{
    m_problems = problems;
    clearAnnotations();
    for (const int mark : {errorMark, warningMark}) {
        markerDeleteAll(mark);
        clearIndicator(mark);
    }
    for (const Diagnostic& problem : problems) {
        if (problem.severity == Diagnostic::Severity::Note || problem.place.line <= 0)
            continue;
        const int mark = problem.severity == Diagnostic::Severity::Error ? errorMark : warningMark;
        const int line = std::min(problem.place.line, lines()) - 1;
        const long start = positionOf(problem.place);
        markerAdd(line, mark);
        fillIndicator(mark, start, std::max(wordEnd(start), start + 1));
        const QString earlier = messagesAt(line);
        if (earlier.count('\n') < 3 && line != m_quietLine)
            annotate(line,
                     (earlier.isEmpty() ? earlier : earlier + '\n') +
                         wrapped(problem.message.left(300), indentation(line)),
                     firstMessageStyle + (markersAtLine(line) & 1U << errorMark ? errorMark : warningMark));
    }
}

QString CodeEditor::wrapped(const QString& message, int indent) const
{
    const qsizetype columns =
        std::max(40L, (width() - 90) / std::max(SendScintilla(SCI_TEXTWIDTH, STYLE_DEFAULT, "m"), 1L) - indent);
    QStringList lines{QString(indent, ' ')};
    for (const QString& word : message.split(' ')) {
        if (lines.back().size() - indent + word.size() > columns)
            lines.append(QString(indent + 2, ' '));
        lines.back() += word + ' ';
    }
    return lines.join('\n').chopped(1);
}

void CodeEditor::goTo(const Place& place)
{
    if (place.line > 0) {
        ensureLineVisible(std::min(place.line, lines()) - 1);
        SendScintilla(SCI_GOTOPOS, positionOf(place));
        SendScintilla(SCI_VERTICALCENTRECARET);
    }
    setFocus();
}

Place CodeEditor::placeAt(long position) const
{
    const long line = SendScintilla(SCI_LINEFROMPOSITION, position);
    return {{},
            static_cast<int>(line) + 1,
            static_cast<int>(SendScintilla(SCI_COUNTCHARACTERS, SendScintilla(SCI_POSITIONFROMLINE, line), position)) +
                1};
}

QByteArray CodeEditor::bytesBetween(long start, long end) const
{
    start = std::max(start, 0L);
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)) + start,
            std::max(std::min<long>(end, length()) - start, 0L)};
}

QRect CodeEditor::rectAt(long position) const
{
    return {static_cast<int>(SendScintilla(SCI_POINTXFROMPOSITION, 0, position)),
            static_cast<int>(SendScintilla(SCI_POINTYFROMPOSITION, 0, position)), 6, textHeight(0)};
}

void CodeEditor::replaceWithSnippet(long start, long end, QString snippet)
{
    const long line = SendScintilla(SCI_LINEFROMPOSITION, start);
    const QByteArray indent = bytesBetween(SendScintilla(SCI_POSITIONFROMLINE, line),
                                           std::min(SendScintilla(SCI_GETLINEINDENTPOSITION, line), start));
    snippet.replace('\n', (eolMode() == EolWindows ? "\r\n" : eolMode() == EolMac ? "\r" : "\n") + indent);
    QByteArray text = snippet.toUtf8();
    const qsizetype stop = text.contains('$') ? text.indexOf('$') : text.size();
    text.remove(stop, 1);
    const QByteArray whole = bytes();
    replaceBytes(whole.left(start) + text + whole.mid(end));
    SendScintilla(SCI_GOTOPOS, start + static_cast<long>(stop));
}

bool CodeEditor::isCommentOrString(long position)
{
    using L = QsciLexerCPP;
    if (!qobject_cast<L*>(lexer()))
        return false;
    if (const long styled = SendScintilla(SCI_GETENDSTYLED); styled <= position)
        SendScintilla(SCI_COLOURISE, SendScintilla(SCI_POSITIONFROMLINE, SendScintilla(SCI_LINEFROMPOSITION, styled)),
                      std::min<long>(position + 1, length()));
    const QList<long> styles{L::Comment,        L::CommentLine,        L::CommentDoc,
                             L::CommentLineDoc, L::DoubleQuotedString, L::SingleQuotedString,
                             L::UnclosedString};
    return styles.contains(SendScintilla(SCI_GETSTYLEAT, position));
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
