#include "core/client/EnginePool.h"

#include "core/client/Drivers.h"
#include "core/client/Logging.h"
#include "core/data/Files.h"

#include <future>

namespace kp {
namespace {

/// A driver that works can take more than 5 s to wake its GPU.
constexpr std::chrono::seconds probeTime{20};

ProbeReply probeOne(Helper& engine, const ProbeRequest& request, const std::stop_token& stop)
{
    Answer answer = engine.ask(request, {}, {stop, QDeadlineTimer(probeTime)});
    if (auto* failure = std::get_if<Failure>(&answer.reply)) {
        if (failure->status == Status::TimedOut)
            failure->message = phrase("it hung: there was no answer in %1 s", probeTime.count());
        if (answer.hasDied)
            failure->message.prepend("it ");
        if (const QString said = answer.errors.trimmed(); !said.isEmpty())
            failure->message += "; it printed: " + said.right(400).simplified();
        engine.end();
    }
    return answer.take<ProbeReply>();
}

/// A kernel that wrote where it should not may have damaged the engine, and a failed one spoils a GPU's context.
bool spoilsEngine(const Reply& reply)
{
    if (const auto* result = std::get_if<RunResult>(&reply))
        return !result->findings.empty();
    return std::holds_alternative<Failure>(reply) && std::get<Failure>(reply).status == Status::RunFailed;
}

/// As ocl-icd orders them, so that the numbers are those of other programs; simulators come after real devices.
int platformRank(const ListedPlatform& platform)
{
    const auto& devices = platform.description.devices;
    if (std::ranges::any_of(devices, &DeviceDescription::isGpu))
        return 0;
    if (devices.empty())
        return 3;
    return std::ranges::all_of(devices, &DeviceDescription::isSimulator) ? 2 : 1;
}

} // namespace

QString EnginePool::folder()
{
    if (!m_folder || !m_folder->isValid())
        m_folder.emplace(QDir::temp().absoluteFilePath("kernelpad-XXXXXX"));
    if (!m_folder->isValid())
        throw Failure{Status::RunFailed,
                      phrase("cannot make a folder in %1: %2", QDir::tempPath(), m_folder->errorString())};
    return m_folder->path();
}

Helper& EnginePool::engineFor(const QString& library)
{
    if (!m_engines[library] || !m_engines[library]->isAlive()) {
        // A folder with one .icd file is the one way to name a driver that every ICD loader understands.
        const QString vendors = phrase("%1/vendors-%2/", folder(), qHash(library));
        QDir().mkpath(vendors);
        writeScratchFile(vendors + "driver.icd", QFile::encodeName(library) + '\n');
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("OCL_ICD_FILENAMES");
        environment.insert("OCL_ICD_VENDORS", vendors);
        for (const auto& [name, value] : m_setup.environment.asKeyValueRange())
            environment.insert(name, value);
        m_engines[library] = std::make_unique<Helper>("kernelpad-engine", folder(), environment);
    }
    return *m_engines[library];
}

void EnginePool::endHelpers()
{
    endEngines();
    m_analyzer.reset();
    m_folder.reset();
}

Answer EnginePool::askAnalyzer(const Request& request, const JobControl& control)
{
    if (!m_analyzer || !m_analyzer->isAlive())
        m_analyzer = std::make_unique<Helper>("kernelpad-analyzer", folder(), QProcessEnvironment::systemEnvironment());
    return m_analyzer->ask(request, {}, control);
}

Answer EnginePool::ask(const QString& library, const Request& request, const std::vector<Blob>& blobs,
                       const JobControl& control)
{
    if (std::holds_alternative<BuildRequest>(request) || std::holds_alternative<WarmUpRequest>(request))
        std::erase_if(m_engines, [&](const auto& entry) { return entry.first != library; });
    Helper& engine = engineFor(library);
    Answer answer = engine.ask(request, blobs, control);
    if (spoilsEngine(answer.reply))
        engine.end();
    return answer;
}

DeviceList EnginePool::probe(bool wantsImageFormats, const JobControl& control)
{
    m_engines.clear(); // a driver lists its devices once in its life
    DeviceList list;
    std::vector<std::pair<Driver, std::future<ProbeReply>>> probes;
    for (const Driver& driver : m_setup.drivers ? *m_setup.drivers : installedDrivers()) {
        if (driver.library.isEmpty())
            list.problems.push_back({driver.source, driver.problem});
        else if (!m_engines.contains(driver.library))
            probes.emplace_back(driver, std::async(std::launch::async, probeOne, std::ref(engineFor(driver.library)),
                                                   ProbeRequest{driver.library, wantsImageFormats}, control.stop));
    }

    QStringList loaded;
    for (auto& [driver, future] : probes) {
        try {
            const ProbeReply reply = future.get();
            for (int index = 0; index < std::ssize(reply.platforms) && !loaded.contains(reply.libraryPath); ++index)
                list.platforms.push_back({reply.platforms[index], driver.library, index});
            loaded.append(reply.libraryPath);
        } catch (const Failure& failure) {
            if (failure.status == Status::Stopped)
                throw;
            list.problems.push_back({driver.source, failure.message,
                                     failure.status == Status::TimedOut || failure.status == Status::Crashed});
        }
    }
    std::ranges::stable_sort(list.platforms, {}, platformRank);
    for (const Device& device : list.devices())
        qCInfo(deviceLog).noquote() << phrase("%1 is %2, from %3", device.id, device.title(), device.library);
    for (const DriverProblem& problem : list.problems)
        qCInfo(deviceLog).noquote() << phrase("%1 is unusable: %2", problem.driver, problem.message);
    return list;
}

} // namespace kp
