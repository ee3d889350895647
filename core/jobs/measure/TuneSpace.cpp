#include "core/jobs/measure/TuneSpace.h"

namespace kp {
namespace {

/// For each power of two, the largest divisor that does not exceed it.
std::vector<std::uint64_t> someDivisors(std::uint64_t number, std::uint64_t largest)
{
    std::vector<std::uint64_t> divisors;
    for (std::uint64_t power = 1; power <= largest; power *= 2) {
        std::uint64_t divisor = power;
        while (number % divisor != 0)
            --divisor;
        if (divisors.empty() || divisors.back() != divisor)
            divisors.push_back(divisor);
    }
    return divisors;
}

} // namespace

TuneSpace::TuneSpace(const Task& task, const Device& device, const Outcome& present)
    : m_task(task), m_pad(task.pad.read()), m_inputs{.device = device.description.expressionTable()}
{
    if (present.program)
        m_inputs = {m_inputs.device, true, present.program->kernels, present.program->types};
    for (const ParamSpec& param : m_pad.params) {
        if (!param.tune.items.empty())
            m_axes.push_back({param.name, param.tune.items});
    }
    if (m_axes.empty())
        addLocalSizes(device, present);
    for (const Axis& axis : m_axes) {
        if (__builtin_mul_overflow(m_size, axis.values.size(), &m_size))
            throw InputError("the tune lists have more than 2^64 combinations", {m_pad.path});
    }
}

void TuneSpace::addLocalSizes(const Device& device, const Outcome& present)
{
    if (!present.result)
        throw Failure{present.status, present.message, present.place};
    const std::vector<LaunchTotal>& launches = present.result->launches;
    const auto slowest = std::ranges::max_element(launches, {}, [](const LaunchTotal& launch) {
        return launch.isReference || launch.runs == 0 ? -1 : launch.deviceNs;
    });
    if (slowest == launches.end() || slowest->isReference || slowest->runs == 0)
        throw InputError("the pad runs no launch, references aside, so there is nothing to tune", {m_pad.path});
    m_launch = static_cast<int>(slowest - launches.begin());
    const KernelSignature& kernel = *findNamed(present.program->kernels, m_pad.launches[m_launch].kernel.text);
    if (kernel.requiredSize[0] != 0)
        throw InputError(
            phrase("there is nothing to tune: no param has a 'tune' list, and '%1' requires its local size",
                   kernel.name),
            m_pad.launches[m_launch].place);

    const Extent& global = slowest->global;
    const Value& itemLimits = device.description.properties["CL_DEVICE_MAX_WORK_ITEM_SIZES"];
    std::vector<Extent> sizes{Extent::of(std::vector<std::uint64_t>(global.dimensions, 1))};
    for (int axis = 0; axis < global.dimensions; ++axis) {
        for (const Extent& start : std::exchange(sizes, {})) {
            for (const std::uint64_t divisor : someDivisors(
                     global.axes[axis], std::min(device.description.largestGroup(kernel.workGroupSize) / start.count(),
                                                 itemLimits.items.at(axis).toCount())))
                sizes.emplace_back(start).axes[axis] = divisor;
        }
    }
    // Tiny groups leave most of any device idle.
    const std::uint64_t fewest = std::min<std::uint64_t>(8, std::ranges::max(sizes, {}, &Extent::count).count());
    m_axes = {{"local", {Value()}}};
    for (const Extent& size : sizes) {
        Value list = Value::ofList({});
        for (int axis = 0; axis < size.dimensions; ++axis)
            list.items.push_back(Value::ofNumber(size.axes[axis]));
        if (size.count() >= fewest)
            m_axes.front().values.push_back(size.dimensions == 1 ? list.items.front() : list);
    }
}

Value TuneSpace::at(std::uint64_t index) const
{
    std::uint64_t below = m_size;
    Value variant = Value::emptyTable();
    for (const Axis& axis : m_axes) {
        below /= axis.values.size();
        variant.insert(axis.name, axis.values[index / below]);
        index %= below;
    }
    return variant;
}

bool TuneSpace::allows(const Value& variant) const
{
    if (m_pad.tuneWhere.empty())
        return true;
    Pad pad = m_pad;
    for (const QString& name : m_launch < 0 ? variant.keys : QStringList())
        findNamed(pad.params, name)->value = variant[name];
    const BlobSource data = m_task.files.dataSource();
    ScopeInputs inputs = m_inputs;
    inputs.data = &data;
    Scope scope(pad, inputs);
    return std::ranges::all_of(pad.tuneWhere, [&](const Value& condition) {
        return blame(condition.place, "[tune] where", [&] {
            const Value answer = scope.evaluate(condition);
            if (answer.kind != Value::Kind::Boolean)
                throw InputError(phrase("'%1' gives %2, not true or false", condition.text, answer.kindText()));
            return answer.number == 1;
        });
    });
}

Task TuneSpace::taskFor(const Value& variant) const
{
    Task task = m_task;
    PadEditor pad(task.pad.text);
    applyVariant(pad, variant, m_launch);
    task.pad.text = pad.text();
    return task;
}

void applyVariant(PadEditor& pad, const Value& variant, int launch)
{
    for (const QString& name : variant.keys) {
        if (launch >= 0)
            pad.set({"launch", toText(launch), "local"}, variant[name]);
        else
            pad.set(pad.value({"params", name}).isTable() ? KeyPath{"params", name, "value"} : KeyPath{"params", name},
                    variant[name]);
    }
}

QString tunedValueText(const Value& value)
{
    QStringList items;
    for (const Value& item : value.items)
        items.append(tunedValueText(item));
    return !value ? "driver's" : value.isList() ? items.join(u'×') : value.isText() ? value.text : toToml(value);
}

QString variantText(const Value& variant)
{
    QStringList parts;
    for (const QString& name : variant.keys)
        parts.append(name + " = " + tunedValueText(variant[name]));
    return parts.join(", ");
}

} // namespace kp
