#include "core/protocol/Wire.h"

#include "core/protocol/system/SharedMemory.h"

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
KP_FIELDS(Program, source, options, binary, headers)
KP_FIELDS(BuildRequest, device, program, wantsBinary)
KP_FIELDS(BuildReply, isBuilt, log, kernels, binary, durationNs, wasCached)
KP_FIELDS(CheckSite, place, access, detail, related)
KP_FIELDS(CheckedObject, name, elementBytes, dimensions, imageFormat, variable, space, pixelBytes, hasDoubles)
KP_FIELDS(CheckTable, sites, objects, localCells, gaps, logRecords, finestBytes, mayDropConst, ordersByAtomics,
          ordersSubGroups)
KP_FIELDS(FaultReport, faults, objects, gaps)
KP_FIELDS(Breakpoint, place, condition)
KP_FIELDS(PadElement, memory, at)
KP_FIELDS(StepSite, place, endColumn, function, setsUpLoop)
KP_FIELDS(TracedVariable, name, kind, typeName, type, dimensions, scope)
KP_FIELDS(TraceTable, steps, loops, functions, functionPlaces, variables, reach)
KP_FIELDS(TracedMemory, object, type, isLocal)
KP_FIELDS(Trace, item, global, offset, element, hasOtherWriters, objects, memories, words, isInSharedMemory)
KP_FIELDS(WatchedExpression, place, lengthBytes, text, type, kernels)
KP_FIELDS(WatchedRun, expressions, pass, run, group)
KP_FIELDS(WatchReport, title, place, pass, runs, first, local, firstOfGroup, groups, isTableCut)
KP_FIELDS(CheckedRun, sanitizes, isQuick, table)
KP_FIELDS(TracedRun, item, element, breakpoints, marksNans, mostSteps, checks, reach)
KP_FIELDS(ProfileSite, kind, place, counter, branch, function, callee, work)
KP_FIELDS(ProfileTable, counters, sites, kernels, independentKernels)
KP_FIELDS(SampleRequest, firstItem, offsets)
KP_FIELDS(Tally, counter, object, counts, sample)
KP_FIELDS(LaunchProfile, tallies, global, local, isLocalAssumed, runs, countedRuns, groups, countedGroups, items, error)
KP_FIELDS(Profile, launches, touches)
KP_FIELDS(ProfiledRun, lanes, touches, checks, table)
KP_FIELDS(FlippedRun, memory)
KP_FIELDS(Sending, allWritten, names, wantsPreviews, keepsTheRest)
KP_FIELDS(RunOptions, mode, animation, frames, runsChecks, wanted, wantsReferenceData, sending)
KP_FIELDS(DataFile, path, problem, key, sizeBytes, stamp)
KP_FIELDS(RunRequest, device, program, pad, script, types, options, dataFiles, knownInitials)
KP_FIELDS(MemoryResult, name, isImage, isWritten, show, type, extent, contents, initial, initialExtent, initialKey,
          workGroup, origin, presence, absence, delivery, statistics, firstElements)
KP_FIELDS(CheckResult, name, place, passed, message, memory, start, count, tolerance, comparison, expected)
KP_FIELDS(Finding, kind, message, buffer, place, element, repeats, workItem, access, otherPlace)
KP_FIELDS(CommandEvent, name, command, timesNs)
KP_FIELDS(LaunchTotal, name, isReference, runs, deviceNs, bytes, flops, global, local, samplesNs)
KP_FIELDS(HostStep, verb, names, numbers, words, data, arguments)
KP_FIELDS(SliderRange, name, min, step, steps, value, isInteger)
KP_FIELDS(RunResult, memories, checks, findings, faults, events, droppedEvents, launches, hasDeviceTimes, launchWallNs,
          wallSamplesNs, watches, trace, profile, animation, device, transcript, sliders, machine, keptAs,
          hasChangedNothing)
KP_FIELDS(TypesRequest, program, device, names)
KP_FIELDS(TypesReply, types, problems)
KP_FIELDS(CodeRequest, topic, program, device, place, name)
KP_FIELDS(Completion, text, detail)
KP_FIELDS(Inclusion, place, name, isTest)
KP_FIELDS(Renaming, oldName, places, unsure, kernel, isArgument, refusal)
KP_FIELDS(CodeReply, text, completions, definition, inclusions, renaming)
KP_FIELDS(GapsRequest, program, device)
KP_FIELDS(Gap, kind, name, values, arguments, isArraySize, mayBeTypo)
KP_FIELDS(GapsReply, errors, gaps, kernels)
KP_FIELDS(GuessRequest, program, device, kernel, types, macroParams, choices)
KP_FIELDS(GuessNote, reason, isDoubtful)
KP_FIELDS(LaunchGuess::Binding, argument, path, value, notes, isRead, isWritten)
KP_FIELDS(LaunchGuess::Alternative, choices, memories, changesFlow, changesArithmetic)
KP_FIELDS(LaunchGuess, kernel, global, local, offset, notes, bindings, alternatives)
KP_FIELDS(InstrumentRequest, program, device, driverMacros, kernels, mode)
KP_FIELDS(InstrumentReply, source, macroGuards, parseError, table, traceTable, profileTable, watched)
KP_FIELDS(Activity, text, stage, faults, trace)
KP_FIELDS(Failure, status, message, place)
KP_FIELDS(Answer, reply, printed, errors, hasDied, lastActivity)
KP_FIELDS(DriverProblem, driver, message, mayHideDevices, machine)
KP_FIELDS(ListedPlatform, description, library, indexInDriver, machine)
KP_FIELDS(DeviceList, platforms, problems)
KP_FIELDS(BulkPart, bytes)
KP_FIELDS(EngineCall, library, request, timeoutMs)
KP_FIELDS(FetchCall, keptResult, names)
KP_FIELDS(BlobWanted, key)

#undef KP_FIELDS

/// Goes through a message in one order for both directions, so that writing and reading cannot disagree.
class Wire {
public:
    explicit Wire(std::function<std::uint64_t(const Array&)> place) : m_place(std::move(place)) {}
    Wire(QByteArray bytes, std::vector<PlacedArray>* arrays, std::uint64_t maxArrayBytes)
        : m_isReading(true), m_bytes(std::move(bytes)), m_arrays(arrays), m_maxArrayBytes(maxArrayBytes)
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
        } else if constexpr (std::is_empty_v<T>) {
            return;
        } else if constexpr (std::is_trivially_copyable_v<T>) {
            raw(&value, sizeof value);
            if constexpr (std::is_same_v<T, Status>)
                require(value >= Status::Ok && value <= Status::Stopped);
            if constexpr (std::is_same_v<T, Finding::Kind>)
                require(value <= Finding::Kind::BadConversion);
            if constexpr (std::is_same_v<T, Finding::Access>)
                require(value <= Finding::Access::Write);
            if constexpr (std::is_same_v<T, Fault>)
                require(value.kind <= Fault::Kind::NothingToAwait);
            if constexpr (std::is_same_v<T, MemorySpace>)
                require(value <= MemorySpace::Generic);
            if constexpr (std::is_same_v<T, CommandKind>)
                require(value <= CommandKind::Read);
            if constexpr (std::is_same_v<T, Extent>)
                require(value.dimensions >= 0 && value.dimensions <= 3);
        } else {
            require(++m_depth < 200);
            std::apply([&](auto&... fields) { (transfer(fields), ...); }, fieldsOf(value));
            --m_depth;
            if constexpr (std::is_same_v<T, Value>)
                require(value.kind >= Value::Kind::Absent && value.kind <= Value::Kind::Resource &&
                        std::ssize(value.keys) == (value.isTable() ? std::ssize(value.items) : 0));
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

    template <class T>
    void transfer(QMap<QString, T>& map)
    {
        std::vector<std::pair<QString, T>> entries(map.constKeyValueBegin(), map.constKeyValueEnd());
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
        require(type->shape != ElementType::Shape::Union || !type->members.empty());
        for (const Member& member : type->members)
            require(member.offset <= type->sizeBytes && member.type->sizeBytes <= type->sizeBytes - member.offset);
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
        std::uint64_t place = m_isReading ? 0 : m_place(array);
        transfer(type);
        transfer(extent);
        transfer(place);
        if (m_isReading) {
            require(m_arrays && extent.dimensions >= 1 && !type->leaves.empty() &&
                    extent.bytes(type->sizeBytes) <= m_maxArrayBytes);
            array = Array::recycled(type, extent);
            m_arrays->push_back({place, array});
        }
    }

private:
    static void require(bool condition)
    {
        if (!condition)
            throw damagedMessage();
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
    std::function<std::uint64_t(const Array&)> m_place;
    std::vector<PlacedArray>* m_arrays = nullptr;
    std::uint64_t m_maxArrayBytes = 0;
};

} // namespace

QByteArray protocolVersion()
{
    return KERNELPAD_PROTOCOL;
}

template <class Message>
QByteArray encode(const Message& message, const std::function<std::uint64_t(const Array&)>& place)
{
    Wire wire(place);
    wire.transfer(const_cast<Message&>(message)); // writing changes nothing
    return wire.bytes();
}

template <class Message>
Message decode(const QByteArray& bytes, std::vector<PlacedArray>* arrays, std::uint64_t maxArrayBytes)
{
    Message message;
    Wire(bytes, arrays, maxArrayBytes).transfer(message);
    return message;
}

template QByteArray encode(const Request&, const std::function<std::uint64_t(const Array&)>&);
template QByteArray encode(const ToFarSide&, const std::function<std::uint64_t(const Array&)>&);
template QByteArray encode(const FromFarSide&, const std::function<std::uint64_t(const Array&)>&);
template Request decode(const QByteArray&, std::vector<PlacedArray>*, std::uint64_t);
template ToFarSide decode(const QByteArray&, std::vector<PlacedArray>*, std::uint64_t);
template FromFarSide decode(const QByteArray&, std::vector<PlacedArray>*, std::uint64_t);

QByteArray encodeReply(const Reply& reply, SharedMemory& memory)
{
    return encode(reply, [&](const Array& array) { return memory.place({array.data(), array.sizeBytes()}); });
}

Reply decodeReply(const QByteArray& bytes, const SharedMemory& memory)
{
    constexpr std::uint64_t worthGivingBackBytes = 1 << 20;
    std::vector<PlacedArray> arrays;
    auto reply = decode<Reply>(bytes, &arrays, memory.sizeBytes());
    for (auto own = arrays.begin(); own != arrays.end(); ++own) {
        const std::uint64_t size = own->array.sizeBytes();
        const auto overlaps = [&](const PlacedArray& other) {
            return other.place < own->place + size && own->place < other.place + other.array.sizeBytes();
        };
        const bool isLastUse = size > worthGivingBackBytes && std::none_of(own + 1, arrays.end(), overlaps);
        if (!memory.copyOut(own->place, {own->array.data(), size}, isLastUse))
            throw damagedMessage();
    }
    return reply;
}

} // namespace kp
