#pragma once

#include "core/capture/Programs.h"

namespace kp::capture {

/// A program from an edited source, whose kernels the captured program gets in place of those of its own.
struct Replacement {
    Replacement(cl_program program, std::shared_ptr<const Build> build) : program(program), build(std::move(build)) {}
    Replacement(const Replacement&) = delete;
    ~Replacement() { driver.clReleaseProgram(program); }

    cl_program program;
    std::shared_ptr<const Build> build;
};

/// Builds it on first use. Null if none is asked for, or if it does not build or fit, which Kernelpad is told.
std::shared_ptr<const Replacement> replacementFor(cl_program program);

/// The name as the source has it: PoCL puts "_cl_" before those of built-in functions.
std::string sourceName(const std::string& reported);

} // namespace kp::capture
