#pragma once

#include "core/client/Transport.h"

#include <QProcess>
#include <QTemporaryDir>

namespace kp {

/// Writes the frames of an animation: into a video through ffmpeg, or each into a numbered file of any data format.
/// The ending chooses. Everything here throws InputError, and Failure if it is stopped.
class FrameWriter {
public:
    static constexpr int framesPerSecond = 60;
    static bool isVideo(const QString& path);

    FrameWriter(const QString& path, QString name);
    ~FrameWriter();

    void add(const Array& frame, const JobControl& control);
    /// Only now does a video take the place of a file that was there. Gives a sentence on what was written.
    QString finish(const JobControl& control);

private:
    QString framePath(int frame) const;
    QString unfinishedPath() const;
    void startEncoder(const Array& samples);
    void waitUntil(const std::function<bool()>& isDone, const JobControl& control);
    [[noreturn]] void throwEncoderError();

    QString m_path;
    QString m_name;
    int m_frames = 0;
    Extent m_extent;
    std::optional<QTemporaryDir> m_unfinished;
    QProcess m_encoder;
};

} // namespace kp
