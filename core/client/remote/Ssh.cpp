#include "core/client/remote/Ssh.h"

#include "core/data/InputError.h"

#include <QRegularExpression>

namespace kp {
namespace {

constexpr int commandNotFound = 127;
/// What a release without `serve` ends with.
constexpr int badUsage = 2;

} // namespace

void requireHostName(const QString& host)
{
    static const QRegularExpression name(R"(\A[\w[][-\w.@:%/+[\]]*\z)", QRegularExpression::UseUnicodePropertiesOption);
    if (!host.contains(name))
        throw InputError(
            phrase("'%1' is not the name of a machine; write it as for ssh, such as gpubox or me@gpubox", host));
}

QStringList sshCommand(const QString& host)
{
    requireHostName(host);
    const QString ssh = qEnvironmentVariableIsEmpty("KERNELPAD_SSH") ? "ssh" : qEnvironmentVariable("KERNELPAD_SSH");
    // Nobody could answer a prompt. Options in KERNELPAD_SSH come first, and so win over these.
    return {"/bin/sh",       "-c", ssh + R"( "$@")",    "sh", "-T", "-o",
            "BatchMode=yes", "-o", "ConnectTimeout=15", "--", host, "kernelpad serve"};
}

QString sshFailureMessage(const QString& host, std::optional<int> exitCode, const QString& said)
{
    const QString quoted = said.trimmed().right(400).simplified();
    if (exitCode == commandNotFound && said.contains(QRegularExpression(R"(kernelpad: |: kernelpad\b)")))
        return phrase("%1 has no kernelpad on its PATH; install the package kernelpad-engine there", host);
    if (exitCode == commandNotFound)
        return phrase("ssh cannot be started (%1); install openssh-client, or correct KERNELPAD_SSH", quoted);
    if (exitCode == badUsage && said.contains("'serve'"))
        return phrase("the Kernelpad on %1 is too old to lend its devices; install this version there", host);
    if (said.contains("Permission denied (") || said.contains("Too many authentication failures"))
        return phrase("%1 refused your key (%2); Kernelpad cannot ask for a password, so run 'ssh-copy-id %1', or give "
                      "your key to the agent with 'ssh-add'",
                      host, quoted);
    if (said.contains("Host key verification failed"))
        return phrase("ssh does not know the host key of %1, or it has changed; run 'ssh %1' once in a terminal", host);
    return phrase("cannot reach %1: %2; check that 'ssh %1' works in a terminal", host,
                  quoted.isEmpty() ? "ssh ended without a word" : quoted);
}

} // namespace kp
