#include "ui/assist/CompletionList.h"

#include "ui/Theme.h"
#include "ui/assist/PadHelp.h"
#include "ui/editor/TextCommands.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace kp {
namespace {

constexpr int mostOffered = 100;

bool followsMemberAccess(const Document& document, long position)
{
    static const QRegularExpression access(R"((\b[A-Za-z_]\w*|[\])])(\.|->)\z)");
    return QString::fromLatin1(document.bytesBetween(position - 80, position)).contains(access);
}

} // namespace

CompletionList::CompletionList(EditorTabs& tabs, CodeQuestions& questions, QWidget* window)
    : QTreeWidget(window), m_questions(questions)
{
    setObjectName("completions");
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFont(codeFont());
    hide();
    connect(this, &QTreeWidget::itemClicked, this, &CompletionList::accept);
    connect(&tabs, &EditorTabs::added, this, [this](Document* document) {
        document->installEventFilter(this);
        connect(document, &QsciScintillaBase::SCN_CHARADDED, this, [this, document] { onTyped(*document); });
        connect(document, &Document::cursorPositionChanged, this, &CompletionList::refresh);
        connect(document, &QsciScintillaBase::SCN_UPDATEUI, this, [this](int what) {
            if (what & QsciScintillaBase::SC_UPDATE_V_SCROLL)
                refresh();
        });
    });
}

void CompletionList::onTyped(Document& document)
{
    const long start = document.wordStart(document.caret());
    const QByteArray word = document.bytesBetween(start, document.caret());
    if (m_document == &document && start == m_wordStart)
        return refresh();
    dismiss();
    const bool isName = word.size() >= 2 && !QChar(word.front()).isDigit();
    if ((isName || followsMemberAccess(document, start)) && !document.isScript() && !document.hasSeveralCarets() &&
        !document.isCommentOrString(document.caret() - 1))
        complete(document);
}

void CompletionList::complete(Document& document)
{
    dismiss();
    m_document = &document;
    m_wordStart = document.wordStart(document.caret());
    if (document.isPad()) {
        const qsizetype position = QString::fromUtf8(document.bytesBetween(0, m_wordStart)).size();
        m_completions = padCompletions(QString::fromUtf8(document.bytes()), position, m_questions.kernelNames());
        refresh();
        if (isVisible())
            return;
    }
    const bool isMember = followsMemberAccess(document, m_wordStart);
    m_questions.ask(CodeQuestions::Topic::Completions, document.filePlaceAt(m_wordStart), {},
                    [this, isMember](const CodeAssistant::Answer& answer) {
                        m_completions = answer.reply.completions;
                        for (const Snippet& snippet :
                             isMember || m_completions.empty() ? std::vector<Snippet>() : snippets())
                            m_completions.push_back({snippet.name, "snippet: " + snippet.title.toLower()});
                        refresh();
                    });
}

void CompletionList::refresh()
{
    if (!m_document || m_document->caret() < m_wordStart || m_document->wordStart(m_document->caret()) != m_wordStart)
        return dismiss();
    const QString word = QString::fromUtf8(m_document->bytesBetween(m_wordStart, m_document->caret()));
    clear();
    // What it begins comes first, then the same in another case, and then what merely contains it.
    const auto closeness = [&](QString text) {
        text.remove('"');
        return text == word                                 ? 0
               : text.startsWith(word)                      ? 1
               : text.startsWith(word, Qt::CaseInsensitive) ? 2
               : word.size() > 3 && text.contains(word)     ? 3
                                                            : 4;
    };
    for (int wanted = 0; wanted < 4; ++wanted) {
        for (const Completion& completion : m_completions) {
            if (topLevelItemCount() < mostOffered && closeness(completion.text) == wanted)
                (new QTreeWidgetItem(this, {completion.text, completion.detail}))
                    ->setForeground(1, Theme::current().muted);
        }
    }
    if (topLevelItemCount() == 0 || (topLevelItemCount() == 1 && topLevelItem(0)->text(0) == word)) {
        m_document->setQuietLine(-1);
        return hide();
    }
    m_document->setQuietLine(m_document->placeAt(m_wordStart).line - 1);
    setCurrentItem(topLevelItem(0));
    setColumnWidth(0, sizeHintForColumn(0) + 12);
    const QRect anchor =
        m_document->rectAt(m_wordStart).translated(m_document->viewport()->mapTo(parentWidget(), QPoint()));
    QRect room(anchor.bottomLeft() + QPoint(-4, 2), QSize(std::min(columnWidth(0) + sizeHintForColumn(1) + 24, 600),
                                                          sizeHintForRow(0) * std::min(topLevelItemCount(), 9) + 4));
    if (room.bottom() > parentWidget()->height())
        room.moveBottom(anchor.top() - 2);
    room.moveRight(std::min(room.right(), parentWidget()->width() - 2));
    setGeometry(room);
    raise();
    show();
}

void CompletionList::accept()
{
    const QString text = currentItem()->text(0);
    const Snippet* snippet = currentItem()->text(1).startsWith("snippet") ? findNamed(snippets(), text) : nullptr;
    Document* document = m_document;
    dismiss();
    document->replaceWithSnippet(m_wordStart, document->caret(), snippet ? snippet->text : text);
}

void CompletionList::dismiss()
{
    m_questions.withdraw(CodeQuestions::Topic::Completions);
    if (Document* document = std::exchange(m_document, nullptr))
        document->setQuietLine(-1);
    m_completions.clear();
    hide();
}

bool CompletionList::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_document)
        return QTreeWidget::eventFilter(watched, event);
    if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide)
        dismiss();
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    if (!key || !isVisible() || (key->modifiers() & ~Qt::KeypadModifier))
        return false;
    switch (key->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        setCurrentIndex(moveCursor(key->key() == Qt::Key_Up ? MoveUp : MoveDown, {}));
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (currentItem()->text(0) == m_document->bytesBetween(m_wordStart, m_document->caret()))
            return false; // the word is complete, so a new line is meant
        [[fallthrough]];
    case Qt::Key_Tab:
        accept();
        return true;
    case Qt::Key_Escape:
        dismiss();
        return true;
    default:
        return false;
    }
}

} // namespace kp
