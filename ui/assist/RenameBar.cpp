#include "ui/assist/RenameBar.h"

#include "core/jobs/pads/Pipeline.h"

#include <QFileInfo>
#include <QLineEdit>

namespace kp {

RenameBar::RenameBar(Workbench& workbench, EditorArea& area, CodeQuestions& questions)
    : m_workbench(workbench), m_area(area)
{
    QToolButton* close = iconButton("close", "Close (Esc)");
    fillWith(this, rowOf({m_title, m_name, close}, 1, 3));
    hide();
    area.addBar(this, false);
    connect(close, &QToolButton::clicked, this, &RenameBar::finish);
    m_name->addAction("Close", QKeySequence::Cancel, this, &RenameBar::finish)->setShortcutContext(Qt::WidgetShortcut);
    connect(m_name, &QLineEdit::returnPressed, this, [this, &questions] {
        const QString name = m_name->text().trimmed();
        questions.ask(CodeQuestions::Topic::Renaming, m_place, name, [this, name](const CodeAssistant::Answer& answer) {
            try {
                apply(answer.reply.renaming, name);
                finish();
            } catch (const InputError& error) {
                emit m_workbench.failed("nothing was renamed: " + error.message());
            }
        });
    });
}

void RenameBar::ask(Document& document)
{
    const long start = document.wordStart(document.caret());
    const QString word = QString::fromUtf8(document.bytesBetween(start, document.wordEnd(document.caret())));
    if (word.isEmpty() || document.isPad() || document.isScript())
        return emit m_workbench.failed("put the caret on a name in OpenCL C first");
    m_place = document.filePlaceAt(start);
    m_edits = m_workbench.results().edits();
    m_title->setText(phrase("Rename %1 to", word));
    m_name->setText(word);
    m_name->selectAll();
    show();
    m_name->setFocus();
}

void RenameBar::finish()
{
    hide();
    m_area.tabs().current()->setFocus();
}

void RenameBar::apply(const Renaming& renaming, const QString& name)
{
    if (m_edits != m_workbench.results().edits())
        throw InputError("the text has changed meanwhile");
    if (name == renaming.oldName)
        return;
    if (!renaming.refusal.isEmpty() || renaming.places.empty())
        throw InputError(renaming.refusal.isEmpty() ? "this text is not part of a program that can be read"
                                                    : renaming.refusal);
    const QByteArray old = renaming.oldName.toUtf8();
    std::map<Document*, std::set<long, std::greater<>>> positions;
    for (const Place& place : renaming.places) {
        Document* document = m_area.tabs().open(place.file);
        const long start = document->positionOf(place);
        if (document->bytesBetween(start, start + old.size()) != old)
            throw InputError(document->isPad() ? phrase("%1 comes from the pad's defines", renaming.oldName)
                                               : phrase("%1 is not spelled out at %2", renaming.oldName, place));
        positions[document].insert(start);
    }
    for (const auto& [document, starts] : positions) {
        document->beginUndoAction();
        for (const long start : starts) {
            document->SendScintilla(QsciScintilla::SCI_SETTARGETRANGE, start, start + static_cast<long>(old.size()));
            document->SendScintilla(QsciScintilla::SCI_REPLACETARGET, static_cast<uintptr_t>(-1), qUtf8Printable(name));
        }
        document->endUndoAction();
    }
    if (!renaming.kernel.isEmpty()) {
        m_workbench.editPad([&](PadEditor& pad) { followRenaming(pad, renaming, name); },
                            m_workbench.activePad().document()->isUntouchedGuess());
    }
    QStringList unsure;
    for (const Place& place : renaming.unsure)
        unsure.append(phrase("%1:%2", QFileInfo(place.file).fileName(), place.line));
    unsure.removeDuplicates();
    if (!unsure.isEmpty()) {
        m_area.notice().offer(
            phrase("%1 was left as it is in a macro or behind an #if, where it may mean something else: %2.",
                   renaming.oldName, unsure.mid(0, 8).join(", ")));
    }
}

} // namespace kp
