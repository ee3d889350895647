#include "core/pad/PadEditor.h"

#include "core/pad/TomlValues.h"

#include <QRegularExpression>

namespace kp {
namespace {

using Container = TomlOutline::Container;

QString dotted(const KeyPath& path)
{
    QStringList keys;
    for (const QString& key : path)
        keys.append(tomlKey(key));
    return keys.join('.');
}

/// The first `depth` keys with dots, and the others as nested inline tables.
QString entryText(const KeyPath& path, qsizetype depth, Value value)
{
    for (qsizetype index = path.size() - 1; index >= depth; --index) {
        Value table = Value::emptyTable();
        table.insert(path[index], std::move(value));
        value = std::move(table);
    }
    return dotted(path.first(depth)) + " = " + toToml(value);
}

/// New tables go where the manual has them.
qsizetype sectionRank(const QString& name)
{
    static const QStringList order{"program", "params", "buffers", "images", "samplers",
                                   "launch",  "host",   "check",   "tune"};
    return order.indexOf(name);
}

/// How many keys of the path an entry in the container already spells with dots.
qsizetype dottedDepth(const TomlOutline& outline, std::size_t container, const KeyPath& path)
{
    qsizetype deepest = 0;
    for (const TomlOutline::Entry& entry : outline.entries) {
        if (entry.container == container) {
            const auto differs = std::mismatch(path.begin(), path.end(), entry.path.begin(), entry.path.end()).first;
            deepest = std::max(deepest, differs - path.begin() - outline.containers[container].path.size());
        }
    }
    return deepest;
}

/// The text of one table of an array, with its sub-tables.
std::pair<qsizetype, qsizetype> spanOfTable(const TomlOutline& outline, const KeyPath& path)
{
    if (const auto entry = std::ranges::find(outline.entries, path, &TomlOutline::Entry::path);
        entry != outline.entries.end())
        return {entry->valueStart, entry->valueEnd};
    auto section = std::ranges::find(outline.containers, path, &Container::path);
    std::pair span{section->start, section->end};
    for (; section != outline.containers.end() && startsWith(section->path, path); ++section)
        span.second = std::max(span.second, section->end);
    return span;
}

QRegularExpressionMatch guessNoteAfter(const QString& text, const TomlOutline::Entry& entry)
{
    static const QRegularExpression note(R"(\G[ \t]*# (doubtful )?guess: ([^\r\n]*))");
    return note.match(text, entry.valueEnd);
}

} // namespace

QMap<KeyPath, GuessNote> guessNotesIn(const QString& text)
{
    QMap<KeyPath, GuessNote> notes;
    if (!text.contains("guess: "))
        return notes;
    for (const TomlOutline::Entry& entry : TomlOutline(text).entries) {
        if (const auto note = guessNoteAfter(text, entry); note.hasMatch())
            notes[entry.path] = {note.captured(2), note.hasCaptured(1)};
    }
    return notes;
}

PadEditor::PadEditor(QString text) : m_text(std::move(text))
{
    parseToml(m_text, {});
}

const Value& valueAt(const Value& root, const KeyPath& path)
{
    const Value* value = &root;
    for (const QString& key : path) {
        bool isIndex = false;
        const std::size_t index = key.toUInt(&isIndex);
        value = isIndex && value->isList() && index < value->items.size() ? &value->items[index] : &(*value)[key];
    }
    return *value;
}

QString sectionDeclaring(const Value& root, const QString& name)
{
    for (const char* section : {"params", "buffers", "images", "samplers"}) {
        if (root[section][name])
            return section;
    }
    return {};
}

Value PadEditor::value(const KeyPath& path) const
{
    return valueAt(parseToml(m_text, {}), path);
}

void PadEditor::set(const KeyPath& path, const Value& value)
{
    if (!value)
        return remove(path);
    removeGuessNotes(path);
    {
        const TomlOutline outline(m_text);
        for (const TomlOutline::Entry& entry : outline.entries) {
            if (entry.path == path) {
                m_text.replace(entry.valueStart, entry.valueEnd - entry.valueStart, toToml(value));
                return;
            }
            if (startsWith(path, entry.path) &&
                std::ranges::count(outline.containers, entry.path, &Container::path) == 0) {
                m_text.replace(entry.valueStart, entry.valueEnd - entry.valueStart,
                               "{}"); // a plain value is in the way
                return set(path, value);
            }
        }
    }
    remove(path);

    const TomlOutline outline(m_text);
    std::size_t nearest = 0;
    for (std::size_t index = 0; index < outline.containers.size(); ++index) {
        const KeyPath& candidate = outline.containers[index].path;
        if (startsWith(path, candidate) && candidate.size() > outline.containers[nearest].path.size())
            nearest = index;
    }
    if (nearest != 0 || path.size() == 1 || dottedDepth(outline, 0, path) > 0)
        return insertEntry(outline, nearest, path, value);

    const qsizetype headerDepth = QStringList{"buffers", "images", "samplers"}.contains(path.front()) ? 2 : 1;
    QString lines = '[' + dotted(path.first(headerDepth)) + "]\n";
    if (path.size() > headerDepth)
        lines += entryText(path.mid(headerDepth), 1, value) + '\n';
    for (qsizetype index = 0; path.size() == headerDepth && index < value.keys.size(); ++index)
        lines += entryText({value.keys[index]}, 1, value.items[index]) + '\n';
    insertSection(outline, path, lines);
}

void PadEditor::set(const KeyPath& path, const Value& value, const GuessNote& note)
{
    if (!value || note.reason.isEmpty())
        return set(path, value);
    const KeyPath parent = path.first(path.size() - 1);
    const TomlOutline before(m_text);
    const auto section = std::ranges::find(before.containers, parent.mid(0, parent.size() - 1), &Container::path);
    if (parent.size() > 1 && !this->value(parent) && section != before.containers.end() && !section->isInline())
        insertLines(section->end, entryText(path.last(2), 2, value) + '\n'); // with a dot, so that others can follow
    else
        set(path, value);

    const TomlOutline outline(m_text);
    const auto entry = std::ranges::find(outline.entries, path, &TomlOutline::Entry::path);
    if (entry != outline.entries.end() && !outline.containers[entry->container].isInline())
        m_text.insert(entry->valueEnd,
                      phrase("  # %1guess: %2", note.isDoubtful ? "doubtful " : "", note.reason.simplified()));
}

/// Those of the key, of the keys under it, and of a value that it is a part of.
void PadEditor::removeGuessNotes(const KeyPath& path)
{
    if (!m_text.contains("guess: "))
        return;
    const TomlOutline outline(m_text);
    std::map<qsizetype, qsizetype, std::greater<>> notes;
    for (const TomlOutline::Entry& entry : outline.entries) {
        if (startsWith(entry.path, path) || startsWith(path, entry.path))
            notes[entry.valueEnd] = guessNoteAfter(m_text, entry).capturedLength();
    }
    for (const auto& [start, length] : notes)
        m_text.remove(start, length);
}

void PadEditor::insertEntry(const TomlOutline& outline, std::size_t container, const KeyPath& path, const Value& value)
{
    const Container& into = outline.containers[container];
    const QString entry = entryText(path.mid(into.path.size()), dottedDepth(outline, container, path) + 1, value);
    if (!into.isInline())
        insertLines(into.end, entry + '\n');
    else if (into.end == into.start + 1)
        m_text.replace(into.end, m_text.indexOf('}', into.end) - into.end, ' ' + entry + ' ');
    else
        m_text.insert(into.end, ", " + entry);
}

void PadEditor::insertSection(const TomlOutline& outline, const KeyPath& path, const QString& lines)
{
    qsizetype at = outline.containers.front().end;
    for (const Container& section : outline.containers) {
        if (section.kind == Container::Kind::Section && sectionRank(section.path.front()) <= sectionRank(path.front()))
            at = section.end;
    }
    insertLines(at, at > 0 ? '\n' + lines : lines);
}

void PadEditor::insertLines(qsizetype at, QString lines)
{
    if (at > 0 && m_text[at - 1] != '\n')
        lines.prepend('\n');
    m_text.insert(at, m_text.contains("\r\n") ? lines.replace("\n", "\r\n") : lines);
}

void PadEditor::removeEntry(const TomlOutline::Entry& entry, bool isInline)
{
    static const QRegularExpression restOfLine(R"(\G[ \t]*(\r?\n)?)");
    static const QRegularExpression commaAfter(R"(\G\s*,[ \t]*)");
    static const QRegularExpression commaBefore(R"(,?[ \t]*\z)");
    const auto after = (isInline ? commaAfter : restOfLine).match(m_text, entry.valueEnd);
    qsizetype start = entry.start;
    if (isInline && !after.hasMatch())
        start = commaBefore.match(m_text.left(start)).capturedStart();
    else if (!isInline && after.hasCaptured(1))
        start = start == 0 ? 0 : m_text.lastIndexOf('\n', start - 1) + 1;
    m_text.remove(start, (after.hasMatch() ? after.capturedEnd() : entry.valueEnd) - start);
}

void PadEditor::remove(const KeyPath& path)
{
    if (m_text.contains("guess: ") && value(path))
        removeGuessNotes(path);
    // From the back, so that the places of the others stay right.
    const TomlOutline outline(m_text);
    std::map<qsizetype, std::function<void()>, std::greater<>> removals;
    for (const Container& section : outline.containers) {
        if (section.kind != Container::Kind::Section || !startsWith(section.path, path))
            continue;
        removals[section.start] = [&] {
            static const QRegularExpression emptyLine(R"((?<=\n)[ \t\r]*\n\z)");
            const auto above = emptyLine.match(m_text.left(section.start));
            const qsizetype start = above.hasMatch() ? above.capturedStart() : section.start;
            m_text.remove(start, section.end - start);
        };
    }
    for (const TomlOutline::Entry& entry : outline.entries) {
        const Container& container = outline.containers[entry.container];
        if (startsWith(entry.path, path) && container.path.size() < path.size())
            removals[entry.start] = [&] { removeEntry(entry, container.isInline()); };
    }
    for (const auto& [start, removal] : removals)
        removal();
}

KeyPath PadEditor::appendTable(const QString& array)
{
    const KeyPath path{array, QString::number(value({array}).items.size())};
    const TomlOutline outline(m_text);
    const auto inlineArray = std::ranges::find(outline.containers, KeyPath{array}, &Container::path);
    if (inlineArray == outline.containers.end())
        insertSection(outline, path, "[[" + array + "]]\n");
    else
        m_text.insert(inlineArray->end, path.back() == "0" ? "{}" : ", {}");
    return path;
}

void PadEditor::swapWithNext(const QString& array, int index)
{
    if (index < 0 || index + 1 >= std::ssize(value({array}).items))
        return;
    if (!m_text.endsWith('\n'))
        insertLines(m_text.size(), {});
    const TomlOutline outline(m_text);
    const auto [firstStart, firstEnd] = spanOfTable(outline, {array, QString::number(index)});
    const auto [secondStart, secondEnd] = spanOfTable(outline, {array, QString::number(index + 1)});
    const QString first = m_text.mid(firstStart, firstEnd - firstStart);
    const QString second = m_text.mid(secondStart, secondEnd - secondStart);
    m_text.replace(secondStart, second.size(), first).replace(firstStart, first.size(), second);
}

} // namespace kp
