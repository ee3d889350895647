#include "core/pad/SliderRange.h"

#include "core/pad/Scope.h"

#include <cmath>

namespace kp {

SliderRange SliderRange::of(const ParamSpec& param, Scope& scope)
{
    SliderRange range{param.name};
    if (!param.min || !param.max || !scope.evaluate(param.value).isNumeric())
        return range;
    const auto number = [&](const Value& value, const char* key) {
        return blame(value.place, phrase("the %1 of param '%2'", key, param.name), [&] {
            const Number result = scope.evaluate(value).toNumber();
            range.isInteger &= !result.isReal();
            return result.toDouble();
        });
    };
    range.value = number(param.value, "value");
    range.min = number(param.min, "min");
    const double span = number(param.max, "max") - range.min;
    // Bounds and steps that follow other values may leave nothing to choose for some of those.
    if (span < 0 && param.min.isNumeric() && param.max.isNumeric())
        throw InputError(
            phrase("param '%1': its min, %2, is above its max, %3", param.name, param.min.number, param.max.number),
            param.min.place);
    range.step = param.step        ? number(param.step, "step")
                 : range.isInteger ? std::ceil(span / 1e6)
                                   : std::pow(10, std::floor(std::log10(span)) - 3);
    if (param.step.isNumeric() && !(range.step > 0))
        throw InputError(phrase("param '%1': its step must be above 0, but is %2", param.name, range.step),
                         param.step.place);
    if (span > 0 && std::isfinite(span) && range.step > 0)
        range.steps = static_cast<int>(std::min(span / range.step + 1e-6, 1e9));
    return range;
}

int SliderRange::position() const
{
    return static_cast<int>(std::fmin(std::fmax(std::round((value - min) / step), 0), steps));
}

Number SliderRange::valueAt(int position) const
{
    const double exact = min + position * step;
    return isInteger ? Number(std::llround(exact)) : Number(QString::number(exact, 'g', 10).toDouble());
}

} // namespace kp
