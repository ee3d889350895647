#include "ui/form/PadModel.h"

#include "core/client/host/HostPrograms.h"

#include "core/pad/TomlValues.h"

namespace kp {
namespace {

Value memberOf(const Value& whole, const ElementType& type, std::size_t index)
{
    if (whole.isTable())
        return whole[type.members[index].name];
    if (!whole.isList())
        return whole;
    if (whole.items.size() == type.members.size())
        return whole.items[index];
    // A flat list, with one item per number.
    std::size_t first = 0;
    for (std::size_t before = 0; before < index; ++before)
        first += type.members[before].type->leaves.size();
    const std::size_t count = type.members[index].type->leaves.size();
    if (first + count > whole.items.size())
        return {};
    const auto start = whole.items.begin() + static_cast<std::ptrdiff_t>(first);
    return count == 1 ? *start : Value::ofList({start, start + static_cast<std::ptrdiff_t>(count)});
}

} // namespace

Slot Slot::keeping(const Value& empty) const
{
    return {get, [write = set, empty](const Value& value) { write(value ? value : empty); }, name};
}

Slot Slot::member(const TypePtr& type, std::size_t index) const
{
    const auto setMember = [whole = *this, type, index](const Value& value) {
        const Value before = whole.get();
        const bool hasNames = type->shape == ElementType::Shape::Struct;
        Value after = hasNames ? Value::emptyTable() : Value::ofList({});
        for (std::size_t other = 0; other < type->members.size(); ++other) {
            const Value item = other == index ? value : memberOf(before, *type, other);
            if (!hasNames)
                after.items.push_back(item ? item : Value::ofNumber(0));
            else if (item)
                after.insert(type->members[other].name, item);
        }
        whole.set(after);
    };
    return {[whole = get, type, index] { return memberOf(whole(), *type, index); }, setMember,
            name + '.' + type->members[index].name};
}

QString PadModel::reload()
{
    const Document* pad = m_workbench.activePad().document();
    try {
        m_root = pad ? parseToml(QString::fromUtf8(pad->bytes()), pad->name()) : Value();
        m_guessNotes = guessNotesIn(pad ? QString::fromUtf8(pad->bytes()) : QString());
    } catch (const InputError& error) {
        return phrase("%1: %2", error.place(), error.message());
    }
    emit reloaded();
    return {};
}

const Value& PadModel::at(const KeyPath& path) const
{
    return valueAt(m_root, path);
}

QString PadModel::sectionOf(const QString& name) const
{
    return sectionDeclaring(m_root, name);
}

QString PadModel::padPath() const
{
    const Document* pad = m_workbench.activePad().document();
    return pad ? pad->path() : QString();
}

const MemoryResult* PadModel::lastResultOf(const QString& name) const
{
    return m_workbench.results().result() ? findNamed(m_workbench.results().result()->memories, name) : nullptr;
}

const SliderRange* PadModel::lastRangeOf(const QString& name) const
{
    return m_workbench.results().result() ? findNamed(m_workbench.results().result()->sliders, name) : nullptr;
}

QStringList PadModel::embeddedPrograms() const
{
    // From the text itself, as the chosen one may not build.
    const Document* pad = m_workbench.activePad().document();
    for (const QString& path : pad ? sourcesOf(pad) : QStringList()) {
        const Document* source = m_workbench.tabs().find(path);
        if (const auto programs = source ? hostProgramsIn(source->bytes(), path) : std::vector<HostProgram>();
            programs.size() > 1)
            return namesOf(programs);
    }
    return {};
}

void PadModel::editOrThrow(const std::function<void(PadEditor&)>& change)
{
    Document& document = *m_workbench.activePad().document();
    PadEditor pad(QString::fromUtf8(document.bytes()));
    change(pad);
    document.replaceText(pad.text());
}

Slot PadModel::slot(const KeyPath& path)
{
    return {[this, path] { return at(path); },
            [this, path](const Value& value) { edit([&](PadEditor& pad) { pad.set(path, value); }); }, path.join('.')};
}

} // namespace kp
