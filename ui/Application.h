#pragma once

namespace kp {

/// Shows the main window with the files that the arguments name, until it is closed. Gives the exit code.
int runWindow(int argc, char** argv);

} // namespace kp
