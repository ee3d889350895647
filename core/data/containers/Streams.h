#pragma once

#include "core/data/formats/StoredArray.h"

#include <QFile>

#include <functional>
#include <span>

namespace kp {

using StreamReader = std::function<Array(QIODevice& stream)>;

/// Lets `read` take its bytes from `pull`, which fills as much as there is and throws InputError. What it leaves is
/// pulled too, as a checksum comes last.
Array readPulled(const std::function<qint64(char* bytes, qint64 size)>& pull, const StreamReader& read);
/// From the file's position on. Bytes that are not compressed with gzip come as they are.
Array readUnzipped(QFile& file, const StreamReader& read);
/// Compresses with gzip what `write` gives.
void writeZipped(QIODevice& file, const std::function<void(QIODevice&)>& write);

/// For numbers that a library or a parser has put into memory.
template <class Numbers>
Array fromNumbers(const Numbers& numbers, const StoredGrid& grid, const ReadOptions& options)
{
    auto bytes = std::as_bytes(std::span(numbers));
    const auto pull = [&](char* to, qint64 size) {
        const auto part = bytes.first(std::min<std::size_t>(size, bytes.size()));
        std::ranges::copy(part, reinterpret_cast<std::byte*>(to));
        bytes = bytes.subspan(part.size());
        return std::ssize(part);
    };
    return readPulled(pull, [&](QIODevice& stream) { return readGrid(stream, grid, options); });
}

} // namespace kp
