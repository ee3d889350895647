#include "core/engine/Launcher.h"

#include "core/engine/ImageSupport.h"
#include "core/pad/Assignment.h"
#include "core/pad/PadReader.h"

#include <kernelpad/names.hpp>

namespace kp {
namespace {

const KernelSignature& signatureFor(const LaunchSpec& launch, const Scope& scope)
{
    const auto& kernels = scope.inputs().kernels;
    const KernelSignature* kernel = findNamed(kernels, launch.kernel.text);
    if (!kernel)
        throw InputError(phrase("the program has no kernel '%1'%2", launch.kernel.text,
                                suggestion(launch.kernel.text, namesOf(kernels))),
                         launch.kernel.place);
    return *kernel;
}

/// `{ raw = "0a000000" }`, unless the argument is a struct with a field of that name.
bool isRaw(const Value& value, const TypePtr& type)
{
    return value.keys.size() == 1 && value["raw"].isText() && !(type && type->member("raw"));
}

bool mentionsGroup(const Value& value)
{
    return value.text.contains(u"group") || std::ranges::any_of(value.items, mentionsGroup);
}

const char* thingFor(Argument::Kind kind)
{
    switch (kind) {
    case Argument::Kind::Buffer:
        return "buffer";
    case Argument::Kind::Image:
        return "image";
    case Argument::Kind::Sampler:
        return "sampler";
    default:
        return "param";
    }
}

} // namespace

Launcher::Launcher(int index, Scope& scope, BuiltProgram& program, const DeviceState& device, Instrument* instrument)
    : m_index(index), m_spec(scope.pad().launches[index]), m_scope(scope), m_signature(signatureFor(m_spec, scope)),
      m_kernel(program.kernels.at(m_signature.name)), m_context(device.context),
      m_limits(device.description, m_signature, program.text.options), m_subject(phrase("launch '%1'", m_spec.name)),
      m_instrument(m_kernel.getInfo<CL_KERNEL_NUM_ARGS>() > m_signature.args.size() ? instrument : nullptr)
{
    checkArgumentNames();
    for (const Argument& argument : m_signature.args) {
        const QString title = m_signature.hasArgumentInfo ? phrase("'%1' (%2)", argument.name, argument.typeName)
                                                          : toText(m_slots.size() + 1);
        m_slots.push_back({argument, argument.kind(), findType(argument.elementTypeName(), scope.inputs().types),
                           givenArgument(m_spec, argument, m_slots.size()), argument.padName(),
                           phrase("argument %1 of %2", title, m_subject)});
    }
}

void Launcher::checkArgumentNames() const
{
    const Value& args = m_spec.args;
    if (args.isList() ? args.items.size() != m_signature.args.size() : !m_signature.hasArgumentInfo) {
        throw InputError(
            phrase("%1: %2'args' must be a list of %3, by position", m_subject,
                   m_signature.hasArgumentInfo ? "" : "the driver gives no argument names for this binary, so ",
                   counted(m_signature.args.size(), "value")),
            args ? args.place : m_spec.place);
    }
    for (const QString& key : args.keys) {
        if (std::ranges::none_of(m_signature.args, [&](const Argument& argument) {
                return argument.name == key || argument.padName() == key;
            }))
            throw InputError(phrase("kernel '%1' has no argument '%2'%3", m_signature.name, key,
                                    suggestion(key, namesOf(m_signature.args))),
                             args[key].place);
    }
}

Value Launcher::valueFor(const Slot& slot, const Value& extra)
{
    if (isRaw(slot.given, slot.type))
        return slot.given;
    if (slot.given && !m_signature.hasArgumentInfo && slot.given["type"]) {
        Value typed = slot.given; // the type is a name, not an expression
        for (qsizetype index = 0; index < typed.keys.size(); ++index)
            typed.items[index] =
                typed.keys[index] == "type" ? typed.items[index] : m_scope.evaluate(typed.items[index], extra);
        return typed;
    }
    if (slot.given)
        return m_scope.evaluate(slot.given, extra);
    if (const Value& supplied = extra[slot.padName] ? extra[slot.padName] : extra[slot.argument.name])
        return supplied;
    if (slot.padName == u"time" || slot.padName == u"frame" || m_scope.declares(slot.padName))
        return m_scope.lookup(slot.padName);
    if (slot.kind == Argument::Kind::Local)
        throw InputError(phrase("it is not bound; give its size in the launch, as in args = { %1 = { count = 64 } }",
                                slot.argument.name));
    throw InputError(phrase("it is not bound; add a %1 '%2' to the pad, or give it in the launch's args",
                            thingFor(slot.kind), slot.padName));
}

Launcher::Slot Launcher::inferredSlot(const Slot& slot, Value& value)
{
    Slot inferred = slot;
    if (value.kind == Value::Kind::Resource) {
        const Resource* resource = m_scope.resource(value.text);
        inferred.kind = !resource                  ? Argument::Kind::Sampler
                        : resource->spec().isImage ? Argument::Kind::Image
                                                   : Argument::Kind::Buffer;
    } else if (isRaw(value, slot.type)) {
        inferred.kind = Argument::Kind::Value;
    } else if (value["type"]) {
        requireKeys(value, {"type", "value"}, "a typed argument");
        inferred.kind = Argument::Kind::Value;
        inferred.type = ElementType::builtIn(value["type"].text);
        value = Value(value["value"]);
    } else if (value.isTable()) {
        inferred.kind = value["null"] ? Argument::Kind::Buffer : Argument::Kind::Local;
    } else {
        const bool hasFraction = value.number.isReal() || std::ranges::any_of(value.items, [](const Value& item) {
                                     return item.number.isReal();
                                 });
        inferred.kind = Argument::Kind::Value;
        inferred.type =
            ElementType::builtIn((hasFraction ? "float" : "int") + (value.isList() ? toText(value.items.size()) : ""));
    }
    return inferred;
}

void Launcher::bindMemory(cl_uint position, const Slot& slot, const Value& value)
{
    const bool wantsImage = slot.kind == Argument::Kind::Image;
    if (!wantsImage && value.isTable() && value.keys == QStringList{"null"} && value["null"].number == 1) {
        m_kernel.setArg(position, sizeof(cl_mem), nullptr);
        if (m_transcript)
            m_transcribed.push_back({"null"});
        return;
    }
    Resource* resource = value.kind == Value::Kind::Resource ? m_scope.resource(value.text) : nullptr;
    if (!resource || resource->spec().isImage != wantsImage) {
        throw InputError(phrase("it needs %1, not %2", wantsImage ? "an image" : "a buffer or { null = true }",
                                resource ? "the " + resource->spec().title() : value.kindText()));
    }
    const Argument& argument = slot.argument;
    MemoryView& view = MemoryView::of(*resource);
    if (wantsImage && m_signature.hasArgumentInfo) {
        const Allocation::Shape& shape = view.allocation.shape();
        if (shape.imageKind != argument.imageKind())
            throw InputError(
                phrase("it needs a %1 image, but '%2' is %3", argument.imageKind(), value.text, shape.imageKind));
        if ((shape.access == u"read_only" && !argument.isReadOnly) ||
            (shape.access == u"write_only" && !argument.isWriteOnly))
            throw InputError(
                phrase("'%1' has access = \"%2\", which contradicts the argument", value.text, shape.access));
    }
    if (!wantsImage && slot.type && !fitsPointer(*resource->type(), *slot.type))
        throw InputError(
            phrase("it points to %1, but '%2' has the type %3", slot.type->name, value.text, resource->type()->name));
    if (argument.address == u"constant")
        m_limits.checkConstantBuffer(value.text, resource->sizeBytes());

    view.allocation.flush(view.name, view.log);
    m_bound.back().resource = resource;
    m_kernel.setArg(position, sizeof(cl_mem), &view.handle());
    if (m_transcript)
        m_transcribed.push_back({"object", {m_transcript->nameOf(view.handle())}});
    if (!argument.isReadOnly)
        m_written.push_back(&view);
    else if (!wantsImage)
        view.allocation.distrustHostCopy();
}

void Launcher::bindLocalMemory(cl_uint position, const Slot& slot, const Value& value)
{
    if (!value.isTable() || value.keys.size() != 1 || !(value["count"] || value["bytes"]))
        throw InputError(phrase("local memory takes { count = N } or { bytes = N }, not %1",
                                value.isTable() ? toToml(value) : value.kindText()));
    if (value["count"] && !slot.type)
        throw InputError("the size of its elements is unknown; use { bytes = N }");
    const std::uint64_t bytes = Extent(value.items.front().toCount()).bytes(value["count"] ? slot.type->sizeBytes : 1);
    if (bytes == 0)
        throw InputError("local memory needs at least one byte");
    m_localBytes += std::min<std::uint64_t>(bytes, INT64_MAX);
    m_limits.checkLocalMemory(m_localBytes);
    m_kernel.setArg(position, cl::Local(bytes));
    m_bound.back().localBytes = bytes;
    if (m_transcript)
        m_transcribed.push_back({"local", {}, {{bytes}}});
}

void Launcher::bindSampler(cl_uint position, const Value& value)
{
    const SamplerSpec* sampler =
        value.kind == Value::Kind::Resource ? findNamed(m_scope.pad().samplers, value.text) : nullptr;
    if (!sampler)
        throw InputError(phrase("it needs a sampler, not %1", value.kindText()));
    if (!m_samplers.contains(sampler->name))
        m_samplers[sampler->name] = makeSampler(m_context, *sampler);
    m_kernel.setArg(position, m_samplers[sampler->name]);
    m_bound.back().sampler = sampler;
    if (m_transcript) {
        m_transcript->declare(m_samplers[sampler->name](), sampler->name,
                              {"sampler",
                               {},
                               {{sampler->normalized}},
                               {"ADDRESS_" + sampler->address.toUpper(), "FILTER_" + sampler->filter.toUpper()}},
                              true);
        m_transcribed.push_back({"object", {m_transcript->nameOf(m_samplers[sampler->name]())}});
    }
}

void Launcher::bind(cl_uint position, const Slot& slot, const Value& value)
{
    m_bound.push_back({m_signature.args[position], slot.kind, slot.type});
    switch (slot.kind) {
    case Argument::Kind::Buffer:
    case Argument::Kind::Image:
        return bindMemory(position, slot, value);
    case Argument::Kind::Local:
        return bindLocalMemory(position, slot, value);
    case Argument::Kind::Sampler:
        return bindSampler(position, value);
    case Argument::Kind::Value:
    case Argument::Kind::Unsupported:
        break;
    }
    if (slot.kind == Argument::Kind::Unsupported || (!slot.type && !isRaw(value, slot.type)))
        throw InputError("a pad cannot bind an argument of this type");
    const QByteArray raw = QByteArray::fromHex(value["raw"].text.toLatin1());
    if (isRaw(value, slot.type) && (raw.isEmpty() || raw.size() * 2 != value["raw"].text.size() ||
                                    (slot.type && std::size_t(raw.size()) != slot.type->sizeBytes)))
        throw InputError(phrase("'raw' needs two hexadecimal digits for each of the argument's %1",
                                slot.type ? counted(slot.type->sizeBytes, "byte") : "bytes"));
    const TypePtr type =
        slot.type ? slot.type : ElementType::arrayOf(ElementType::of(scalars::uint8), raw.size(), "bytes");
    std::vector<std::byte> bytes(type->sizeBytes);
    if (isRaw(value, slot.type))
        std::ranges::transform(raw, bytes.begin(), [](char byte) { return static_cast<std::byte>(byte); });
    else
        storeValue(value, *type, bytes.data());
    m_kernel.setArg(position, bytes.size(), bytes.data());
    if (m_transcript)
        std::ranges::copy(
            bytes, m_transcribed.emplace_back(HostStep{.verb = "value", .data = Array(type, Extent(1))}).data.data());
}

Value Launcher::withGroup(Value extra)
{
    if (m_spec.local && !extra["group"] && !m_scope.declares("group") &&
        std::ranges::any_of(std::array{&m_spec.global, &m_spec.offset, &m_spec.args, &m_spec.bytes, &m_spec.flops},
                            [](const Value* value) { return mentionsGroup(*value); })) {
        if (!extra)
            extra = Value::emptyTable();
        extra.insert("group", Scope::groupValue(m_scope.extent(m_spec.local, m_subject + ", local size", extra)));
    }
    return extra;
}

void Launcher::enqueue(const Value& fromScript, EventLog& log, LaunchTotal& total)
{
    const Value extra = withGroup(fromScript);
    const Extent global = m_scope.extent(m_spec.global, m_subject + ", global size", extra);
    if (global.count() == 0)
        return;
    Extent local;
    if (m_spec.local) {
        local = m_scope.extent(m_spec.local, m_subject + ", local size", extra);
    } else if (m_signature.requiredSize[0] != 0) {
        local.axes = m_signature.requiredSize;
        local.dimensions = std::max(global.dimensions, local.depth() > 1 ? 3 : local.height() > 1 ? 2 : 1);
    }
    const bool hasLocal = m_spec.local || local.count() > 0;
    const Extent offset = m_spec.offset ? m_scope.extent(m_spec.offset, m_subject + ", offset", extra) : Extent();
    blame(m_spec.local ? m_spec.local.place : m_spec.global.place, m_subject, [&] {
        m_limits.checkGlobalSize(global, m_spec.offset ? std::optional(offset) : std::nullopt, hasLocal);
        if (hasLocal)
            m_limits.checkLocalSize(global, local);
        m_limits.checkLocalMemory(0);
    });

    m_bound.clear();
    m_localBytes = 0;
    m_written.clear();
    m_transcript = log.transcript();
    m_transcribed.clear();
    for (cl_uint position = 0; position < m_slots.size(); ++position) {
        const Slot& slot = m_slots[position];
        blame(slot.given ? slot.given.place : m_spec.place, slot.subject, [&] {
            Value value = valueFor(slot, extra);
            try {
                if (m_signature.hasArgumentInfo)
                    bind(position, slot, value);
                else
                    bind(position, inferredSlot(slot, value), value);
            } catch (const cl::Error& error) {
                throw InputError(toText(kernelpad::describe(error)));
            }
        });
    }

    total.bytes += m_scope.real(m_spec.bytes, m_subject, 0, extra);
    total.flops += m_scope.real(m_spec.flops, m_subject, 0, extra);
    try {
        BoundLaunch launch{m_index,
                           m_signature,
                           m_kernel,
                           std::move(m_bound),
                           global,
                           local,
                           m_spec.offset ? std::optional(offset) : std::nullopt,
                           total.runs + 1};
        if (m_instrument)
            m_instrument->prepare(launch);
        launch.enqueue(log.queue(), log.addLaunch(m_index));
    } catch (const cl::Error& error) {
        const QString advice =
            local.count() > m_signature.workGroupSize
                ? phrase(
                      "; the driver promises groups of only %1 work-items for this kernel, so try a smaller local size",
                      m_signature.workGroupSize)
                : QString();
        throw Failure{Status::RunFailed, phrase("%1: %2%3", m_subject, kernelpad::describe(error), advice),
                      m_spec.place};
    }
    if (m_transcript) {
        const auto axesOf = [](const Extent& extent, bool isGiven) {
            return std::vector<std::uint64_t>(extent.axes.begin(),
                                              extent.axes.begin() + (isGiven ? extent.dimensions : 0));
        };
        m_transcript->add(
            {"launch",
             {},
             {axesOf(global, true), axesOf(local, hasLocal), axesOf(offset, static_cast<bool>(m_spec.offset))},
             {m_signature.name},
             {},
             m_transcribed});
    }
    if (total.runs++ == 0) {
        total.global = global;
        total.local = local;
    }
    for (MemoryView* view : m_written) {
        view->allocation.markChanged();
        view->workGroup = local;
    }
}

} // namespace kp
