#pragma once

#include "core/client/Drivers.h"
#include "core/client/Helper.h"

#include <QDir>
#include <QTemporaryDir>

namespace kp {

/// Other drivers than the installed ones, and what their engines need in their environment.
struct DriverSetup {
    std::optional<std::vector<Driver>> drivers;
    QMap<QString, QString> environment;
};

/// This machine's helpers: the engines, one per driver, the analyzer, and the private folder in which they work.
class EnginePool final : public Transport {
public:
    explicit EnginePool(DriverSetup setup = {}) : m_setup(std::move(setup)) {}

    /// Asks all drivers at the same time, each in its own process, and leaves those running.
    DeviceList probe(bool wantsImageFormats, const JobControl& control) override;
    /// Building ends the engines of all other drivers, which frees their memory.
    Answer ask(const QString& library, const Request& request, const std::vector<Blob>& blobs,
               const JobControl& control) override;
    Answer askAnalyzer(const Request& request, const JobControl& control);
    void endEngines() { m_engines.clear(); }
    /// The analyzer too, and their folder goes.
    void endHelpers();

private:
    /// Made for the first helper, since only a helper can remove it if this process is killed.
    QString folder();
    /// A fresh one if the last has ended.
    Helper& engineFor(const QString& library);

    DriverSetup m_setup;
    std::optional<QTemporaryDir> m_folder;
    std::map<QString, std::unique_ptr<Helper>> m_engines;
    std::unique_ptr<Helper> m_analyzer;
};

} // namespace kp
