#pragma once

#include "core/data/Array.h"

#include <QMap>

namespace kp {

/// What a recorded launch shows of how its buffers are laid out.
struct ShapeClues {
    QString source;
    QMap<QString, std::uint64_t> integers; ///< the arguments that are whole numbers above 0
    Extent global;
    Extent local;
};

/// Rows, if an argument or the launch gives their length; else a flat size. It only decides how the data is shown.
Extent shapeOfBuffer(const QString& argument, std::uint64_t count, const ShapeClues& clues);

} // namespace kp
