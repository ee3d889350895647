#pragma once

#include "core/protocol/CheckTable.h"

namespace kp {

/// Says what a fault was. The sites have real places; `otherSite` is that of a race, and null if it is not known.
Finding describeFault(const Fault& fault, const CheckSite& site, const CheckSite* otherSite,
                      const CheckedObject& object);

/// "t[3][17]", or "pixel (3, 17) of 'out'"; for a variable that is no array, its name in quotes.
QString elementText(const CheckedObject& object, std::int64_t element);

} // namespace kp
