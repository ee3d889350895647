#include "app/Invocation.h"

#include "core/data/Files.h"
#include "core/jobs/OpenPad.h"
#include "core/jobs/RunReport.h"

#include <QDir>

#include <cstdio>
#include <unistd.h>

namespace kp {
namespace {

constexpr const char* clearLine = "\r\x1b[K";

void writeTo(std::FILE* stream, const QByteArray& bytes)
{
    if (isatty(STDERR_FILENO))
        std::fputs(clearLine, stderr);
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
    std::fflush(stream);
}

/// Paths below the working directory are shorter without it.
QString withShortPaths(QString text)
{
    return QDir::current().isRoot() ? text : text.remove(QDir::currentPath() + '/');
}

double numberIn(const QString& text, const QString& option, const char* wanted)
{
    const auto number = Number::parse(text.trimmed());
    if (!number || !std::isfinite(number->toDouble()))
        throw InputError(phrase("--%1 takes %2, not '%3'", option, wanted, text));
    return number->toDouble();
}

} // namespace

QCommandLineOption Invocation::deviceOption()
{
    return {"device", "The device: P:D by number, gpu, cpu, or part of its name.", "D"};
}

QList<QCommandLineOption> Invocation::programOptions()
{
    return {deviceOption(),
            {"kernel", "The kernel of a source without a pad (default: the first).", "K"},
            {"I", "A folder for #include.", "DIR"},
            {"D", "Defines a macro.", "NAME[=VALUE]"}};
}

QList<QCommandLineOption> Invocation::timingOptions()
{
    return programOptions() +
           QList<QCommandLineOption>{
               {"set", "Replaces a param by an expression.", "NAME=VALUE"},
               {"load", "Replaces the data of a buffer or an image.", "NAME=FILE"},

               {"mouse", "Holds the pointer down at this pixel.", "X,Y"},
               {"timeout", "Limits one run, without its build (default: 60; 0 for none).", "SECONDS"}};
}

QList<QCommandLineOption> Invocation::runningOptions()
{
    return timingOptions() << QCommandLineOption("frames", "Runs N frames of an animation, 60 to a second of time.",
                                                 "N");
}

double Invocation::seconds(const QString& option, double ifAbsent) const
{
    if (valuesOf(option).isEmpty())
        return ifAbsent;
    const double seconds = numberIn(valuesOf(option).back(), option, "a number of seconds");
    if (seconds < 0)
        throw InputError(phrase("--%1 takes seconds from 0 up, not '%2'", option, valuesOf(option).back()));
    return seconds;
}

QStringList Invocation::valuesOf(const QString& option) const
{
    return parser.optionNames().contains(option) ? parser.values(option) : QStringList();
}

std::vector<std::pair<QString, QString>> Invocation::pairs(const QString& option) const
{
    std::vector<std::pair<QString, QString>> all;
    for (const QString& value : valuesOf(option)) {
        all.emplace_back(value.section('=', 0, 0).trimmed(), value.section('=', 1));
        if (all.back().first.isEmpty() || all.back().second.isEmpty())
            throw InputError(phrase("--%1 takes NAME=%2, not '%3'", option, option == "set" ? "VALUE" : "FILE", value));
    }
    return all;
}

Task Invocation::baseTask() const
{
    Task task{.device = qEnvironmentVariable("KERNELPAD_DEVICE")};
    task.timeoutSeconds = seconds("timeout", 60);
    for (const QString& device : valuesOf("device"))
        task.device = device;
    Overrides& overrides = task.pad.overrides;
    for (const auto& [name, value] : pairs("set"))
        overrides.params[name] = value;
    for (const auto& [name, file] : pairs("load"))
        overrides.files[name] = absolutePath(file);
    for (const QString& folder : valuesOf("I"))
        overrides.include.append(absolutePath(folder));
    for (const QString& define : valuesOf("D"))
        overrides.defines[define.section('=', 0, 0)] = define.contains('=') ? define.section('=', 1) : "1";
    return task;
}

RunOptions Invocation::runOptions() const
{
    RunOptions options;
    for (const QString& frames : valuesOf("frames")) {
        options.frames = frames.toInt();
        if (options.frames < 1)
            throw InputError(phrase("--frames takes a whole number from 1 up, not '%1'", frames));
    }
    for (const QString& mouse : valuesOf("mouse")) {
        if (mouse.count(',') != 1)
            throw InputError(phrase("--mouse takes X,Y with two numbers, not '%1'", mouse));
        options.animation.mouseX = numberIn(mouse.section(',', 0, 0), "mouse", "X,Y with two numbers");
        options.animation.mouseY = numberIn(mouse.section(',', 1), "mouse", "X,Y with two numbers");
        options.animation.isMouseDown = true;
    }
    return options;
}

std::optional<Task> Invocation::task(bool needsLaunch, const QString& file)
{
    Task task = baseTask();
    const Overrides overrides = task.pad.overrides;

    QFile operand(file);
    openForReading(operand);
    const QString padPath = isPadPath(file) ? file : padPathFor(file);
    const QString kernel = valuesOf("kernel").value(0);
    if (QFileInfo::exists(padPath)) {
        task.pad = loadPad(padPath, overrides);
        const std::vector<LaunchSpec> launches =
            kernel.isEmpty() ? std::vector<LaunchSpec>() : task.pad.read().launches;
        if (kernel.isEmpty() || !needsLaunch ||
            std::ranges::any_of(launches, [&](const LaunchSpec& launch) { return launch.kernel.text == kernel; }))
            return task;
        throw InputError(
            phrase("--kernel is for a source without a pad, and %1 does not launch '%2'; write another pad with "
                   "'kernelpad init --kernel %2 -o PAD'",
                   padPath, kernel));
    }
    task.pad = programOnlyPad(file, padPath, overrides);
    if (needsLaunch) {
        outcome = addGuessedLaunch(runner, task, kernel, progress());
        if (outcome.status != Status::Ok)
            return std::nullopt;
    }
    task.pad.overrides = {overrides.params, overrides.files};
    return task;
}

void Invocation::say(const QString& lines) const
{
    if (!wantsJson)
        writeTo(stdout, lines.toUtf8());
}

Waiting Invocation::progress() const
{
    if (!isatty(STDERR_FILENO))
        return {};
    return {.onActivity = [](const QString& activity) { writeTo(stderr, (activity.left(70) + "…").toUtf8()); }};
}

int Invocation::finish() const
{
    if (wantsJson) {
        QJsonObject report = extraJson;
        const QJsonObject common = outcomeToJson(outcome);
        for (const QString& key : common.keys())
            report[key] = common[key];
        writeTo(stdout, jsonText(report));
        return exitCode(outcome.status);
    }
    say(outcome.printed + (outcome.printed.isEmpty() || outcome.printed.endsWith('\n') ? "" : "\n") + text);
    QString messages = outcome.driverErrors;
    std::vector<Diagnostic> problems = outcome.problems();
    const auto isSaid = [&](const Diagnostic& problem) { return problem.message == outcome.message; };
    if (outcome.status != Status::Ok && std::ranges::none_of(problems, isSaid))
        problems.push_back({Diagnostic::Severity::Error, outcome.place, outcome.message});
    for (const Diagnostic& problem : problems)
        messages += (problem.place.isKnown() ? "" : "kernelpad: ") + withShortPaths(toText(problem)) + '\n';
    writeTo(stderr, messages.toUtf8());
    return exitCode(outcome.status);
}

} // namespace kp
