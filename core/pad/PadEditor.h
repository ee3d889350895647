#pragma once

#include "core/pad/guess/LaunchGuess.h"

namespace kp {

/// What a parsed pad has at the path; absent if it has nothing there.
const Value& valueAt(const Value& root, const KeyPath& path);
/// "buffers", "params" and so on; empty if the pad does not declare the name.
QString sectionDeclaring(const Value& root, const QString& name);

/// The notes on guessed values, by the keys whose lines they end. The text must be valid TOML.
QMap<KeyPath, GuessNote> guessNotesIn(const QString& text);

/// Changes single keys of a pad's text. Comments, order and layout stay as they are.
class PadEditor {
public:
    /// Throws InputError unless the text is valid TOML.
    explicit PadEditor(QString text);

    const QString& text() const { return m_text; }
    /// Absent if the text has no such key.
    Value value(const KeyPath& path) const;

    /// Adds the tables on the way where they are missing. An absent value removes the key.
    void set(const KeyPath& path, const Value& value);
    /// The same, on a line of its own that ends in the note. The note goes when the value is changed or removed.
    void set(const KeyPath& path, const Value& value, const GuessNote& note);
    /// With everything under it. Removing {"launch", "1"} moves the later ones up.
    void remove(const KeyPath& path);
    /// Adds an empty [[array]] after the last, and gives its path.
    KeyPath appendTable(const QString& array);
    /// Exchanges a table of the array with the next.
    void swapWithNext(const QString& array, int index);

private:
    void removeGuessNotes(const KeyPath& path);
    void insertEntry(const TomlOutline& outline, std::size_t container, const KeyPath& path, const Value& value);
    void insertSection(const TomlOutline& outline, const KeyPath& path, const QString& lines);
    void insertLines(qsizetype at, QString lines);
    void removeEntry(const TomlOutline::Entry& entry, bool isInline);

    QString m_text;
};

} // namespace kp
