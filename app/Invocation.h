#pragma once

#include "core/client/Runner.h"
#include "core/jobs/reports/JsonWriting.h"

#include <QCommandLineParser>

namespace kp {

/// Paths below the working directory are shorter without it.
QString withShortPaths(QString text);

/// One use of a subcommand: the options that several share, and what it reports.
class Invocation {
public:
    /// --device and --remote.
    static QList<QCommandLineOption> deviceOptions();
    /// Those, and --kernel, -I, -D and --build-timeout.
    static QList<QCommandLineOption> programOptions();
    /// Those, and --set, --load, --mouse and --timeout.
    static QList<QCommandLineOption> timingOptions();
    /// Those, and --frames.
    static QList<QCommandLineOption> runningOptions();
    static QCommandLineOption checkedOption();

    QCommandLineParser parser;
    Runner runner;
    bool wantsJson = false;

    // What the command has to say.
    Outcome outcome;
    Json extraJson = Json::object();
    QString text;

    /// The device, the time limit and the overrides, without a pad.
    Task baseTask() const;
    RunOptions runOptions() const;
    /// The task for the operand: a pad, or a source with the pad beside it or else a guessed one. Without
    /// `needsLaunch`, nothing is guessed. Nothing if the build for a guess failed, which `outcome` then tells.
    std::optional<Task> task(bool needsLaunch) { return task(needsLaunch, parser.positionalArguments().front()); }
    std::optional<Task> task(bool needsLaunch, const QString& file);
    double seconds(const QString& option, double ifAbsent) const;
    std::uint64_t wholeNumber(const char* option, std::uint64_t least, std::uint64_t ifAbsent) const;
    /// From --item, --launch and --occurrence.
    ItemOfRun item(const Pad& pad) const;
    /// All values of an option of the form NAME=VALUE.
    std::vector<std::pair<QString, QString>> pairs(const QString& option) const;

    /// For people, at once. JSON output has no such lines.
    void say(const QString& lines);
    /// Shows what a helper is doing, on a terminal.
    JobControl progress() const;
    /// Writes the report, and gives the exit code.
    int finish();

private:
    QStringList valuesOf(const QString& option) const;
    void print(const QByteArray& bytes);
    void report();

    QString m_outputFailure;
};

} // namespace kp
