#include "ui/assist/PadHelp.h"

#include "core/pad/PadKeys.h"

#include <QRegularExpression>

namespace kp {
namespace {

/// Goes through the text up to a position, and notes what would come there.
struct PadPlace {
    KeyPath path; ///< of the table, or within a value of its key
    bool isValue = false;
    bool isQuoted = false;
    bool isComment = false;
    QStringList declared; ///< params, buffers, images and samplers

    PadPlace(const QString& text, qsizetype position)
    {
        static const QRegularExpression token(
            R"(#.*|'''(?s:.*?)(?:'''|\z)|"""(?s:\\.|.)*?(?:"""|\z)|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|[\w-]+|[^ \t\r])");
        for (const auto& match : token.globalMatch(text.left(position))) {
            const QString word = match.captured();
            const bool isLast = match.capturedEnd() == position;
            isComment = isLast && word.startsWith('#');
            isQuoted = isLast && (word[0] == '"' || word[0] == '\'') && (word.size() == 1 || word.back() != word[0]);
            take(word);
        }
        path = m_levels.back().table + m_levels.back().key;
        isValue = m_levels.back().isValue;
    }

private:
    struct Level {
        KeyPath table;
        KeyPath key;
        bool isValue = false;
        int lists = 0;
    };

    void take(const QString& word)
    {
        Level& level = m_levels.back();
        if (word == "\n" && level.lists == 0) {
            m_levels = {{m_levels.front().table}};
        } else if (word == "{") {
            m_levels.push_back({level.table + level.key});
        } else if (word == "}" && m_levels.size() > 1) {
            m_levels.pop_back();
        } else if (level.isValue) {
            level.lists += word == "[" ? 1 : word == "]" && level.lists > 0 ? -1 : 0;
            if (word == "," && level.lists == 0)
                level = {level.table};
        } else if (word == "[") {
            level = {};
        } else if (word == "]") {
            level = {level.table + level.key};
        } else if (word == "=") {
            level.isValue = true;
        } else if (word[0].isLetterOrNumber() || word[0] == '_') {
            level.key.append(word);
            const KeyPath whole = level.table + level.key;
            if (whole.size() == 2 && QStringList{"params", "buffers", "images", "samplers"}.contains(whole.front()))
                declared.append(word);
        }
    }

    std::vector<Level> m_levels{{}};
};

std::vector<Completion> namesForExpressions(const QString& text)
{
    std::vector<Completion> names;
    QStringList declared = PadPlace(text, text.size()).declared;
    declared.removeDuplicates();
    for (const QString& name : declared)
        names.push_back({name, "of this pad"});
    names.insert(names.end(), {{"round_up", "(a, b): the next multiple of b"},
                               {"ceil_div", "(a, b): a / b, rounded up"},
                               {"clamp", "(x, low, high)"},
                               {"group", "the local size: .width, .height, .depth or .count"},
                               {"device", "its properties, as in device.max_work_group_size"},
                               {"time", "of an animation, in seconds"},
                               {"frame", "of an animation, from 0"},
                               {"mouse", "of an animation: .x, .y or .down"}});
    return names;
}

} // namespace

std::vector<Completion> padCompletions(const QString& text, qsizetype position, const QStringList& kernels)
{
    const PadPlace place(text, position);
    std::vector<Completion> completions;
    if (place.isComment)
        return completions;
    if (!place.isValue) {
        for (const PadKey& key : padKeysIn(place.path))
            completions.push_back({key.name, key.meaning});
        return completions;
    }
    const QString name = place.path.isEmpty() ? QString() : place.path.back();
    const PadKey* key = findNamed(padKeysIn(place.path.mid(0, place.path.size() - 1)), name);
    const QStringList words = !key ? QStringList() : name == "kernel" ? kernels : key->words;
    for (const QString& word : words)
        completions.push_back({place.isQuoted || words.contains("true") ? word : tomlString(word), key->meaning});
    const bool isExpression = place.isQuoted && words.isEmpty() && place.path.value(0) != "program" &&
                              !QStringList{"file", "name", "type", "format", "array"}.contains(name);
    if (!isExpression || !text.left(position).endsWith('.'))
        return isExpression ? namesForExpressions(text) : completions;
    for (const char* part : {"width", "height", "depth", "count", "bytes", "initial"})
        completions.push_back({part, "of a buffer or an image"});
    return completions;
}

QString padKeyExplanation(const QString& text, qsizetype position)
{
    static const QRegularExpression word(R"(\G\w+)");
    const PadPlace place(text, position);
    const PadKey* key = findNamed(padKeysIn(place.path), word.match(text, position).captured());
    if (!key || place.isValue || place.isComment)
        return {};
    return phrase("%1: %2%3", key->name, key->meaning, key->words.isEmpty() ? QString() : '\n' + key->words.join(", "));
}

} // namespace kp
