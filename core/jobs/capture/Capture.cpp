#include "core/jobs/capture/Capture.h"

#include "core/capture/SavedFiles.h"
#include "core/jobs/capture/EditedPrograms.h"
#include "core/jobs/capture/LayerEnvironment.h"
#include "core/jobs/capture/PadFolder.h"
#include "core/jobs/capture/SharedFolder.h"

#include <QFileInfo>

#include <thread>

namespace kp {
namespace {

using capture::Obstacle;

QString reasonFor(Obstacle obstacle, std::int64_t detail)
{
    switch (obstacle) {
    case Obstacle::SharedVirtualMemory:
        return "it uses shared virtual memory, which a pad cannot bind";
    case Obstacle::Pipe:
        return "it uses a pipe, which a pad cannot bind";
    case Obstacle::SpecializationConstants:
        return "its program has specialization constants, which a pad cannot set";
    case Obstacle::UnknownProgram:
        return "its program is built in, or a vendor's extension has made it";
    case Obstacle::UnsetArgument:
        return "a vendor's extension has set one of its arguments, as for unified shared memory";
    case Obstacle::ImageOverBuffer:
        return "one of its images shares its memory with another argument, which a pad cannot express";
    case Obstacle::MayBeRefused:
        return "it waits for an event, and has sizes that the driver might have refused, which would then have hung "
               "the "
               "program";
    case Obstacle::SizeLimit:
        return phrase("its data, %1 before and after together, is more than is left of the size limit",
                      bytesText(detail));
    case Obstacle::Disk:
        return "its data cannot be written to the temporary folder: " + qt_error_string(static_cast<int>(detail));
    default:
        return phrase("the driver has refused to read its data, with error %1", detail);
    }
}

} // namespace

capture::Board::Range launchRangeIn(const QString& text)
{
    static const QRegularExpression range(R"(\A\s*(\d{1,18})\s*(?:-\s*(\d{1,18})\s*)?\z)");
    const auto match = range.match(text);
    const std::uint64_t first = match.captured(1).toULongLong();
    const std::uint64_t last = match.hasCaptured(2) ? match.captured(2).toULongLong() : first;
    if (first < 1 || last < first)
        throw InputError(phrase("'%1' names no launches: write a number from 1 up, or a range such as 40-42", text));
    return {first, last};
}

/// One thread takes the layer's records, and another writes pads, so that the program waits for neither.
class Capture::Run {
public:
    Run(Capture& owner, Runner& runner, const JobControl& control)
        : m_owner(owner), m_request(owner.m_request), m_report(owner.m_report), m_runner(runner), m_control(control)
    {
    }
    Run(const Run&) = delete;
    ~Run()
    {
        const std::scoped_lock lock(m_owner.m_mutex);
        m_owner.m_board = nullptr;
    }

    void perform(Outcome& outcome)
    {
        prepare();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const auto& [name, value] : m_request.environment.asKeyValueRange())
            environment.insert(name, value);
        addLayer(environment, m_folder);
        CapturedProcess process(m_request.command, m_request.workingFolder, environment, m_request.output,
                                m_folder.pathOf("output"));
        accompany(process);
        const bool wasStopped = m_owner.m_endsAfterMs >= 0 || m_control.stop.stop_requested();
        for (const std::uint64_t number : std::set(m_saving))
            save(number, m_runner);
        addWarnings(outcome);

        Outcome edits;
        recordFailure(edits, [&] { m_edits.judge(m_folder, kernelNames(), outcome); });
        if (wasStopped || !process.failure().isEmpty()) {
            outcome.warn(edits.message);
            throw wasStopped ? Failure{Status::Stopped, "the program was stopped"}
                             : Failure{Status::RunFailed, "the program " + process.failure()};
        }
        if (m_folder.board().processes == 0)
            throw InputError("the program has not used OpenCL, or only through a loader that takes no layers");
        if (edits.status != Status::Ok)
            throw Failure{edits.status, edits.message, edits.place};
    }

private:
    void prepare()
    {
        capture::Board& board = m_folder.board();
        if (m_request.launches.size() > board.ranges.size())
            throw InputError(phrase("at most %1 ranges of launches can be saved at once", board.ranges.size()));
        for (const auto& [kernel, file] : m_request.replacements)
            m_edits.add(kernel, file, Snapshot(m_request.unsavedFiles), m_folder, m_runner, m_control);
        if (!m_request.padFolder.isEmpty())
            m_pads.emplace(m_request.padFolder);
        board.maySave = m_pads.has_value();
        board.savesByRule = board.maySave && m_request.savesByRule;
        board.refusesBinaries = m_request.refusesBinaries;
        board.rangeCount = m_request.launches.size();
        std::ranges::copy(m_request.launches, board.ranges.begin());
        board.bytesLeft = static_cast<std::int64_t>(m_request.limitBytes);
        m_folder.write(capture::patternsFile, m_request.kernelPatterns.join('\n').toUtf8());
        const std::scoped_lock lock(m_owner.m_mutex);
        m_owner.m_board = &board;
    }

    void accompany(CapturedProcess& process)
    {
        std::jthread listener([this](const std::stop_token& stop) {
            for (bool isLast = false; !isLast; std::this_thread::sleep_for(std::chrono::milliseconds(isLast ? 0 : 4))) {
                isLast = stop.stop_requested();
                take(m_folder.takeRecords(isLast));
            }
        });
        const std::jthread saver([this](const std::stop_token& hasEnded) { saveAsTheyCome(hasEnded); });
        for (bool hasEnded = false; !hasEnded;) {
            if (m_owner.m_endsAfterMs >= 0 || m_control.stop.stop_requested())
                process.endAfter(std::max(m_owner.m_endsAfterMs.load(), 0));
            hasEnded = process.hasEnded();
            const QByteArray output = process.takeOutput();
            std::unique_lock lock(m_owner.m_mutex);
            m_owner.m_output = (m_owner.m_output + output).right(1 << 20);
            const std::vector<std::uint64_t> building = std::exchange(m_building, {});
            lock.unlock();
            for (const std::uint64_t program : building) {
                Outcome ignored; // the pad's build tells what is missing
                recordFailure(ignored, [&] { m_folder.readHeadersOf(program, m_runner, {m_control.stop}); });
            }
        }
        listener.request_stop();
        listener.join();
        const std::scoped_lock lock(m_owner.m_mutex);
        m_report.exitCode = process.exitCode();
    }

    void saveAsTheyCome(const std::stop_token& hasEnded)
    {
        Runner runner;
        for (; m_request.savesAtOnce && !hasEnded.stop_requested();
             std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
            std::unique_lock lock(m_owner.m_mutex);
            const std::set<std::uint64_t> saving = m_saving;
            lock.unlock();
            for (const std::uint64_t number : saving) {
                if (m_folder.hasOutputsOf(number))
                    save(number, runner);
            }
        }
    }

    void take(const std::vector<capture::Record>& records)
    {
        using Kind = capture::Record::Kind;
        const std::scoped_lock lock(m_owner.m_mutex);
        for (const capture::Record& record : records) {
            if (record.kind == Kind::Building) {
                m_building.push_back(record.number);
                continue;
            }
            if (record.kind == Kind::Replaced) {
                m_edits.take(record);
                continue;
            }
            m_report.list.take(record, m_folder.board());
            if (record.kind == Kind::Saving)
                m_saving.insert(record.number);
            if (record.kind == Kind::Refused || record.kind == Kind::NotSaved)
                m_saving.erase(record.number);
            if (record.kind == Kind::Refused)
                m_report.pads.erase(record.number);
            if (record.kind == Kind::NotSaved)
                m_report.pads[record.number].remark =
                    reasonFor(static_cast<Obstacle>(record.values[0]), static_cast<std::int64_t>(record.values[1]));
        }
    }

    void save(std::uint64_t number, Runner& runner)
    {
        SavedPad saved;
        Outcome outcome;
        recordFailure(outcome, [&] {
            if (m_control.stop.stop_requested())
                throw InputError("the capture was stopped");
            RecordedLaunch launch = m_folder.readLaunch(number);
            launch.origin =
                m_request.title.isEmpty() ? QFileInfo(m_request.command.front()).fileName() : m_request.title;
            m_control.announce(phrase("Saving launch %1, of %2", number, launch.kernel));
            saved = writePad(launch, *m_pads, runner, {}, {m_control.stop});
        });
        if (outcome.status != Status::Ok)
            saved.remark = outcome.message;
        const std::scoped_lock lock(m_owner.m_mutex);
        m_saving.erase(number);
        m_report.pads[number] = saved;
    }

    QStringList kernelNames() const
    {
        QStringList names;
        for (const LaunchList::Total& total : m_report.list.totals())
            names.append(m_report.list.kernelName(total.kernel));
        return names;
    }

    void addWarnings(Outcome& outcome) const
    {
        const LaunchList& list = m_report.list;
        const capture::Board& board = m_folder.board();
        std::uint64_t untimed = list.count();
        for (const LaunchList::Total& total : list.totals())
            untimed -= std::min(total.timed, untimed);
        if (board.processes > 0 && list.count() == 0)
            outcome.warn("the program has used OpenCL, but has launched no kernel");
        if (board.lostRecords > 0)
            outcome.warn(
                phrase("%1 did not arrive, so the counts and times are too low", counted(board.lostRecords, "record")));
        if (untimed > 0)
            outcome.warn(phrase("%1 of %2 launches have no time: the program has not waited for them, or the driver's "
                                "timer is unusable",
                                untimed, list.count()));
        if (!board.savesByRule || list.count() == 0)
            return;
        const QStringList names = kernelNames();
        for (const QString& pattern : m_request.kernelPatterns) {
            if (names.filter(QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive)).isEmpty())
                outcome.warn(phrase("no launched kernel matches '%1'%2", pattern, suggestion(pattern, names)));
        }
        for (const capture::Board::Range& range : m_request.launches) {
            const auto next = m_report.pads.lower_bound(range.first);
            if (next == m_report.pads.end() || next->first > range.last)
                outcome.warn(phrase("launch %1 was not saved: %2", range.first,
                                    range.first > list.count() ? phrase("the last is %1", list.count())
                                                               : "its kernel does not match"));
        }
    }

    Capture& m_owner;
    const CaptureRequest& m_request;
    CaptureReport& m_report;
    Runner& m_runner;
    const JobControl& m_control;
    SharedFolder m_folder;
    std::optional<PadFolder> m_pads;
    // Guarded by the owner's mutex, as is the report.
    EditedPrograms m_edits;
    std::vector<std::uint64_t> m_building;
    std::set<std::uint64_t> m_saving;
};

Capture::Capture(CaptureRequest request) : m_request(std::move(request)) {}

CaptureReport Capture::run(Runner& runner, const JobControl& control)
{
    Outcome outcome;
    recordFailure(outcome, [&] { Run(*this, runner, control).perform(outcome); });
    const std::scoped_lock lock(m_mutex);
    m_report.outcome = outcome;
    return m_report;
}

std::optional<CaptureReport> Capture::reportIfChanged(std::uint64_t& version) const
{
    const std::scoped_lock lock(m_mutex);
    const std::uint64_t present = m_report.list.version() + m_report.pads.size();
    return std::exchange(version, present) == present ? std::nullopt : std::optional(m_report);
}

QByteArray Capture::takeOutput()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_output, {});
}

void Capture::saveNext(std::uint32_t kernel)
{
    const std::scoped_lock lock(m_mutex);
    if (m_board && m_board->maySave)
        m_board->kernels.at(kernel).isWantedNext = true;
}

} // namespace kp
