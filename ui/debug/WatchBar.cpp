#include "ui/debug/WatchBar.h"

#include "ui/Theme.h"

#include <QSpinBox>

namespace kp {
namespace {

constexpr long watchIndicator = 10;

QSpinBox* counter(const char* name, int least, const char* toolTip)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setPrefix(phrase("%1 ", name));
    box->setRange(least, 999'999);
    box->setValue(1);
    box->setKeyboardTracking(false);
    box->setToolTip(toolTip);
    return box;
}

} // namespace

WatchBar::WatchBar(Workbench& workbench, DataPanel& data)
    : m_workbench(workbench), m_data(data),
      m_pass(counter("pass", 0, "Which of the times that a work-item gets there; below 1 is its last")),
      m_run(counter("launch", 1, "Which of the launches that can get there"))
{
    m_title->setObjectName("watched");
    m_pass->setSpecialValueText("last pass");
    QToolButton* again = textButton("Again", "Watch it again, with the present text");
    QToolButton* close = iconButton("close", "End the watch");
    fillWith(this, rowOf({m_title, m_pass, m_run, again, close}, 0, 4));
    hide();
    for (QSpinBox* box : {m_pass, m_run})
        connect(box, &QSpinBox::valueChanged, this, &WatchBar::run);
    connect(again, &QToolButton::clicked, this, &WatchBar::run);
    connect(close, &QToolButton::clicked, this, &WatchBar::unmark);
    connect(&workbench.activePad(), &ActivePad::changed, this, &WatchBar::unmark);
}

void WatchBar::unmark()
{
    if (m_document) {
        m_document->SendScintilla(QsciScintilla::SCI_SETINDICATORCURRENT, watchIndicator);
        m_document->SendScintilla(QsciScintilla::SCI_INDICATORCLEARRANGE, 0UL, static_cast<long>(m_document->length()));
    }
    m_document.clear();
    hide();
}

void WatchBar::watchSelection(Document& document)
{
    m_workbench.activePad().settled();
    unmark();
    long start = document.SendScintilla(QsciScintilla::SCI_GETSELECTIONSTART);
    long end = document.SendScintilla(QsciScintilla::SCI_GETSELECTIONEND);
    if (start == end) {
        start = document.wordStart(start);
        end = std::max(document.wordEnd(end), start + 1);
    }
    static const QRegularExpression core(R"([^\s;](?:[^\r\n]*[^\s;,])?)");
    const auto match = core.match(QString::fromLatin1(document.bytesBetween(start, end)));
    if (!match.hasMatch())
        return emit m_workbench.failed("select a variable or an expression to watch it");
    m_document = &document;
    document.indicatorDefine(QsciScintilla::RoundBoxIndicator, watchIndicator);
    document.setIndicatorForegroundColor(translucent(Theme::current().success, 70), watchIndicator);
    document.SendScintilla(QsciScintilla::SCI_SETINDICATORCURRENT, watchIndicator);
    document.SendScintilla(QsciScintilla::SCI_INDICATORFILLRANGE, start + match.capturedStart(),
                           static_cast<long>(match.capturedLength()));
    for (QSpinBox* box : {m_pass, m_run}) {
        const QSignalBlocker quiet(box);
        box->setValue(1);
    }
    run();
}

void WatchBar::run()
{
    if (!m_document)
        return;
    const long start = m_document->SendScintilla(QsciScintilla::SCI_INDICATOREND, watchIndicator, 0L);
    const long end = m_document->SendScintilla(QsciScintilla::SCI_INDICATOREND, watchIndicator, start);
    if (end <= start) // it has been deleted
        return unmark();
    const Watch watch{m_document->filePlaceAt(start), static_cast<int>(end - start), m_pass->value(), m_run->value()};
    const auto watched = [](const RunResult& result) {
        return std::ranges::find_if(result.memories,
                                    [](const MemoryResult& memory) { return !memory.presence.isNull(); });
    };
    const auto work = [=](Runner& runner, const Task& task, const Waiting& waiting) {
        Outcome outcome = runner.watch(task, watch, waiting);
        if (outcome.status == Status::Ok) {
            const Array& presence = watched(*outcome.result)->presence;
            const std::uint64_t absent = countAbsent(presence);
            const QString all = counted(presence.count(), "work-item");
            outcome.message = absent == 0 ? "recorded a value for each of " + all
                                          : phrase("recorded a value for %1 of %2; the others %3",
                                                   presence.count() - absent, all, watched(*outcome.result)->absence);
        }
        return outcome;
    };
    m_workbench.useTool(work, [=, this](const Outcome& outcome) {
        if (!outcome.result)
            return isVisible() ? void() : unmark();
        const QString name = watched(*outcome.result)->name;
        m_title->setLine(phrase("Watching %1 on line %2", name.section(' ', 1), watch.place.line));
        const QSignalBlocker quiet(m_run);
        m_run->setMaximum(outcome.result->recordableRuns);
        m_run->setSuffix(phrase(" of %1", m_run->maximum()));
        m_run->setVisible(m_run->maximum() > 1);
        m_pass->setVisible(outcome.result->memories.back().name != name || m_pass->value() != 1);
        setVisible(m_document);
        m_data.choose(name);
    });
}

} // namespace kp
