#include "core/pad/Scope.h"

#include "core/pad/Assignment.h"
#include "core/pad/lua/Interpreter.h"
#include "core/pad/lua/LuaText.h"

#include <QCryptographicHash>
#include <QUuid>

#include <cstring>

namespace kp {
namespace {

Value kernelProperties(const KernelSignature& kernel)
{
    Value table = Value::emptyTable();
    table.insert("work_group_size", Value::ofNumber(kernel.workGroupSize));
    table.insert("preferred_work_group_size_multiple", Value::ofNumber(kernel.preferredMultiple));
    table.insert("local_mem_size", Value::ofNumber(kernel.localMemoryBytes));
    table.insert("private_mem_size", Value::ofNumber(kernel.privateMemoryBytes));
    Value required = Value::ofList({});
    for (const std::uint64_t size : kernel.requiredSize)
        required.items.push_back(Value::ofNumber(size));
    table.insert("compile_work_group_size", required);
    return table;
}

bool isNested(const Value& value)
{
    return value.isList() || value.isTable();
}

/// Whether the formula can differ between elements.
bool usesPosition(const Value& value)
{
    return value.isText() && std::ranges::any_of(namesIn(value.text), [](const NameUse& use) {
               return use.name != "lane" && positionNames().contains(use.name);
           });
}

void repeatFirstElement(Array& array)
{
    for (std::uint64_t done = array.type().sizeBytes; done < array.sizeBytes(); done *= 2)
        std::memcpy(array.data() + done, array.data(), std::min(done, array.sizeBytes() - done));
}

} // namespace

Scope::Step::Step(Scope& scope, const QString& what, const Place& place) : m_steps(scope.m_steps)
{
    constexpr int deepest = 500;
    if (const qsizetype start = m_steps.indexOf(what); start >= 0)
        throw InputError(phrase("%1 depends on itself, in a cycle: %2 → %1", what, m_steps.mid(start).join(" → ")),
                         place);
    if (m_steps.size() > deepest)
        throw InputError(phrase("%1 is at the end of a chain of more than %2 names", what, deepest), place);
    m_steps.append(what);
}

Scope::Scope(const Pad& pad, ScopeInputs inputs) : m_pad(pad), m_inputs(std::move(inputs))
{
    for (const MemorySpec& memory : pad.memories)
        m_resources.try_emplace(memory.name, *this, memory);
    m_interpreter = std::make_unique<Interpreter>(*this);
}

Scope::~Scope() = default;

Value Scope::evaluate(const Value& value, const Value& extra)
{
    if (isNested(value)) {
        Value result{.kind = value.kind, .keys = value.keys, .place = value.place};
        for (const Value& item : value.items)
            result.items.push_back(evaluate(item, extra));
        return result;
    }
    if (!value.isText())
        return value;
    // Lua would read an integer above the largest long as a float.
    if (const auto number = Number::parse(value.text);
        number && number->kind() == Number::Kind::Unsigned && !value.text.contains('x', Qt::CaseInsensitive))
        return Value::ofNumber(*number);
    if (extra[value.text])
        return extra[value.text];
    return blame(value.place, {}, [&] {
        const Value named = lookup(value.text);
        return named ? named : m_interpreter->evaluate(value.text, extra);
    });
}

std::uint64_t Scope::count(const Value& value, const QString& what, const Value& extra)
{
    return blame(value.place, what, [&] { return evaluate(value, extra).toCount(); });
}

Extent Scope::extent(const Value& value, const QString& what, const Value& extra)
{
    return blame(value.place, what, [&] {
        const Value evaluated = evaluate(value, extra);
        if (!evaluated.isList())
            return Extent(evaluated.toCount());
        if (evaluated.items.empty() || evaluated.items.size() > 3)
            throw InputError(phrase("one to three numbers are needed, not %1", evaluated.items.size()));
        std::vector<std::uint64_t> axes(evaluated.items.size());
        std::ranges::transform(evaluated.items, axes.begin(), &Value::toCount);
        return Extent::of(axes);
    });
}

double Scope::real(const Value& value, const QString& what, double ifAbsent, const Value& extra)
{
    return value ? blame(value.place, what, [&] { return evaluate(value, extra).toNumber().toDouble(); }) : ifAbsent;
}

Value Scope::lookup(const QString& name)
{
    if (const auto known = m_params.find(name); known != m_params.end())
        return known->second;
    if (const ParamSpec* param = findNamed(m_pad.params, name)) {
        const Step step(*this, name, param->value.place);
        Value value = blame(param->value.place, phrase("param '%1'", name), [&] { return evaluate(param->value); });
        if (value.kind == Value::Kind::Boolean)
            value.kind = Value::Kind::Number;
        return m_params[name] = value;
    }
    if (declares(name))
        return Value::ofResource(name);
    return name == "group" ? firstGroup() : builtInValue(name);
}

Value Scope::groupValue(const Extent& local)
{
    Value table = Value::emptyTable();
    table.insert("width", Value::ofNumber(local.width()));
    table.insert("height", Value::ofNumber(local.height()));
    table.insert("depth", Value::ofNumber(local.depth()));
    table.insert("count", Value::ofNumber(local.count()));
    return table;
}

Value Scope::firstGroup()
{
    for (const LaunchSpec& launch : m_pad.launches) {
        if (launch.local) {
            const Step step(*this, "group", launch.local.place);
            return groupValue(extent(launch.local, "the local size"));
        }
    }
    throw InputError("'group' is a launch's local size, and no launch has one");
}

Value Scope::builtInValue(const QString& name) const
{
    const Animation& animation = m_inputs.animation;
    Value table = Value::emptyTable();
    if (name == "time")
        return Value::ofNumber(animation.timeSeconds);
    if (name == "frame")
        return Value::ofNumber(animation.frame);
    if (name == "device")
        return m_inputs.device;
    if (name == "mouse") {
        table.insert("x", Value::ofNumber(animation.mouseX));
        table.insert("y", Value::ofNumber(animation.mouseY));
        table.insert("down", Value::ofBoolean(animation.isMouseDown));
        return table;
    }
    if (name == "kernels") {
        if (!m_inputs.isBuilt)
            throw InputError("'kernels' is known only after the build, so defines and options cannot depend on it");
        for (const KernelSignature& kernel : m_inputs.kernels)
            table.insert(kernel.name, kernelProperties(kernel));
        return table;
    }
    for (const auto& [typeName, type] : m_inputs.types) {
        for (const auto& [enumerator, number] : type->enumerators) {
            if (enumerator == name)
                return Value::ofNumber(number);
        }
    }
    return {};
}

bool Scope::declares(const QString& name) const
{
    return m_resources.contains(name) || findNamed(m_pad.params, name) || findNamed(m_pad.samplers, name);
}

QStringList Scope::knownNames() const
{
    return m_pad.names() + QStringList{"time", "frame", "mouse", "device", "kernels", "group"};
}

Resource* Scope::resource(const QString& name)
{
    const auto found = m_resources.find(name);
    return found == m_resources.end() ? nullptr : &found->second;
}

void Scope::fill(Array& array, const Value& formula, const Extent& whole, std::uint64_t first)
{
    const std::vector<Assignment> assignments = spread(formula, array.type());
    const bool varies =
        std::ranges::any_of(assignments, [](const Assignment& one) { return usesPosition(*one.value); });
    Array computed = varies ? array : array.view(array.typePtr(), Extent(std::min<std::uint64_t>(array.count(), 1)));
    for (const auto& [leaf, value] : assignments) {
        for (const NameUse& use : namesIn(value->text)) {
            if (positionNames().contains(use.name) && declares(use.name)) {
                throw InputError(
                    phrase("'%1' is ambiguous here: formulas use it for the element's position, and the pad "
                           "declares it too; rename the pad's",
                           use.name),
                    value->place);
            }
        }
        const Leaf target = leaf;
        const Value& item = *value;
        blame(item.place, {}, [&] {
            m_interpreter->fill(computed, target,
                                usesPosition(item) || item.text.contains("lane") ? item : evaluate(item), whole, first);
        });
    }
    if (!varies)
        repeatFirstElement(array);
}

Array Scope::fromValues(const Value& values, const TypePtr& type)
{
    const Value evaluated = evaluate(values);
    const std::vector<Value>& items = evaluated.items;
    const std::size_t leaves = type->leaves.size();
    if (items.empty())
        throw InputError("'values' is empty", values.place);

    if (std::ranges::none_of(items, isNested)) {
        if (items.size() % leaves != 0) {
            throw InputError(phrase("%1 are not a whole number of %2 elements of %3 each",
                                    counted(items.size(), "value"), type->name, leaves),
                             values.place);
        }
        Array array(type, Extent(items.size() / leaves));
        for (std::size_t index = 0; index < items.size(); ++index)
            blame(values.items[index].place, {},
                  [&] { array.set(index / leaves, index % leaves, items[index].toNumber()); });
        return array;
    }

    // Lists of scalars are the rows of a grid.
    const bool areRows = type->shape == ElementType::Shape::Scalar && items.front().items.size() > 1;
    const std::size_t width = areRows ? items.front().items.size() : 1;
    Array array(type, areRows ? Extent(width, items.size()) : Extent(items.size()));
    for (std::size_t row = 0; row < items.size(); ++row) {
        blame(values.items[row].place, {}, [&] {
            if (areRows && items[row].items.size() != width)
                throw InputError(
                    phrase("this row has %1, but the first has %2", counted(items[row].items.size(), "value"), width));
            for (std::size_t column = 0; column < width; ++column)
                storeValue(areRows ? items[row].items[column] : items[row], *type, array.element(row * width + column));
        });
    }
    return array;
}

/// A list or a table can hold buffers, at any depth.
QByteArray Scope::contentKeysIn(const Value& evaluated)
{
    Resource* named = evaluated.kind == Value::Kind::Resource ? resource(evaluated.text) : nullptr;
    QByteArray keys = named ? named->contentKey() : QByteArray();
    for (const Value& item : evaluated.items)
        keys += contentKeysIn(item);
    return keys;
}

QByteArray Scope::fingerprint(const Value& value)
{
    static const QStringList sizes{"width", "height", "depth", "count", "bytes"};
    QByteArray print = toToml(value).toUtf8();
    const std::function<void(const Value&)> addInputs = [&](const Value& part) {
        std::ranges::for_each(part.items, addInputs);
        for (const NameUse& use : part.isText() ? namesIn(part.text) : std::vector<NameUse>()) {
            const Value named = use.isCalled ? Value() : blame(part.place, {}, [&] { return lookup(use.name); });
            Resource* used = named.kind == Value::Kind::Resource ? resource(named.text) : nullptr;
            if (use.name == "_ENV") // through which it can read any name
                print += QUuid::createUuid().toByteArray();
            else if (used && sizes.contains(use.field))
                print += phrase("|%1 of %2", used->extent(), used->type()->sizeBytes).toUtf8();
            else
                print += '|' + toToml(named).toUtf8() + contentKeysIn(named);
        }
    };
    addInputs(value);
    return QCryptographicHash::hash(print, QCryptographicHash::Sha1);
}

} // namespace kp
