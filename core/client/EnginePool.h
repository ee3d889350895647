#pragma once

#include "core/client/DeviceList.h"
#include "core/client/Helper.h"

#include <QDir>
#include <QTemporaryDir>

namespace kp {

/// The engine processes, one per driver, and the private folder in which they work.
class EnginePool {
public:
    /// Throws Failure if the folder could not be made.
    QString folder() const;

    /// Asks all drivers at the same time, each in its own process, and leaves those running.
    DeviceList probe(bool wantsImageFormats, const std::stop_token& stop);

    /// The engine with this driver; a fresh one if the last has ended.
    Helper& engineFor(const QString& library);
    bool isRunning(const QString& library);
    /// Ends the engines of all other drivers.
    void keepOnly(const QString& library);

private:
    QTemporaryDir m_folder{QDir::temp().absoluteFilePath("kernelpad-XXXXXX")};
    std::map<QString, std::unique_ptr<Helper>> m_engines;
};

} // namespace kp
