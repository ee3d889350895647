#include "ui/data/DataExport.h"

#include "core/data/Files.h"
#include "core/data/formats/DataFile.h"
#include "core/jobs/frames/FrameWriter.h"
#include "core/jobs/frames/RecordFrames.h"
#include "ui/FileDialogs.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QImageWriter>

#include <cstring>

namespace kp {
namespace {

constexpr std::uint64_t mostCopiedNumbers = 4'000'000;

void writePicture(const QString& path, const QImage& picture)
{
    writeFile(path, [&](QIODevice& file) {
        QImageWriter writer(&file, QFileInfo(path).suffix().toLower().toUtf8());
        if (!writer.write(picture))
            throw InputError(phrase("cannot save the picture as %1: %2", path, writer.errorString()));
    });
}

/// A line for each row, or for each element of flat data, with tabs between the numbers.
QString asText(const Array& array)
{
    const std::uint64_t perLine = array.extent().dimensions > 1 ? array.extent().width() : 1;
    QString text;
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf)
            text += array.type().leaves[leaf].scalar.text(array.at(index, leaf)) + '\t';
        if ((index + 1) % perLine == 0)
            text.back() = '\n';
    }
    return text;
}

Array pixelsOf(const QImage& picture)
{
    const QImage bytes = picture.convertToFormat(QImage::Format_RGBA8888);
    Array pixels(ElementType::of(scalars::uint8, 4), Extent(bytes.width(), bytes.height()));
    std::memcpy(pixels.data(), bytes.constBits(), pixels.sizeBytes());
    return pixels;
}

void showAPicture(Viewer& viewer)
{
    if (!viewer.canvas())
        viewer.showPage(Viewer::PictureView);
}

} // namespace

void DataExport::askAndSave(Viewer& viewer, bool asShown)
{
    const QString name = viewer.contents().name;
    const QStringList filters = asShown ? QStringList{"Pictures (*.png *.jpg *.tiff *.bmp)"}
                                        : QStringList{"By the name's ending (*)"} + dataFileFilters();
    const QString path = askWhereToSave(&viewer, "Save " + name, name + (asShown ? ".png" : ".npy"), filters);
    if (!path.isEmpty() && !viewer.contents().array.isNull())
        save(viewer, path, asShown);
}

void DataExport::save(Viewer& viewer, const QString& path, bool asShown)
{
    if (asShown)
        showAPicture(viewer);
    const QString name = viewer.contents().name;
    const auto write = [=, array = viewer.contents().array, picture = viewer.picture()] {
        if (asShown)
            writePicture(path, picture());
        else
            writeDataFile(path, array, name);
    };
    m_workbench.saver().saveInBackground("data " + name, write, [&viewer, path] { viewer.say("Saved " + path); });
}

void DataExport::copy(Viewer& viewer, bool asShown)
{
    const Array array = viewer.contents().array;
    if (asShown)
        showAPicture(viewer);
    else if (array.count() * array.type().leaves.size() > mostCopiedNumbers)
        return viewer.say("That is too much to copy; save it as a file instead");
    const auto work = [=, picture = viewer.picture()](const std::stop_token&) {
        return asShown ? std::pair{picture(), QString()} : std::pair{QImage(), asText(array)};
    };
    m_jobs.submit(0, JobThread::Running::Drop, work, [&viewer, asShown](const std::pair<QImage, QString>& copied) {
        asShown ? QGuiApplication::clipboard()->setImage(copied.first)
                : QGuiApplication::clipboard()->setText(copied.second);
        viewer.say("Copied");
    });
}

void DataExport::askAndRecord(Viewer& viewer, int seconds)
{
    const QString name = viewer.contents().name;
    const QString path = askWhereToSave(&viewer, phrase("Record %1 s of %2", seconds, name), name + ".mp4",
                                        {"A video (*.mp4 *.webm *.gif *.mkv)", "Numbered pictures (*.png *.jpg)",
                                         "Numbered files of exact data (*.npy *.exr)"});
    if (path.isEmpty() || viewer.contents().array.isNull())
        return;
    FrameTarget target{name, path};
    if (FrameWriter::isVideo(path) ||
        QStringList{"png", "jpg", "jpeg", "bmp"}.contains(QFileInfo(path).suffix().toLower())) {
        showAPicture(viewer);
        target.picture = [paint = viewer.framePainter()](const Array& frame) { return pixelsOf(paint(frame)); };
    }
    RunOptions options = m_workbench.shownRunOptions();
    options.frames = seconds * FrameWriter::framesPerSecond;
    m_workbench.useTool(
        [options, target](Runner& runner, const Task& task, const JobControl& control) {
            return recordFrames(runner, task, options, {target}, control);
        },
        {});
}

} // namespace kp
