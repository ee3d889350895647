#include "ui/help/Diagnostics.h"

#include "core/jobs/reports/DeviceSummary.h"
#include "core/protocol/FarMessages.h"

#include <QDateTime>
#include <QDir>
#include <QGuiApplication>
#include <QLoggingCategory>

namespace kp {
namespace {

struct CollectedLog {
    std::mutex mutex;
    QStringList lines;
    QtMessageHandler next = nullptr;
};

CollectedLog& collectedLog()
{
    static auto* log = new CollectedLog; // messages may come while the program ends
    return *log;
}

void keepMessage(QtMsgType type, const QMessageLogContext& context, const QString& text)
{
    constexpr qsizetype mostLines = 200;
    static const bool isAskedFor = qgetenv("QT_LOGGING_RULES").contains("kernelpad");
    CollectedLog& log = collectedLog();
    {
        const std::scoped_lock lock(log.mutex);
        log.lines.append(
            phrase("%1 %2: %3", QTime::currentTime().toString("hh:mm:ss.zzz"), context.category, text.left(500)));
        if (log.lines.size() > mostLines)
            log.lines.removeFirst();
    }
    if (isAskedFor || !QByteArrayView(context.category).startsWith("kernelpad."))
        log.next(type, context, text);
}

} // namespace

void collectLog()
{
    if (collectedLog().next)
        return;
    QLoggingCategory::setFilterRules("kernelpad.*.info=true");
    collectedLog().next = qInstallMessageHandler(keepMessage);
}

QString diagnosticsText(const Devices& devices)
{
    QStringList lines{phrase("Kernelpad %1, with Qt %2 on %3", protocolVersion().constData(), qVersion(),
                             QGuiApplication::platformName()),
                      phrase("%1, Linux %2, %3", QSysInfo::prettyProductName(), QSysInfo::kernelVersion(),
                             QSysInfo::currentCpuArchitecture())};
    for (const Device& device : devices.report() ? devices.report()->list.devices() : std::vector<Device>()) {
        lines += {QString(), phrase("Device %1: %2%3", device.id, device.title(),
                                    device.id == devices.chosenId() ? " (chosen)" : "")};
        for (const Property& row : summaryRows(device))
            lines.append(phrase("  %1: %2", row.label, row.text));
    }
    const std::scoped_lock lock(collectedLog().mutex);
    return (lines + QStringList{QString()} + collectedLog().lines).join('\n').replace(QDir::homePath() + '/', "~/") +
           '\n';
}

} // namespace kp
