#include "core/pad/PadReader.h"

#include "core/data/Files.h"
#include "core/data/ImageFormat.h"
#include "core/pad/PadKeys.h"
#include "core/pad/TomlValues.h"
#include "core/pad/lua/LuaText.h"

#include <QFileInfo>

#include <set>

namespace kp {
namespace {

/// Passes an absent value too.
const Value& ofKind(const Value& value, Value::Kind kind, const QString& key, const char* wanted)
{
    if (value && value.kind != kind)
        throw InputError(phrase("'%1' must be %2, not %3", key, wanted, value.kindText()), value.place);
    return value;
}

const Value& textAt(const Value& table, const QString& key)
{
    return ofKind(table[key], Value::Kind::Text, key, "text in quotes");
}

const Value& tableAt(const Value& table, const QString& key)
{
    return ofKind(table[key], Value::Kind::Table, key, "a table");
}

const Value& listAt(const Value& table, const QString& key)
{
    return ofKind(table[key], Value::Kind::List, key, "a list");
}

bool flagAt(const Value& table, const QString& key)
{
    return ofKind(table[key], Value::Kind::Boolean, key, "true or false").number.bits() != 0;
}

/// A list of texts, or one alone.
std::vector<Value> textsAt(const Value& table, const QString& key)
{
    std::vector<Value> texts = table[key].isText() ? std::vector{table[key]} : listAt(table, key).items;
    for (const Value& text : texts)
        ofKind(text, Value::Kind::Text, key, "a list of texts");
    return texts;
}

/// Empty if the key is left out.
QString choiceAt(const Value& table, const QString& key, const QStringList& words)
{
    const Value& word = textAt(table, key);
    if (word && !words.contains(word.text.toLower()))
        throw InputError(phrase("'%1' cannot be '%2'%3", key, word.text, suggestion(word.text, words)), word.place);
    return word.text.toLower();
}

QString choiceOrFirst(const Value& table, const QString& key, const QStringList& words)
{
    return table[key] ? choiceAt(table, key, words) : words.front();
}

/// The keys among these that the table has; more than one is an error.
QStringList oneOf(const Value& table, QStringList keys, const QString& where)
{
    keys.removeIf([&](const QString& key) { return !table[key]; });
    if (keys.size() > 1)
        throw InputError(phrase("%1 has both '%2' and '%3'; keep one", where, keys[0], keys[1]), table[keys[1]].place);
    return keys;
}

void requireWith(const Value& table, const QStringList& keys, const QString& needed, const QString& where)
{
    for (const QString& key : keys) {
        if (table[key] && !table[needed])
            throw InputError(phrase("%1 has '%2' but no '%3'", where, key, needed), table[key].place);
    }
}

QStringList keysIn(const KeyPath& table)
{
    return namesOf(padKeysIn(table));
}

FilePart filePartOf(const Value& table)
{
    FilePart part{table["skip"], table["take"]};
    part.array = textAt(table, "array");
    part.isRaw = flagAt(table, "raw");
    return part;
}

class PadReader {
public:
    PadReader(const QString& text, const QString& path) : m_text(text) { m_pad.path = path; }

    Pad read()
    {
        const Value root = parseToml(m_text, m_pad.path);
        checkFormat(root["format"]);
        requireKeys(root, keysIn({}), "the pad");
        readProgram(tableAt(root, "program"));
        forEachNamed(root, "params", [&](const QString& name, const Value& value) { readParam(name, value); });
        forEachNamed(root, "buffers", [&](const QString& name, const Value& value) { readMemory(name, value, false); });
        forEachNamed(root, "images", [&](const QString& name, const Value& value) { readMemory(name, value, true); });
        forEachNamed(root, "samplers", [&](const QString& name, const Value& value) { readSampler(name, value); });
        for (const Value& launch : tablesAt(root, "launch"))
            readLaunch(launch);
        readHost(tableAt(root, "host"));
        for (const Value& check : tablesAt(root, "check"))
            readCheck(check);
        requireKeys(tableAt(root, "tune"), keysIn({"tune"}), "[tune]");
        m_pad.tuneWhere = textsAt(root["tune"], "where");
        for (const MemorySpec& memory : m_pad.memories)
            checkParent(memory);
        return std::move(m_pad);
    }

private:
    static void checkFormat(const Value& format)
    {
        if (!format)
            return;
        const auto number = format.kind == Value::Kind::Number ? format.number.toInteger() : std::nullopt;
        if (!number || *number < 1)
            throw InputError(phrase("'format' must be a version number such as 1, not %1", format.kindText()),
                             format.place);
        if (*number > Pad::newestFormat) {
            throw InputError(
                phrase("this pad has format %1, which is newer than this Kernelpad reads (%2); update Kernelpad",
                       format.number, Pad::newestFormat),
                format.place);
        }
    }

    static const std::vector<Value>& tablesAt(const Value& root, const QString& key)
    {
        if ((root[key] && !root[key].isList()) || !std::ranges::all_of(root[key].items, &Value::isTable))
            throw InputError(phrase("write [[%1]], with double brackets, above each %1", key), root[key].place);
        return root[key].items;
    }

    template <class Read>
    void forEachNamed(const Value& root, const QString& key, Read read)
    {
        const Value& table = tableAt(root, key);
        for (qsizetype index = 0; index < table.keys.size(); ++index) {
            const QString& name = table.keys[index];
            const Place& place = table.items[index].place;
            if (isLuaKeyword(name))
                throw InputError(phrase("'%1' is a word of Lua; write '%1_', which an argument '%1' binds to", name),
                                 place);
            if (!isIdentifier(name))
                throw InputError(phrase("'%1' is not a name: use letters, digits and _, and start with a letter", name),
                                 place);
            if (!m_names.insert(name).second)
                throw InputError(
                    phrase("'%1' is declared twice; params, buffers, images and samplers share their names", name),
                    place);
            read(name, table.items[index]);
        }
    }

    Value resolved(Value path) const
    {
        if (path)
            path.text = absolutePath(path.text, QFileInfo(m_pad.path).path());
        return path;
    }

    EmbeddedText embedded(const Value& value) const
    {
        if (!value)
            return {};
        const QString opening =
            m_text.section('\n', value.place.line - 1, value.place.line - 1).mid(value.place.column - 1);
        const bool isMultiline = opening.startsWith("'''") || opening.startsWith(R"(""")");
        Place start = value.place;
        start.column += isMultiline ? 3 : 1;
        if (isMultiline && (opening.size() == 3 || opening.mid(3) == "\r")) // TOML drops this first line end
            start = {start.file, start.line + 1, 1};
        return {value.text, start, isMultiline};
    }

    void readProgram(const Value& table)
    {
        requireKeys(table, keysIn({"program"}), "[program]");
        ProgramSpec& program = m_pad.program;
        program.embedded = textAt(table, "embedded");
        for (const Value& source : textsAt(table, "sources"))
            program.sources.push_back(resolved(source));
        for (const Value& folder : textsAt(table, "include"))
            program.include.push_back(resolved(folder));
        for (const Value& header : textsAt(table, "without"))
            program.without.append(header.text);
        program.code = embedded(textAt(table, "code"));
        program.binary = resolved(textAt(table, "binary"));
        for (const Value& option : textsAt(table, "options"))
            program.options =
                Value::ofText((program.options.text + ' ' + option.text).trimmed(), table["options"].place);
        if (tableAt(table, "defines"))
            program.defines = table["defines"];

        const bool hasSource = !program.sources.empty() || table["code"];
        if (hasSource == bool(program.binary)) {
            throw InputError(hasSource ? "[program] has both source and a binary; keep one"
                                       : "the pad has no program: give [program] its sources, code or binary",
                             table ? table.place : Place{m_pad.path});
        }
    }

    void readParam(const QString& name, const Value& value)
    {
        if (!value.isTable()) {
            m_pad.params.push_back({name, value});
            return;
        }
        const QString where = phrase("param '%1'", name);
        requireKeys(value, keysIn({"params", name}), where);
        if (!value["value"])
            throw InputError(where + " has no 'value'", value.place);
        m_pad.params.push_back(
            {name, value["value"], value["min"], value["max"], value["step"], listAt(value, "tune")});
    }

    static void checkRandom(const Value& random, const QString& where)
    {
        requireKeys(random, keysIn({"buffers", "*", "random"}), "the 'random' of " + where);
        if ((random["min"] || random["max"]) && (random["mean"] || random["stddev"]))
            throw InputError("'random' takes min and max, or mean and stddev, but not both", random.place);
    }

    void readMemory(const QString& name, const Value& table, bool isImage)
    {
        MemorySpec memory{.name = name, .place = table.place, .isImage = isImage};
        const QString where = memory.title();
        ofKind(table, Value::Kind::Table, name, "a table");
        requireKeys(table, keysIn({isImage ? "images" : "buffers", name}), where);
        memory.isUndefined = flagAt(table, "undefined");
        oneOf(table, choices::contents + QStringList{"parent", memory.isUndefined ? "undefined" : ""}, where);
        requireWith(table, choices::filePart, "file", where);
        requireWith(table, {"offset"}, "parent", where);
        checkRandom(tableAt(table, "random"), where);

        memory.size = table["size"];
        memory.type = textAt(table, "type");
        memory.format = textAt(table, "format");
        if (memory.format)
            blame(memory.format.place, where, [&] { ImageFormat::parse(memory.format.text).pixelType(); });
        if (table["kind"])
            memory.kind = Value::ofText(choiceAt(table, "kind", choices::imageKind), table["kind"].place);
        memory.fill = table["fill"];
        memory.values = listAt(table, "values");
        memory.random = table["random"];
        memory.file = resolved(textAt(table, "file"));
        memory.part = filePartOf(table);
        memory.parent = textAt(table, "parent");
        memory.offset = table["offset"];
        memory.access = choiceOrFirst(table, "access", choices::access);
        memory.memory = choiceOrFirst(table, "memory", choices::memory);
        memory.show = choiceAt(table, "show", choices::show);
        memory.keep = flagAt(table, "keep");
        m_pad.memories.push_back(std::move(memory));
    }

    const MemorySpec& memoryNamed(const Value& name) const
    {
        const MemorySpec* memory = findNamed(m_pad.memories, name.text);
        if (!memory)
            throw InputError(
                phrase("there is no buffer or image '%1'%2", name.text, suggestion(name.text, namesOf(m_pad.memories))),
                name.place);
        return *memory;
    }

    void checkParent(const MemorySpec& memory) const
    {
        if (memory.parent && (memoryNamed(memory.parent).isImage || memoryNamed(memory.parent).parent))
            throw InputError(phrase("the parent of '%1' must be a buffer that is not a sub-buffer itself", memory.name),
                             memory.parent.place);
    }

    void readSampler(const QString& name, const Value& table)
    {
        ofKind(table, Value::Kind::Table, name, "a table");
        requireKeys(table, keysIn({"samplers", name}), phrase("sampler '%1'", name));
        const SamplerSpec sampler{name, flagAt(table, "normalized"), choiceOrFirst(table, "address", choices::address),
                                  choiceOrFirst(table, "filter", choices::filter)};
        if (sampler.address.endsWith("repeat") && !sampler.normalized)
            throw InputError(phrase("sampler '%1': the address mode %2 needs normalized = true", name, sampler.address),
                             table["address"].place);
        m_pad.samplers.push_back(sampler);
    }

    void readLaunch(const Value& table)
    {
        requireKeys(table, keysIn({"launch"}), "[[launch]]");
        for (const char* key : {"kernel", "global"}) {
            if (!table[key])
                throw InputError(phrase("this launch has no '%1'", key), table.place);
        }
        if (!table["args"].isList())
            tableAt(table, "args");
        m_pad.launches.push_back({textAt(table, table["name"] ? "name" : "kernel").text, table.place,
                                  textAt(table, "kernel"), table["global"], table["local"], table["offset"],
                                  table["args"], table["bytes"], table["flops"], flagAt(table, "reference")});
    }

    void readHost(const Value& table)
    {
        requireKeys(table, keysIn({"host"}), "[host]");
        oneOf(table, {"script", "file"}, "[host]");
        if (table["script"])
            m_pad.script = embedded(textAt(table, "script"));
        m_pad.scriptFile = resolved(textAt(table, "file"));
    }

    void readCheck(const Value& table)
    {
        QStringList details = keysIn({"check"});
        requireKeys(table, details, "[[check]]");
        details.removeIf([](const QString& key) { return key == "name" || key == "of" || key == "that"; });
        if (oneOf(table, {"of", "that"}, "this check").isEmpty())
            throw InputError("a check needs 'of' (a buffer or an image) or 'that' (a condition)", table.place);
        requireWith(table, details, "of", "this check");
        requireWith(table, choices::filePart, "file", "this check");
        if (textAt(table, "of")) {
            memoryNamed(table["of"]);
            if (oneOf(table, {"equals", "values", "file"}, "this check").isEmpty())
                throw InputError(phrase("the check of '%1' needs 'equals', 'values' or 'file'", table["of"].text),
                                 table.place);
        }
        const FilePart part = filePartOf(table);
        m_pad.checks.push_back({textAt(table, table["name"] ? "name"
                                              : table["of"] ? "of"
                                                            : "that")
                                    .text,
                                table.place, table["of"], table["equals"], listAt(table, "values"),
                                resolved(textAt(table, "file")), part, table["start"], table["count"], table["atol"],
                                table["rtol"], table["ulp"], textAt(table, "that"), flagAt(table, "exact")});
        if (m_pad.checks.back().isExact && (table["atol"] || table["rtol"] || table["ulp"]))
            throw InputError("an exact check has no 'atol', 'rtol' or 'ulp'", table["exact"].place);
    }

    const QString& m_text;
    Pad m_pad;
    std::set<QString> m_names;
};

} // namespace

void requireKeys(const Value& table, const QStringList& known, const QString& where)
{
    for (const QString& key : table.keys) {
        if (!known.contains(key))
            throw InputError(phrase("unknown key '%1' in %2%3", key, where, suggestion(key, known)),
                             {table[key].place.file, table[key].place.line});
    }
}

Pad readPad(const QString& text, const QString& path)
{
    return PadReader(text, path).read();
}

} // namespace kp
