#pragma once

#include <QStringList>

#include <optional>

namespace kp {

/// Throws InputError for a name that is empty, or that ssh could take for an option.
void requireHostName(const QString& host);

/// Starts `kernelpad serve` there through ssh, or through the command in KERNELPAD_SSH.
QStringList sshCommand(const QString& host);

/// Why that command has ended before Kernelpad answered, with the way out. `said` is its standard error.
QString sshFailureMessage(const QString& host, std::optional<int> exitCode, const QString& said);

} // namespace kp
