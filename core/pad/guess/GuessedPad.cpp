#include "core/pad/guess/GuessedPad.h"

#include "core/data/formats/DataFile.h"
#include "core/pad/Template.h"
#include "core/pad/lua/LuaText.h"

#include <QRegularExpression>

namespace kp {
namespace {

void setWithNotes(PadEditor& pad, const KeyPath& path, const LaunchGuess::Binding& binding)
{
    pad.set(path, binding.value, binding.notes[{}]);
    for (const QString& key : binding.value.keys) {
        if (binding.notes.contains(key))
            pad.set(path + KeyPath{key}, binding.value[key], binding.notes[key]);
    }
}

/// Outside its own keys, `group` means the first launch's. So the data of a later launch gets the numbers.
void spellOutGroup(Value& value, const Value& local)
{
    static const QRegularExpression group(R"(\bgroup\.(width|height|depth|count)\b)");
    const std::vector<Value> axes = local.isList() ? local.items : std::vector{local};
    QStringList sizes{"1", "1", "1"};
    for (qsizetype axis = 0; axis < std::ssize(axes); ++axis)
        sizes[axis] = axes[axis].isText() ? axes[axis].text : toToml(axes[axis]);
    sizes.append('(' + sizes.first(std::ssize(axes)).join(" * ") + ')');
    for (auto match = group.match(value.text); local && match.hasMatch(); match = group.match(value.text))
        value.text.replace(match.capturedStart(), match.capturedLength(),
                           sizes[QStringList{"width", "height", "depth", "count"}.indexOf(match.captured(1))]);
    for (Value& item : value.items)
        spellOutGroup(item, local);
}

LaunchGuess forLaunch(int index, LaunchGuess guess)
{
    for (LaunchGuess::Binding& binding : guess.bindings) {
        if (index > 0 && !binding.path.isEmpty())
            spellOutGroup(binding.value, guess.local);
    }
    return guess;
}

/// Declares what the value's expressions refer to, where the pad lacks it.
void declareInputsOf(PadEditor& pad, const Value& value, const LaunchGuess& guess)
{
    for (const Value& item : value.items)
        declareInputsOf(pad, item, guess);
    for (const NameUse& use : namesIn(value.text)) {
        for (const LaunchGuess::Binding& binding : guess.bindings) {
            if (!binding.path.isEmpty() && binding.path.back() == use.name &&
                sectionDeclaring(pad.value({}), use.name).isEmpty()) {
                setWithNotes(pad, binding.path, binding);
                declareInputsOf(pad, binding.value, guess);
            }
        }
    }
}

/// Declares the guess under the argument's name, or under a numbered one if that is taken.
void declare(PadEditor& pad, const KeyPath& launch, const LaunchGuess::Binding& binding, const LaunchGuess& guess)
{
    const QString name = padNameFor(binding.argument);
    const QString free = freeNameIn(pad.value({}), binding.path.value(1, name));
    const KeyPath inArgs = launch + KeyPath{"args", binding.argument};
    if (binding.path.isEmpty() || (free != name && binding.path.front() == "params")) {
        pad.set(inArgs, binding.value, binding.notes[{}]);
    } else {
        setWithNotes(pad, {binding.path.front(), free}, binding);
        pad.set(inArgs, free == name ? Value() : Value::ofText(free));
    }
    declareInputsOf(pad, binding.value, guess);
}

void bind(PadEditor& pad, const KeyPath& launch, const LaunchGuess::Binding& binding, const LaunchGuess& guess)
{
    const Value root = pad.value({});
    const Value& args = valueAt(root, launch)["args"];
    const QString name = padNameFor(binding.argument);
    const QString section = binding.path.value(0, "params");
    if (args[binding.argument] || args[name] || sectionDeclaring(root, name) == section)
        return;
    if (const QString other = binding.path.value(1); sectionDeclaring(root, other) == section)
        pad.set(launch + KeyPath{"args", binding.argument}, Value::ofText(other));
    else
        declare(pad, launch, binding, guess);
}

QString sectionFor(const Argument& argument)
{
    const Argument::Kind kind = argument.kind();
    return kind == Argument::Kind::Buffer    ? "buffers"
           : kind == Argument::Kind::Image   ? "images"
           : kind == Argument::Kind::Sampler ? "samplers"
                                             : "params";
}

bool lacksNames(const Value& root, const Value& value)
{
    return std::ranges::any_of(value.items, [&](const Value& item) { return lacksNames(root, item); }) ||
           std::ranges::any_of(namesIn(value.text), [&](const NameUse& use) {
               return !use.isCalled && use.name != "group" && sectionDeclaring(root, use.name).isEmpty();
           });
}

/// True if there was one to replace.
bool replaceNames(Value& value, const QMap<QString, QString>& names)
{
    bool hasChanged = false;
    qsizetype shift = 0;
    for (const NameUse& use : namesIn(value.text)) {
        if (use.isCalled || !names.contains(use.name))
            continue;
        value.text.replace(use.position + shift, use.name.size(), names[use.name]);
        shift += names[use.name].size() - use.name.size();
        hasChanged = true;
    }
    for (Value& item : value.items)
        hasChanged |= replaceNames(item, names);
    return hasChanged;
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

QStringList macroParamsOf(const Value& root)
{
    QStringList names = root["program"]["defines"].keys;
    names.removeIf([&](const QString& name) {
        const QString text = root["program"]["defines"][name].text;
        return !root["params"][name] || (text != '{' + name + '}' && text != '{' + name + ":f}");
    });
    return names;
}

QString freeNameIn(const Value& root, const QString& name)
{
    QString free = name;
    for (int number = 2; !sectionDeclaring(root, free).isEmpty(); ++number)
        free = name + toText(number);
    return free;
}

void addLaunch(PadEditor& pad, const LaunchGuess& guess)
{
    addLaunchWithNames(pad, guess, {});
}

void addLaunchWithNames(PadEditor& pad, const LaunchGuess& given, const QMap<QString, QString>& names)
{
    const KeyPath launch = pad.appendTable("launch");
    LaunchGuess guess = forLaunch(launch.back().toInt(), given);
    replaceNames(guess.global, names);
    setKernelAndSizes(pad, launch.back().toInt(), guess);
    for (LaunchGuess::Binding& binding : guess.bindings) {
        const KeyPath argument = launch + KeyPath{"args", binding.argument};
        const bool followsRenamed = replaceNames(binding.value, names);
        if (names.contains(binding.path.value(1))) {
            binding.path.back() = names[binding.path.back()];
            if (!pad.value(binding.path))
                setWithNotes(pad, binding.path, binding);
            pad.set(argument, Value::ofText(binding.path.back()));
        } else if (followsRenamed && binding.path.value(0) == "params" && pad.value(binding.path)) {
            pad.set(argument, binding.value); // the pad's param of that name follows other data
        }
    }
    for (const LaunchGuess::Binding& binding : guess.bindings)
        bind(pad, launch, binding, guess);
}

void setKernelAndSizes(PadEditor& pad, int index, const LaunchGuess& guess)
{
    const KeyPath launch{"launch", toText(index)};
    pad.set(launch + KeyPath{"kernel"}, Value::ofText(guess.kernel));
    pad.set(launch + KeyPath{"global"}, guess.global, guess.notes["global"]);
    pad.set(launch + KeyPath{"local"}, guess.local, guess.notes["local"]);
    pad.set(launch + KeyPath{"offset"}, guess.offset, guess.notes["offset"]);
}

void pinGroupSize(PadEditor& pad)
{
    const Value root = pad.value({});
    const auto first =
        std::ranges::find_if(root["launch"].items, [](const Value& launch) { return bool(launch["local"]); });
    const QMap<KeyPath, GuessNote> notes = guessNotesIn(pad.text());
    for (const KeyPath& path : first == root["launch"].items.end() ? QList<KeyPath>() : notes.keys()) {
        Value value = valueAt(root, path);
        spellOutGroup(value, (*first)["local"]);
        if (path.front() != "launch" && toToml(value) != toToml(valueAt(root, path)))
            pad.set(path, value, notes[path]);
    }
}

Value sizeForAnyFile(const QString& name, Value size)
{
    if (std::ranges::all_of(size.items, &Value::isNumeric))
        return {};
    for (std::size_t axis = 0; axis < std::min<std::size_t>(size.items.size(), 3); ++axis) {
        if (size.items[axis].isNumeric())
            size.items[axis] = Value::ofText(name + std::array{".width", ".height", ".depth"}[axis]);
    }
    return size;
}

void bindAnew(PadEditor& pad, int index, const Argument& argument, const LaunchGuess& given)
{
    const KeyPath launch{"launch", toText(index)};
    const LaunchGuess guess = forLaunch(pad.value(launch + KeyPath{"local"}) ? index : 1, given);
    pad.remove(launch + KeyPath{"args", argument.padName()});
    const auto binding = std::ranges::find(guess.bindings, argument.name, &LaunchGuess::Binding::argument);
    if (binding != guess.bindings.end())
        declare(pad, launch, *binding, guess);
}

void completeLaunch(PadEditor& pad, int index, const KernelSignature& kernel, const std::function<LaunchGuess()>& guess)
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
    const Value root = pad.value({});
    const Value& global = valueAt(root, launch)["global"];
    const auto isBound = [&](const Argument& argument) {
        return valueAt(root, args)[argument.name] || valueAt(root, args)[argument.padName()] ||
               sectionDeclaring(root, argument.padName()) == sectionFor(argument);
    };
    if (std::ranges::all_of(kernel.args, isBound) && !lacksNames(root, global))
        return;
    LaunchGuess guessed = forLaunch(index, guess());
    for (LaunchGuess::Binding& binding : guessed.bindings) {
        if (!valueAt(root, launch)["local"])
            spellOutGroup(binding.value, guessed.local);
    }
    for (const LaunchGuess::Binding& binding : guessed.bindings)
        bind(pad, launch, binding, guessed);
    declareInputsOf(pad, global, guessed);
}

void fitImagesToPicture(PadEditor& pad, const QString& file)
{
    const QMap<KeyPath, GuessNote> notes = guessNotesIn(pad.text());
    std::optional<bool> isDeep;
    for (const QString& name : pad.value({"images"}).keys) {
        const KeyPath path{"images", name, "format"};
        const QString format = pad.value(path).text;
        if (!notes.contains(path) || !hasOwnPixelFormat(file))
            continue;
        if (!isDeep)
            isDeep = readDataFile(file, {.wantsFirstPage = true}).type().leaves.front().scalar.bytes > 1;
        if (format.endsWith(" unsigned_int8") && *isDeep)
            pad.set(path, Value::ofText("RGBA unsigned_int16"), notes[path]);
        else if (format.endsWith(" signed_int16") && *isDeep)
            pad.set(path, Value::ofText("RGBA signed_int32"), notes[path]);
    }
}

} // namespace kp
