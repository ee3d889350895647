#include "ui/measure/History.h"

#include "core/client/SourceMirror.h"
#include "core/data/Phrase.h"
#include "core/jobs/measure/Bench.h"
#include "core/jobs/measure/LineChanges.h"
#include "core/jobs/pads/PadEdits.h"

#include <QFileInfo>

namespace kp {
namespace {

constexpr std::size_t mostRuns = 500;
/// A longer run is not timed some twenty times unasked.
constexpr std::int64_t longestRacedNs = 1'000'000'000;

/// Passes a stop on after 300 ms. Work that yields in that time keeps its engine.
class DelayedStop {
public:
    explicit DelayedStop(const std::stop_token& yield)
        : m_thread([this, yield](const std::stop_token& done) {
              for (int waits = 0; waits < 60 && !done.stop_requested(); waits += yield.stop_requested() ? 1 : 0)
                  std::this_thread::sleep_for(std::chrono::milliseconds(5));
              m_source.request_stop();
          })
    {
    }

    std::stop_token token() const { return m_source.get_token(); }

private:
    std::stop_source m_source;
    std::jthread m_thread;
};

QStringList writtenLeftBehind(const RunResult& result)
{
    QStringList names;
    for (const MemoryResult& memory : result.memories) {
        if (memory.isWritten && memory.isLeftBehind())
            names.append(memory.name);
    }
    return names;
}

QString changeBetween(const PastRun& before, const PastRun& run)
{
    QStringList parts = before.device == run.device ? QStringList() : QStringList{"on " + run.device};
    for (const QString& path : run.files) {
        const QPointer<Document> document = run.documents[path];
        const QByteArray earlier = before.texts[document ? before.documents.key(document, path) : path];
        if (earlier == run.texts[path])
            continue;
        const std::vector<LineChange> changes = lineChanges(earlier, run.texts[path]);
        const auto added = std::ranges::find_if(
            changes, [](const LineChange& change) { return change.isAdded && !change.text.trimmed().isEmpty(); });
        if (added != changes.end())
            parts.append(added->text.simplified().left(100) + (changes.size() > 2 ? " …" : ""));
        else if (!changes.empty())
            parts.append(phrase("%1 of %2", counted(changes.size(), "line"), QFileInfo(path).fileName()));
    }
    return parts.isEmpty() ? "none" : parts.join("; ");
}

} // namespace

History::History(Workbench& workbench, EditorTabs& tabs) : m_workbench(workbench), m_tabs(tabs)
{
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(200);
    connect(&m_quiet, &QTimer::timeout, this, &History::judge);
    connect(&workbench, &Workbench::ran, this, &History::add);
    connect(&workbench.results(), &ShownResults::resultStale, this, &History::withdrawVerdict);
    connect(&workbench.results(), &ShownResults::resultCompleted, this,
            [this](const ShownResults::ResultPtr& partial, const ShownResults::ResultPtr& fuller) {
                if (m_lastResult.lock() == partial)
                    m_lastResult = fuller;
            });
    connect(&workbench.activePad(), &ActivePad::changed, this, [this] {
        m_lastResult.reset();
        showVerdict({});
        emit changed();
    });
    m_storeSoon.setSingleShot(true);
    m_storeSoon.setInterval(2000);
    connect(&m_storeSoon, &QTimer::timeout, this, &History::storeAll);
    connect(&tabs, &EditorTabs::closing, this, [this](const Document* document) { forget(*document); });
    connect(&tabs, &EditorTabs::documentsChanged, &m_storeSoon, qOverload<>(&QTimer::start));
}

History::~History()
{
    disconnect();
    storeAll();
    m_disk.finish();
}

History::Record& History::record()
{
    const Document* pad = m_workbench.activePad().document();
    const auto [entry, isNew] = m_records.try_emplace(pad);
    Record& record = entry->second;
    if (!isNew || !pad)
        return record;
    record.storedAs = pad->path();
    record.wasDraft = pad->isUntitled();
    try {
        m_disk.finish(); // its tab may just have been closed
        const HistoryFile file = HistoryFile::read(pad->path());
        record.pinned = file.pinned;
        for (const StoredRun& stored : file.runs) {
            PastRun& run = record.runs.emplace_back(PastRun{stored});
            for (const QString& path : run.files) {
                const QString now = run.movedTo[path].isEmpty() ? path : run.movedTo[path];
                if (Document* document = m_tabs.find(now); document && !document->isOnDisk()) {
                    run.documents[path] = document;
                    run.drafts[path] = document->savedPath();
                } else if (now != path) {
                    run.drafts[path] = std::make_shared<QString>(now);
                }
            }
        }
    } catch (const InputError& error) {
        record.isUnreadable = true;
        emit alert("history", phrase("the runs of %1 are not kept: %2", pad->name(), error.message()));
    }
    return record;
}

void History::noteChange()
{
    record().isUnstored = true;
    if (!m_storeSoon.isActive())
        m_storeSoon.start();
    emit changed();
}

void History::store(const Document& pad, Record& record)
{
    if (record.isUnreadable || record.runs.empty() || (!record.isUnstored && record.storedAs == pad.path()))
        return;
    HistoryFile file{pad.path(), {}, record.pinned};
    const QStringList sources = sourcesOf(&pad);
    for (const PastRun& run : record.runs) {
        StoredRun& stored = file.runs.emplace_back(run);
        for (const QString& path : run.files) {
            const QString now = run.presentPath(path, sources);
            stored.movedTo[path] = now == path ? QString() : now;
        }
    }
    const QString outdated = record.wasDraft && record.storedAs != pad.path() ? record.storedAs : QString();
    const auto work = [file, outdated](const std::stop_token&) {
        Outcome outcome;
        recordFailure(outcome, [&] {
            file.write();
            if (!outdated.isEmpty())
                QFile::remove(HistoryFile::pathFor(outdated));
        });
        return outcome.message;
    };
    // Each is a kind of its own, so that none replaces another.
    m_disk.submit(m_writes++, JobThread::Running::Deliver, work, [this](const QString& failure) {
        emit alert("history file", failure.isEmpty() ? failure : "the history would not survive a restart: " + failure);
    });
    record.isUnstored = false;
    record.storedAs = pad.path();
    record.wasDraft = pad.isUntitled();
}

void History::storeAll()
{
    for (auto& [pad, record] : m_records) {
        if (pad)
            store(*pad, record);
    }
}

/// The name of an untitled pad will pass to another, which must not get its runs.
void History::forget(const Document& pad)
{
    if (pad.isUntitled()) {
        m_disk.finish();
        QFile::remove(HistoryFile::pathFor(pad.path()));
    } else if (m_records.contains(&pad)) {
        store(pad, m_records[&pad]);
    }
    m_records.erase(&pad);
}

const PastRun* History::find(int number)
{
    const auto found = std::ranges::find(runs(), number, &PastRun::number);
    return found == runs().end() ? nullptr : &*found;
}

PastRun History::runOf(const Task& task, const Outcome& outcome)
{
    const PastRun before = runs().empty() ? PastRun() : runs().back();
    PastRun run;
    run.number = before.number + 1;
    run.time = QDateTime::currentDateTime();
    run.pad = task.pad;
    run.files = outcome.program->mirror->files();
    run.device = outcome.machine.isEmpty() ? outcome.device : phrase("%1 on %2", outcome.device, outcome.machine);
    run.status = outcome.status;
    run.durationNs = outcome.result ? outcome.result->padTimeNs() : 0;
    run.files.removeAll(task.pad.path);
    if (const Value script = task.pad.read().scriptFile)
        run.files.append(script.text);
    run.files.append(task.pad.path);
    for (const QString& path : run.files) {
        if (Document* document = m_tabs.find(path)) {
            run.documents[path] = document;
            if (!document->isOnDisk())
                run.drafts[path] = document->savedPath();
        }
    }
    run.texts = {{task.pad.path, task.pad.text.toUtf8()}};
    for (const QString& path : run.files.first(run.files.size() - 1)) {
        const Document* document = m_tabs.find(path);
        QByteArray& text = run.texts[path];
        text = task.files.text(path); // which the run has read
        if (document && plainText(document->bytes()) == text)
            text = document->bytes(); // with its own line ends
        if (text == before.texts[path])
            text = before.texts[path]; // shares the memory
    }
    run.change = runs().empty() ? QString() : changeBetween(before, run);
    return run;
}

void History::append(const PastRun& run)
{
    std::deque<PastRun>& runs = record().runs;
    runs.push_back(run);
    const auto oldest = std::find_if(runs.begin(), runs.end() - 1, [this](const PastRun& each) {
        return each.number != record().pinned && each.name.isEmpty();
    });
    if (runs.size() > mostRuns && oldest != runs.end() - 1)
        runs.erase(oldest);
}

void History::addBench(const Task& task, const Outcome& outcome, const Timing& timing)
{
    PastRun run = runOf(task, outcome);
    if (runs().empty() || run.texts != runs().back().texts || run.device != runs().back().device) {
        run.durationNs = std::llround(timing.medianNs());
        append(run);
        m_lastResult.reset();
    }
    record().runs.back().benchNs = timing.medianNs();
    record().runs.back().benchNoise = timing.noise();
    noteChange();
}

void History::setName(int number, const QString& name)
{
    for (PastRun& run : record().runs)
        run.name = run.number == number ? name : run.name;
    noteChange();
}

void History::add(const Task& task, const Outcome& outcome)
{
    append(runOf(task, outcome));
    m_lastResult = outcome.result;
    showVerdict({});
    noteChange();
    if (baseline() && m_workbench.results().isResultCurrent())
        m_quiet.start();
}

void History::pin(int number)
{
    record().pinned = number;
    record().pinnedResult = find(number) && number == runs().back().number ? m_lastResult.lock() : nullptr;
    for (PastRun& run : record().runs)
        run.verdict.clear();
    showVerdict({});
    noteChange();
    judge();
}

void History::pinLast()
{
    if (runs().empty())
        emit m_workbench.failed("run first: the baseline is one of the pad's runs");
    else
        pin(runs().back().number);
}

void History::withdrawVerdict()
{
    m_quiet.stop();
    showVerdict({});
}

void History::showVerdict(const QString& verdict)
{
    emit verdictChanged(!baseline()         ? QString()
                        : verdict.isEmpty() ? phrase("Run %1 is the baseline", baseline()->number)
                                            : phrase("Against run %1: %2", baseline()->number, verdict));
}

void History::judge()
{
    const std::shared_ptr<const RunResult> result = m_lastResult.lock();
    if (!result || !baseline() || baseline() == &runs().back() || !m_workbench.results().isResultCurrent())
        return;
    if (m_workbench.isBusy())
        return m_quiet.start();

    if (runs().back().status == Status::Findings || baseline()->status == Status::Findings)
        return showVerdict("no verdict, as one of them wrote outside a buffer");
    Task own = runs().back().task();
    Task other = baseline()->task();
    own.device = other.device = m_workbench.devices().chosenId(); // both are judged on the present device
    if (const auto& known = record().pinnedResult;
        known &&
        (known->device != result->device || known->machine != result->machine || !writtenLeftBehind(*known).isEmpty()))
        record().pinnedResult.reset();
    const std::int64_t longestNs = std::max({runs().back().durationNs, baseline()->durationNs, result->launchWallNs});

    const auto tell = [this, pad = m_workbench.activePad().document(), number = runs().back().number,
                       pinned = record().pinned](const QString& verdict,
                                                 const std::shared_ptr<const RunResult>& theirs) {
        if (pad != m_workbench.activePad().document() || pinned != record().pinned || number != runs().back().number)
            return;
        record().pinnedResult = theirs;
        record().runs.back().verdict = verdict;
        showVerdict(m_workbench.results().isResultCurrent() ? verdict : QString());
        noteChange();
    };
    m_workbench.whenIdle([=, bench = &m_workbench, known = record().pinnedResult](
                             Runner& runner, const std::stop_token& yield) -> std::function<void()> {
        const DelayedStop stop(yield);
        const JobControl control{stop.token()};
        std::shared_ptr<const RunResult> ours;
        Outcome theirs;
        recordFailure(theirs, [&] {
            ours = runner.fetch(result, writtenLeftBehind(*result), control);
            theirs = known ? Outcome{.result = known} : runner.run(other, {}, control);
        });
        BenchReport report;
        QString verdict;
        if (theirs.result) {
            report.difference = OutputDifference::of(*ours, *theirs.result);
            verdict = report.difference.text();
            bench->post([=] { tell(verdict, theirs.result); });
            if (longestNs > longestRacedNs)
                return [=] { tell(verdict + "; Bench compares the speed", theirs.result); };
            recordFailure(theirs,
                          [&] { raceAgainst(runner, own, other, {.seconds = 2, .yield = yield}, control, report); });
        }
        verdict = report.speedup ? report.summary() : verdict + (verdict.isEmpty() ? "" : "; ") + theirs.message;
        return [=] { tell(verdict, theirs.result); };
    });
}

QString PastRun::presentPath(const QString& path, const QStringList& presentSources) const
{
    const bool wasDraft = drafts.contains(path);
    // Save As leaves a file behind, and a saved pad goes on using that.
    if (const Document* document = documents[path])
        return wasDraft || presentSources.contains(document->path()) ? document->path() : path;
    return wasDraft ? *drafts[path] : path;
}

QString History::presentPath(const PastRun& run, const QString& path) const
{
    const Document* pad = m_workbench.activePad().document();
    QString now = path == run.pad.path ? pad->path() : run.presentPath(path, sourcesOf(pad));
    if (now.isEmpty())
        throw InputError(phrase("the tab of %1 was closed without saving", QFileInfo(path).fileName()));
    return now;
}

QByteArray History::presentText(const PastRun& run, const QString& path) const
{
    return Snapshot(m_tabs.unsavedFiles()).text(presentPath(run, path));
}

void History::restore(const PastRun& run)
{
    try {
        std::vector<std::pair<Document*, QByteArray>> texts; // all or none
        QMap<QString, QString> renamed;
        for (const QString& path : run.files) {
            QByteArray text = run.texts[path];
            const QString now = presentPath(run, path);
            if (path == run.pad.path && (now != path || !renamed.isEmpty())) {
                PadEditor pad(run.pad.text);
                rebasePaths(pad, path, now, renamed);
                text = pad.text().toUtf8();
            } else if (now != path) {
                renamed[path] = now;
            }
            if (presentText(run, path) != plainText(text))
                texts.emplace_back(m_tabs.open(now), text);
        }
        for (auto& [document, text] : texts)
            document->replaceBytes(document->eolMode() == QsciScintilla::EolWindows && !text.contains('\r')
                                       ? text.replace('\n', "\r\n")
                                       : text);
    } catch (const InputError& error) {
        emit m_workbench.failed("nothing was restored: " + error.message());
    }
}

} // namespace kp
