#pragma once

#include "core/protocol/RunResult.h"

#include <QMap>

namespace kp {

enum class HostLanguage { Cpp, Python };

/// The source, build and data files of a program that does these steps, by name. It builds program.cl with `options`.
QMap<QString, QByteArray> hostProgram(const std::vector<HostStep>& steps, const QString& options,
                                      HostLanguage language);

} // namespace kp
