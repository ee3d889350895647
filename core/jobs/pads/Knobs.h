#pragma once

#include "core/pad/PadEditor.h"

namespace kp {

// Turning a number of a pad or of a source into a param that a slider or Tune can vary. All of it throws InputError.

enum class Knob { Slider, Tuned };

/// Gives the param a range or a tune list around its value, unless it has one.
void addKnob(PadEditor& pad, const QString& param, Knob knob);
/// Adds a param under that name or the nearest free one, which it gives.
QString addParam(PadEditor& pad, const QString& name, const Value& value);

/// A number in an expression or in OpenCL C.
struct NumberInText {
    qsizetype start = 0;
    qsizetype length = 0;
    Number number;
    QString suffix; ///< "f", "u" and so on

    /// What a define or an option must have to give the param's value in this one's type.
    QString templateOf(const QString& param) const;
};

std::vector<NumberInText> numbersIn(const QString& text);

/// A macro that the pad can set.
struct SourceKnob {
    QString macro;
    NumberInText value;
    /// With an #ifndef around the macro's #define, so that the source builds as before without the pad.
    QByteArray source;

    /// For the macro or the number at that position; a number gets a macro of its own, with a name that the other
    /// texts lack too. Nothing if there is neither.
    static std::optional<SourceKnob> at(const QByteArray& source, qsizetype position, const QString& otherTexts = {});
    static std::optional<SourceKnob> ofMacro(const QByteArray& source, const QString& macro);
    /// Gives the name of the param that sets the macro.
    QString addTo(PadEditor& pad, Knob knob) const;
};

/// The param that is all of the macro's definition in the pad; empty if there is none.
QString paramOfMacro(const Value& root, const QString& macro);
/// The macros that size a local array and have the value of a local size, so that neither can change alone.
QStringList macrosFixingLocalSize(const Value& root, const QByteArray& source);

} // namespace kp
