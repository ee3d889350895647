#pragma once

#include "core/jobs/DeviceReport.h"
#include "ui/session/Worker.h"

namespace kp {

/// The machine's devices, their measured peaks, and the choice of the one that builds and runs.
class Devices : public QObject {
    Q_OBJECT

public:
    explicit Devices(Worker& worker) : m_worker(worker) {}

    /// Null until the drivers have answered.
    const DeviceReport* report() const { return m_report ? &*m_report : nullptr; }
    /// Whether it is known which device is meant.
    bool isSettled() const { return m_report && !m_worker.jobs.isBusy(Worker::ProbeJob); }
    const QString& chosenId() const { return m_chosenId; }
    /// Nothing while there is none.
    std::optional<Device> chosen() const;

    void choose(const QString& id);
    /// Builds and runs wait for the first call.
    void probe();
    void measure(const Device& device);
    void stopMeasuring();

signals:
    void reportChanged();
    /// By the user or by a probe.
    void choiceChanged();
    /// By the user.
    void switched();
    void probed();
    void measuringBegan();
    /// However it ended.
    void measuringEnded();
    void failed(const QString& message);

private:
    Worker& m_worker;
    std::optional<DeviceReport> m_report;
    QString m_chosenId;
};

} // namespace kp
