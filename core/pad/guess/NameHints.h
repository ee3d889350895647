#pragma once

#include <QStringList>

#include <optional>

namespace kp {

// What names usually mean. They decide only what the kernel's code leaves open.

/// Which size an integer with this name usually holds.
enum class SizeRole { None, Count, Width, Height, Depth };
SizeRole sizeRoleOf(const QString& name);

/// Values that usually give a meaningful result. Nothing if the name says nothing.
std::optional<std::int64_t> integerNamed(const QString& name);
std::optional<double> realNamed(const QString& name);

bool namesRowLength(const QString& name);
bool namesGroupSize(const QString& name);
bool namesOutput(const QString& name);
bool namesPicture(const QString& name);
/// Of the number of a histogram's bins.
bool namesBins(const QString& name);
/// Of flags that make a kernel skip an element.
bool namesMask(const QString& name);

/// What an animation gives: Kernelpad's own names, and Shadertoy's.
enum class AnimatedRole { None, Time, TimeStep, Frame, Mouse, Resolution };
AnimatedRole animatedRoleOf(const QString& name);

/// What a macro of that name may stand for, the likeliest first.
QStringList typesForMacro(const QString& name);
QStringList numbersForMacro(const QString& name, bool isArraySize);

} // namespace kp
