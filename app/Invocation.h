#pragma once

#include "core/client/Runner.h"
#include "core/jobs/Json.h"

#include <QCommandLineParser>

namespace kp {

/// One use of a subcommand: the options that several share, and what it reports.
class Invocation {
public:
    static QCommandLineOption deviceOption();
    /// --device, --kernel, -I and -D.
    static QList<QCommandLineOption> programOptions();
    /// Those, and --set, --load, --mouse and --timeout.
    static QList<QCommandLineOption> timingOptions();
    /// Those, and --frames.
    static QList<QCommandLineOption> runningOptions();

    QCommandLineParser parser;
    Runner runner;
    bool wantsJson = false;

    // What the command has to say.
    Outcome outcome;
    QJsonObject extraJson;
    QString text;

    /// The device, the time limit and the overrides, without a pad.
    Task baseTask() const;
    RunOptions runOptions() const;
    /// The task for the operand: a pad, or a source with the pad beside it or else a guessed one. Without
    /// `needsLaunch`, nothing is guessed. Nothing if the build for a guess failed, which `outcome` then tells.
    std::optional<Task> task(bool needsLaunch) { return task(needsLaunch, parser.positionalArguments().front()); }
    std::optional<Task> task(bool needsLaunch, const QString& file);
    double seconds(const QString& option, double ifAbsent) const;
    /// All values of an option of the form NAME=VALUE.
    std::vector<std::pair<QString, QString>> pairs(const QString& option) const;

    /// For people, at once. JSON output has no such lines.
    void say(const QString& lines) const;
    /// Shows what a helper is doing, on a terminal.
    Waiting progress() const;
    /// Writes the report, and gives the exit code.
    int finish() const;

private:
    QStringList valuesOf(const QString& option) const;
};

} // namespace kp
