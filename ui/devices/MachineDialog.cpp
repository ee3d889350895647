#include "ui/devices/MachineDialog.h"

#include "ui/Theme.h"
#include "ui/Widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

namespace kp {
namespace {

class MachineDialog : public QDialog {
public:
    MachineDialog(Devices& devices, QWidget* parent) : QDialog(parent), m_devices(devices)
    {
        setWindowTitle("Add a Machine");
        setObjectName("machineDialog");
        m_host->setObjectName("host");
        m_host->setAccessibleName("Machine");
        m_host->setPlaceholderText("gpubox, or me@gpubox.example.org");
        m_host->setMinimumWidth(460);
        m_state->setObjectName("machineState");
        m_state->setAlignment(Qt::AlignTop);
        m_state->setMinimumHeight(4 * fontMetrics().lineSpacing());
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
        buttons->button(QDialogButtonBox::Ok)->setText("Connect");
        auto* column = new QVBoxLayout(this);
        column->addWidget(
            wrappedLabel("Kernelpad connects through ssh, with your own keys and settings. The machine needs "
                         "an OpenCL driver and the package kernelpad-engine."));
        column->addWidget(m_host);
        column->addWidget(m_state, 1);
        column->addWidget(buttons);
        m_host->setFocus();
        connect(buttons, &QDialogButtonBox::accepted, this, &MachineDialog::tryHost);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(this, &QDialog::rejected, &devices, &Devices::stopAdding);
    }

private:
    void tryHost()
    {
        const QString host = m_host->text().trimmed();
        tell(phrase("Connecting to %1…", host), Theme::current().muted);
        m_devices.addMachine(host, [this](const QString& failure) {
            if (failure.isEmpty())
                accept();
            else
                tell(failure, Theme::current().error);
        });
    }

    void tell(const QString& text, const QColor& colour)
    {
        QPalette tinted;
        tinted.setColor(QPalette::WindowText, colour);
        m_state->setPalette(tinted);
        m_state->setText(text);
        resize(width(), std::max(height(), heightForWidth(width())));
    }

    Devices& m_devices;
    QLineEdit* m_host = new QLineEdit;
    QLabel* m_state = wrappedLabel({});
};

} // namespace

void askForMachine(Devices& devices, QWidget* parent)
{
    auto* dialog = new MachineDialog(devices, parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace kp
