#include "ui/assist/Assistance.h"

#include "ui/Theme.h"
#include "ui/assist/CompletionList.h"
#include "ui/assist/PadHelp.h"
#include "ui/assist/RenameBar.h"
#include "ui/assist/SignatureTip.h"

#include <QHelpEvent>
#include <QMenu>
#include <QToolTip>

namespace kp {
namespace {

long wordAtCaret(const Document& document)
{
    return document.wordStart(document.caret());
}

} // namespace

Assistance::Assistance(Workbench& workbench, Checking& checking, EditorArea& area)
    : m_area(area), m_questions(workbench), m_marks(workbench, checking, area.tabs(), m_questions),
      m_completions(std::make_unique<CompletionList>(area.tabs(), m_questions, area.window())),
      m_signature(std::make_unique<SignatureTip>(area.tabs(), m_questions, area.window())),
      m_rename(std::make_unique<RenameBar>(workbench, area, m_questions))
{
    connect(&area.tabs(), &EditorTabs::added, this,
            [this](Document* document) { document->viewport()->installEventFilter(this); });
    addKernelList();
    connect(
        &workbench.results(), &ShownResults::programChanged, this,
        [this, &workbench] {
            // A file that has just been opened may show only its licence and its helpers.
            const Document* pad = workbench.activePad().document();
            const Document* shown = m_area.tabs().current();
            if (workbench.results().program() && !workbench.results().program()->kernels.empty() && pad &&
                pad->isUntouchedGuess() && shown && !shown->isModified() && shown->caret() == 0 &&
                shown->firstVisibleLine() == 0 && shown->lines() > 60)
                revealFunction(workbench.results().program()->kernels.front().name);
        },
        Qt::QueuedConnection);
}

Assistance::~Assistance() = default;

void Assistance::addKernelList()
{
    auto* menu = new QMenu(&m_area);
    menu->setObjectName("kernelList");

    m_kernels = menuButton("Kernels", menu);
    m_kernels->setToolTip("Go to one of the program's kernels (Ctrl+K)");
    m_area.addCornerButton(m_kernels);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const QString& name : m_questions.kernelNames())
            menu->addAction(name, this, [this, name] { goToFunction(name); });
        if (menu->isEmpty())
            menu->addAction("None has been built yet")->setEnabled(false);
    });
}

void Assistance::addCommands(QMenu* menu)
{
    m_area.addCommand(menu, "&Complete", {"Ctrl+Space"},
                      [this](Document& document) { m_completions->complete(document); });
    m_area.addCommand(menu, "Show the &Signature", {"Ctrl+Shift+Space"},
                      [this](Document& document) { m_signature->showFor(document); });
    m_area.addCommand(menu, "&Explain This Name", {"F1"},
                      [this](Document& document) { explain(document, wordAtCaret(document)); });
    m_area.addCommand(menu, "Go to the &Definition", {"F12", "F2"},
                      [this](Document& document) { goToDefinition(document.filePlaceAt(wordAtCaret(document)), {}); });
    m_area.addCommand(menu, "Go &Back", {"Alt+Left"}, [this](Document&) {
        if (!m_trail.isEmpty())
            emit placeChosen(m_trail.takeLast());
    });
    m_area.addCommand(menu, "&Rename…", {"Ctrl+Shift+R"}, [this](Document& document) { m_rename->ask(document); });
    m_area.addCommand(menu, "Go to a &Kernel", {"Ctrl+K"}, [this](Document&) { m_kernels->showMenu(); });
}

void Assistance::explain(Document& document, long position)
{
    const auto show = [document = QPointer(&document), position](const CodeAssistant::Answer& answer) {
        if (!document || answer.reply.text.isEmpty())
            return;
        const long start = document->wordStart(position);
        const QRect word = document->rectAt(start) | document->rectAt(document->wordEnd(position));
        QToolTip::showText(
            document->viewport()->mapToGlobal(word.bottomLeft() - QPoint(0, 12)),
            phrase("<pre style=\"font-family: '%1'\">%2</pre>", codeFont().family(), answer.reply.text.toHtmlEscaped()),
            document->viewport(), word);
    };
    const qsizetype word = QString::fromUtf8(document.bytesBetween(0, document.wordStart(position))).size();
    if (const QString key = document.isPad() ? padKeyExplanation(QString::fromUtf8(document.bytes()), word) : QString();
        !key.isEmpty())
        return show({{key}});
    m_questions.ask(CodeQuestions::Topic::Explanation, document.filePlaceAt(position), {}, show);
}

void Assistance::goToDefinition(const Place& place, const QString& name)
{
    m_questions.ask(CodeQuestions::Topic::Definition, place, name, [this, place](const CodeAssistant::Answer& answer) {
        Document& document = *m_area.tabs().current();
        if (!answer.reply.definition.isKnown())
            return place.isKnown() ? explain(document, wordAtCaret(document)) : void(); // a built-in has only that
        m_trail.append(document.filePlaceAt(document.caret()));
        emit placeChosen(answer.reply.definition);
    });
}

void Assistance::revealFunction(const QString& name)
{
    m_questions.ask(CodeQuestions::Topic::Definition, {}, name, [this](const CodeAssistant::Answer& answer) {
        if (Document* document = m_area.tabs().current(); document->path() == answer.reply.definition.file)
            document->setFirstVisibleLine(static_cast<int>(document->SendScintilla(
                QsciScintilla::SCI_VISIBLEFROMDOCLINE, std::max(answer.reply.definition.line - 3, 0))));
    });
}

bool Assistance::eventFilter(QObject* watched, QEvent* event)
{
    auto* document = static_cast<Document*>(watched->parent());
    if (event->type() == QEvent::ToolTip) {
        if (const long position = document->positionUnder(static_cast<QHelpEvent*>(event)->pos());
            position >= 0 && !document->isCommentOrString(position))
            explain(*document, position);
    } else if (event->type() == QEvent::MouseButtonRelease) {
        const auto* click = static_cast<QMouseEvent*>(event);
        if (const long position = document->positionUnder(click->pos());
            position >= 0 && click->button() == Qt::LeftButton && click->modifiers() == Qt::ControlModifier)
            goToDefinition(document->filePlaceAt(position), {});
    }
    return false;
}

} // namespace kp
