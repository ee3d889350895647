#pragma once

#include "core/pad/TomlOutline.h"

namespace kp {

struct PadKey {
    QString name;
    QString meaning;
    QStringList words; ///< if it takes one of a few
};

/// The keys that the table at that path may have. None where the user chooses the names.
const std::vector<PadKey>& padKeysIn(const KeyPath& table);

} // namespace kp
