#pragma once

#include "ui/devices/DeviceTree.h"

namespace kp {

/// Fills the tree with the grouped rows of one entry, with raw names and values, or of several side by side.
/// `search` is words that a row must all have; `onlyDifferences` leaves out rows on which several agree.
void showProperties(QTreeWidget& tree, const std::vector<DeviceTree::Entry>& entries, const QString& search,
                    bool onlyDifferences);

} // namespace kp
