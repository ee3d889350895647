#pragma once

#include "core/data/Array.h"
#include "core/data/ImageFormat.h"
#include "core/data/formats/DataFile.h"
#include "core/pad/Pad.h"

#include <functional>

namespace kp {

class Scope;
struct Argument;

/// The present contents of a buffer or an image during a run. Pointers are good until the next call or command.
class Storage {
public:
    virtual ~Storage() = default;
    virtual const std::byte* read(std::uint64_t offset, std::uint64_t sizeBytes) = 0;
    virtual std::byte* write(std::uint64_t offset, std::uint64_t sizeBytes) = 0;
};

/// A buffer or an image of a pad: its type, size and initial contents, each worked out on first use.
class Resource {
public:
    Resource(Scope& scope, const MemorySpec& spec) : m_scope(scope), m_spec(spec) {}

    const MemorySpec& spec() const { return m_spec; }
    const TypePtr& type();
    /// The present size, which `swap` changes.
    const Extent& extent();
    std::uint64_t sizeBytes() { return extent().bytes(type()->sizeBytes); }
    const Array& initial();
    /// Frees them, also in the cache. Nothing may ask for them afterwards.
    void releaseInitial();
    /// The size of the initial contents, also once they are released.
    Extent initialExtent() { return m_releasedExtent ? *m_releasedExtent : initial().extent(); }
    /// Equal keys mean equal initial contents.
    const QByteArray& contentKey();
    bool startsAtZero() const
    {
        return !m_spec.fill && !m_spec.values && !m_spec.random && !m_spec.file && !m_spec.parent;
    }

    ImageFormat imageFormat() { return ImageFormat::parse(type()->name); }
    QString imageKind();

    /// Null unless this is a sub-buffer.
    Resource* parent();
    std::uint64_t offsetBytes();

    /// Until storage is attached, the present contents are the initial ones. It must outlive its use here.
    void attach(Storage* storage) { m_storage = storage; }
    Storage* storage() const { return m_storage; }
    const std::byte* read(std::uint64_t offset, std::uint64_t sizeBytes);
    std::byte* write(std::uint64_t offset, std::uint64_t sizeBytes);
    /// All of the present contents, good until the next command.
    Array present();
    /// Exchanges storage and size; the initial contents stay with the name.
    void swapWith(Resource& other);

private:
    const Argument* firstArgument() const;
    TypePtr declaredType();
    Extent findExtent();
    Extent fitToImageKind(const Extent& extent);
    /// What `values` or `file` gives, in its own size.
    const Array& givenData();
    /// Whether the pad or the kernel says that it has two dimensions.
    bool isFlat() const;
    QByteArray fileKey(const TypePtr& type);
    Array computeContents();
    Array cached(const QByteArray& key, const std::function<Array()>& make);

    Scope& m_scope;
    const MemorySpec& m_spec;
    TypePtr m_type;
    std::optional<Extent> m_extent;
    Array m_given;
    Array m_initial;
    std::optional<Extent> m_releasedExtent;
    QByteArray m_contentKey;
    Storage* m_storage = nullptr;
};

/// Reads a `file` with its `skip` and `take`, for a buffer, an image or a check.
Array readPadFile(Scope& scope, const Value& file, const FilePart& part, ReadOptions options);

} // namespace kp
