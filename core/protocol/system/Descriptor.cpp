#include "core/protocol/system/Descriptor.h"

#include "core/protocol/Status.h"

#include <fcntl.h>
#include <unistd.h>

namespace kp {

Descriptor::~Descriptor()
{
    if (m_number >= 0)
        close(m_number);
}

Descriptor Descriptor::copyOf(int number)
{
    Descriptor copy(fcntl(number, F_DUPFD_CLOEXEC, 0));
    if (copy.number() < 0)
        failWithErrno("open another file");
    return copy;
}

void failWithErrno(const QString& what, int code)
{
    throw Failure{Status::RunFailed, phrase("cannot %1: %2", what, qt_error_string(code))};
}

} // namespace kp
