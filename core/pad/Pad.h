#pragma once

#include "core/pad/Value.h"

#include <QMap>

#include <algorithm>

namespace kp {

// A pad as it was written: docs/pads.md explains each key. Expressions are not evaluated, and paths are absolute.

/// Source or script text that stands in the pad itself.
struct EmbeddedText {
    QString text;
    Place start;
    /// False where lines come from "\n" in a string on one line.
    bool keepsLines = false;

    Place placeOf(int line, int column) const;
};

struct ProgramSpec {
    std::vector<Value> sources;
    Value embedded; ///< which program of a host file
    EmbeddedText code;
    std::vector<Value> include;
    QStringList without; ///< headers that count as empty if they are not found
    Value defines = Value::emptyTable();
    Value options;
    Value binary;
};

struct ParamSpec {
    QString name;
    Value value, min, max, step, tune;
};

/// Which part of a data file is meant, and how it is read.
struct FilePart {
    Value skip, take, array;
    bool isRaw = false;

    /// Whether the file's format is set aside, unless that is text.
    bool isOfBytes() const { return isRaw || skip || take; }
};

/// A buffer or an image.
struct MemorySpec {
    QString name;
    Place place;
    bool isImage = false;
    Value size, type, format, kind;
    Value fill, values, random, file;
    FilePart part;
    Value parent, offset;
    QString access, memory, show;
    bool keep = false;
    bool isUndefined = false; ///< it starts as zeros, but to Sanitize as never written

    /// "buffer 'x'".
    QString title() const { return phrase("%1 '%2'", isImage ? "image" : "buffer", name); }
};

struct SamplerSpec {
    QString name;
    bool normalized = false;
    QString address, filter;
};

struct LaunchSpec {
    QString name;
    Place place;
    Value kernel, global, local, offset, args, bytes, flops;
    bool isReference = false;
};

struct CheckSpec {
    QString name;
    Place place;
    Value of, equals, values, file;
    FilePart part;
    Value start, count, atol, rtol, ulp, that;
    bool isExact = false;
};

struct Pad {
    static constexpr int newestFormat = 1;

    QString path;
    ProgramSpec program;
    std::vector<ParamSpec> params;
    std::vector<MemorySpec> memories;
    std::vector<SamplerSpec> samplers;
    std::vector<LaunchSpec> launches;
    std::optional<EmbeddedText> script;
    Value scriptFile;
    std::vector<CheckSpec> checks;
    std::vector<Value> tuneWhere;

    /// Params, buffers, images and samplers share one namespace.
    QStringList names() const;
    QStringList dataFiles() const;
    /// Those, the script and the binary.
    QStringList otherFiles() const;
};

/// The words that keys of a fixed choice take; the first is the default where there is one.
namespace choices {
inline const QStringList access{"read_write", "read_only", "write_only"};
inline const QStringList memory{"device", "pinned", "host"};
inline const QStringList show{"table", "plot", "image", "points"};
inline const QStringList imageKind{"1d", "2d", "3d", "1d_array", "2d_array", "1d_buffer"};
inline const QStringList address{"clamp_to_edge", "none", "clamp", "repeat", "mirrored_repeat"};
inline const QStringList filter{"nearest", "linear"};
inline const QStringList contents{"fill", "values", "random", "file"};
inline const QStringList filePart{"skip", "take", "array", "raw"};
} // namespace choices

inline const QString padEnding = ".pad.toml";
bool isPadPath(const QString& path);
/// NAME.pad.toml beside NAME.cl.
QString padPathFor(const QString& sourcePath);

/// The item with this `name`, or null.
template <class Items>
auto* findNamed(Items& items, const QString& name)
{
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
    return found == items.end() ? nullptr : &*found;
}

template <class Items>
QStringList namesOf(const Items& items)
{
    QStringList names;
    for (const auto& item : items)
        names.append(item.name);
    return names;
}

} // namespace kp
