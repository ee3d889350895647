#include "ui/assist/SignatureTip.h"

#include "ui/Theme.h"

#include <QKeyEvent>

namespace kp {
namespace {

struct OpenCall {
    QString function; ///< empty if the caret is in no call
    int argument = 0;
};

OpenCall callAround(const Document& document)
{
    static const QRegularExpression name(R"(\b(?!(?:if|for|while|switch|return|sizeof)\b)([A-Za-z_]\w*)\s*\z)");
    const QString text = QString::fromLatin1(document.bytesBetween(document.caret() - 2000, document.caret()));
    int depth = 0;
    int commas = 0;
    for (qsizetype at = text.size() - 1; at >= 0 && !QString(";{}").contains(text[at]); --at) {
        commas += depth == 0 && text[at] == ',';
        depth += text[at] == ')' || text[at] == ']' ? 1 : text[at] == '(' || text[at] == '[' ? -1 : 0;
        if (depth >= 0)
            continue;
        if (const auto match = name.match(text.left(at).right(100)); text[at] == '(' && match.hasMatch())
            return {match.captured(1), commas};
        depth = commas = 0; // those were of a vector's literal or its like
    }
    return {};
}

QString withBoldParameter(const QString& signature, int index)
{
    QStringList parameters = signature.section('(', 1).chopped(1).toHtmlEscaped().split(", ");
    if (index < parameters.size())
        parameters[index] = phrase("<b><u>%1</u></b>", parameters[index]);
    return phrase("%1(%2)", signature.section('(', 0, 0).toHtmlEscaped(), parameters.join(", "));
}

} // namespace

SignatureTip::SignatureTip(EditorTabs& tabs, CodeQuestions& questions, QWidget* window)
    : QLabel(window), m_questions(questions)
{
    setObjectName("signature");
    setTextFormat(Qt::RichText);
    setFont(codeFont());
    setFrameShape(QFrame::StyledPanel);
    setAutoFillBackground(true);
    setMargin(3);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    connect(&tabs, &EditorTabs::added, this, [this](Document* document) {
        document->installEventFilter(this);
        connect(document, &QsciScintillaBase::SCN_CHARADDED, this, [this, document](int character) {
            if ((character == '(' || character == ',') && !document->isPad() && !document->isScript() &&
                !document->isCommentOrString(document->caret() - 1))
                showFor(*document);
        });
        connect(document, &QsciScintillaBase::SCN_UPDATEUI, this, &SignatureTip::refresh);
    });
}

void SignatureTip::showFor(Document& document)
{
    m_document = &document;
    refresh();
}

void SignatureTip::refresh()
{
    const OpenCall call = m_document ? callAround(*m_document) : OpenCall();
    if (call.function.isEmpty())
        return dismiss();
    if (std::exchange(m_function, call.function) != call.function) {
        m_signatures.clear();
        m_questions.ask(CodeQuestions::Topic::Signature, {}, call.function,
                        [this](const CodeAssistant::Answer& answer) {
                            m_signatures = answer.reply.text.split('\n', Qt::SkipEmptyParts);
                            refresh();
                        });
    }
    QStringList lines;
    for (const QString& signature : m_signatures)
        lines.append(withBoldParameter(signature, call.argument));
    setText(lines.join("<br>"));
    adjustSize();
    const QRect caret = m_document->rectAt(m_document->caret());
    const QPoint corner =
        m_document->viewport()->mapTo(parentWidget(), QPoint(m_document->rectAt(0).left(), caret.top() - height() - 2));
    move(std::max(
             0, std::min(std::max(corner.x(), corner.x() + caret.left() - width()), parentWidget()->width() - width())),
         corner.y());
    raise();
    setVisible(!lines.isEmpty() && m_document->viewport()->rect().intersects(caret));
}

void SignatureTip::dismiss()
{
    m_document.clear();
    m_function.clear();
    hide();
}

bool SignatureTip::eventFilter(QObject* watched, QEvent* event)
{
    const bool isEscape = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
    if (watched == m_document && (isEscape || event->type() == QEvent::FocusOut || event->type() == QEvent::Hide))
        dismiss();
    return false;
}

} // namespace kp
