#include "core/pad/Overrides.h"

#include "core/pad/PadReader.h"
#include "core/pad/Template.h"
#include "core/pad/TomlValues.h"
#include "core/pad/guess/GuessedPad.h"
#include "core/pad/lua/LuaText.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace kp {
namespace {

template <class Items>
auto& overridden(Items& items, const QString& name, const char* what)
{
    auto* item = findNamed(items, padNameFor(name));
    if (!item)
        throw InputError(phrase("the pad has no %1 '%2'%3", what, name, suggestion(name, namesOf(items))));
    return *item;
}

/// A fixed size that other sizes follow is only a start. Any other is a promise, which a new file must keep.
Value sizeForFile(const MemorySpec& memory, const QString& padText)
{
    const bool leads = memory.size.isNumeric() || std::ranges::any_of(memory.size.items, &Value::isNumeric);
    if (leads && padText.contains(QRegularExpression(phrase(R"(\b%1\.(count|width|height|depth)\b)", memory.name))) &&
        guessNotesIn(padText).contains({memory.isImage ? "images" : "buffers", memory.name, "size"}))
        return sizeForAnyFile(memory.name, memory.size);
    const bool isFixed = leads && std::ranges::all_of(memory.size.items, &Value::isNumeric);
    return isFixed && padText.contains(QRegularExpression(phrase(R"(\b%1\.(count|width)\b)", memory.name)))
               ? Value()
               : memory.size;
}

} // namespace

Pad PadSource::read() const
{
    Pad pad = readPad(text, path);
    for (const auto& [name, expression] : overrides.params.asKeyValueRange()) {
        ParamSpec& param = overridden(pad.params, name, "param");
        param.value = parseTomlValue(expression).value_or(Value::ofText(expression));
        param.tune = {};
    }
    for (const auto& [name, file] : overrides.files.asKeyValueRange()) {
        MemorySpec& memory = overridden(pad.memories, name, "buffer or image");
        if (memory.parent)
            throw InputError(
                phrase("'%1' is a sub-buffer; load the data into its parent '%2'", name, memory.parent.text));
        memory.fill = memory.values = memory.random = {};
        if (QFileInfo(file).suffix().compare(QFileInfo(memory.file.text).suffix(), Qt::CaseInsensitive) != 0)
            memory.part.array = {};
        memory.file = Value::ofText(file);
        memory.size = sizeForFile(memory, text);
    }
    for (const QString& folder : overrides.include)
        pad.program.include.push_back(Value::ofText(folder));
    for (const auto& [name, definition] : overrides.defines.asKeyValueRange()) {
        Value& defines = pad.program.defines;
        if (!defines[name])
            defines.insert(name, {});
        defines.items[defines.keys.indexOf(name)] = Value::ofText(literalTemplate(definition));
    }
    return pad;
}

} // namespace kp
