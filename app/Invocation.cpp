#include "app/Invocation.h"

#include "core/client/remote/Ssh.h"
#include "core/data/Files.h"
#include "core/jobs/debug/Debug.h"
#include "core/jobs/pads/OpenPad.h"
#include "core/jobs/reports/RunReport.h"

#include <QDir>
#include <QRegularExpression>

#include <cerrno>
#include <cstdio>
#include <unistd.h>

namespace kp {
namespace {

constexpr const char* clearLine = "\r\x1b[K";

/// Gives the system's reason if it fails, and else nothing.
QString writeTo(std::FILE* stream, const QByteArray& bytes)
{
    if (isatty(STDERR_FILENO))
        std::fputs(clearLine, stderr);
    const bool isWritten =
        std::fwrite(bytes.constData(), 1, bytes.size(), stream) == static_cast<std::size_t>(bytes.size());
    return isWritten && std::fflush(stream) == 0 ? QString() : qt_error_string(errno);
}

double numberIn(const QString& text, const QString& option, const char* wanted)
{
    const auto number = Number::parse(text.trimmed());
    if (!number || !std::isfinite(number->toDouble()))
        throw InputError(phrase("--%1 takes %2, not '%3'", option, wanted, text));
    return number->toDouble();
}

} // namespace

QString withShortPaths(QString text)
{
    // Only where a path starts: the same letters may stand within another path.
    const QRegularExpression folder(R"((?<![^\s'"(=]))" + QRegularExpression::escape(QDir::currentPath() + '/'));
    return QDir::current().isRoot() ? text : text.remove(folder);
}

QList<QCommandLineOption> Invocation::deviceOptions()
{
    return {{"device", "The device: P:D by number, gpu, cpu, or part of its name.", "D"},
            {"remote", "Uses the devices of that machine, through ssh.", "HOST"}};
}

QList<QCommandLineOption> Invocation::programOptions()
{
    return deviceOptions() +
           QList<QCommandLineOption>{{"kernel", "The kernel of a source without a pad (default: the first).", "K"},
                                     {"I", "A folder for #include.", "DIR"},
                                     {"D", "Defines a macro.", "NAME[=VALUE]"},
                                     {"build-timeout", "Limits one build (default: 600; 0 for none).", "SECONDS"}};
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

QCommandLineOption Invocation::checkedOption()
{
    return {"checked", "Tests each access to memory, and each integer division."};
}

std::uint64_t Invocation::wholeNumber(const char* option, std::uint64_t least, std::uint64_t ifAbsent) const
{
    if (valuesOf(option).isEmpty())
        return ifAbsent;
    bool isNumber = false;
    const std::uint64_t number = parser.value(option).toUInt(&isNumber);
    if (!isNumber || number < least || number > INT_MAX)
        throw InputError(phrase("--%1 takes a whole number from %2 up, not '%3'", option, least, parser.value(option)));
    return number;
}

ItemOfRun Invocation::item(const Pad& pad) const
{
    const std::vector<std::uint64_t> numbers = coordinatesIn(parser.value("item"));
    if (numbers.empty())
        throw InputError(phrase("--item takes X, X,Y or X,Y,Z in whole numbers, not '%1'", parser.value("item")));
    ItemOfRun chosen{.occurrence = wholeNumber("occurrence", 1, 1)};
    std::ranges::copy(numbers, chosen.item.begin());
    if (parser.isSet("launch")) {
        const QString name = parser.value("launch");
        const QStringList names = namesOf(pad.launches);
        if (names.count(name) != 1)
            throw InputError(names.contains(name)
                                 ? phrase("several launches are called '%1'; give each a 'name' of its own", name)
                                 : phrase("the pad has no launch '%1'%2", name, suggestion(name, names)));
        chosen.launch = static_cast<int>(names.indexOf(name));
    }
    return chosen;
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
    task.buildTimeoutSeconds = seconds("build-timeout", task.buildTimeoutSeconds);
    for (const QString& device : valuesOf("device"))
        task.device = device;
    for (const QString& host : valuesOf("remote")) {
        requireHostName(host);
        task.machine = host;
    }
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
    if (parser.optionNames().contains("checked"))
        options.mode = CheckedRun{};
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
    outcome = openPad(runner, task, file, {needsLaunch, valuesOf("kernel").value(0)}, progress());
    return outcome.status == Status::Ok ? std::optional(task) : std::nullopt;
}

void Invocation::print(const QByteArray& bytes)
{
    if (m_outputFailure.isEmpty())
        m_outputFailure = writeTo(stdout, bytes);
}

void Invocation::say(const QString& lines)
{
    if (!wantsJson)
        print(lines.toUtf8());
}

JobControl Invocation::progress() const
{
    if (!isatty(STDERR_FILENO))
        return {};
    return {.onActivity = [](const QString& activity) { writeTo(stderr, (activity.left(70) + "…").toUtf8()); }};
}

int Invocation::finish()
{
    report();
    if (m_outputFailure.isEmpty())
        return exitCode(outcome.status);
    writeTo(stderr, phrase("kernelpad: error: cannot write to standard output: %1\n", m_outputFailure).toUtf8());
    return exitCode(outcome.status == Status::Ok ? Status::BadInput : outcome.status);
}

void Invocation::report()
{
    if (wantsJson) {
        extraJson.update(outcomeToJson(outcome));
        return print(jsonText(std::move(extraJson)));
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
}

} // namespace kp
