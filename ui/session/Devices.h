#pragma once

#include "core/jobs/reports/DeviceReport.h"
#include "ui/session/Worker.h"

namespace kp {

/// The devices of this machine and of the far ones, their measured peaks, and the choice of the one that builds and
/// runs.
class Devices : public QObject {
    Q_OBJECT

public:
    explicit Devices(Worker& worker) : m_worker(worker) {}

    /// Null until the drivers have answered.
    const DeviceReport* report() const { return m_report ? &*m_report : nullptr; }
    /// Whether it is known which device is meant.
    bool isSettled() const { return m_report && !m_isChoosing; }
    const QString& chosenId() const { return m_chosenId; }
    /// Nothing while there is none.
    std::optional<Device> chosen() const;

    void choose(const QString& id);
    /// Builds and runs wait for the first call.
    void probe();
    /// The far machines that have answered.
    QStringList reachableMachines() const;
    /// If it answers, it is remembered and its best device is chosen. `done` gets the reason if not, and else nothing.
    void addMachine(const QString& host, const std::function<void(const QString& failure)>& done);
    /// Gives that up. `done` is not called.
    void stopAdding() { m_adding.discard(0, JobThread::Running::Stop); }
    void removeMachine(const QString& host);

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
    /// The device in use may not be the one that the user expects; with an empty text, it is.
    void alert(const QString& subject, const QString& text);

private:
    /// Each is asked on a thread of its own, so that one that is switched off holds up nothing else.
    struct FarMachine {
        std::optional<DeviceList> list; ///< nothing until it has answered or failed
        JobThread jobs;
    };

    void probeFarMachine(const QString& host);
    void updateReport();
    bool awaitsFarMachine() const;
    void chooseAfterProbe();
    void storeMachines() const;

    Worker& m_worker;
    std::optional<DeviceList> m_local;
    std::map<QString, FarMachine> m_far;
    JobThread m_adding;
    bool m_isChoosing = false;
    std::optional<DeviceReport> m_report;
    QString m_chosenId;
};

} // namespace kp
