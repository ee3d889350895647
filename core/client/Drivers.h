#pragma once

#include <QString>

#include <vector>

namespace kp {

struct Driver {
    QString source;  ///< the .icd file that names it, or else the library
    QString library; ///< empty if that file cannot be read
    QString problem;
};

/// The drivers that an ICD loader would load, given OCL_ICD_FILENAMES and OCL_ICD_VENDORS.
std::vector<Driver> installedDrivers();

} // namespace kp
