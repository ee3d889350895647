#pragma once

namespace kp::capture {

// Whether an argument's bytes are the handle of an object that the program holds. Asking the driver would crash on any
// other number.
bool isLiveMemory(const void* handle);
bool isLiveSampler(const void* handle);

} // namespace kp::capture
