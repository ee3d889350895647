#pragma once

#include <QStringList>

#include <vector>

namespace kp {

/// The keys that lead to a value: {"buffers", "x", "size"}, or {"launch", "0", "global"} through an array of tables.
using KeyPath = QStringList;

/// Where everything stands in a valid TOML text. toml++ knows the places of values, but not how far a table reaches
/// or whether it was written with a header, braces or dots, which an edit in place must respect.
struct TomlOutline {
    struct Container {
        enum class Kind { Root, Section, InlineTable, InlineArray };
        Kind kind = Kind::Root;
        KeyPath path;
        qsizetype start = 0; ///< of a section, with the comment lines right above its header
        qsizetype end = 0;   ///< past a section's last line, or past the last item between brackets

        bool isInline() const { return kind == Kind::InlineTable || kind == Kind::InlineArray; }
    };

    struct Entry {
        KeyPath path;
        std::size_t container = 0;
        qsizetype start = 0;
        qsizetype valueStart = 0;
        qsizetype valueEnd = 0;
    };

    explicit TomlOutline(const QString& text);

    std::vector<Container> containers;
    std::vector<Entry> entries;
};

bool startsWith(const KeyPath& path, const KeyPath& prefix);

} // namespace kp
