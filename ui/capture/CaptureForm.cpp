#include "ui/capture/CaptureForm.h"

#include "core/data/Files.h"
#include "ui/FileDialogs.h"
#include "ui/Theme.h"
#include "ui/Widgets.h"

#include <QSettings>
#include <QStandardPaths>

namespace kp {
namespace {

QString settingFor(const QObject* field)
{
    return "capture/" + field->objectName();
}

QString typedPath(const QLineEdit* field)
{
    const QString text = field->text().trimmed();
    return absolutePath(text == "~" || text.startsWith("~/") ? QDir::homePath() + text.mid(1) : text, QDir::homePath());
}

} // namespace

CaptureForm::CaptureForm(QWidget* beside)
    : m_command(addField("captureCommand", "As in a shell: ./app --size 1024")),
      m_folder(addField("captureFolder", "Your home folder")),
      m_environment(addField("captureEnvironment", "NAME=value OTHER=\"two words\"")),
      m_pads(addField("capturePads", "Kernelpad's own folder"))
{
    m_command->setFont(codeFont());
    m_refusesBinaries->setObjectName("refusesBinaries");
    m_refusesBinaries->setChecked(QSettings().value(settingFor(m_refusesBinaries)).toBool());
    m_refusesBinaries->setToolTip(
        "Makes a program with a cache of its own build from source. Not every program survives it");
    m_usesOpenPad->setObjectName("usesOpenPad");
    m_usesOpenPad->setToolTip("The program gets the open pad's source, with its unsaved edits, in place of its own");
    setFocusProxy(m_command);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 8, 8, 4);
    const auto add = [&](int row, int column, const char* title, QWidget* field, int width = 1) {
        grid->addWidget(new QLabel(title), row, column);
        field->setAccessibleName(title);
        nameControls(field, title);
        grid->addWidget(field, row, column + 1, 1, width);
    };
    add(0, 0, "Command", rowOf({m_command, beside}, 0), 3);
    add(1, 0, "Folder", withBrowsing(m_folder));
    add(1, 2, "Environment", m_environment);
    add(2, 0, "Pads go to", withBrowsing(m_pads));
    grid->addWidget(rowOf({m_refusesBinaries, m_usesOpenPad, nullptr}, 2), 2, 2, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(3, 1);
}

QLineEdit* CaptureForm::addField(const char* name, const QString& placeholder)
{
    auto* field = new QLineEdit(this);
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    field->setText(QSettings().value(settingFor(field)).toString());
    connect(field, &QLineEdit::returnPressed, this, &CaptureForm::submitted);
    return field;
}

QWidget* CaptureForm::withBrowsing(QLineEdit* field)
{
    QToolButton* browse = iconButton("open", "Choose a folder");
    connect(browse, &QToolButton::clicked, this, [this, field] {
        if (const QString path = askWhichFolder(this, "Choose a folder"); !path.isEmpty())
            field->setText(path);
    });
    return rowOf({field, browse}, 0);
}

QString CaptureForm::padFolder(const QString& program) const
{
    return m_pads->text().trimmed().isEmpty()
               ? QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/captures/" + program
               : typedPath(m_pads);
}

CaptureRequest CaptureForm::request() const
{
    QSettings settings;
    for (const QLineEdit* field : {m_command, m_folder, m_environment, m_pads})
        settings.setValue(settingFor(field), field->text());
    settings.setValue(settingFor(m_refusesBinaries), m_refusesBinaries->isChecked());

    QStringList words = QProcess::splitCommand(m_command->text());
    words.removeIf([](const QString& word) { return word.contains('='); });
    if (words.isEmpty())
        throw InputError("type the command that starts the program");
    CaptureRequest request{{"/bin/sh", "-c", m_command->text()}, words.front().section('/', -1)};
    request.workingFolder = typedPath(m_folder);
    request.environment["PYTHONUNBUFFERED"] = "1"; // as on a terminal, lines come when they are printed
    for (const QString& entry : QProcess::splitCommand(m_environment->text())) {
        if (entry.indexOf('=') < 1)
            throw InputError(phrase("the environment takes NAME=value, not '%1'", entry));
        request.environment[entry.section('=', 0, 0)] = entry.section('=', 1);
    }
    request.output = CapturedProcess::Output::Collected;
    request.padFolder = padFolder(request.title);
    request.savesByRule = false;
    request.savesAtOnce = true;
    request.refusesBinaries = m_refusesBinaries->isChecked();
    return request;
}

} // namespace kp
