#include "ui/compiled/ListingView.h"

#include "core/data/Phrase.h"

namespace kp {

ListingView::ListingView(EditorTabs& tabs) : m_tabs(tabs)
{
    setObjectName("listing");
    setLanguageFor({});
    setReadOnly(true);
    setCaretLineVisible(false);
    SendScintilla(SCI_SETUNDOCOLLECTION, 0L);
    setMarginType(0, TextMarginRightJustified);
    setMarginWidth(2, 0);
    const auto watch = [this](Document* document) {
        connect(document, &QsciScintilla::cursorPositionChanged, this, [this, document] { follow(document); });
    };
    std::ranges::for_each(tabs.documents(), watch);
    connect(&tabs, &EditorTabs::added, this, watch);
    connect(this, &QsciScintilla::cursorPositionChanged, this, [this](int line) {
        if (line >= std::ssize(m_listing) || !hasFocus())
            return;
        const Place place = m_listing[line].place;
        lightUp(place);
        if (m_lit) {
            const QScopedValueRollback leading(m_isLeading, true);
            m_tabs.setCurrentWidget(m_lit);
            m_lit->reveal(m_lit->positionOf(place));
            setFocus();
        }
    });
}

int ListingView::lightUp(const Place& place)
{
    markerDeleteAll(LinkedMark);
    if (m_lit)
        m_lit->markerDeleteAll(LinkedMark);
    int first = -1;
    for (int line = 0; place.isKnown() && line < std::ssize(m_listing); ++line) {
        if (m_listing[line].place == place) {
            markerAdd(line, LinkedMark);
            first = first < 0 ? line : first;
        }
    }
    m_lit = first < 0 ? nullptr : m_tabs.find(place.file);
    if (m_lit)
        m_lit->markerAdd(place.line - 1, LinkedMark);
    return first;
}

void ListingView::follow(Document* document)
{
    if (!isVisible() || hasFocus() || m_isLeading || !document)
        return;
    const int first = lightUp({document->path(), document->placeAt(document->caret()).line});
    if (first >= 0 && (first < firstVisibleLine() || first >= firstVisibleLine() + SendScintilla(SCI_LINESONSCREEN)))
        setFirstVisibleLine(std::max(first - 3, 0));
}

void ListingView::hideEvent(QHideEvent* event)
{
    lightUp({});
    CodeEditor::hideEvent(event);
}

void ListingView::showListing(Listing listing)
{
    m_listing = std::move(listing);
    QStringList lines;
    for (const ListingLine& line : m_listing)
        lines.append(QString(line.text).remove('\r')); // which would end a line
    const int top = firstVisibleLine();
    markerDeleteAll();
    setText(lines.join('\n'));
    clearMarginText();
    for (int index = 0; index < std::ssize(m_listing); ++index) {
        const ListingLine& line = m_listing[index];
        if (line.change != ListingLine::Change::None)
            markerAdd(index, line.change == ListingLine::Change::Added ? AddedMark : RemovedMark);
        const QString label = std::array{"", "+", "−"}[static_cast<int>(line.change)] +
                              (line.place.isKnown() ? toText(line.place.line) : QString());
        if (!label.isEmpty())
            setMarginText(index, label, STYLE_LINENUMBER);
    }
    setFirstVisibleLine(top);
    follow(m_tabs.current());
}

qsizetype ListingView::search(const QString& wanted, bool skips)
{
    int line = 0;
    int index = 0;
    lineIndexFromPosition(static_cast<int>(SendScintilla(skips ? SCI_GETSELECTIONEND : SCI_GETSELECTIONSTART)), &line,
                          &index);
    if (wanted.isEmpty() || !findFirst(wanted, false, false, false, true, true, line, index))
        return 0;
    lightUp(m_listing[placeAt(caret()).line - 1].place);
    return text().count(wanted, Qt::CaseInsensitive);
}

void ListingView::goToKernel(const QString& name)
{
    const QRegularExpression head(
        phrase(R"((\.entry |<_pocl_kernel_|<|^define.*@|^)%1(_workgroup)?(\(|>?:))", QRegularExpression::escape(name)));
    const auto found =
        std::ranges::find_if(m_listing, [&](const ListingLine& line) { return line.text.contains(head); });
    if (found != m_listing.end())
        setFirstVisibleLine(static_cast<int>(found - m_listing.begin()));
}

} // namespace kp
