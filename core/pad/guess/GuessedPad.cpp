#include "core/pad/guess/GuessedPad.h"

#include "core/pad/Template.h"
#include "core/pad/lua/LuaText.h"

namespace kp {
namespace {

/// The table of the pad that declares the name; empty if none does.
QString sectionOf(const PadEditor& pad, const QString& name)
{
    const Value root = pad.value({});
    for (const char* section : {"params", "buffers", "images", "samplers"}) {
        if (root[section][name])
            return section;
    }
    return {};
}

/// Declares what the value's expressions refer to, where the pad lacks it.
void declareInputsOf(PadEditor& pad, const Value& value, const LaunchGuess& guess)
{
    for (const Value& item : value.items)
        declareInputsOf(pad, item, guess);
    for (const NameUse& use : namesIn(value.text)) {
        for (const LaunchGuess::Binding& binding : guess.bindings) {
            if (!binding.path.isEmpty() && binding.path.back() == use.name && sectionOf(pad, use.name).isEmpty()) {
                pad.set(binding.path, binding.value);
                declareInputsOf(pad, binding.value, guess);
            }
        }
    }
}

void bind(PadEditor& pad, const KeyPath& launch, const LaunchGuess::Binding& binding, const LaunchGuess& guess)
{
    const KeyPath inArgs = launch + KeyPath{"args", binding.argument};
    const QString name = padNameFor(binding.argument);
    if (pad.value(inArgs) || pad.value(launch + KeyPath{"args", name}))
        return;
    const QString section = sectionOf(pad, name);
    if (binding.path.isEmpty() ? section == "params" : section == binding.path.front())
        return;

    if (binding.path.isEmpty() || (!section.isEmpty() && binding.path.front() == "params")) {
        pad.set(inArgs, binding.value);
    } else {
        QString free = name; // the name may be taken by something of another kind
        for (int number = 2; !sectionOf(pad, free).isEmpty(); ++number)
            free = name + toText(number);
        pad.set({binding.path.front(), free}, binding.value);
        if (free != name)
            pad.set(inArgs, Value::ofText(free));
    }
    declareInputsOf(pad, binding.value, guess);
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
    for (const LaunchGuess::Binding& binding : guess.bindings)
        bind(pad, launch, binding, guess);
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
}

} // namespace kp
