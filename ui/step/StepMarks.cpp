#include "ui/step/StepMarks.h"

#include "core/client/trace/Inspection.h"
#include "ui/Theme.h"

#include <QHelpEvent>
#include <QToolTip>

namespace kp {
namespace {

/// The first step of the call that this one is in.
std::size_t firstOfCall(const Recording& recording, std::size_t step)
{
    const std::uint32_t caller = recording.steps()[step].caller;
    return caller == Recording::none ? 0 : caller + 1;
}

} // namespace

StepMarks::StepMarks(Stepper& stepper, Breakpoints& breakpoints, EditorTabs& tabs)
    : m_stepper(stepper), m_breakpoints(breakpoints), m_tabs(tabs)
{
    connect(&tabs, &EditorTabs::added, this,
            [this](Document* document) { document->viewport()->installEventFilter(this); });
    connect(&stepper, &Stepper::moved, this, &StepMarks::markStep);
    connect(&breakpoints, &Breakpoints::changed, this, &StepMarks::renewNotes);
    stepper.presentLine = [this] {
        return m_marked ? Place{m_marked->path(), m_marked->markerLine(m_handle) + 1} : Place();
    };
}

void StepMarks::renewNotes()
{
    for (Document* document : m_tabs.documents()) {
        QPointer<LineNotes>& notes = m_notes[document];
        if (!notes)
            notes = new LineNotes(*document, [this, document](int line) { return noteFor(*document, line); });
        notes->renew();
    }
}

void StepMarks::markStep()
{
    const int oldLine = m_marked ? m_marked->markerLine(m_handle) : -1;
    if (m_marked) {
        for (const int marker : {CodeEditor::StepMark, CodeEditor::OldStepMark, CodeEditor::StepLineMark})
            m_marked->markerDeleteAll(marker);
        m_marked->clearIndicator(CodeEditor::StepIndicator);
    }
    const std::optional<std::size_t> step = m_stepper.shownStep();
    if (m_stepper.isOld() && oldLine >= 0)
        m_handle = m_marked->markerAdd(oldLine, CodeEditor::OldStepMark);
    if (!step || m_stepper.isOld())
        return renewNotes();

    const StepSite& site = m_stepper.recording()->siteOf(*step);
    Outcome ignored; // a file that has gone since has nothing to mark
    m_marked.clear();
    recordFailure(ignored, [&] { m_marked = m_tabs.open(site.place.file); });
    if (m_marked) {
        const int line = site.place.line - 1;
        const bool isEnd = m_stepper.position() == m_stepper.recording()->size();
        m_tabs.setCurrentWidget(m_marked);
        m_handle =
            m_marked->markerAdd(line, isEnd || m_stepper.frame() > 0 ? CodeEditor::OldStepMark : CodeEditor::StepMark);
        const long start = m_marked->positionOf(site.place);
        if (!isEnd) {
            m_marked->markerAdd(line, CodeEditor::StepLineMark);
            m_marked->fillIndicator(
                CodeEditor::StepIndicator, start,
                m_marked->positionOf({{}, site.place.line, site.endColumn > 0 ? site.endColumn : INT_MAX}));
        }
        m_marked->reveal(start);
    }
    renewNotes();
}

QString StepMarks::valuesNamedIn(const QString& code) const
{
    const Recording& recording = *m_stepper.recording();
    QStringList values;
    for (const int variable : m_stepper.shownVariables()) {
        const TracedVariable& traced = recording.table().variables[variable];
        if (traced.kind != TracedVariable::Kind::Private ||
            !code.contains(QRegularExpression(R"((?<![\w.]))" + QRegularExpression::escape(traced.name) + R"(\b)")))
            continue;
        if (const auto value = valueAt(recording, variable, recording.timeAt(m_stepper.position())))
            values.append(traced.name + ": " + value->text(30));
    }
    return values.join(", ");
}

LineNotes::Note StepMarks::noteFor(const Document& document, int line) const
{
    const Theme& theme = Theme::current();
    const std::optional<std::size_t> step = m_stepper.shownStep();
    const QString condition = m_breakpoints.conditionAt(document, line);
    const LineNotes::Note otherwise{condition.isEmpty() ? condition : "stops if " + condition, theme.warning};
    if (!step || m_stepper.isOld() || &document != m_marked)
        return otherwise;
    const Recording& recording = *m_stepper.recording();
    const StepSite& here = recording.siteOf(*step);
    const std::size_t end = m_stepper.position() == recording.size() ? recording.size() : *step;
    if (here.place.line == line + 1 && end == *step)
        return {valuesNamedIn(document.text(line)), theme.accent};

    // What the line has set when it last ran in this call.
    std::vector<std::size_t> last;
    const std::vector<StepSite>& sites = recording.table().steps;
    for (std::uint32_t site = 0; site < sites.size(); ++site) {
        if (sites[site].place.line != line + 1 || sites[site].function != here.function)
            continue;
        const auto visit = nextAmong(recording.visitsOf(site), end, Direction::Backwards);
        if (visit && *visit >= firstOfCall(recording, *step))
            last.push_back(*visit);
    }
    std::ranges::sort(last);
    QStringList titles;
    QStringList values;
    for (const std::size_t earlier : last) {
        for (const Assigned& assigned : assignedBy(recording, earlier)) {
            if (assigned.kind == Assigned::Kind::Argument)
                continue;
            if (const qsizetype known = titles.indexOf(assigned.title); known >= 0) {
                titles.removeAt(known);
                values.removeAt(known);
            }
            titles.append(assigned.title);
            values.append(assigned.title + " = " + assigned.value.text(30));
        }
    }
    return values.isEmpty() || !condition.isEmpty() ? otherwise : LineNotes::Note{values.join(", "), theme.muted};
}

QString StepMarks::valueUnder(const Document& document, long position) const
{
    const std::optional<std::size_t> step = m_stepper.shownStep();
    if (!step || m_stepper.isOld() || &document != m_marked)
        return {};
    const Recording& recording = *m_stepper.recording();
    const Place place = document.filePlaceAt(position);
    int function = -1;
    for (int index = 0; index < std::ssize(recording.table().functionPlaces); ++index) {
        if (const Place& start = recording.table().functionPlaces[index];
            start.file == place.file && start.line <= place.line)
            function = index;
    }
    const long end = document.wordEnd(position);
    static const QRegularExpression chain(R"((?<![\w.>])[A-Za-z_]\w*(\.\w+)*$)");
    const QStringList names =
        chain.match(QString::fromUtf8(document.bytesBetween(end - 200, end))).captured().split('.');
    for (const int variable :
         function == recording.siteOf(*step).function ? m_stepper.shownVariables() : std::vector<int>()) {
        std::optional<TracedValue> value = recording.table().variables[variable].name == names.front()
                                               ? valueAt(recording, variable, recording.timeAt(m_stepper.position()))
                                               : std::nullopt;
        if (!value)
            continue;
        qsizetype known = 1;
        for (; known < names.size() && value->type().member(names[known]); ++known)
            value = value->part(*value->type().member(names[known]));
        return names.first(known).join('.') + " = " + value->text(200);
    }
    return {};
}

bool StepMarks::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return false;
    auto* document = static_cast<Document*>(watched->parent());
    const auto* help = static_cast<QHelpEvent*>(event);
    const long position = document->positionUnder(help->pos());
    const QString text =
        position < 0 || document->isCommentOrString(position) ? QString() : valueUnder(*document, position);
    if (!text.isEmpty())
        QToolTip::showText(help->globalPos(), plainToolTip(text), document->viewport(),
                           document->rectAt(document->wordStart(position)) |
                               document->rectAt(document->wordEnd(position)));
    return !text.isEmpty();
}

} // namespace kp
