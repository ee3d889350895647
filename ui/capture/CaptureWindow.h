#pragma once

#include "ui/capture/CaptureForm.h"
#include "ui/capture/CaptureTables.h"
#include "ui/session/Workbench.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QStringDecoder>

namespace kp {

/// A window of its own that runs a program under capture, and makes pads of its launches. It has its own thread and
/// engines, so the workbench stays free meanwhile.
class CaptureWindow : public QWidget {
    Q_OBJECT

public:
    CaptureWindow(Workbench& workbench, QWidget* parent);

    /// One that Intel's Intercept Layer has written.
    void openInterceptFolder(const QString& path);
    bool isBusy() const { return m_isBusy; }

signals:
    void padChosen(const QString& path);

private:
    /// With launches of the last run, it saves those.
    void start(const std::vector<std::uint64_t>& launches);
    CaptureRequest requestFor(const std::vector<std::uint64_t>& launches);
    void stop();
    void follow();
    void showReport(CaptureReport report);
    void finish(const CaptureReport& report);
    void openChosen();
    void saveNext();
    void showButtons();
    JobControl controlFor(const std::stop_token& stop);

    Workbench& m_workbench;
    QPushButton* m_start = new QPushButton;
    QPushButton* m_next = new QPushButton("Save its next launch");
    QPushButton* m_open = new QPushButton;
    CaptureForm* m_form;
    CaptureTables* m_tables;
    Pane* m_pane;
    QPlainTextEdit* m_output = new QPlainTextEdit;
    LineLabel* m_status = new LineLabel;
    QStringDecoder m_decoder;
    QTimer m_following;

    std::shared_ptr<Capture> m_capture; // while it runs
    std::shared_ptr<const CaptureReport> m_report = std::make_shared<CaptureReport>();
    QStringList m_lastCommand;
    std::uint64_t m_version = 0;
    bool m_isBusy = false;
    bool m_isEnding = false;
    bool m_opensNextPad = false;

    Runner m_runner; // only for the jobs
    JobThread m_jobs;
};

} // namespace kp
