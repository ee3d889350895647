#include "core/data/InputError.h"

namespace kp {

QString toText(const Place& place)
{
    if (place.line <= 0)
        return place.file;
    return place.column > 0 ? phrase("%1:%2:%3", place.file, place.line, place.column)
                            : phrase("%1:%2", place.file, place.line);
}

InputError::InputError(QString message, Place place)
    : m_message(std::move(message)), m_place(std::move(place)), m_utf8(m_message.toUtf8())
{
}

} // namespace kp
