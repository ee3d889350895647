#pragma once

#include "core/client/DeviceList.h"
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

/// The engine processes, one per driver, the analyzer, and the private folder in which they work.
class EnginePool {
public:
    explicit EnginePool(DriverSetup setup = {}) : m_setup(std::move(setup)) {}

    /// Throws Failure if the folder could not be made.
    QString folder() const;

    /// Asks all drivers at the same time, each in its own process, and leaves those running.
    DeviceList probe(bool wantsImageFormats, const std::stop_token& stop);

    /// The engine with this driver; a fresh one if the last has ended.
    Helper& engineFor(const QString& library);
    bool isRunning(const QString& library);
    /// Ends the engines of all other drivers.
    void keepOnly(const QString& library);
    /// Likewise a fresh one if the last has ended.
    Helper& analyzer();

private:
    DriverSetup m_setup;
    QTemporaryDir m_folder{QDir::temp().absoluteFilePath("kernelpad-XXXXXX")};
    std::map<QString, std::unique_ptr<Helper>> m_engines;
    std::unique_ptr<Helper> m_analyzer;
};

} // namespace kp
