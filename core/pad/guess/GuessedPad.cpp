#include "core/pad/guess/GuessedPad.h"

#include "core/pad/Template.h"
#include "core/pad/lua/LuaText.h"

namespace kp {
namespace {

/// Declares what the value's expressions refer to, where the pad lacks it.
void declareInputsOf(PadEditor& pad, const Value& value, const LaunchGuess& guess)
{
    for (const Value& item : value.items)
        declareInputsOf(pad, item, guess);
    for (const NameUse& use : namesIn(value.text)) {
        for (const LaunchGuess::Binding& binding : guess.bindings) {
            if (!binding.path.isEmpty() && binding.path.back() == use.name &&
                sectionDeclaring(pad.value({}), use.name).isEmpty()) {
                pad.set(binding.path, binding.value);
                declareInputsOf(pad, binding.value, guess);
            }
        }
    }
}

/// Declares the guess under the argument's name, or under a numbered one if that is taken.
void declare(PadEditor& pad, const KeyPath& launch, const LaunchGuess::Binding& binding, const LaunchGuess& guess)
{
    const QString name = padNameFor(binding.argument);
    QString free = name;
    for (int number = 2; !sectionDeclaring(pad.value({}), free).isEmpty(); ++number)
        free = name + toText(number);
    const KeyPath inArgs = launch + KeyPath{"args", binding.argument};
    if (binding.path.isEmpty() || (free != name && binding.path.front() == "params")) {
        pad.set(inArgs, binding.value);
    } else {
        pad.set({binding.path.front(), free}, binding.value);
        pad.set(inArgs, free == name ? Value() : Value::ofText(free));
    }
    declareInputsOf(pad, binding.value, guess);
}

void bind(PadEditor& pad, const KeyPath& launch, const LaunchGuess::Binding& binding, const LaunchGuess& guess)
{
    const Value root = pad.value({});
    const Value& args = valueAt(root, launch)["args"];
    const QString name = padNameFor(binding.argument);
    if (!args[binding.argument] && !args[name] && sectionDeclaring(root, name) != binding.path.value(0, "params"))
        declare(pad, launch, binding, guess);
}

Value textList(const QStringList& texts)
{
    Value list = Value::ofList({});
    for (const QString& text : texts)
        list.items.push_back(Value::ofText(text));
    return list;
}

} // namespace

QString padForSource(const QString& source, const QStringList& include, const QMap<QString, QString>& defines)
{
    PadEditor pad(phrase("format = %1\n", Pad::newestFormat));
    pad.set({"program", "sources"}, textList({source}));
    if (!include.isEmpty())
        pad.set({"program", "include"}, textList(include));
    for (const auto& [name, definition] : defines.asKeyValueRange())
        pad.set({"program", "defines", name}, Value::ofText(literalTemplate(definition)));
    return pad.text();
}

void addLaunch(PadEditor& pad, const LaunchGuess& guess)
{
    const KeyPath launch = pad.appendTable("launch");
    pad.set(launch + KeyPath{"kernel"}, Value::ofText(guess.kernel));
    pad.set(launch + KeyPath{"global"}, guess.global);
    pad.set(launch + KeyPath{"local"}, guess.local);
    pad.set(launch + KeyPath{"offset"}, guess.offset);
    for (const LaunchGuess::Binding& binding : guess.bindings)
        bind(pad, launch, binding, guess);
}

void bindAnew(PadEditor& pad, int index, const Argument& argument, const LaunchGuess& guess)
{
    const KeyPath launch{"launch", toText(index)};
    pad.remove(launch + KeyPath{"args", argument.padName()});
    const auto binding = std::ranges::find(guess.bindings, argument.name, &LaunchGuess::Binding::argument);
    if (binding != guess.bindings.end())
        declare(pad, launch, *binding, guess);
}

void completeLaunch(PadEditor& pad, int index, const KernelSignature& kernel, const LaunchGuess& guess)
{
    const KeyPath launch{"launch", toText(index)};
    const KeyPath args = launch + KeyPath{"args"};
    if (pad.value(args).isList())
        return;
    for (const QString& key : pad.value(args).keys) {
        if (std::ranges::none_of(kernel.args, [&](const Argument& argument) {
                return argument.name == key || argument.padName() == key;
            }))
            pad.remove(args + KeyPath{key});
    }
    for (const LaunchGuess::Binding& binding : guess.bindings)
        bind(pad, launch, binding, guess);
    declareInputsOf(pad, pad.value(launch + KeyPath{"global"}), guess);
}

} // namespace kp
