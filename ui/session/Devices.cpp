#include "ui/session/Devices.h"

#include <QSettings>

namespace kp {
namespace {

/// Without the driver's version, so that the choice outlives an update.
QString lastingKeyOf(const Device& device)
{
    return device.key().section('|', 0, 1);
}

} // namespace

std::optional<Device> Devices::chosen() const
{
    return m_chosenId.isEmpty() ? std::nullopt : std::optional(m_report->list.choose(m_chosenId));
}

void Devices::choose(const QString& id)
{
    if (id == m_chosenId || !m_report)
        return;
    m_chosenId = id;
    QSettings().setValue("device", lastingKeyOf(m_report->list.choose(id)));
    emit switched();
    emit choiceChanged();
}

void Devices::probe()
{
    const auto work = [&runner = m_worker.runner](const std::stop_token& stop) {
        std::pair<DeviceList, Outcome> answer;
        capture(answer.second, [&] { answer.first = runner.probeAgain(true, {stop}); });
        return answer;
    };
    const auto done = [this](const std::pair<DeviceList, Outcome>& answer) {
        m_report = {answer.first, storedPeaks()};
        QString choice = qEnvironmentVariable("KERNELPAD_DEVICE");
        for (const Device& device : m_report->list.devices()) {
            if (choice.isEmpty() && lastingKeyOf(device) == QSettings().value("device"))
                choice = device.id;
        }
        Outcome choosing = answer.second;
        m_chosenId.clear();
        capture(choosing, [&] { m_chosenId = m_report->list.choose({}).id; });
        capture(choosing, [&] { m_chosenId = m_report->list.choose(choice).id; });
        emit reportChanged();
        emit choiceChanged();
        if (choosing.status != Status::Ok)
            emit failed(answer.second.status != Status::Ok ? answer.second.message : choosing.message);
        emit probed();
    };
    m_worker.jobs.submit(Worker::ProbeJob, JobThread::Running::Drop, work, done);
}

void Devices::measure(const Device& device)
{
    const auto work = [this, device](const std::stop_token& stop) {
        std::pair<Peaks, Outcome> answer;
        capture(answer.second, [&] { answer.first = m_worker.runner.measure(device, m_worker.waitingFor(stop)); });
        return answer;
    };
    const auto done = [this, device](const std::pair<Peaks, Outcome>& answer) {
        if (answer.second.status == Status::Ok) {
            storePeaks(device, answer.first);
            m_report->peaks[device.key()] = answer.first;
            emit reportChanged();
        } else {
            emit failed("the measurement did not finish: " + answer.second.message);
        }
        emit measuringEnded();
    };
    m_worker.endIdleWork();
    m_worker.jobs.submit(Worker::MeasureJob, JobThread::Running::Deliver, work, done);
    emit measuringBegan();
}

void Devices::stopMeasuring()
{
    m_worker.jobs.stop(Worker::MeasureJob);
    if (!m_worker.jobs.isBusy(Worker::MeasureJob)) // it had not begun, so no answer will come
        emit measuringEnded();
}

} // namespace kp
