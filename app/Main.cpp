#include "app/Command.h"
#include "core/protocol/system/Loading.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <clocale>
#include <cstdio>

namespace kp {
namespace {

QString usage(const std::vector<Command>& commands)
{
    QString text = "Kernelpad runs and inspects OpenCL kernels.\n\n  kernelpad [FILE]              Opens the window.\n";
    for (const Command& command : commands)
        text += phrase("  kernelpad %1%2\n", phrase("%1 %2", command.name, command.operands).leftJustified(20),
                       command.summary);
    return text +
           "\nFILE is a pad (NAME.pad.toml) or a source. 'kernelpad COMMAND --help' lists a command's options.\n";
}

void parseAndRun(const Command& command, QStringList arguments, Invocation& invocation)
{
    QCommandLineParser& parser = invocation.parser;
    parser.setApplicationDescription(command.summary);
    parser.addOptions(command.options);
    parser.addOption({"json", "Writes one JSON object to standard output, also on failure."});
    parser.addOption({{"h", "help"}, "Shows this help."});
    const QMap<QString, QString> operands{{"FILE", "A pad or a source."},
                                          {"PATH...", "Pads, or folders with pads."},
                                          {"PROGRAM...", "After --, the program and its arguments."}};
    if (!command.operands.isEmpty())
        parser.addPositionalArgument(command.operands, operands[command.operands]);
    if (command.operands == "PROGRAM...")
        parser.setOptionsAfterPositionalArgumentsMode(QCommandLineParser::ParseAsPositionalArguments);
    arguments.removeAt(1);
    if (!parser.parse(arguments))
        throw InputError(phrase("%1 See 'kernelpad %2 --help'", parser.errorText(), command.name));
    invocation.wantsJson = parser.isSet("json"); // and not one among the operands
    if (parser.isSet("help")) {
        invocation.text =
            "Usage: kernelpad " + command.name + parser.helpText().mid(parser.helpText().indexOf(" [options]"));
        return;
    }
    const qsizetype given = parser.positionalArguments().size();
    if (command.operands.isEmpty() ? given > 0 : given == 0 || (given > 1 && !command.operands.endsWith("...")))
        throw InputError(phrase("%1 takes %2, but got %3", command.name,
                                command.operands.isEmpty() ? "no file" : command.operands, counted(given, "name")));
    command.run(invocation);
}

int runWithoutWindow(const std::vector<Command>& commands, int argc, char** argv)
{
    const QStringList arguments(argv, argv + argc); // before Qt takes out those that it knows
    const QCoreApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C"); // Lua would take the user's decimal comma
    Invocation invocation;
    invocation.wantsJson = arguments.contains("--json");
    recordFailure(invocation.outcome, [&] {
        if (const Command* command = findNamed(commands, arguments[1]))
            parseAndRun(*command, arguments, invocation);
        else if (arguments[1] == "--version")
            invocation.text = "Kernelpad " + QCoreApplication::applicationVersion() + '\n';
        else if (QStringList{"--help", "-h", "help"}.contains(arguments[1]))
            invocation.text = usage(commands);
        else
            throw InputError(phrase("'%1' is neither a command nor a file%2", arguments[1],
                                    suggestion(arguments[1], namesOf(commands))));
    });
    return invocation.finish();
}

/// Anything that is not a command but looks like a file, or like one of Qt's own options such as -platform.
bool isForWindow(const std::vector<Command>& commands, const QStringList& arguments)
{
    const QString first = arguments.value(0);
    if (findNamed(commands, first) || arguments.contains("--json") || first == "-h" || first.startsWith("--"))
        return false;
    return first.isEmpty() || first.startsWith('-') || first.contains('.') || QFileInfo::exists(first);
}

} // namespace
} // namespace kp

int main(int argc, char** argv)
{
    using namespace kp;
    QCoreApplication::setOrganizationName("kernelpad");
    QCoreApplication::setApplicationName("kernelpad");
    QCoreApplication::setApplicationVersion(KERNELPAD_VERSION);
    const std::vector commands{devicesCommand(),  buildCommand(),   initCommand(),   runCommand(),     testCommand(),
                               sanitizeCommand(), debugCommand(),   benchCommand(),  profileCommand(), tuneCommand(),
                               compareCommand(),  captureCommand(), exportCommand(), serveCommand()};
    if (!isForWindow(commands, QStringList(argv + 1, argv + argc)))
        return runWithoutWindow(commands, argc, argv);
    // A program of its own, so that the command line needs none of the window's libraries.
    const QString reason = replaceProcess("kernelpad-window", argv);
    std::fprintf(stderr,
                 "kernelpad: cannot start kernelpad-window: %s. The package kernelpad-engine has only the command "
                 "line; see 'kernelpad --help'.\n",
                 qPrintable(reason));
    return exitCode(Status::BadInput);
}
