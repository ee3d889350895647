#pragma once

#include "core/jobs/capture/CapturedProcess.h"
#include "core/jobs/capture/LaunchList.h"
#include "core/jobs/capture/PadWriter.h"

#include <mutex>

namespace kp {

struct CaptureRequest {
    QStringList command;
    QString title; ///< of the program, for its pads, if the command starts with a shell
    QString workingFolder;
    QMap<QString, QString> environment; ///< in addition to Kernelpad's own
    CapturedProcess::Output output = CapturedProcess::Output::Inherited;

    QString padFolder; ///< without it, launches are only listed
    /// Saves the launches in `launches`, or else the first of each kernel; only of the kernels that match, if patterns
    /// are given. Without it, only those that `saveNext` asks for.
    bool savesByRule = true;
    /// Writes each pad while the program runs. Otherwise they wait, so that their replays do not disturb its times.
    bool savesAtOnce = false;
    QStringList kernelPatterns;
    std::vector<capture::Board::Range> launches;
    std::uint64_t limitBytes = 4ULL << 30;
    bool refusesBinaries = false;
    std::vector<std::pair<QString, QString>> replacements; ///< kernels and files
    FileTexts unsavedFiles;                                ///< for those
};

/// "40" or "40-42". Throws InputError.
capture::Board::Range launchRangeIn(const QString& text);

struct CaptureReport {
    LaunchList list;
    std::map<std::uint64_t, SavedPad> pads; ///< by their launches' numbers
    std::optional<int> exitCode;
    Outcome outcome; ///< once it has ended
};

/// Runs a program under the capture layer. Other threads may look on and steer while one is in `run`.
class Capture {
public:
    explicit Capture(CaptureRequest request);

    /// Stopping the control gives up the pads that are not written yet.
    CaptureReport run(Runner& runner, const JobControl& control);

    /// Nothing if it is still that which has this version, which is then brought up to date.
    std::optional<CaptureReport> reportIfChanged(std::uint64_t& version) const;
    /// What the program has written since the last call.
    QByteArray takeOutput();
    void saveNext(std::uint32_t kernel);
    /// What was captured is still saved. After Ctrl+C, the program needs some time to end by itself.
    void endProgram(int afterMilliseconds = 0) { m_endsAfterMs = afterMilliseconds; }

private:
    class Run;

    CaptureRequest m_request;
    std::atomic<int> m_endsAfterMs = -1;

    mutable std::mutex m_mutex;
    CaptureReport m_report;
    QByteArray m_output;
    capture::Board* m_board = nullptr;
};

} // namespace kp
