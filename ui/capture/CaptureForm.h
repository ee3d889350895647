#pragma once

#include "core/jobs/capture/Capture.h"

#include <QCheckBox>
#include <QLineEdit>

namespace kp {

/// Which program to capture, and how. It starts with what was last used.
class CaptureForm : public QWidget {
    Q_OBJECT

public:
    /// `beside` goes after the command.
    explicit CaptureForm(QWidget* beside);

    /// For a run that saves only what it is asked for. It remembers the fields. Throws InputError.
    CaptureRequest request() const;
    /// The folder for the pads of a program with that name.
    QString padFolder(const QString& program) const;
    bool usesOpenPad() const { return m_usesOpenPad->isChecked(); }

signals:
    void submitted();

private:
    QLineEdit* addField(const char* name, const QString& placeholder);
    QWidget* withBrowsing(QLineEdit* field);

    QLineEdit* m_command;
    QLineEdit* m_folder;
    QLineEdit* m_environment;
    QLineEdit* m_pads;
    QCheckBox* m_refusesBinaries = new QCheckBox("Refuse cached binaries");
    QCheckBox* m_usesOpenPad = new QCheckBox("Run it with the open pad's kernel");
};

} // namespace kp
