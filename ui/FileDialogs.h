#pragma once

#include <QStringList>

class QWidget;

namespace kp {

// All of the window's file dialogs. Each starts where the last one ended, and gives nothing if it is cancelled.

/// `proposed` is a name or a whole path. A name that is typed without an ending gets its ending.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& proposed, const QStringList& filters = {});
/// Proposes the name, with a number if it is taken. The folder is not made.
QString askForNewFolder(QWidget* parent, const QString& title, const QString& proposed);
QString askWhichFile(QWidget* parent, const QString& title, const QString& proposed, const QStringList& filters);
QString askWhichFolder(QWidget* parent, const QString& title);
QStringList askWhichFiles(QWidget* parent, const QString& title, const QStringList& filters);

/// Makes the next dialog start in this file's folder.
void startDialogsBeside(const QString& file);

} // namespace kp
