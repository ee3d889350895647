#include "core/pad/Pad.h"

#include <QDir>

namespace kp {

Place EmbeddedText::placeOf(int line, int column) const
{
    if (!keepsLines && line > 1)
        return start;
    return {start.file, start.line + line - 1, line == 1 && column > 0 ? start.column + column - 1 : column};
}

QStringList Pad::names() const
{
    return namesOf(params) + namesOf(memories) + namesOf(samplers);
}

QStringList Pad::dataFiles() const
{
    QStringList files;
    for (const MemorySpec& memory : memories)
        files.append(memory.file.text);
    for (const CheckSpec& check : checks)
        files.append(check.file.text);
    files.removeAll(QString());
    files.removeDuplicates();
    return files;
}

QStringList Pad::otherFiles() const
{
    QStringList files = QStringList{scriptFile.text, program.binary.text} + dataFiles();
    files.removeAll(QString());
    return files;
}

bool isPadPath(const QString& path)
{
    return path.endsWith(".toml", Qt::CaseInsensitive);
}

QString padPathFor(const QString& sourcePath)
{
    const QFileInfo source(sourcePath);
    return source.dir().filePath(source.completeBaseName() + padEnding);
}

} // namespace kp
