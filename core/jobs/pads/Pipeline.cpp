#include "core/jobs/pads/Pipeline.h"

#include "core/pad/guess/GuessedPad.h"
#include "core/pad/lua/LuaText.h"

namespace kp {
namespace {

const QStringList animatedNames{"time", "frame", "mouse"};

/// The buffers and images that the argument may be bound to.
QStringList memoriesOf(const Value& root, const Value& launch, const Argument& argument, std::size_t index)
{
    const LaunchSpec spec{.args = launch["args"]};
    const Value& given = givenArgument(spec, argument, index);
    QStringList names;
    const bool isMemory = argument.kind() == Argument::Kind::Buffer || argument.kind() == Argument::Kind::Image;
    for (const NameUse& use : namesIn(given ? given.text : argument.padName())) {
        if (isMemory && (root["buffers"][use.name] || root["images"][use.name]))
            names.append(use.name);
    }
    return names;
}

/// Whether a launch has the buffer or image as an argument of the same kind and type as this one.
bool suits(const Value& root, const ProgramInfo& program, const QString& memory, const Argument& wanted)
{
    for (const Value& launch : root["launch"].items) {
        const KernelSignature* kernel = findNamed(program.kernels, launch["kernel"].text);
        for (std::size_t index = 0; kernel && index < kernel->args.size(); ++index) {
            const Argument& argument = kernel->args[index];
            if (argument.typeName == wanted.typeName && memoriesOf(root, launch, argument, index).contains(memory))
                return true;
        }
    }
    return false;
}

bool namesTime(const Value& value)
{
    return std::ranges::any_of(value.items, namesTime) ||
           std::ranges::any_of(namesIn(value.text),
                               [](const NameUse& use) { return animatedNames.contains(use.name); });
}

/// An input and an output that could be one state, before and after a step.
FrameState pingPongIn(const QStringList& inputs, const QStringList& outputs, const RunResult& result)
{
    for (const QString& input : inputs) {
        for (const QString& output : outputs) {
            const MemoryResult* from = findNamed(result.memories, output);
            const MemoryResult* to = findNamed(result.memories, input);
            if (from && to && from != to && from->type->name == to->type->name && from->extent == to->extent)
                return {{input}, output};
        }
    }
    return {};
}

} // namespace

std::vector<LaunchFlow> flowsOf(const Value& root, const ProgramInfo& program,
                                const QMap<QString, LaunchGuess>& guesses)
{
    std::vector<LaunchFlow> flows;
    for (const Value& launch : root["launch"].items) {
        LaunchFlow& flow = flows.emplace_back();
        const KernelSignature* kernel = findNamed(program.kernels, launch["kernel"].text);
        const std::vector<LaunchGuess::Binding> bindings = guesses.value(launch["kernel"].text).bindings;
        for (std::size_t index = 0; kernel && index < kernel->args.size(); ++index) {
            const Argument& argument = kernel->args[index];
            const auto seen = std::ranges::find(bindings, argument.name, &LaunchGuess::Binding::argument);
            if (seen == bindings.end() ? !argument.isWriteOnly : seen->isRead)
                flow.reads += memoriesOf(root, launch, argument, index);
            if (seen == bindings.end() ? !argument.isReadOnly : seen->isWritten)
                flow.writes += memoriesOf(root, launch, argument, index);
        }
        flow.reads.removeDuplicates();
        flow.writes.removeDuplicates();
    }
    return flows;
}

void chainLaunch(PadEditor& pad, const LaunchGuess& guess, const ProgramInfo& program,
                 const std::vector<LaunchFlow>& flows)
{
    const Value root = pad.value({});
    const QStringList outputs = flows.empty() ? QStringList() : flows.back().writes;
    const KernelSignature* kernel = findNamed(program.kernels, guess.kernel);
    const bool isJoined = std::ranges::any_of(guess.bindings, [&](const LaunchGuess::Binding& binding) {
        return binding.isRead && outputs.contains(binding.path.value(1));
    });
    QMap<QString, QString> names;
    for (const LaunchGuess::Binding& binding : guess.bindings) {
        const Argument* argument = kernel ? findNamed(kernel->args, binding.argument) : nullptr;
        for (const QString& output : argument&& binding.isRead && !isJoined ? outputs : QStringList()) {
            if (names.isEmpty() && suits(root, program, output, *argument))
                names[binding.path.back()] = output;
        }
    }
    const bool isChained = !names.isEmpty();
    for (const LaunchGuess::Binding& binding : guess.bindings) {
        if (isChained && binding.isWritten && !binding.isRead && !sectionDeclaring(root, binding.path.back()).isEmpty())
            names[binding.path.back()] = freeNameIn(root, binding.path.back());
    }
    addLaunchWithNames(pad, guess, names);
}

FrameState FrameState::missingIn(const Value& root, const std::vector<LaunchFlow>& flows, const RunResult& result)
{
    if (keepsData(root))
        return {};
    QStringList inputs; // read before any launch has written them
    QStringList outputs;
    for (const LaunchFlow& flow : flows) {
        for (const QString& name : flow.reads)
            inputs += outputs.contains(name) ? QStringList() : QStringList{name};
        outputs = flow.writes + outputs;
    }
    FrameState state;
    for (const MemoryResult& memory : result.memories) {
        const bool isChanged = outputs.contains(memory.name) || (root["host"] && memory.origin != memory.name);
        if (inputs.contains(memory.name) && (isChanged || (root["host"] && memory.isWritten)))
            state.kept.append(memory.name);
    }
    return !state.kept.isEmpty() || root["host"] ? state : pingPongIn(inputs, outputs, result);
}

void FrameState::addTo(PadEditor& pad) const
{
    const Value root = pad.value({});
    for (const QString& name : kept) {
        if (const QString section = sectionDeclaring(root, name); !section.isEmpty())
            pad.set({section, name, "keep"}, Value::ofBoolean(true));
    }
    if (!fedBack.isEmpty() && !root["host"])
        pad.set({"host", "script"},
                Value::ofText(scriptRunningEachLaunch(root) + phrase("copy(%1, %2)\n", fedBack, kept.front())));
}

bool followsTime(const Value& root, const ProgramInfo* program)
{
    const auto takesTime = [&](const Value& launch) {
        const KernelSignature* kernel = program ? findNamed(program->kernels, launch["kernel"].text) : nullptr;
        return kernel && std::ranges::any_of(kernel->args, [&](const Argument& argument) {
                   return animatedNames.contains(argument.name) && sectionDeclaring(root, argument.name).isEmpty();
               });
    };
    const auto namesIt = [&](const char* key) { return namesTime(root[key]); };
    return std::ranges::any_of(std::array{"params", "buffers", "images", "launch", "host"}, namesIt) ||
           std::ranges::any_of(root["launch"].items, takesTime);
}

bool keepsData(const Value& root)
{
    const auto isKept = [](const Value& memory) { return memory["keep"].number == 1; };
    return std::ranges::any_of(root["buffers"].items, isKept) || std::ranges::any_of(root["images"].items, isKept);
}

QString launchName(const Value& launch)
{
    return launch[launch["name"] ? "name" : "kernel"].text;
}

QString scriptRunningEachLaunch(const Value& root)
{
    QString lines;
    for (const Value& launch : root["launch"].items)
        lines += phrase("run(%1)\n", tomlString(launchName(launch)));
    return lines;
}

void followRenaming(PadEditor& pad, const Renaming& renaming, const QString& newName)
{
    const Value root = pad.value({});
    for (qsizetype index = 0; index < std::ssize(root["launch"].items); ++index) {
        const Value& launch = root["launch"].items[index];
        const KeyPath path{"launch", toText(index)};
        if (launch["kernel"].text != renaming.kernel || (renaming.isArgument && launch["args"].isList()))
            continue;
        if (!renaming.isArgument) {
            if (root["host"])
                pad.set(path + KeyPath{"name"}, Value::ofText(launchName(launch)));
            pad.set(path + KeyPath{"kernel"}, Value::ofText(newName));
            continue;
        }
        const QString oldKey = launch["args"][renaming.oldName] ? renaming.oldName : padNameFor(renaming.oldName);
        const Value& given = launch["args"][oldKey];
        pad.set(path + KeyPath{"args", newName}, given ? given : Value::ofText(oldKey));
        pad.remove(path + KeyPath{"args", oldKey});
    }
}

} // namespace kp
