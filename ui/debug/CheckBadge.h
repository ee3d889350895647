#pragma once

#include "ui/debug/Checking.h"

#include <QToolButton>

namespace kp {

/// For the status bar: says whether the shown result was checked. A click checks it, or calls `showFindings`.
QToolButton* checkBadge(Checking& checking, const std::function<void()>& showFindings);

} // namespace kp
