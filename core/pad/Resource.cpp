#include "core/pad/Resource.h"

#include "core/data/Random.h"
#include "core/pad/Scope.h"
#include "core/pad/lua/LuaText.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace kp {
namespace {

std::uint64_t largestAllocation(const Scope& scope)
{
    const Value& limit = scope.inputs().device["max_mem_alloc_size"];
    return limit.isNumeric() ? limit.number.bits() : std::numeric_limits<std::uint64_t>::max();
}

QByteArray layoutKey(const TypePtr& type)
{
    QByteArray key = type ? phrase("%1 %2", type->name, type->sizeBytes).toUtf8() : QByteArray();
    for (const Leaf& leaf : type ? type->leaves : std::vector<Leaf>())
        key += phrase(" %1@%2", leaf.scalar.name(), leaf.offset).toUtf8();
    return type ? key + type->leafNames().join(' ').toUtf8() : key;
}

/// A flat size takes any shape with as many elements; two shapes must be the same, except that a text file has the
/// slices of a volume one below the other.
bool shapesAgree(const Extent& a, const Extent& b)
{
    return a.count() == b.count() &&
           (a.axes == b.axes || (a.dimensions == 3 && b.dimensions == 2 && a.width() == b.width()) ||
            a.dimensions == 1 || b.dimensions == 1);
}

/// What a size may name of its own: its data's axes, or else a width that is a number.
Value ownAxes(const MemorySpec& spec, const Array* data)
{
    Value axes = Value::emptyTable();
    for (std::size_t axis = 0; data && axis < 3; ++axis)
        axes.insert(std::array{"width", "height", "depth"}[axis], Value::ofNumber(data->extent().axes[axis]));
    if (!data && spec.size.items.size() > 1 && spec.size.items.front().isNumeric())
        axes.insert("width", spec.size.items.front());
    Value names = Value::emptyTable();
    if (!axes.keys.isEmpty())
        names.insert(spec.name, axes);
    return names;
}

bool mentions(const Value& value, const QString& name)
{
    return value.isText() && std::ranges::any_of(namesIn(value.text), [&](const NameUse& use) {
               return use.name == name && use.field.isEmpty() && !use.isIndexed && !use.isCalled;
           });
}

} // namespace

Array readPadFile(Scope& scope, const Value& file, const FilePart& part, ReadOptions options)
{
    options.maxBytes = largestAllocation(scope);
    options.array = part.array.text;
    options.isRaw = part.isRaw;
    if (part.skip)
        options.skip = scope.count(part.skip, "skip");
    if (part.take)
        options.take = scope.count(part.take, "take");
    return blame(file.place, {}, [&] { return scope.inputs().data->read(file.text, options); });
}

const Argument* Resource::firstArgument() const
{
    const Argument* voidPointer = nullptr;
    for (const LaunchSpec& launch : m_scope.pad().launches) {
        const KernelSignature* kernel = findNamed(m_scope.inputs().kernels, launch.kernel.text);
        for (std::size_t index = 0; kernel && index < kernel->args.size(); ++index) {
            const Argument& argument = kernel->args[index];
            const Value& given = givenArgument(launch, argument, index);
            if (argument.kind() != (m_spec.isImage ? Argument::Kind::Image : Argument::Kind::Buffer) ||
                !(given ? mentions(given, m_spec.name) : argument.padName() == m_spec.name))
                continue;
            if (!argument.isVoidPointer())
                return &argument;
            voidPointer = &argument;
        }
    }
    return voidPointer;
}

/// Null where only the data can tell.
TypePtr Resource::declaredType()
{
    const ScopeInputs& inputs = m_scope.inputs();
    const Argument* argument = firstArgument();
    if (m_spec.isImage) {
        if (!m_spec.format && argument && argument->typeName.contains("depth"))
            return ImageFormat::parse("DEPTH float").pixelType();
        return m_spec.format || !m_spec.file || !hasOwnPixelFormat(m_spec.file.text) || m_spec.part.isOfBytes()
                   ? ImageFormat::parse(m_spec.format ? m_spec.format.text : "RGBA float").pixelType()
                   : nullptr;
    }
    if (m_spec.type || (argument && !argument->isVoidPointer())) {
        const QString name = m_spec.type ? m_spec.type.text : argument->elementTypeName();
        const TypePtr type = findType(name, inputs.types);
        if (type && !type->leaves.empty())
            return type;
        if (inputs.isBuilt)
            throw InputError(phrase("%1: '%2' is not a type of OpenCL C or of the program", m_spec.title(), name),
                             m_spec.type ? m_spec.type.place : m_spec.place);
    }
    if (parent())
        return parent()->type();
    if (m_spec.file && (isKnownDataFile(m_spec.file.text) || argument || !inputs.isBuilt))
        return nullptr;
    if (!inputs.isBuilt)
        return ElementType::of(scalars::float64);
    throw InputError(phrase("%1 has no type: %2; give it one, such as type = \"float\"", m_spec.title(),
                            argument ? "its argument is a void pointer" : "no launch binds it to an argument"),
                     m_spec.place);
}

const TypePtr& Resource::type()
{
    if (!m_type) {
        const TypePtr declared = declaredType();
        m_type = declared ? declared : givenData().typePtr();
    }
    return m_type;
}

bool Resource::isFlat() const
{
    const Argument* argument = m_spec.isImage ? firstArgument() : nullptr;
    return m_spec.size.items.size() == 2 ||
           (m_spec.kind ? m_spec.kind.text == "2d" : argument && argument->imageKind() == "2d");
}

QByteArray Resource::fileKey(const TypePtr& type)
{
    const QString& path = m_spec.file.text;
    const QByteArray bytesKey = blame(m_spec.file.place, {}, [&] { return m_scope.inputs().data->keyOf(path); });
    return bytesKey +
           phrase(" %1 %2 %3 %4 %5 ", QFileInfo(path).completeSuffix(), m_spec.isImage, isFlat(), m_spec.part.isRaw,
                  m_spec.part.array.text)
               .toUtf8() +
           layoutKey(type) + m_scope.fingerprint(m_spec.part.skip) + m_scope.fingerprint(m_spec.part.take);
}

const Array& Resource::givenData()
{
    if (m_given.isNull()) {
        const Scope::Step step(m_scope, "the data of " + m_spec.name, m_spec.place);
        const TypePtr type = declaredType();
        if (m_spec.values)
            m_given = m_scope.fromValues(m_spec.values, type);
        else
            m_given = cached(fileKey(type), [&] {
                return readPadFile(m_scope, m_spec.file, m_spec.part,
                                   {.type = type, .forImage = m_spec.isImage, .wantsFirstPage = isFlat()});
            });
    }
    return m_given;
}

QString Resource::imageKind()
{
    if (m_spec.kind)
        return m_spec.kind.text;
    const Argument* argument = firstArgument();
    return argument ? argument->imageKind() : phrase("%1d", extent().dimensions);
}

Extent Resource::fitToImageKind(const Extent& extent)
{
    if (!m_spec.isImage || (!m_spec.kind && !firstArgument()))
        return extent;
    const QString kind = imageKind();
    Extent fitted = extent;
    fitted.dimensions = kind[0].digitValue() + (kind.endsWith("array") ? 1 : 0);
    if (std::any_of(extent.axes.begin() + std::min(fitted.dimensions, 3), extent.axes.end(),
                    [](std::uint64_t axis) { return axis != 1; }))
        throw InputError(
            phrase("a %1 image takes %2, but its size is %3", kind, counted(fitted.dimensions, "number"), extent));
    return fitted;
}

Extent Resource::findExtent()
{
    const bool hasData = m_spec.values || m_spec.file;
    if (!m_spec.size && !hasData && !parent())
        throw InputError("it needs a 'size'");
    if (!m_spec.size && hasData)
        return givenData().extent();
    const std::uint64_t room = parent() ? (parent()->sizeBytes() - offsetBytes()) / type()->sizeBytes : 0;
    const Extent extent =
        m_spec.size
            ? m_scope.extent(
                  m_spec.size, "the size of " + m_spec.title(),
                  ownAxes(m_spec, hasData && toToml(m_spec.size).contains(m_spec.name + '.') ? &givenData() : nullptr))
            : Extent(room);
    if (parent() && extent.count() > room) {
        throw InputError(phrase("its %1 elements do not fit in '%2', which has room for %3 after the offset", extent,
                                parent()->spec().name, room));
    }
    if (hasData && m_scope.inputs().isBuilt && !shapesAgree(extent, givenData().extent())) {
        throw InputError(phrase("its size is %1, but %2 has %3 elements of %4; correct the size or leave it out",
                                extent, m_spec.file ? m_spec.file.text : "'values'", givenData().extent(),
                                type()->name));
    }
    return extent;
}

const Extent& Resource::extent()
{
    if (!m_extent) {
        const Place& place = m_spec.size ? m_spec.size.place : m_spec.place;
        const Scope::Step step(m_scope, "the size of " + m_spec.name, place);
        m_extent = blame(place, m_spec.title(), [&] {
            const Extent extent = fitToImageKind(findExtent());
            const std::uint64_t bytes = extent.bytes(type()->sizeBytes);
            if (bytes == 0)
                throw InputError(phrase("its size is %1, but OpenCL needs at least one element", extent));
            if (const std::uint64_t limit = largestAllocation(m_scope); bytes > limit && m_scope.inputs().isBuilt) {
                throw InputError(phrase("%1 elements of %2 need %3, but the device allocates at most %4 at once; make "
                                        "it smaller or split it",
                                        extent, type()->name, bytesText(bytes, limit), bytesText(limit, bytes)));
            }
            return extent;
        });
    }
    return *m_extent;
}

Resource* Resource::parent()
{
    return m_spec.parent ? m_scope.resource(m_spec.parent.text) : nullptr;
}

std::uint64_t Resource::offsetBytes()
{
    if (!m_spec.offset)
        return 0;
    const std::uint64_t offset = m_scope.count(m_spec.offset, "the offset of " + m_spec.title());
    if (offset >= parent()->extent().count()) {
        throw InputError(phrase("%1: the offset %2 is past the end of '%3', which has %4", m_spec.title(), offset,
                                parent()->spec().name, counted(parent()->extent().count(), "element")),
                         m_spec.offset.place);
    }
    return offset * parent()->type()->sizeBytes;
}

const QByteArray& Resource::contentKey()
{
    if (m_contentKey.isEmpty()) {
        QByteArray key = layoutKey(type()) + phrase(" %1 %2 ", extent(), m_spec.name).toUtf8();
        const Scope::Step step(m_scope, "the contents of " + m_spec.name, m_spec.place);
        if (parent())
            key += parent()->contentKey() + QByteArray::number(static_cast<qulonglong>(offsetBytes()));
        for (const Value* source : {&m_spec.fill, &m_spec.values, &m_spec.random})
            key += m_scope.fingerprint(*source);
        m_contentKey = QCryptographicHash::hash(m_spec.file ? key + fileKey(type()) : key, QCryptographicHash::Sha1);
    }
    return m_contentKey;
}

Array Resource::cached(const QByteArray& key, const std::function<Array()>& make)
{
    ContentsCache* cache = m_scope.inputs().cache;
    if (!cache)
        return make();
    ContentsCache::Entry& entry = cache->entries[m_spec.name];
    if (entry.key != key) {
        entry = {}; // frees the old data before the new is made
        entry = {key, make()};
    }
    return entry.array;
}

Array Resource::computeContents()
{
    Array array(type(), extent());
    if (m_spec.fill)
        blame(m_spec.fill.place, m_spec.title(), [&] { m_scope.fill(array, m_spec.fill, extent()); });
    if (m_spec.random) {
        blame(m_spec.random.place, m_spec.title(), [&] {
            const Value random = m_scope.evaluate(m_spec.random);
            const auto given = [&](const char* key) {
                return random[key] ? std::optional(random[key].toNumber()) : std::nullopt;
            };
            std::uint64_t seed = seedFromName(m_spec.name);
            if (random["seed"])
                scalars::int64.store(reinterpret_cast<std::byte*>(&seed), *given("seed"));
            if (random["mean"] || random["stddev"])
                fillRandom(array,
                           NormalRandom{given("mean").value_or(0).toDouble(), given("stddev").value_or(1).toDouble()},
                           seed);
            else
                fillRandom(array, UniformRandom{given("min"), given("max")}, seed);
        });
    }
    return array;
}

void Resource::releaseInitial()
{
    m_releasedExtent = initial().extent();
    m_initial = m_given = {};
    if (ContentsCache* cache = m_scope.inputs().cache)
        cache->entries.erase(m_spec.name);
}

const Array& Resource::initial()
{
    if (m_releasedExtent) // making them again could read other buffers as the run has left them
        throw InputError(phrase(
            "the initial contents of '%1' were freed to save memory; write %1.initial in the check, and they stay",
            m_spec.name));
    if (m_initial.isNull()) {
        const QByteArray key = contentKey(); // this is what finds a formula that reads its own buffer
        if (parent())
            m_initial = parent()->initial().view(type(), extent(), offsetBytes());
        else if (m_spec.values || m_spec.file)
            m_initial = givenData().count() == extent().count() ? givenData().view(type(), extent()) : givenData();
        else
            m_initial = cached(key, [this] { return computeContents(); });
    }
    return m_initial;
}

const std::byte* Resource::read(std::uint64_t offset, std::uint64_t sizeBytes)
{
    return m_storage ? m_storage->read(offset, sizeBytes) : initial().data() + offset;
}

std::byte* Resource::write(std::uint64_t offset, std::uint64_t sizeBytes)
{
    if (!m_storage)
        throw InputError(phrase("only the host script can change '%1'", m_spec.name));
    return m_storage->write(offset, sizeBytes);
}

Array Resource::present()
{
    if (!m_storage)
        return initial();
    return {type(), extent(), {std::shared_ptr<std::byte>(), const_cast<std::byte*>(read(0, sizeBytes()))}};
}

void Resource::swapWith(Resource& other)
{
    std::swap(m_storage, other.m_storage);
    std::swap(m_extent, other.m_extent);
}

} // namespace kp
