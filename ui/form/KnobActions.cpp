#include "ui/form/KnobActions.h"

#include "core/client/host/HostPrograms.h"
#include "core/jobs/pads/TiedSizes.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QMenu>

namespace kp {
namespace {

constexpr std::array knobTitles{std::pair{Knob::Slider, "&Make a Slider"}, std::pair{Knob::Tuned, "&Tune This"}};

/// With the two commands above the usual ones.
void showMenu(QMenu* menu, const QPoint& where, const std::function<void(Knob)>& vary)
{
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QAction* first = menu->actions().value(0);
    for (const auto& [knob, title] : knobTitles)
        menu->insertAction(first, menu->addAction(title, menu, [vary, knob = knob] { vary(knob); }));
    menu->insertSeparator(first);
    menu->popup(where);
}

Value rootOf(const Document& pad)
{
    return PadEditor(QString::fromUtf8(pad.bytes())).value({});
}

} // namespace

void NumberField::contextMenuEvent(QContextMenuEvent* event)
{
    if (!vary)
        return QLineEdit::contextMenuEvent(event);
    if (event->reason() == QContextMenuEvent::Mouse && !hasSelectedText())
        setCursorPosition(cursorPositionAt(event->pos()));
    showMenu(createStandardContextMenu(), event->globalPos(), vary);
}

KnobActions::KnobActions(Workbench& workbench, EditorArea& area) : m_workbench(workbench), m_area(area)
{
    area.addBar(m_notice, true);
    connect(&workbench.activePad(), &ActivePad::changed, m_notice, &QWidget::hide);
    connect(this, &KnobActions::tuneRequested, m_notice, &QWidget::hide);
    connect(&area.tabs(), &EditorTabs::added, this,
            [this](Document* document) { document->viewport()->installEventFilter(this); });
}

bool KnobActions::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::ContextMenu)
        return false;
    auto* document = static_cast<Document*>(watched->parent());
    const auto* click = static_cast<QContextMenuEvent*>(event);
    if (document->isPad() || document->isScript() || click->x() < document->marginsWidth())
        return false;
    if (const long position = document->positionUnder(click->pos()); position >= 0 && !document->hasSelectedText())
        document->SendScintilla(QsciScintilla::SCI_GOTOPOS, position);
    showMenu(document->createStandardContextMenu(), click->globalPos(),
             [this, document](Knob knob) { varyAtCaret(*document, knob); });
    return true;
}

void KnobActions::addCommands(QMenu* menu)
{
    menu->addSeparator();
    for (const auto& [knob, title] : knobTitles) {
        menu->addAction(title, QKeySequence(knob == Knob::Slider ? "Ctrl+Shift+M" : "Ctrl+T"), this,
                        [this, knob = knob] {
                            const auto* field = dynamic_cast<NumberField*>(QApplication::focusWidget());
                            field && field->vary ? field->vary(knob) : varyAtCaret(*m_area.tabs().current(), knob);
                        });
    }
}

void KnobActions::varyAtCaret(Document& document, Knob knob)
{
    const long position = document.SendScintilla(QsciScintilla::SCI_GETSELECTIONSTART);
    varyInSource(document, knob, [&]() -> std::optional<SourceKnob> {
        QString otherTexts;
        for (const Document* other : m_area.tabs().documents()) {
            if (m_workbench.activePad().uses(other))
                otherTexts += other->text() + '\n';
        }
        return document.isPad() || document.isScript() ? std::nullopt
                                                       : SourceKnob::at(document.bytes(), position, otherTexts);
    });
}

void KnobActions::varyInSource(Document& document, Knob knob, const std::function<std::optional<SourceKnob>()>& find,
                               bool tunesAtOnce)
{
    apply(
        knob,
        [&] {
            if (!hostProgramsIn(document.bytes(), document.path()).empty())
                throw InputError(
                    "a kernel in a host program's strings is not rewritten; give it a name there, and define "
                    "that in the form");
            const std::optional<SourceKnob> found = find();
            if (!found || !m_workbench.activePad().uses(&document))
                throw InputError(
                    "put the caret on a number or a macro that stands for one, in a source or in the form");
            Document& pad = *m_workbench.activePad().document();
            PadEditor editor(QString::fromUtf8(pad.bytes()));
            QString param = found->addTo(editor, knob);
            const int line = document.placeAt(document.caret()).line - document.lines();
            document.replaceBytes(found->source);
            document.reveal(document.positionOf({{}, document.lines() + line}));
            pad.replaceText(editor.text());
            return param;
        },
        tunesAtOnce);
}

void KnobActions::apply(Knob knob, const std::function<QString()>& edit, bool tunesAtOnce)
{
    Document* pad = m_workbench.activePad().settled();
    if (!pad)
        return emit m_workbench.failed("there is no pad: open a kernel first");
    try {
        pad->beginUndoAction();
        const auto ending = qScopeGuard([pad] { pad->endUndoAction(); });
        const QString param = edit();
        const Value root = rootOf(*pad);
        if (toToml(root["program"]).contains('{' + param + '}') && !root["params"][param]["value"].number.isReal())
            tieSizes(knob, param, tunesAtOnce);
        else
            report(knob, param, false);
    } catch (const InputError& error) {
        emit m_workbench.failed(error.message());
    }
}

void KnobActions::tieSizes(Knob knob, const QString& param, bool tunesAtOnce)
{
    const auto texts = std::make_shared<std::pair<QString, QString>>();
    const auto work = [texts, param](Runner& runner, const Task& task, const JobControl& control) {
        control.announce("looking for the sizes that follow " + param);
        *texts = {task.pad.text, withSizesFollowing(runner, task, param, control)};
        return runner.build(task, control);
    };
    m_workbench.useTool(work, [=, this](const Outcome& outcome) {
        Document& pad = *m_workbench.activePad().document();
        if (outcome.status != Status::Ok)
            return;
        if (pad.bytes() != texts->first.toUtf8())
            return emit m_workbench.failed(
                phrase("the pad changed before its sizes could follow %1; choose the command again", param));
        pad.replaceText(texts->second);
        if (tunesAtOnce)
            QTimer::singleShot(0, this, &KnobActions::tuneRequested);
        else
            report(knob, param, texts->first != texts->second);
    });
}

void KnobActions::report(Knob knob, const QString& param, bool haveSizesFollowed)
{
    const QString sizes = haveSizesFollowed ? ", and the launch's sizes follow it" : "";
    if (knob == Knob::Tuned) {
        const QString values = toToml(rootOf(*m_workbench.activePad().document())["params"][param]["tune"]);
        m_notice->offer(phrase("Tune will try %1 = %2%3.", param, values.mid(1).chopped(1), sizes),
                        {{"Tune now", [this] { emit tuneRequested(); }}});
    } else if (!m_workbench.isLive()) {
        m_notice->offer(phrase("The form has a slider for %1%2. With Live, each move runs the pad.", param, sizes),
                        {{"Go live", [this] { emit liveRequested(); }}});
    }
}

void KnobActions::tuneOrAdvise()
{
    const Document* pad = m_workbench.activePad().settled();
    Value root;
    Outcome ignored; // Tune reports it
    recordFailure(ignored, [&] { root = pad ? rootOf(*pad) : Value(); });
    const bool hasLists =
        std::ranges::any_of(root["params"].items, [](const Value& param) { return !param["tune"].items.empty(); });
    for (const QString& path : root && !hasLists ? sourcesOf(pad) : QStringList()) {
        const QPointer<Document> source = m_area.tabs().find(path);
        const QString macro = source ? macrosFixingLocalSize(root, source->bytes()).value(0) : QString();
        if (macro.isEmpty())
            continue;
        const auto tuneMacro = [this, source, macro] {
            if (source)
                varyInSource(
                    *source, Knob::Tuned, [&] { return SourceKnob::ofMacro(source->bytes(), macro); }, true);
        };
        return m_notice->offer(
            phrase("A local array has the size %1, so the local size cannot change without it.", macro),
            {{"Tune " + macro, tuneMacro}, {"Tune the local size alone", [this] { emit tuneRequested(); }}});
    }
    emit tuneRequested();
}

} // namespace kp
