#include "core/jobs/pads/TiedSizes.h"

#include "core/jobs/measure/TuneSpace.h"
#include "core/jobs/pads/Guesses.h"
#include "core/jobs/pads/Knobs.h"

#include <QRegularExpression>

namespace kp {
namespace {

std::vector<Value> axesOf(const Value& size)
{
    return size.isList() ? size.items : size ? std::vector{size} : std::vector<Value>();
}

/// What the code asks of a launch at one value of the param.
struct WantedSizes {
    std::vector<double> local;
    std::vector<Value> global;
};

std::map<QString, WantedSizes> wantedSizes(Runner& runner, const Task& task, const JobControl& control)
{
    std::map<QString, WantedSizes> sizes; // by kernel
    const Outcome built = runner.build(task, control);
    if (built.status == Status::Stopped)
        throw Failure{built.status, built.message};
    const Pad pad = task.pad.read();
    for (const LaunchSpec& launch : pad.launches) {
        const KernelSignature* kernel =
            built.status == Status::Ok ? findNamed(built.program->kernels, launch.kernel.text) : nullptr;
        if (!kernel || sizes.contains(kernel->name))
            continue;
        const LaunchGuess guess = Guesses(runner, task, built.program, control).read(*kernel);
        WantedSizes& wanted = sizes[kernel->name] = {{}, axesOf(guess.global)};
        for (const Value& axis : axesOf(guess.local)) {
            const ParamSpec* named = findNamed(pad.params, axis.text);
            wanted.local.push_back((named ? named->value : axis).number.toDouble());
        }
        if (kernel->requiredSize[0] != 0)
            wanted.local.assign(kernel->requiredSize.begin(), kernel->requiredSize.end());
    }
    return sizes;
}

class Tie {
public:
    Tie(QString param, std::int64_t value) : m_param(std::move(param)), m_value(value) {}

    /// Half is tried first, since a smaller group always fits the device.
    std::int64_t otherValue() const { return m_value % 2 == 0 ? m_value / 2 : m_value * 2; }

    Value localAxis(const Value& present, double wanted, double other) const
    {
        const QString tied = expressionFor(wanted, other);
        if (tied.isEmpty() || (present.isNumeric() && present.number.toDouble() != wanted))
            return present;
        return Value::ofText(present.isNumeric() ? tied
                                                 : replaced(present.text, static_cast<double>(m_value), m_param));
    }

    /// The numbers in which the two guesses differ are replaced, and so is a rounding to the old local size.
    Value globalAxis(Value present, const Value& wanted, const Value& other, const Value& oldLocal,
                     const Value& local) const
    {
        const std::vector<NumberInText> ours = numbersIn(wanted.text);
        const std::vector<NumberInText> theirs = numbersIn(other.text);
        for (std::size_t index = 0; ours.size() == theirs.size() && index < ours.size(); ++index) {
            const double number = ours[index].number.toDouble();
            if (const QString tied = expressionFor(number, theirs[index].number.toDouble()); !tied.isEmpty())
                present.text = replaced(present.text, number, tied == m_param ? tied : '(' + tied + ')');
        }
        if (oldLocal.isNumeric() && local.isText())
            present.text.replace(QRegularExpression(phrase(R"(\A(round_up\(.*, *)%1\)\z)", oldLocal.number)),
                                 "\\1" + local.text + ')');
        // As in "ceil_div(n, 8) * group.width", or in "n // 4" for groups that are a quarter as high as their tile.
        if (local.text != oldLocal.text && (present.text.contains("* group.") || local.text.endsWith("// " + m_param)))
            present.text = replaced(present.text, static_cast<double>(m_value), m_param);
        return present;
    }

private:
    /// For a number that is `other` at the other value. Empty unless it is proportional to the param or to its inverse.
    QString expressionFor(double number, double other) const
    {
        const auto value = static_cast<double>(m_value);
        const auto whole = static_cast<std::int64_t>(number);
        if (whole < 1)
            return {};
        if (other * static_cast<double>(otherValue()) == number * value)
            return phrase("%1 // %2", whole * m_value, m_param);
        if (other * value != number * static_cast<double>(otherValue()))
            return {};
        return whole == m_value       ? m_param
               : whole % m_value == 0 ? phrase("%1 * %2", m_param, whole / m_value)
               : m_value % whole == 0 ? phrase("%1 // %2", m_param, m_value / whole)
                                      : phrase("%1 * %2 // %3", m_param, whole, m_value);
    }

    static QString replaced(QString text, double number, const QString& expression)
    {
        qsizetype shift = 0;
        for (const NumberInText& found : numbersIn(text)) {
            if (found.number.toDouble() != number)
                continue;
            text.replace(found.start + shift, found.length, expression);
            shift += expression.size() - found.length;
        }
        return text;
    }

    QString m_param;
    std::int64_t m_value;
};

void setAxes(PadEditor& pad, const KeyPath& path, const std::vector<Value>& axes)
{
    const Value present = pad.value(path);
    const Value wanted = present.isList() || axes.empty() ? Value::ofList(axes) : axes.front();
    if (present && toToml(wanted) != toToml(present))
        pad.set(path, wanted);
}

} // namespace

QString withSizesFollowing(Runner& runner, const Task& task, const QString& param, const JobControl& control)
{
    const Pad read = task.pad.read();
    const ParamSpec* spec = findNamed(read.params, param);
    if (!spec || spec->value.number.isReal() || spec->value.number.toDouble() < 1)
        return task.pad.text;
    const Tie tie(param, static_cast<std::int64_t>(spec->value.number.bits()));
    Value variant = Value::emptyTable();
    variant.insert(param, Value::ofNumber(tie.otherValue()));
    PadEditor otherPad(task.pad.text);
    applyVariant(otherPad, variant, -1);
    Task otherTask = task;
    otherTask.pad.text = otherPad.text();
    auto others = wantedSizes(runner, otherTask, control);
    auto ours = wantedSizes(runner, task, control);

    PadEditor pad(task.pad.text);
    for (std::size_t index = 0; index < read.launches.size(); ++index) {
        const LaunchSpec& launch = read.launches[index];
        const WantedSizes& wanted = ours[launch.kernel.text];
        const WantedSizes& other = others[launch.kernel.text];
        const std::vector<Value> oldLocal = axesOf(launch.local);
        std::vector<Value> local = oldLocal;
        std::vector<Value> global = axesOf(launch.global);
        for (std::size_t axis = 0; axis < std::min({local.size(), wanted.local.size(), other.local.size()}); ++axis)
            local[axis] = tie.localAxis(local[axis], wanted.local[axis], other.local[axis]);
        for (std::size_t axis = 0; axis < std::min({global.size(), wanted.global.size(), other.global.size()});
             ++axis) {
            const bool hasLocal = axis < local.size();
            global[axis] = tie.globalAxis(global[axis], wanted.global[axis], other.global[axis],
                                          hasLocal ? oldLocal[axis] : Value(), hasLocal ? local[axis] : Value());
        }
        setAxes(pad, {"launch", toText(index), "local"}, local);
        setAxes(pad, {"launch", toText(index), "global"}, global);
    }
    return pad.text();
}

} // namespace kp
