#include "core/pad/guess/PlanSteps.h"
#include "core/pad/guess/SizeTexts.h"

#include <cmath>

namespace kp {
namespace {

Value tableOf(std::initializer_list<std::pair<const char*, Value>> entries)
{
    Value result = Value::emptyTable();
    for (const auto& [key, value] : entries) {
        if (value)
            result.insert(key, value);
    }
    return result;
}

/// A number where the expression is one.
Value expression(const QString& text)
{
    const auto number = Number::parse(text);
    return number && !number->isReal() ? Value::ofNumber(*number) : Value::ofText(text);
}

Value expressions(const QStringList& axes)
{
    Value list = Value::ofList({});
    for (const QString& axis : axes)
        list.items.push_back(expression(axis));
    return axes.size() == 1 ? list.items.front() : list;
}

/// Two ramps, a chequerboard and faint ripples, so that directions, colours, edges and detail all show. No two
/// `variant`s are alike, lest a difference of two inputs be zero.
Value testPicture(const QString& name, qsizetype channels, int white, int variant)
{
    const QString squares = phrase("(col // %1 + row // %1) % 2", 32 + 12 * variant);
    const QString ripples = phrase("0.04 * sin(col * row / %1)", 200 + 70 * variant);
    QString across = phrase("col / %1.width", name);
    QString down = phrase("row / %1.height", name);
    if (variant % 2 == 1)
        std::swap(across, down);
    QStringList formulas{phrase("0.1 + 0.8 * %1 + %2", across, ripples), phrase("0.1 + 0.8 * %1 - %2", down, ripples),
                         "0.25 + 0.5 * (" + squares + ')', "1"};
    formulas.resize(channels);
    if (channels == 1)
        formulas = QStringList{phrase("0.1 + 0.2 * (%1 + %2) + 0.4 * (%3) + %4", across, down, squares, ripples)};
    for (QString& formula : formulas)
        formula = white == 1 ? formula : formula == "1" ? toText(white) : phrase("floor(%1 * (%2))", white, formula);
    return expressions(formulas);
}

class Wording {
public:
    explicit Wording(const GuessPlan& plan) : m_plan(plan), m_subject(plan.subject), m_sizes(plan) {}

    LaunchGuess guess() const
    {
        LaunchGuess guess{.kernel = m_subject.kernel.name};
        QStringList global;
        QStringList local;
        for (int axis = 0; axis < m_plan.launchAxes; ++axis) {
            global.append(globalSize(axis));
            local.append(localSize(axis));
            if (const GuessNote& note = m_plan.axes[axis].note;
                !note.reason.isEmpty() && !guess.notes.contains("global"))
                guess.notes["global"] = note;
        }
        guess.global = expressions(global);
        if (!guess.notes.contains("global"))
            guess.notes["global"] = {"it covers the data"};
        if (m_plan.facts.usesGroups() && m_subject.kernel.requiredSize[0] == 0) {
            guess.local = expressions(local);
            guess.notes["local"] = m_plan.localNote;
        }
        if (m_plan.offset > 0) {
            guess.offset = expressions(QStringList(m_plan.launchAxes, toText(m_plan.offset)));
            guess.notes["offset"] = {"the kernel reads before its own element, and has no test for that", true};
        }
        for (int argument = 0; argument < m_subject.arguments(); ++argument) {
            if (auto binding = bindingFor(argument); binding.value)
                guess.bindings.push_back(std::move(binding));
        }
        return guess;
    }

private:
    QString localSize(int axis) const
    {
        const double size = m_plan.valueOf(Polynomial::of(KernelFacts::localSize(axis)));
        for (const KernelModel::Macro& macro : m_subject.model.macros) {
            const bool maySizeGroups =
                namesGroupSize(macro.name) || (m_plan.isGroupFromCode && !integerNamed(macro.name));
            if (macro.value == size && size > 1 && maySizeGroups)
                return macro.name;
        }
        return wholeText(size);
    }

    QString globalSize(int axis) const
    {
        const Symbol local = KernelFacts::localSize(axis);
        const Polynomial size = m_plan.launchSize(axis);
        const Polynomial groups = m_plan.resolved(Polynomial::of(KernelFacts::groupCount(axis)));
        if (!m_plan.facts.usesGroups() && m_subject.kernel.requiredSize[0] == 0)
            return m_sizes.of(size - m_plan.offset);
        const QString group =
            m_plan.facts.usesGroups() ? m_sizes.of(Polynomial::of(local)) : toText(m_subject.kernel.requiredSize[axis]);
        if (size.has(local)) {
            const QString count = m_sizes.of(groups);
            return groups == 1 ? group : phrase(groups.terms().size() > 1 ? "(%1) * %2" : "%1 * %2", count, group);
        }
        // Without a test in the kernel, surplus work-items would leave the data.
        const bool isWhole = std::fmod(m_plan.valueOf(size), m_plan.values.at(local)) == 0;
        return m_plan.axes[axis].isGuarded || !isWhole ? phrase("round_up(%1, %2)", m_sizes.of(size), group)
                                                       : m_sizes.of(size);
    }

    Value inputValue(int argument, const ElementType& type, std::size_t offset) const
    {
        if (!type.enumerators.empty())
            return offset == 0 && &type == m_subject.types[argument].get()
                       ? Value::ofText(type.enumerators.front().first)
                       : Value::ofNumber(type.enumerators.front().second);
        if (type.shape == ElementType::Shape::Scalar) {
            const auto input = m_subject.inputAt(argument, static_cast<double>(offset));
            if (!input)
                return Value::ofNumber(1);
            const Symbol symbol = KernelFacts::input(*input);
            return m_subject.inputs[*input].isReal() ? Value::ofNumber(m_plan.values.at(symbol))
                                                     : expression(m_sizes.valueOf(symbol));
        }
        if (type.shape == ElementType::Shape::Union || type.members.size() > 32)
            return Value::ofNumber(1);
        Value whole = type.shape == ElementType::Shape::Struct ? Value::emptyTable() : Value::ofList({});
        for (const Member& member : type.members) {
            const Value part = inputValue(argument, *member.type, offset + member.offset);
            whole.isTable() ? whole.insert(member.name, part) : whole.items.push_back(part);
        }
        return whole;
    }

    /// That of the most doubtful of its parts.
    GuessNote noteOnInputs(int argument) const
    {
        GuessNote note{"usual values for these names"};
        for (const Symbol input : m_plan.inputSymbols()) {
            const GuessSubject::Input& about = *m_plan.inputOf(input);
            if (about.argument != argument || note.isDoubtful)
                continue;
            GuessNote own = m_plan.notes.contains(input) ? m_plan.notes.at(input)
                            : about.fixed                ? GuessNote{"the first of its values"}
                            : m_sizes.isLed(input) || m_plan.derived.contains(input)
                                ? GuessNote{"it is a size, and follows the data"}
                                : GuessNote{"it is a size, which the data follows"};
            if (about.name == m_subject.kernel.args[argument].name)
                return own;
            if (own.isDoubtful)
                note = {phrase("%1: %2", about.name, own.reason), true};
        }
        return note;
    }

    Value animated(const Argument& argument, const ElementType& type) const
    {
        const auto lanes = std::ssize(type.leaves);
        const bool isScalar = type.shape == ElementType::Shape::Scalar;
        const bool isReal = !type.leaves.front().scalar.isInteger();
        switch (animatedRoleOf(argument.name)) {
        case AnimatedRole::Time:
            return isScalar && (isReal || argument.name == "time") ? Value::ofText("time") : Value();
        case AnimatedRole::TimeStep:
            return isScalar && isReal ? Value::ofText("1 / 60") : Value();
        case AnimatedRole::Frame:
            return isScalar ? Value::ofText("frame") : Value();
        case AnimatedRole::Mouse: {
            QStringList parts{"mouse.x", "mouse.y", "mouse.down and mouse.x or 0", "mouse.down and mouse.y or 0"};
            for (QString& part : parts)
                part = isReal ? part : phrase("floor(%1)", part);
            return type.shape == ElementType::Shape::Vector && lanes <= 4 ? expressions(parts.first(lanes)) : Value();
        }
        default:
            return {};
        }
    }

    LaunchGuess::Binding valueBinding(int index) const
    {
        const Argument& argument = m_subject.kernel.args[index];
        const QString name = argument.padName();
        if (const Value moving = animated(argument, *m_subject.types[index]))
            return moving.text == name
                       ? LaunchGuess::Binding()
                       : LaunchGuess::Binding{argument.name, {}, moving, {{{}, {"it follows the animation"}}}};
        const Value value = inputValue(index, *m_subject.types[index], 0);
        return {argument.name,
                value.isTable() || isReservedName(name) ? KeyPath() : KeyPath{"params", name},
                value,
                {{{}, noteOnInputs(index)}}};
    }

    int inputsBefore(int memory) const
    {
        int count = 0;
        for (int other = 0; other < memory; ++other)
            count += m_plan.data[other].isInput && m_plan.shapes[other].isPicture ? 1 : 0;
        return count;
    }

    QStringList sizeOf(int memory) const
    {
        QStringList size;
        for (int axis = 0; axis < std::ssize(m_plan.shapes[memory].axes); ++axis)
            size.append(m_sizes.axisOf(memory, axis));
        return size;
    }

    GuessNote noteOnSize(int memory) const
    {
        const GuessNote& note = m_plan.shapes[memory].note;
        return m_sizes.leads(memory) && !note.isDoubtful
                   ? GuessNote{"other sizes follow this one, so a file can replace it"}
                   : note;
    }

    void addIndexData(LaunchGuess::Binding& binding, int memory) const
    {
        using enum GuessPlan::Data::Role;
        const GuessPlan::Data& data = m_plan.data[memory];
        const QString target = data.target < 0 ? QString() : m_subject.model.memories[data.target].name;
        const auto add = [&](const char* key, const Value& value, const QString& reason) {
            binding.value.insert(key, value);
            binding.notes[key] = {reason};
        };
        const int length = GuessPlan::partLength;
        if (data.role == Counts)
            add("random", tableOf({{"min", Value::ofNumber(1)}, {"max", Value::ofNumber(length + 1)}}),
                "it ends a loop");
        else if (data.role == Indices)
            add("random", tableOf({{"min", Value::ofNumber(0)}, {"max", expression(rangeText(memory))}}),
                "indices into " + target);
        else if (data.role == Permutation) // a prime, so it shares no factor with the count
            add("fill", Value::ofText(phrase("i * 1000003 % %1.count", binding.path.back())),
                phrase("a permutation, so that no place in %1 is written twice", target));
        else
            add("fill", Value::ofText(phrase(data.role == Ends ? "%1 * (i + 1)" : "%1 * i", length)),
                "rising offsets, between which a loop goes");
    }

    QString rangeText(int memory) const
    {
        const Polynomial range = m_plan.data[memory].range.value_or(1);
        const double largest = std::exp2(m_subject.types[memory]->leaves.front().scalar.bits() - 1) *
                               (m_subject.types[memory]->commonScalar() == scalars::uint8 ? 2 : 1);
        return m_plan.valueOf(range) > largest ? wholeText(largest) : m_sizes.of(range);
    }

    void addPlainData(LaunchGuess::Binding& binding, int memory, const ElementType& type) const
    {
        const GuessPlan::Data& data = m_plan.data[memory];
        const auto [min, max] = m_plan.plainRange(memory);
        const auto scalar = type.commonScalar();
        const bool isBytes = scalar == scalars::uint8;
        const bool isUsual = data.variant == GuessPlan::Data::Variant::Usual;
        const bool isTried = m_plan.choices.contains(choiceOfData(binding.argument));
        const bool hasPixels = type.shape != ElementType::Shape::Struct &&
                               (type.leaves.size() == 1 || type.leaves.size() == 3 || type.leaves.size() == 4) &&
                               (scalar == scalars::float32 || max == 256 || (scalar == scalars::uint16 && min == 0));
        if (m_plan.shapes[memory].isPicture && hasPixels && isUsual && data.isInput) {
            binding.value.insert("fill", testPicture(binding.path.back(), std::ssize(type.leaves),
                                                     isBytes               ? 255
                                                     : scalar->isInteger() ? 65535
                                                                           : 1,
                                                     inputsBefore(memory)));
            binding.notes["fill"] = {"it is indexed like a picture"};
        } else if (max > min) {
            binding.value.insert(
                "random", scalar ? tableOf({{"min", expression(wholeText(min))}, {"max", expression(wholeText(max))}})
                                 : tableOf({}));
            binding.notes["random"] = isTried ? triedNote
                                              : GuessNote{m_plan.facts.isWritten(memory) && !m_plan.facts.isRead(memory)
                                                              ? "so that it can be seen to be cleared"
                                                              : "it is an input"};
        } else if (isTried) {
            binding.value.insert("fill", Value::ofNumber(0));
            binding.notes["fill"] = triedNote;
        }
    }

    LaunchGuess::Binding bufferBinding(int memory) const
    {
        const Argument& argument = m_subject.kernel.args[memory];
        const int lanes = m_plan.shapes[memory].lanes;
        const TypePtr own = m_subject.types[memory];
        const TypePtr type = lanes == 1 ? own : ElementType::builtIn(own->name + (lanes == 3 ? "[3]" : "4"));
        const bool isRetyped = type && (type != own || argument.isVoidPointer() ||
                                        (ElementType::builtIn(argument.elementTypeName()) &&
                                         !type->hasLayoutOf(*ElementType::builtIn(argument.elementTypeName()))));
        LaunchGuess::Binding binding{
            argument.name,
            {"buffers", memoryNameOf(argument)},
            tableOf({{"type", isRetyped ? Value::ofText(type->name) : Value()}, {"size", expressions(sizeOf(memory))}}),
            {{"size", noteOnSize(memory)}}};
        if (m_subject.blocks.contains(memory)) {
            Value values = Value::ofList({});
            for (int element = 0; element < m_subject.blocks.at(memory); ++element)
                values.items.push_back(inputValue(memory, *own, element * own->sizeBytes));
            const bool isOne = values.items.size() == 1;
            binding.value.insert(isOne ? "fill" : "values", isOne ? values.items.front() : values);
            binding.notes[isOne ? "fill" : "values"] = noteOnInputs(memory);
        } else if (m_plan.data[memory].role != GuessPlan::Data::Role::Plain) {
            addIndexData(binding, memory);
        } else {
            addPlainData(binding, memory, type ? *type : *own);
        }
        return binding;
    }

    LaunchGuess::Binding imageBinding(int memory) const
    {
        const Argument& argument = m_subject.kernel.args[memory];
        const QString name = memoryNameOf(argument);
        const auto& accesses = m_plan.facts.accessesOf(memory);
        const QString channels = accesses.empty() ? "f" : accesses.front().type;
        const QString format = channels == "ui" ? "RGBA unsigned_int8" : channels == "i" ? "RGBA signed_int16" : "";
        const bool isDepth = argument.typeName.contains("depth");
        return {
            argument.name,
            {"images", name},
            tableOf({{"size", expressions(sizeOf(memory))},
                     {"format", format.isEmpty() ? Value() : Value::ofText(format)},
                     {"fill", m_plan.data[memory].isInput
                                  ? testPicture(name, isDepth ? 1 : 4, format.isEmpty() ? 1 : 255, inputsBefore(memory))
                                  : Value()}}),
            {{"size", noteOnSize(memory)},
             {"format", {"the kernel takes its pixels as integers"}},
             {"fill", {"a test picture"}}}};
    }

    /// Where the code shows no access, the signature says what there may be.
    LaunchGuess::Binding withUse(LaunchGuess::Binding binding, int memory) const
    {
        const Argument& argument = m_subject.kernel.args[memory];
        const bool isSeen = !m_plan.facts.accessesOf(memory).empty();
        binding.isRead = isSeen ? m_plan.facts.isRead(memory) : !argument.isWriteOnly;
        binding.isWritten = isSeen ? m_plan.facts.isWritten(memory) : !argument.isReadOnly;
        return binding;
    }

    LaunchGuess::Binding bindingFor(int index) const
    {
        const Argument& argument = m_subject.kernel.args[index];
        switch (argument.kind()) {
        case Argument::Kind::Buffer:
            return withUse(bufferBinding(index), index);
        case Argument::Kind::Image:
            return withUse(imageBinding(index), index);
        case Argument::Kind::Sampler:
            return {argument.name,
                    {"samplers", argument.padName()},
                    tableOf({{"filter", Value::ofText("nearest")},
                             {"normalized", m_plan.samplesNormalized ? Value::ofBoolean(true) : Value()}}),
                    {{"normalized", {"the kernel's coordinates go from 0 to 1"}}}};
        case Argument::Kind::Local: {
            // A pointer to bytes or to void counts in bytes.
            const TypePtr declared = ElementType::builtIn(argument.elementTypeName());
            const bool isInBytes =
                argument.isVoidPointer() || (declared && declared->sizeBytes != m_subject.types[index]->sizeBytes);
            const Polynomial size = m_plan.shapes[index].axes.front() * (isInBytes ? m_subject.elementBytes(index) : 1);
            const bool hasLocalSize = m_plan.facts.usesGroups();
            return {argument.name,
                    {},
                    tableOf({{isInBytes ? "bytes" : "count",
                              expression(hasLocalSize ? m_sizes.of(size) : wholeText(m_plan.valueOf(size)))}}),
                    {{{}, m_plan.shapes[index].note}}};
        }
        case Argument::Kind::Value:
            return valueBinding(index);
        case Argument::Kind::Unsupported:
            break;
        }
        return {};
    }

    const GuessPlan& m_plan;
    const GuessSubject& m_subject;
    SizeTexts m_sizes;
};

} // namespace

LaunchGuess wordGuess(const GuessPlan& plan)
{
    return Wording(plan).guess();
}

} // namespace kp
