#include "core/jobs/compiled/ExternalTool.h"

#include <QProcess>
#include <QRegularExpression>

namespace kp {

ToolAnswer runTool(QStringList command, const QString& folder, const QStringList& settings, const JobControl& control)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& setting : settings)
        environment.insert(setting.section('=', 0, 0), setting.section('=', 1));
    const QString program = command.takeFirst();
    QProcess tool;
    tool.setProcessEnvironment(environment);
    tool.setWorkingDirectory(folder);
    tool.start(program, command);
    if (!tool.waitForStarted())
        return {.errors = tool.errorString()};
    while (!tool.waitForFinished(50) && tool.state() != QProcess::NotRunning) {
        if (!control.stop.stop_requested() && !control.deadline.hasExpired())
            continue;
        tool.kill();
        tool.waitForFinished();
        throw control.stop.stop_requested()
            ? Failure{Status::Stopped, "stopped"}
            : Failure{Status::TimedOut, program + " timed out; allow more with --build-timeout"};
    }
    return {tool.exitStatus() == QProcess::NormalExit && tool.exitCode() == 0,
            QString::fromUtf8(tool.readAllStandardOutput()), QString::fromUtf8(tool.readAllStandardError())};
}

std::optional<std::uint64_t> numberIn(const QString& text, const QString& pattern)
{
    const auto match = QRegularExpression(pattern).match(text);
    return match.hasMatch() ? std::optional(match.captured(1).toULongLong()) : std::nullopt;
}

} // namespace kp
