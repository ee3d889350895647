#include "ui/debug/WatchBar.h"

#include <QMenu>
#include <QSpinBox>

namespace kp {
namespace {

QSpinBox* counter(const char* name, int least, const char* toolTip)
{
    auto* box = new QSpinBox;
    box->setAccessibleName(toolTip);
    box->setObjectName(name);
    box->setPrefix(phrase("%1 ", name));
    box->setRange(least, 999'999);
    box->setValue(least);
    box->setKeyboardTracking(false);
    box->setToolTip(toolTip);
    return box;
}

QString summaryOf(const RunResult& result)
{
    const WatchReport& watch = result.watches.back();
    const MemoryResult* values = findNamed(result.memories, watch.valuesName());
    if (!values)
        return phrase("'%1' was not recorded: %2 can get there", watch.title, counted(watch.runs, "launch"));
    const std::uint64_t absent = countAbsent(values->presence);
    const QString all = counted(values->presence.count(), "work-item");
    return (absent == 0 ? "recorded a value for each of " + all
                        : phrase("recorded a value for %1 of %2; the others %3", values->presence.count() - absent, all,
                                 values->absence)) +
           (watch.isTableCut ? "; the table by pass has only the first passes" : "");
}

} // namespace

WatchBar::WatchBar(Workbench& workbench, DataPanel& data)
    : m_workbench(workbench), m_data(data),
      m_pass(counter("pass", 0, "Which of the times that a work-item gets there; below 1 is its last")),
      m_run(counter("launch", 1, "Which of the launches that can get there")),
      m_group(counter("group", 0, "The group whose work-items are the columns of 'by pass'; x counts fastest")),
      m_remove(menuButton("End", new QMenu(this)))
{
    m_title->setObjectName("watched");
    m_pass->setSpecialValueText("last pass");
    QToolButton* again = textButton("Again", "Watch again, with the present text");
    QToolButton* close = iconButton("close", "End all watches");
    close->setObjectName("endWatches");
    fillWith(this, rowOf({m_title, m_pass, m_run, m_group, again, m_remove, close}, 0, 4));
    hide();
    for (QSpinBox* box : {m_pass, m_run, m_group})
        connect(box, &QSpinBox::valueChanged, this, &WatchBar::run);
    connect(again, &QToolButton::clicked, this, &WatchBar::run);
    connect(m_remove->menu(), &QMenu::aboutToShow, this, [this] {
        m_remove->menu()->clear();
        for (const Watch& watch : m_watches)
            m_remove->menu()->addAction(QString(watch.title).replace('&', "&&"), this,
                                        [this, indicator = watch.indicator] { endOne(indicator); });
    });
    const auto endAll = [this] { endWatches([](const Watch&) { return true; }); };
    connect(close, &QToolButton::clicked, this, endAll);
    connect(&workbench.activePad(), &ActivePad::changed, this, endAll);
}

std::pair<long, long> WatchBar::Watch::range() const
{
    if (!document)
        return {};
    const long start = document->SendScintilla(QsciScintilla::SCI_INDICATOREND, indicator, 0L);
    return {start, document->SendScintilla(QsciScintilla::SCI_INDICATOREND, indicator, start)};
}

void WatchBar::keepValuesOf(const QStringList& titles)
{
    ShownResults& results = m_workbench.results();
    if (!results.result() || results.result()->watches.empty())
        return;
    const auto rest = std::make_shared<RunResult>(*results.result());
    const std::size_t ended = std::erase_if(rest->watches, [&](const WatchReport& watch) {
        if (titles.contains(watch.title))
            return false;
        std::erase_if(rest->memories, [&](const MemoryResult& memory) { return watch.names().contains(memory.name); });
        return true;
    });
    if (ended > 0)
        results.complete(ShownResults::ResultPtr(results.result()), rest);
}

void WatchBar::showTitles()
{
    QStringList titles;
    for (const Watch& watch : m_watches) {
        if (watch.document && !watch.title.isEmpty())
            titles.append(phrase("%1 on line %2", watch.title, watch.document->placeAt(watch.range().first).line));
    }
    m_title->setLine("Watching " + titles.join(", "));
    m_remove->setVisible(titles.size() > 1);
    setVisible(!titles.isEmpty());
}

void WatchBar::endWatches(const std::function<bool(const Watch&)>& isEnding)
{
    QStringList kept;
    std::erase_if(m_watches, [&](const Watch& watch) {
        const bool ends = isEnding(watch);
        if (ends && watch.document)
            watch.document->clearIndicator(watch.indicator);
        kept += ends ? QStringList() : QStringList{watch.title};
        return ends;
    });
    keepValuesOf(kept);
    showTitles();
}

void WatchBar::endOne(int indicator)
{
    endWatches([indicator](const Watch& watch) { return watch.indicator == indicator; });
}

void WatchBar::watchSelection(Document& document)
{
    m_workbench.activePad().settled();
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
    const std::pair<long, long> range{start + match.capturedStart(), start + match.capturedEnd()};
    for (const Watch& watch : m_watches) {
        if (watch.document == &document && watch.range() == range)
            return endOne(watch.indicator);
    }
    if (m_watches.size() == CodeEditor::WatchIndicators)
        return emit m_workbench.failed(phrase("there can be %1 watches at once; end one first", m_watches.size()));

    int indicator = CodeEditor::FirstWatchIndicator;
    while (std::ranges::count(m_watches, indicator, &Watch::indicator) > 0)
        ++indicator;
    document.fillIndicator(indicator, range.first, range.second);
    for (QSpinBox* box : m_watches.empty() ? QList{m_pass, m_run, m_group} : QList<QSpinBox*>()) {
        const QSignalBlocker quiet(box);
        box->setValue(box == m_group ? 0 : 1);
    }
    m_watches.push_back({&document, indicator});
    run();
}

void WatchBar::takeResult(const RunResult& result)
{
    int runs = 1;
    std::uint64_t groups = 1;
    bool repeats = false;
    for (const WatchReport& watch : result.watches) {
        runs = std::max(runs, watch.runs);
        groups = std::max(groups, watch.groups);
        repeats |= findNamed(result.memories, watch.countsName()) != nullptr;
    }
    const QSignalBlocker quiet(m_run);
    m_run->setMaximum(runs);
    m_run->setSuffix(phrase(" of %1", runs));
    m_run->setVisible(runs > 1);
    m_pass->setVisible(repeats || m_pass->value() != 1);
    const QSignalBlocker quietGroup(m_group);
    m_group->setMaximum(static_cast<int>(std::clamp<std::uint64_t>(groups - 1, m_group->value(), INT_MAX)));
    m_group->setVisible(repeats && m_group->maximum() > 0);
}

/// A new watch that cannot be had ends, and leaves the others as they were. Any other failure leaves no values.
void WatchBar::takeFailure()
{
    if (std::ranges::none_of(m_watches, &QString::isEmpty, &Watch::title))
        keepValuesOf({});
    endWatches([](const Watch& watch) { return watch.title.isEmpty(); });
}

void WatchBar::run()
{
    endWatches([](const Watch& watch) { return watch.range().second <= watch.range().first; });
    if (m_watches.empty())
        return;
    WatchedRun mode{{}, m_pass->value(), m_run->value(), static_cast<std::uint64_t>(m_group->value())};
    std::vector<int> indicators;
    for (const Watch& watch : m_watches) {
        const auto [start, end] = watch.range();
        mode.expressions.push_back({watch.document->filePlaceAt(start), static_cast<int>(end - start)});
        indicators.push_back(watch.indicator);
    }
    const auto work = [mode](Runner& runner, const Task& task, const JobControl& control) {
        Outcome outcome =
            runner.run(task, {.mode = mode, .wantsReferenceData = true, .sending = {.keepsTheRest = true}}, control);
        if (outcome.status == Status::Ok)
            outcome.message = summaryOf(*outcome.result);
        return outcome;
    };
    m_workbench.useTool(work, [this, indicators](const Outcome& outcome) {
        if (!outcome.result)
            return takeFailure();
        takeResult(*outcome.result);
        QString added;
        for (std::size_t index = 0; index < indicators.size(); ++index) {
            const auto watch = std::ranges::find(m_watches, indicators[index], &Watch::indicator);
            const WatchReport& report = outcome.result->watches[index];
            if (watch != m_watches.end() && std::exchange(watch->title, report.title).isEmpty())
                added = report.valuesName();
        }
        endWatches([](const Watch&) { return false; }); // some may have ended meanwhile
        if (!added.isEmpty() || !m_data.chosen().contains(':'))
            m_data.choose(added.isEmpty() ? outcome.result->watches.back().valuesName() : added);
    });
}

} // namespace kp
