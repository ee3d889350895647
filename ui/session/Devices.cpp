#include "ui/session/Devices.h"

#include "core/client/remote/SshTransport.h"

#include <QSettings>

namespace kp {
namespace {

/// Without the driver's version, so that the choice outlives an update.
QString lastingKeyOf(const Device& device)
{
    return device.key().section('|', 0, 1);
}

/// For a device that is in use only because it is the default.
QString substituteWarning(const DeviceList& list, const Device& device)
{
    const QString remembered = QSettings().value("device").toString();
    if (remembered.isEmpty())
        return list.missingDriverWarning(device);
    return phrase("the device that you chose last, %1, is not there now, so kernels run on %2",
                  remembered.section('|', 1), device.title());
}

struct Probed {
    DeviceList list;
    Outcome outcome;
};

Probed probeOver(const QString& host, const std::stop_token& stop)
{
    Probed probed;
    recordFailure(probed.outcome, [&] { probed.list = SshTransport(host).probe(true, {stop}); });
    return probed;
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
    emit alert("device", {});
    emit switched();
    emit choiceChanged();
    if (std::exchange(m_isChoosing, false))
        emit probed();
}

void Devices::probe()
{
    m_isChoosing = true;
    m_local.reset();
    const auto work = [&runner = m_worker.runner](const std::stop_token& stop) {
        Probed probed;
        recordFailure(probed.outcome, [&] { probed.list = runner.probeAgain({}, true, {stop}); });
        return probed;
    };
    m_worker.jobs.submit(Worker::ProbeJob, JobThread::Running::Drop, work, [this](const Probed& probed) {
        m_local = probed.list;
        updateReport();
        if (probed.outcome.status != Status::Ok)
            emit failed(probed.outcome.message);
    });
    QStringList hosts = QSettings().value("machines").toStringList();
    hosts.append(machineIn(qEnvironmentVariable("KERNELPAD_DEVICE")));
    for (const QString& host : hosts) {
        if (!host.isEmpty())
            probeFarMachine(host);
    }
}

void Devices::probeFarMachine(const QString& host)
{
    m_far[host].list.reset();
    const auto work = [host](const std::stop_token& stop) { return probeOver(host, stop); };
    m_far[host].jobs.submit(0, JobThread::Running::Stop, work, [this, host](Probed probed) {
        if (probed.outcome.status != Status::Ok)
            probed.list.problems.push_back({host, probed.outcome.message, false, host});
        m_far[host].list = probed.list;
        updateReport();
    });
}

void Devices::updateReport()
{
    if (!m_local)
        return;
    m_report = {*m_local, storedPeaks()};
    for (const auto& [host, machine] : m_far)
        m_report->list.append(machine.list.value_or(DeviceList()));
    const std::vector<Device> all = m_report->list.devices();
    if (!m_chosenId.isEmpty() && std::ranges::count(all, m_chosenId, &Device::id) == 0) {
        m_chosenId.clear();
        m_isChoosing = true;
    }
    if (m_isChoosing && !awaitsFarMachine())
        return chooseAfterProbe();
    emit reportChanged();
    emit choiceChanged();
}

bool Devices::awaitsFarMachine() const
{
    const QString wanted = qEnvironmentVariable("KERNELPAD_DEVICE", QSettings().value("device").toString());
    return std::ranges::any_of(m_far, [&](const auto& entry) {
        return !entry.second.list && (wanted.startsWith(entry.first + '/') || m_local->devices().empty());
    });
}

void Devices::chooseAfterProbe()
{
    QString choice = qEnvironmentVariable("KERNELPAD_DEVICE");
    for (const Device& device : m_report->list.devices()) {
        if (choice.isEmpty() && lastingKeyOf(device) == QSettings().value("device"))
            choice = device.id;
    }
    Outcome choosing;
    m_chosenId.clear();
    recordFailure(choosing, [&] { m_chosenId = m_report->list.choose({}).id; });
    recordFailure(choosing, [&] { m_chosenId = m_report->list.choose(choice).id; });
    m_isChoosing = false;
    emit reportChanged();
    emit choiceChanged();
    emit alert("device", choice.isEmpty() && chosen() ? substituteWarning(m_report->list, *chosen()) : QString());
    if (choosing.status != Status::Ok)
        emit failed(choosing.message);
    emit probed();
}

QStringList Devices::reachableMachines() const
{
    QStringList hosts;
    for (const auto& [host, machine] : m_far) {
        if (machine.list && !machine.list->platforms.empty())
            hosts.append(host);
    }
    return hosts;
}

void Devices::storeMachines() const
{
    QStringList hosts;
    for (const auto& [host, machine] : m_far)
        hosts.append(host);
    QSettings().setValue("machines", hosts);
}

void Devices::addMachine(const QString& host, const std::function<void(const QString&)>& done)
{
    const auto work = [host](const std::stop_token& stop) { return probeOver(host, stop); };
    m_adding.submit(0, JobThread::Running::Stop, work, [this, host, done](const Probed& probed) {
        if (probed.outcome.status != Status::Ok)
            return done(probed.outcome.message);
        if (probed.list.devices().empty())
            return done(phrase("on %1, %2", host, probed.list.noDeviceAdvice()));
        m_far[host].list = probed.list;
        storeMachines();
        updateReport();
        choose(probed.list.choose({}).id);
        done({});
    });
}

void Devices::removeMachine(const QString& host)
{
    const bool wasInUse = machineIn(m_chosenId) == host;
    if (QSettings().value("device").toString().startsWith(host + '/'))
        QSettings().remove("device");
    m_far.erase(host);
    storeMachines();
    updateReport();
    if (wasInUse)
        emit switched();
}

void Devices::measure(const Device& device)
{
    const auto work = [this, device](const std::stop_token& stop) {
        std::pair<Peaks, Outcome> answer;
        recordFailure(answer.second,
                      [&] { answer.first = m_worker.runner.measure(device, m_worker.controlFor(stop)); });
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
