#pragma once

namespace kp {

/// The far side of a link: answers a client on standard input and output with this machine's engines, until the input
/// ends. Engines are processes of their own here too, so that Stop or a crash does not cost the link.
void relayToEngines();

} // namespace kp
