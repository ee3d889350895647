#include "app/Command.h"
#include "core/client/remote/Relay.h"

namespace kp {

Command serveCommand()
{
    return {"serve",
            "",
            "Lends this machine's devices on standard input and output; --remote starts it.",
            {},
            [](Invocation&) { relayToEngines(); }};
}

} // namespace kp
