#pragma once

#include "core/jobs/test/TestSuite.h"

namespace kp {

QByteArray junitXml(const std::vector<TestResult>& results);

} // namespace kp
