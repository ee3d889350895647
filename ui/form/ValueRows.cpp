#include "ui/form/ValueRows.h"

#include "ui/Widgets.h"

#include <QLineEdit>

namespace kp {
namespace {

constexpr std::size_t mostFieldRows = 48;

/// Shows the enumerator for a number too.
QWidget* enumField(PadModel& model, const Slot& slot, const TypePtr& type)
{
    QStringList names;
    for (const auto& [name, number] : type->enumerators)
        names.append(name);
    const auto byName = [=] {
        const Value value = slot.get();
        const auto named = std::ranges::find(type->enumerators, value.number, &std::pair<QString, Number>::second);
        return value.isNumeric() && named != type->enumerators.end() ? Value::ofText(named->first) : value;
    };
    return choiceField(model, {byName, slot.set, slot.name}, names);
}

} // namespace

void addValueRows(QFormLayout& form, PadModel& model, const QString& label, const Slot& slot, const TypePtr& type,
                  const QString& toolTip, bool isMinor)
{
    const auto shape = type ? type->shape : ElementType::Shape::Scalar;
    if (shape == ElementType::Shape::Struct && type->members.size() <= mostFieldRows) {
        addRow(form, label, new LineLabel(type->name, QPalette::PlaceholderText), toolTip, isMinor);
        for (std::size_t index = 0; index < type->members.size(); ++index) {
            const Member& member = type->members[index];
            addValueRows(form, model, (isMinor ? label : QString()) + '.' + member.name, slot.member(type, index),
                         member.type, phrase("%1 %2, at byte %3", member.type->name, member.name, member.offset), true);
        }
    } else if (shape == ElementType::Shape::Vector && type->members.size() <= 4) {
        QList<QWidget*> lanes;
        for (std::size_t index = 0; index < type->members.size(); ++index)
            lanes.append(textField(model, slot.member(type, index), Spelling::Expression, type->members[index].name));
        QWidget* row = rowOf(lanes);
        for (QWidget* lane : lanes) // a long expression gets more of the room
            static_cast<QBoxLayout*>(row->layout())
                ->setStretchFactor(
                    lane, static_cast<int>(std::clamp<qsizetype>(static_cast<QLineEdit*>(lane)->text().size(), 7, 14)));
        addRow(form, label, row, toolTip, isMinor);
    } else if (type && !type->enumerators.empty()) {
        addRow(form, label, enumField(model, slot, type), toolTip, isMinor);
    } else {
        addRow(form, label, textField(model, slot, Spelling::Expression, type ? type->name : QString()), toolTip,
               isMinor);
    }
}

void addLocalMemoryRow(QFormLayout& form, PadModel& model, const Argument& argument, const KeyPath& path)
{
    const Slot whole = model.slot(path);
    const auto unit = [=] { return whole.get()["bytes"] || argument.isVoidPointer() ? "bytes" : "count"; };
    const auto write = [=](const QString& key, const Value& amount) {
        Value table = Value::emptyTable();
        table.insert(key, amount ? amount : Value::ofText({}));
        whole.set(table);
    };
    const Slot amount{[=] { return whole.get()[unit()]; }, [=](const Value& value) { write(unit(), value); },
                      whole.name};
    const Slot units{[=] { return Value::ofText(unit() == QLatin1String("count") ? "elements" : "bytes"); },
                     [=](const Value& word) { write(word.text == "bytes" ? "bytes" : "count", amount.get()); },
                     whole.name + ".unit"};
    addRow(form, argument.name,
           rowOf({textField(model, amount, Spelling::Expression, "local memory"),
                  choiceField(model, units, {"elements", "bytes"})}),
           argument.declaredType() + ' ' + argument.name);
}

void addSamplerRows(QFormLayout& form, PadModel& model, const QString& label, const QString& sampler)
{
    const auto slot = [&](const char* key) { return model.slot({"samplers", sampler, key}); };
    addRow(form, label, choiceField(model, slot("filter"), choices::filter), "The filter of sampler " + sampler);
    addRow(form, "edges", choiceField(model, slot("address"), choices::address), "What lies outside the image", true);
    addRow(form, {}, flagField(model, slot("normalized"), "Coordinates 0 to 1"));
}

} // namespace kp
