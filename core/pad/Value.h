#pragma once

#include "core/data/InputError.h"
#include "core/data/Number.h"

#include <vector>

namespace kp {

/// A value as the pad has it, where text is an expression, or as an expression gave it.
struct Value {
    enum class Kind { Absent, Number, Boolean, Text, List, Table, Resource };

    Kind kind = Kind::Absent;
    Number number; ///< a boolean's is 1 or 0
    QString text;  ///< or the name of a buffer, image or sampler
    std::vector<Value> items;
    QStringList keys; ///< of a table's items, in the file's order
    Place place;

    static Value ofNumber(Number number) { return {.kind = Kind::Number, .number = number}; }
    static Value ofBoolean(bool truth) { return {.kind = Kind::Boolean, .number = truth ? 1 : 0}; }
    static Value ofText(QString text, Place place = {})
    {
        return {.kind = Kind::Text, .text = std::move(text), .place = std::move(place)};
    }
    static Value ofResource(QString name) { return {.kind = Kind::Resource, .text = std::move(name)}; }
    static Value ofList(std::vector<Value> items) { return {.kind = Kind::List, .items = std::move(items)}; }
    static Value emptyTable() { return {.kind = Kind::Table}; }

    explicit operator bool() const { return kind != Kind::Absent; }
    bool isNumeric() const { return kind == Kind::Number || kind == Kind::Boolean; }
    bool isText() const { return kind == Kind::Text; }
    bool isList() const { return kind == Kind::List; }
    bool isTable() const { return kind == Kind::Table; }

    /// A table's item; an absent value if there is none.
    const Value& operator[](const QString& key) const;
    void insert(const QString& key, Value item);

    /// "a list", for messages.
    QString kindText() const;
    /// Throws InputError unless it is a number or a boolean.
    Number toNumber() const;
    /// Throws InputError unless it is a whole number from 0 up.
    std::uint64_t toCount() const;
};

/// As TOML, on one line.
QString toToml(const Value& value);
QString tomlString(const QString& text);
QString tomlKey(const QString& key);

} // namespace kp
