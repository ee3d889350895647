#pragma once

#include "app/Invocation.h"

namespace kp {

/// A subcommand. To add one, write its file in commands/, declare it here and list it in Main.cpp.
struct Command {
    QString name;
    QString operands; ///< "FILE", "PATH...", "PROGRAM..." or empty
    QString summary;
    QList<QCommandLineOption> options;
    /// May throw InputError and Failure.
    void (*run)(Invocation&);
};

Command buildCommand();
Command devicesCommand();
Command initCommand();
Command runCommand();
Command testCommand();
Command sanitizeCommand();
Command debugCommand();
Command profileCommand();
Command benchCommand();
Command tuneCommand();
Command compareCommand();
Command captureCommand();
Command exportCommand();
Command serveCommand();

} // namespace kp
