#pragma once

#include "core/capture/Board.h"
#include "core/client/Runner.h"
#include "core/jobs/capture/RecordedLaunch.h"

#include <QTemporaryDir>

#include <mutex>

namespace kp {

/// Kernelpad's end of the temporary folder that it shares with the layer. Errors are InputErrors.
class SharedFolder {
public:
    SharedFolder();

    QString pathOf(const std::string& name) const { return m_folder.filePath(QString::fromStdString(name)); }
    void write(const std::string& name, const QByteArray& bytes) const;
    /// Empty if there is no such file.
    QByteArray read(const std::string& name) const;
    capture::Board& board() const { return *m_board; }

    /// For one thread. Gives the next records of the stream. One that its writer has not finished is given up after a
    /// while, or at once if `isLast`.
    std::vector<capture::Record> takeRecords(bool isLast);

    /// Reads the headers of a program that waits for that, and lets it go on.
    void readHeadersOf(std::uint64_t program, Runner& runner, const JobControl& control);
    bool hasOutputsOf(std::uint64_t launch) const;
    RecordedLaunch readLaunch(std::uint64_t number) const;

private:
    RecordedUnit readUnit(std::uint64_t program) const;
    bool addUnits(std::uint64_t program, std::vector<RecordedUnit>& units) const;

    QTemporaryDir m_folder;
    QFile m_boardFile;
    capture::Board* m_board = nullptr;
    QDeadlineTimer m_patience;
    mutable std::mutex m_unitsMutex;
    std::map<std::uint64_t, RecordedUnit> m_unitsWithHeaders;
};

} // namespace kp
