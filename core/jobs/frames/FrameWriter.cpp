#include "core/jobs/frames/FrameWriter.h"

#include "core/data/Files.h"
#include "core/data/formats/Picture.h"

#include <QDir>
#include <QStandardPaths>

#include <filesystem>

namespace kp {

bool FrameWriter::isVideo(const QString& path)
{
    return QStringList{"mp4", "mkv", "mov", "webm", "avi", "gif"}.contains(QFileInfo(path).suffix().toLower());
}

FrameWriter::FrameWriter(const QString& path, QString name) : m_path(absolutePath(path)), m_name(std::move(name))
{
    if (!QFileInfo(m_path).dir().exists())
        throw InputError(phrase("cannot write %1: its folder does not exist", m_path));
    if (!isVideo(m_path))
        return;
    if (QStandardPaths::findExecutable("ffmpeg").isEmpty())
        throw InputError(
            "a video needs ffmpeg, which is not installed; a name that ends in .png records single frames");
    if (!m_unfinished.emplace(QFileInfo(m_path).dir().filePath(".kernelpad-XXXXXX")).isValid())
        throw InputError(phrase("cannot write %1: %2", m_path, m_unfinished->errorString()));
}

FrameWriter::~FrameWriter()
{
    m_encoder.kill();
    m_encoder.waitForFinished();
}

QString FrameWriter::framePath(int frame) const
{
    const QFileInfo file(m_path);
    const QString ending = file.suffix().toLower() == "gz" ? file.fileName().section('.', -2) : file.suffix();
    const QString dotted = ending.isEmpty() ? ending : '.' + ending;
    return m_path.chopped(dotted.size()) + '-' + toText(frame).rightJustified(4, '0') + dotted;
}

QString FrameWriter::unfinishedPath() const
{
    return m_unfinished->filePath("video." + QFileInfo(m_path).suffix().toLower());
}

void FrameWriter::startEncoder(const Array& samples)
{
    // Players want even sides and reduced colours, and a GIF's delays cannot express 60 frames a second.
    const char* filter = m_path.endsWith(".gif", Qt::CaseInsensitive)
                             ? "fps=50,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1"
                             : "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";
    m_extent = samples.extent();
    const QString options =
        phrase("-loglevel error -f rawvideo -pixel_format %1 -video_size %2x%3 -framerate %4 -i - -vf %5",
               samples.type().leaves.size() == 1 ? "gray" : "rgb0", m_extent.width(), m_extent.height(),
               framesPerSecond, filter);
    m_encoder.start("ffmpeg", options.split(' ') << unfinishedPath());
    if (!m_encoder.waitForStarted())
        throwEncoderError();
}

void FrameWriter::throwEncoderError()
{
    const QString said = QString::fromUtf8(m_encoder.readAllStandardError()).simplified().left(300);
    throw InputError(
        phrase("cannot write %1: ffmpeg failed: %2", m_path, said.isEmpty() ? m_encoder.errorString() : said));
}

void FrameWriter::waitUntil(const std::function<bool()>& isDone, const JobControl& control)
{
    while (!isDone() && m_encoder.state() != QProcess::NotRunning) {
        if (control.stop.stop_requested())
            throw Failure{Status::Stopped, "stopped"};
    }
}

void FrameWriter::add(const Array& frame, const JobControl& control)
{
    if (!isVideo(m_path))
        return writeDataFile(framePath(m_frames++), frame, m_name);
    const bool isRgba = frame.type().name == "uchar4" && frame.extent().dimensions == 2;
    const Array samples =
        isRgba ? frame : blame({}, phrase("'%1'", m_name), [&] { return toSamples(frame, scalars::uint8); });
    if (m_frames++ == 0)
        startEncoder(samples);
    if (samples.extent() != m_extent)
        throw InputError(
            phrase("a video has one size, but '%1' went from %2 to %3", m_name, m_extent, samples.extent()));
    m_encoder.write(reinterpret_cast<const char*>(samples.data()), static_cast<qint64>(samples.sizeBytes()));
    waitUntil([this] { return (m_encoder.waitForBytesWritten(50), m_encoder.bytesToWrite() == 0); }, control);
    if (m_encoder.state() == QProcess::NotRunning)
        throwEncoderError();
}

QString FrameWriter::finish(const JobControl& control)
{
    if (!isVideo(m_path))
        return phrase("wrote %1, from %2 on", counted(m_frames, "frame"), framePath(0));
    m_encoder.closeWriteChannel();
    waitUntil([this] { return m_encoder.waitForFinished(50); }, control);
    if (m_encoder.exitStatus() != QProcess::NormalExit || m_encoder.exitCode() != 0)
        throwEncoderError();
    std::error_code error;
    std::filesystem::rename(unfinishedPath().toStdString(), m_path.toStdString(), error);
    if (error)
        throw InputError(phrase("cannot write %1: %2", m_path, error.message()));
    return phrase("wrote %1 to %2", counted(m_frames, "frame"), m_path);
}

} // namespace kp
