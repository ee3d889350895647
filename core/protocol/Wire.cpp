#include "core/protocol/Wire.h"

#include "core/protocol/System.h"

#include <cstring>

namespace kp {
namespace {

// The structured binding fails to compile when a struct gains a member that is not listed here.
#define KP_FIELDS(Type, ...)                                                                                           \
    auto fieldsOf(Type& whole)                                                                                         \
    {                                                                                                                  \
        auto& [__VA_ARGS__] = whole;                                                                                   \
        return std::tie(__VA_ARGS__);                                                                                  \
    }

KP_FIELDS(Place, file, line, column)
KP_FIELDS(Value, kind, number, text, items, keys, place)
KP_FIELDS(Member, name, offset, type)
KP_FIELDS(ElementType, name, shape, sizeBytes, members, leaves, enumerators)
KP_FIELDS(Argument, name, typeName, address, isReadOnly, isWriteOnly)
KP_FIELDS(KernelSignature, name, args, hasInfo, workGroupSize, multiple, requiredSize, localBytes, privateBytes)
KP_FIELDS(Overrides, params, files, include, defines)
KP_FIELDS(PadSource, path, text, overrides)
KP_FIELDS(EmbeddedText, text, start, keepsLines)
KP_FIELDS(Property, name, group, label, content, text)
KP_FIELDS(Properties, rows)
KP_FIELDS(ImageFormatSet, kind, access, formats)
KP_FIELDS(DeviceDescription, properties, imageFormats)
KP_FIELDS(PlatformDescription, properties, devices)
KP_FIELDS(ProbeRequest, library, wantsImageFormats)
KP_FIELDS(ProbeReply, libraryPath, platforms)
KP_FIELDS(ProgramText, source, options, binary)
KP_FIELDS(BuildRequest, device, program, wantsBinary)
KP_FIELDS(BuildReply, isBuilt, log, kernels, binary, durationNs, wasCached)
KP_FIELDS(Recording, name, type, pass, run)
KP_FIELDS(RunOptions, animation, frames, wanted, wantsReferenceData, runsChecks, samples, isSanitizing, flipped,
          recording, wantsTranscript)
KP_FIELDS(RunRequest, device, program, pad, script, types, options, knownInitials)
KP_FIELDS(MemoryResult, name, isImage, isWritten, show, type, extent, contents, initial, initialExtent, initialKey,
          workGroup, origin, presence, absence)
KP_FIELDS(CheckResult, name, place, passed, message, memory, start, count, tolerance, comparison, expected)
KP_FIELDS(Finding, kind, message, buffer, place, element, repeats)
KP_FIELDS(CommandEvent, name, command, timesNs)
KP_FIELDS(LaunchTotal, name, isReference, runs, deviceNs, bytes, flops, global, local, samplesNs)
KP_FIELDS(HostStep, verb, names, numbers, words, data, arguments)
KP_FIELDS(SliderRange, name, min, step, steps, value, isInteger)
KP_FIELDS(RunResult, memories, checks, findings, events, droppedEvents, launches, hasDeviceTimes, launchWallNs,
          recordableRuns, device, transcript, sliders)
KP_FIELDS(TypesRequest, program, device, names)
KP_FIELDS(TypesReply, types, problems)
KP_FIELDS(CodeRequest, topic, program, device, place, lengthBytes, name)
KP_FIELDS(Completion, text, detail)
KP_FIELDS(CodeReply, text, completions, definition, instrumented, recording)
KP_FIELDS(Activity, text)
KP_FIELDS(Failure, status, message, place)

#undef KP_FIELDS

/// Goes through a message in one order for both directions, so that writing and reading cannot disagree.
class Wire {
public:
    explicit Wire(SharedMemory* target) : m_target(target) {}
    Wire(QByteArray bytes, const SharedMemory* source) : m_isReading(true), m_bytes(std::move(bytes)), m_source(source)
    {
    }

    const QByteArray& bytes() const { return m_bytes; }

    template <class T>
    void transfer(T& value)
    {
        if constexpr (std::is_same_v<T, bool>) {
            auto byte = static_cast<std::uint8_t>(value);
            raw(&byte, 1);
            if (m_isReading)
                value = byte != 0;
        } else if constexpr (std::is_trivially_copyable_v<T>) {
            raw(&value, sizeof value);
            if constexpr (std::is_same_v<T, Status>)
                require(value >= Status::Ok && value <= Status::Stopped);
            if constexpr (std::is_same_v<T, Extent>)
                require(value.dimensions >= 0 && value.dimensions <= 3);
        } else {
            require(++m_depth < 200);
            std::apply([&](auto&... fields) { (transfer(fields), ...); }, fieldsOf(value));
            --m_depth;
        }
    }

    void transfer(QByteArray& bytes) { transferContiguous(bytes); }
    void transfer(QString& text) { transferContiguous(text); }
    void transfer(QStringList& list) { transferEach(list); }

    template <class T>
    void transfer(std::vector<T>& list)
    {
        transferEach(list);
    }

    template <class First, class Second>
    void transfer(std::pair<First, Second>& pair)
    {
        transfer(pair.first);
        transfer(pair.second);
    }

    void transfer(TypeTable& table)
    {
        std::vector<std::pair<QString, TypePtr>> entries(table.begin(), table.end());
        transfer(entries);
        if (m_isReading)
            table = {entries.begin(), entries.end()};
    }

    void transfer(QMap<QString, QString>& map)
    {
        std::vector<std::pair<QString, QString>> entries(map.constKeyValueBegin(), map.constKeyValueEnd());
        transfer(entries);
        for (std::size_t index = 0; m_isReading && index < entries.size(); ++index)
            map.insert(entries[index].first, entries[index].second);
    }

    template <class T>
    void transfer(std::optional<T>& optional)
    {
        if (length(optional.has_value()))
            transfer(m_isReading ? optional.emplace() : *optional);
    }

    template <class... Alternatives>
    void transfer(std::variant<Alternatives...>& variant)
    {
        std::size_t index = variant.index();
        transfer(index);
        require(index < sizeof...(Alternatives));
        if (m_isReading) {
            std::size_t candidate = 0;
            ((candidate++ == index ? void(variant.template emplace<Alternatives>()) : void()), ...);
        }
        std::visit([&](auto& value) { transfer(value); }, variant);
    }

    void transfer(TypePtr& pointer)
    {
        if (!m_isReading)
            return transfer(const_cast<ElementType&>(*pointer));
        const auto type = std::make_shared<ElementType>();
        transfer(*type);
        for (const Leaf& leaf : type->leaves) {
            const Scalar& scalar = leaf.scalar;
            require(scalar.encoding <= Scalar::Encoding::Snorm && std::has_single_bit(scalar.bytes) &&
                    scalar.bytes <= 8 && scalar.shift + scalar.bits() <= scalar.bytes * 8 &&
                    leaf.offset < type->sizeBytes && scalar.bytes <= type->sizeBytes - leaf.offset);
        }
        pointer = type;
    }

    void transfer(Array& array)
    {
        if (!length(!array.isNull()))
            return;
        TypePtr type = array.typePtr();
        Extent extent = array.extent();
        std::uint64_t offset = m_isReading ? 0 : m_target->place({array.data(), array.sizeBytes()});
        transfer(type);
        transfer(extent);
        transfer(offset);
        if (m_isReading) {
            require(m_source && extent.dimensions >= 1 && extent.dimensions <= 3 && !type->leaves.empty() &&
                    extent.bytes(type->sizeBytes) <= m_source->sizeBytes());
            array = Array::recycled(type, extent);
            m_arrays.emplace_back(offset, array);
        }
    }

    /// After the last transfer, when it is known which bytes several arrays share.
    void fillArrays()
    {
        for (auto own = m_arrays.begin(); own != m_arrays.end(); ++own) {
            const auto overlaps = [&](const auto& other) {
                return other.first < own->first + own->second.sizeBytes() &&
                       own->first < other.first + other.second.sizeBytes();
            };
            require(m_source->copyOut(own->first, {own->second.data(), own->second.sizeBytes()},
                                      own->second.sizeBytes() > (1 << 20) &&
                                          std::none_of(own + 1, m_arrays.end(), overlaps)));
        }
    }

private:
    static void require(bool condition)
    {
        if (!condition)
            throw Failure{Status::Crashed,
                          "the engine sent a damaged message; a kernel may have written outside its buffers"};
    }

    void raw(void* data, std::size_t size)
    {
        if (!m_isReading) {
            m_bytes.append(static_cast<const char*>(data), static_cast<qsizetype>(size));
            return;
        }
        require(size <= m_bytes.size() - m_at);
        std::memcpy(data, m_bytes.constData() + std::exchange(m_at, m_at + size), size);
    }

    /// Each item takes at least a byte, so a length can be checked before memory is taken for it.
    std::size_t length(std::size_t count)
    {
        transfer(count);
        require(!m_isReading || count <= m_bytes.size() - m_at);
        return count;
    }

    template <class List>
    void transferContiguous(List& list)
    {
        const std::size_t count = length(list.size());
        if (m_isReading)
            list.resize(count);
        if (count > 0)
            raw(const_cast<typename List::value_type*>(list.constData()), count * sizeof(typename List::value_type));
    }

    template <class List>
    void transferEach(List& list)
    {
        const std::size_t count = length(list.size());
        for (std::size_t index = 0; index < count; ++index)
            transfer(m_isReading ? list.emplace_back()
                                 : const_cast<typename List::value_type&>(std::as_const(list)[index]));
    }

    bool m_isReading = false;
    QByteArray m_bytes;
    std::size_t m_at = 0;
    int m_depth = 0;
    std::vector<std::pair<std::uint64_t, Array>> m_arrays; // with their offsets
    SharedMemory* m_target = nullptr;
    const SharedMemory* m_source = nullptr;
};

template <class Message>
QByteArray encodeMessage(const Message& message, SharedMemory* memory)
{
    Wire wire(memory);
    wire.transfer(const_cast<Message&>(message)); // writing changes nothing
    return wire.bytes();
}

template <class Message>
Message decodeMessage(const QByteArray& bytes, const SharedMemory* memory)
{
    Message message;
    Wire wire(bytes, memory);
    wire.transfer(message);
    wire.fillArrays();
    return message;
}

} // namespace

QByteArray encode(const Request& request)
{
    return encodeMessage(request, nullptr);
}

Request decodeRequest(const QByteArray& bytes)
{
    return decodeMessage<Request>(bytes, nullptr);
}

QByteArray encode(const Reply& reply, SharedMemory& memory)
{
    return encodeMessage(reply, &memory);
}

Reply decodeReply(const QByteArray& bytes, const SharedMemory& memory)
{
    return decodeMessage<Reply>(bytes, &memory);
}

} // namespace kp
