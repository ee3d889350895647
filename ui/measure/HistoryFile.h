#pragma once

#include "core/client/Task.h"
#include "core/protocol/Status.h"

#include <QDateTime>

namespace kp {

/// What is kept of a run, also from one start to the next.
struct StoredRun {
    int number = 0;
    QDateTime time;
    QString name; ///< the user's
    PadSource pad;
    FileTexts texts;                ///< of all its files but the data
    QStringList files;              ///< those, in the program's order
    QMap<QString, QString> movedTo; ///< where those files are now that have been saved elsewhere since
    QString device;
    Status status = Status::Ok;
    std::int64_t durationNs = 0;
    double benchNs = 0; ///< Bench's median; 0 if there is none
    double benchNoise = 0;
    QString change; ///< from the run before it
    QString verdict;

    /// To run it again, with the data files as they are now.
    Task task() const { return {pad, Snapshot(texts)}; }
};

/// The runs of one pad on disk. docs/measuring.md has the format. Reading and writing throw InputError.
struct HistoryFile {
    static constexpr qint64 mostBytes = 8 << 20;
    static constexpr qint64 mostBytesOfAll = 128 << 20;
    static QString folder();
    static QString pathFor(const QString& pad);

    QString pad;
    std::vector<StoredRun> runs; ///< the newest last
    int pinned = 0;

    /// Without runs if there is no file.
    static HistoryFile read(const QString& pad);
    /// Leaves out the oldest runs that do not fit, named and pinned ones last, and removes the files of the pads that
    /// have rested longest. Throws after writing if a named or pinned run was left out.
    void write() const;
};

} // namespace kp
