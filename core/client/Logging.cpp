#include "core/client/Logging.h"

namespace kp {

Q_LOGGING_CATEGORY(helperLog, "kernelpad.helpers", QtWarningMsg)
Q_LOGGING_CATEGORY(deviceLog, "kernelpad.devices", QtWarningMsg)
Q_LOGGING_CATEGORY(linkLog, "kernelpad.links", QtWarningMsg)

} // namespace kp
