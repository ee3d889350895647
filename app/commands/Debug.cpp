#include "app/Command.h"
#include "core/client/SourceMirror.h"
#include "core/data/Files.h"
#include "core/jobs/reports/DebugReport.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace kp {
namespace {

constexpr std::uint64_t defaultSteps = 100'000;

PadElement elementIn(const QString& text)
{
    const auto match = QRegularExpression(R"(^\s*([^\[\s]+)\s*\[(.*)\]\s*$)").match(text);
    PadElement element{match.captured(1), coordinatesIn(match.captured(2))};
    if (element.at.empty())
        throw InputError(phrase("--writer takes NAME[INDEX] or NAME[X,Y], not '%1'", text));
    return element;
}

/// For "[FILE:]LINE" and what follows it. Without a file, it is the first source.
std::pair<Place, QString> lineIn(const QString& text, const QString& separator, const char* form,
                                 const SourceMirror& mirror)
{
    const auto match =
        QRegularExpression(R"(^\s*(?:(\D[^:]*|[^:]*\.[^:]*):)?(\d+)\s*(?:$|)" + separator + "(.*))").match(text);
    if (!match.hasMatch())
        throw InputError(phrase("'%1' is not of the form %2", text, form));
    const QStringList files = mirror.files();
    const QString name = match.captured(1);
    auto file = std::ranges::find(files, absolutePath(name));
    if (file == files.end())
        file = std::ranges::find_if(files,
                                    [&](const QString& path) { return name.isEmpty() || path.endsWith('/' + name); });
    if (file == files.end())
        throw InputError(phrase("the program has no file '%1'", name));
    return {{*file, match.captured(2).toInt()}, match.captured(3).trimmed()};
}

WatchedExpression watchedIn(const QString& text, const SourceMirror& mirror)
{
    auto [place, expression] = lineIn(text, ":", "[FILE:]LINE:EXPRESSION", mirror);
    const QString line = QString::fromUtf8(mirror.texts().value(place.file)).split('\n').value(place.line - 1);
    const qsizetype start =
        line.indexOf(QRegularExpression(R"((?<!\w))" + QRegularExpression::escape(expression) + R"((?!\w))"));
    if (start < 0 || expression.isEmpty())
        throw InputError(phrase("'%1' does not stand on this line", expression), place);
    place.column = static_cast<int>(line.left(start).toUcs4().size()) + 1;
    return {place, static_cast<int>(expression.toUtf8().size())};
}

void watchGroup(Invocation& call, const Task& task, RunOptions options, const SourceMirror& mirror)
{
    WatchedRun mode{.run = static_cast<int>(call.wholeNumber("occurrence", 1, 1)),
                    .group = call.wholeNumber("group", 0, 0)};
    for (const QString& text : call.parser.values("watch"))
        mode.expressions.push_back(watchedIn(text, mirror));
    options.mode = mode;
    options.runsChecks = false;
    options.wanted = QStringList();
    call.outcome = call.runner.run(task, options, call.progress());
    const auto result = std::exchange(call.outcome.result, nullptr);
    if (!result)
        return;
    for (const WatchReport& watch : result->watches) {
        if (watch.runs >= mode.run && mode.group >= watch.groups)
            throw InputError(
                phrase("there is no group %1: the launch has %2", mode.group, counted(watch.groups, "group")));
    }
    call.extraJson["watches"] = watchesToJson(*result);
    call.text = watchesToText(*result);
}

void recordSteps(Invocation& call, const Task& task, RunOptions options, const SourceMirror& mirror)
{
    const QCommandLineParser& parser = call.parser;
    TracedRun mode{.marksNans = parser.isSet("first-nan"),
                   .mostSteps = static_cast<std::uint32_t>(call.wholeNumber("steps", 1, defaultSteps)),
                   .checks = {.sanitizes = parser.isSet("sanitize")}};
    if (parser.isSet("item"))
        mode.item = call.item(task.pad.read());
    if (parser.isSet("writer"))
        mode.element = elementIn(parser.value("writer"));
    for (const QString& text : parser.values("break")) {
        const auto [place, condition] = lineIn(text, R"(if\b)", "[FILE:]LINE [if CONDITION]", mirror);
        mode.breakpoints.push_back({place, condition});
    }
    options.mode = mode;

    const Debugged debugged = debug(call.runner, task, options, call.progress());
    call.outcome = debugged.outcome;
    for (const QString& warning : debugged.warnings)
        call.outcome.warn(warning);
    if (call.outcome.recording && call.wantsJson)
        call.extraJson = recordingToJson(debugged);
    else if (call.outcome.recording)
        call.text = recordingToText(debugged, mirror.texts());
    if (call.outcome.status == Status::Ok || call.outcome.recording)
        call.text += debugged.summary + ".\n";
}

void requireOneWayIn(const QCommandLineParser& parser)
{
    const auto given = [&](const QStringList& options) {
        const auto found = std::ranges::find_if(options, [&](const QString& option) { return parser.isSet(option); });
        return found == options.end() ? QString() : *found;
    };
    if (given({"item", "writer", "break", "first-nan", "watch"}).isEmpty())
        throw InputError("debug needs --item, --writer, --break, --first-nan or --watch; see 'kernelpad debug --help'");
    const std::vector<std::pair<QString, QStringList>> conflicts{
        {"watch", {"item", "writer", "break", "first-nan", "launch", "sanitize", "steps"}},
        {"writer", {"item", "break", "first-nan", "sanitize"}},
        {"first-nan", {"break"}}};
    for (const auto& [option, others] : conflicts) {
        if (parser.isSet(option) && !given(others).isEmpty())
            throw InputError(phrase("--%1 and --%2 do not go together", option, given(others)));
    }
    if (given({"item", "watch"}).isEmpty() && !given({"launch", "occurrence"}).isEmpty())
        throw InputError(
            phrase("--%1 needs --item: a search goes through all launches", given({"launch", "occurrence"})));
    if (parser.isSet("group") && !parser.isSet("watch"))
        throw InputError("--group needs --watch");
}

void debugPad(Invocation& call)
{
    requireOneWayIn(call.parser);
    const RunOptions options = call.runOptions();
    const auto task = call.task(true);
    if (!task)
        return;
    call.outcome = call.runner.build(*task, call.progress());
    if (call.outcome.status != Status::Ok)
        return;
    const auto program = call.outcome.program;
    (call.parser.isSet("watch") ? watchGroup : recordSteps)(call, *task, options, *program->mirror);
}

} // namespace

Command debugCommand()
{
    return {"debug", "FILE", "Lists the steps of one work-item, recorded on the device.",
            Invocation::runningOptions() +
                QList<QCommandLineOption>{
                    {"item", "The work-item, by its global id.", "X[,Y[,Z]]"},
                    {"launch", "Its launch (default: the first that runs).", "NAME"},
                    {"occurrence", "Which run of that launch (default: 1).", "N"},
                    {"writer", "The work-item that last wrote this element.", "NAME[INDEX]"},
                    {"break", "The first work-item that gets to this line.", "[FILE:]LINE [if CONDITION]"},
                    {"first-nan", "The first work-item that assigns a NaN."},
                    {"sanitize", "Also marks the steps at which Sanitize finds something."},
                    {"steps", phrase("The most steps to record (default: %1).", defaultSteps), "N"},
                    {"watch", "In place of steps: the values of this text, for one group and each pass.",
                     "[FILE:]LINE:EXPRESSION"},
                    {"group", "That group, with x counting fastest (default: 0).", "N"}},
            debugPad};
}

} // namespace kp
