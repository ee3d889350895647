#pragma once

#include "core/pad/guess/GuessPlan.h"

namespace kp {

// The steps of a guess, in their order. Each has a file of its own.

/// Which buffers are read, and which hold offsets, counts or indices.
void findDataRoles(GuessPlan& plan);
/// How many groups each axis has, and which inputs say so.
void findLaunchSizes(GuessPlan& plan);
/// Which other inputs are sizes, and which follow from those, as the length of a row does.
void findRelatedSizes(GuessPlan& plan);
/// The sizes of images, and the ranges of indices.
void findRanges(GuessPlan& plan);
void chooseGroupSize(GuessPlan& plan);
/// The sizes of buffers and local memory.
void findShapes(GuessPlan& plan);
/// Numbers for the roots and the other inputs, with which the kernel does something and stays within its data.
void chooseValues(GuessPlan& plan);
LaunchGuess wordGuess(const GuessPlan& plan);
/// None if the rehearsal leaves no doubt.
std::vector<LaunchGuess::Alternative> alternativesTo(const GuessPlan& plan);

// The names of choices.
QString choiceOfValue(const QString& input);
QString choiceOfData(const QString& memory);
QString choiceOfScale(const QString& memory);
inline const QString choiceOfGroupSize = "group size";
inline const QString choiceOfOneGroup = "one group";
inline const QString choiceOfSide = "side";

/// For a value that comes from the choices.
inline const GuessNote triedNote{"the first guess failed a checked run, and this did better", true};

/// The values to try for an input other than its usual one, the likeliest first.
std::vector<double> otherValuesFor(const GuessPlan& plan, Symbol input);
/// The inputs and loads that indices, conditions or divisors depend on.
std::set<Symbol> steeringInputs(const GuessPlan& plan);
bool hasFlaws(const GuessPlan& plan, const Rehearsal& rehearsal);

} // namespace kp
