#pragma once

#include "core/protocol/Messages.h"

namespace kp {

// What the editor knows about a pad. Its text need not be valid TOML, as it is being typed.

/// For the word that starts at that position: the keys of its table, or what its key may take.
std::vector<Completion> padCompletions(const QString& text, qsizetype position, const QStringList& kernels);
/// Of the key that starts at that position; empty if there is none.
QString padKeyExplanation(const QString& text, qsizetype position);

} // namespace kp
