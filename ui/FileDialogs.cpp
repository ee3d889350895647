#include "ui/FileDialogs.h"

#include "core/pad/Pad.h"

#include <QFileDialog>
#include <QMessageBox>

namespace kp {
namespace {

QString& dialogFolder()
{
    static QString folder = QDir::currentPath();
    return folder;
}

QStringList askForPaths(QWidget* parent, const QString& title, const QString& proposed, const QStringList& filters,
                        QFileDialog::FileMode mode)
{
    const QFileInfo start(QDir(dialogFolder()), proposed);
    QFileDialog dialog(parent, title, proposed.isEmpty() ? dialogFolder() : start.path(), filters.join(";;"));
    dialog.setFileMode(mode);
    if (mode == QFileDialog::AnyFile)
        dialog.setAcceptMode(QFileDialog::AcceptSave);
    if (!proposed.isEmpty())
        dialog.selectFile(start.fileName());
    if (dialog.exec() != QDialog::Accepted)
        return {};
    startDialogsBeside(dialog.selectedFiles().value(0));
    return dialog.selectedFiles();
}

} // namespace

QString askWhereToSave(QWidget* parent, const QString& title, const QString& proposed, const QStringList& filters)
{
    // A desktop's own dialog would add a default ending only after it has asked whether to replace the file.
    const QString ending = isPadPath(proposed) ? padEnding.mid(1) : QFileInfo(proposed).suffix();
    QString path = askForPaths(parent, title, proposed, filters, QFileDialog::AnyFile).value(0);
    if (path.isEmpty() || ending.isEmpty() || QFileInfo(path).fileName().contains('.'))
        return path;
    path += '.' + ending;
    if (QFileInfo::exists(path) &&
        QMessageBox::question(parent, title, QFileInfo(path).fileName() + " exists. Replace it?",
                              QMessageBox::Yes | QMessageBox::No, QMessageBox::No) != QMessageBox::Yes)
        return askWhereToSave(parent, title, path, filters);
    return path;
}

QString askForNewFolder(QWidget* parent, const QString& title, const QString& proposed)
{
    QString name = proposed;
    for (int number = 2; QDir(dialogFolder()).exists(name); ++number)
        name = proposed + '-' + QString::number(number);
    return askForPaths(parent, title, name, {}, QFileDialog::AnyFile).value(0);
}

QString askWhichFile(QWidget* parent, const QString& title, const QString& proposed, const QStringList& filters)
{
    return askForPaths(parent, title, proposed, filters, QFileDialog::ExistingFile).value(0);
}

QString askWhichFolder(QWidget* parent, const QString& title)
{
    return askForPaths(parent, title, {}, {}, QFileDialog::Directory).value(0);
}

QStringList askWhichFiles(QWidget* parent, const QString& title, const QStringList& filters)
{
    return askForPaths(parent, title, {}, filters, QFileDialog::ExistingFiles);
}

void startDialogsBeside(const QString& file)
{
    if (const QFileInfo info(file); !file.isEmpty() && info.dir().exists())
        dialogFolder() = info.absolutePath();
}

} // namespace kp
