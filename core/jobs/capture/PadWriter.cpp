#include "core/jobs/capture/PadWriter.h"

#include "core/client/Variation.h"
#include "core/data/Files.h"
#include "core/jobs/capture/ProgramFiles.h"
#include "core/jobs/capture/RecordedPad.h"
#include "core/protocol/SpirV.h"

namespace kp {
namespace {

using Replay = SavedPad::Replay;

constexpr double longestReplaySeconds = 120;

class Writing {
public:
    Writing(const RecordedLaunch& launch, PadFolder& folder, Runner& runner, const JobControl& control)
        : m_launch(launch), m_folder(folder), m_runner(runner), m_control(control)
    {
    }

    void write(const QString& fallbackDevice, SavedPad& saved)
    {
        static const QRegularExpression odd(R"(\W)");
        const QString stem = QString(m_launch.kernel).replace(odd, "_").left(80);
        m_task.pad.path =
            m_folder.pathOf(m_folder.freeStem(phrase("%1-%2", stem, m_launch.number), {padEnding}) + padEnding);
        m_task.timeoutSeconds = longestReplaySeconds;
        m_task.device = fallbackDevice;
        for (const Device& device : m_runner.devices({}, m_control).devices()) {
            if (device.description.name() == m_launch.device.simplified())
                m_task.device = device.id;
        }

        const Outcome built = writeProgram(stem);
        RecordedPad pad(m_launch, built.status == Status::Ok ? built.program.get() : nullptr, m_folder);
        const QString head = m_task.pad.text;
        const auto store = [&] {
            m_task.pad.text = head + pad.text();
            writeFile(m_task.pad.path, m_task.pad.text.toUtf8());
            saved.path = m_task.pad.path;
        };
        store();
        const auto isUnknown = [](const RecordedMemory& memory) { return memory.after.isNull(); };
        if (built.status != Status::Ok)
            throw Failure{built.status, "its program does not build here: " + built.message};
        if (std::ranges::any_of(m_launch.memories, isUnknown))
            m_remarks.append("its output is not known, so the pad has no check for it");
        else
            saved.replay = replay(pad);
        if (m_task.pad.text != head + pad.text())
            store();
    }

    QStringList remarks() const { return m_remarks; }

private:
    Outcome build(const QString& table)
    {
        const QString where = m_launch.device.isEmpty() ? "" : ", on " + m_launch.device;
        m_task.pad.text = phrase("# Launch %1 of %2%3.", m_launch.number, m_launch.origin, where).simplified() +
                          "\nformat = 1\n\n" + table;
        m_task.files = Snapshot();
        return unlessStopped(m_runner.build(m_task, m_control));
    }

    static Outcome unlessStopped(Outcome outcome)
    {
        if (outcome.status == Status::Stopped)
            throw Failure{outcome.status, outcome.message};
        return outcome;
    }

    Outcome writeProgram(const QString& stem)
    {
        const RecordedProgram& program = m_launch.program;
        if (program.units.empty() && program.binary.isEmpty())
            throw InputError("its program has neither a source nor a binary");
        for (const RecordedUnit& unit : program.units) {
            if (!unit.headerProblem.isEmpty())
                m_remarks.append("its headers could not be read: " + unit.headerProblem);
        }
        if (!program.units.empty()) {
            Outcome built = build(writeSources(program.units, stem, m_folder));
            for (const QString& file : built.files) {
                if (!file.startsWith(m_folder.pathOf({})))
                    m_remarks.append(phrase("it still needs %1", file));
            }
            if (built.status == Status::Ok || program.binary.isEmpty())
                return built;
            m_remarks.append("its linked units do not build as one source: " + built.message);
        }
        if (!isSpirV(program.binary))
            m_remarks.append("the pad has the program as a binary, which cannot be edited");
        return build(writeBinary(program, stem, m_folder));
    }

    Replay replay(RecordedPad& pad)
    {
        const Outcome first = unlessStopped(m_runner.run(m_task, {.wanted = QStringList()}, m_control));
        if (first.status == Status::Ok)
            return Replay::Same;
        if (first.status != Status::CheckFailed)
            throw Failure{first.status, "its replay says: " + first.message};
        QStringList failed;
        for (const CheckResult& check : first.result->checks)
            failed += check.passed ? QStringList() : QStringList{check.memory};
        const QStringList varying =
            varyingMemories(m_runner, m_task, {}, *first.result, failed, m_control).value_or(QStringList());
        for (const CheckResult& check : first.result->checks) {
            if (varying.contains(check.memory))
                m_remarks.append(phrase("'%1' varies from run to run, so its check %2", check.memory,
                                        pad.allowVariation(check.memory, check.comparison.worstError)
                                            ? "has a tolerance"
                                            : "fails without an edit too"));
        }
        const auto steady = std::ranges::find_if(first.result->checks, [&](const CheckResult& check) {
            return !check.passed && !varying.contains(check.memory);
        });
        if (steady == first.result->checks.end())
            return Replay::Varies;
        const QString cause = first.device != m_launch.device.simplified()
                                  ? "it ran on " + first.device
                                  : "the kernel may read what is not among its arguments, or what was never written";
        m_remarks.append(phrase("its replay gives another output; %1: %2", cause, steady->message));
        return Replay::Differs;
    }

    const RecordedLaunch& m_launch;
    PadFolder& m_folder;
    Runner& m_runner;
    const JobControl& m_control;
    Task m_task;
    QStringList m_remarks;
};

} // namespace

QString SavedPad::replayName() const
{
    return std::array{"", "same", "varies", "differs", "failed"}.at(static_cast<std::size_t>(replay));
}

SavedPad writePad(const RecordedLaunch& launch, PadFolder& folder, Runner& runner, const QString& fallbackDevice,
                  const JobControl& control)
{
    SavedPad saved;
    Writing writing(launch, folder, runner, control);
    Outcome outcome;
    recordFailure(outcome, [&] { writing.write(fallbackDevice, saved); });
    if (outcome.status == Status::Stopped && saved.path.isEmpty())
        throw Failure{outcome.status, outcome.message};
    const bool hasFailed = outcome.status != Status::Ok && outcome.status != Status::Stopped;
    saved.remark = (writing.remarks() + (hasFailed ? QStringList{outcome.message} : QStringList())).join("; ");
    if (hasFailed && !saved.path.isEmpty())
        saved.replay = Replay::Failed;
    return saved;
}

} // namespace kp
