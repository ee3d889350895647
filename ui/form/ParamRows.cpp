#include "ui/form/ParamRows.h"

#include "core/pad/TomlValues.h"
#include "ui/Widgets.h"
#include "ui/form/KnobActions.h"
#include "ui/form/ValueRows.h"

namespace kp {
namespace {

/// For a key beside the value, which makes a table of a plain param.
Slot keyOfParam(PadModel& model, const KeyPath& path, const QString& key)
{
    Slot slot = model.slot(path + KeyPath{key});
    slot.set = [&model, path, key](const Value& value) {
        model.edit([&](PadEditor& pad) {
            if (const Value entry = pad.value(path); !entry.isTable() && value)
                pad.set(path + KeyPath{"value"}, entry);
            pad.set(path + KeyPath{key}, value);
        });
    };
    return slot;
}

QToolButton* knobButton(PadModel& model, const QString& param, Knob knob)
{
    QToolButton* button = knob == Knob::Slider ? textButton("Make a slider", "Gives it a range around its value")
                                               : textButton("Tune this", "Gives it a list of values for Tune to try");
    button->setObjectName(phrase("params.%1.%2", param, knob == Knob::Slider ? "makeSlider" : "tuneThis"));
    button->setAutoRaise(false);
    QObject::connect(button, &QToolButton::clicked, button, [&model, param, knob] {
        model.knobs().apply(knob, [&] {
            model.editOrThrow([&](PadEditor& pad) { addKnob(pad, param, knob); });
            return param;
        });
    });
    return button;
}

} // namespace

void ParamRows::addTo(QFormLayout& form, PadModel& model) const
{
    const KeyPath path{"params", name};
    const Value& entry = model.at(path);
    const bool isStruct = type && type->shape == ElementType::Shape::Struct;
    Slot slot = model.slot(entry.isTable() || isStruct ? path + KeyPath{"value"} : path);
    slot.get = [&model, path] { return model.at(model.at(path).isTable() ? path + KeyPath{"value"} : path); };
    slot = slot.keeping(Value::ofText({}));
    const bool isSlider = entry["min"] && entry["max"] && !entry["value"].isList();
    if (!isSlider && type && (type->shape != ElementType::Shape::Scalar || !type->enumerators.empty()))
        return addValueRows(form, model, label, slot, type, toolTip);

    QToolButton* more =
        iconButton(isExpanded ? "up" : "down", isExpanded ? "Fewer settings" : "A slider, or values for Tune");
    more->setObjectName(path.join('.') + ".more");
    QObject::connect(more, &QToolButton::clicked, more, toggleExpanded);
    QWidget* value = isSlider ? sliderField(model, path)
                              : textField(model, slot, Spelling::Expression, type ? type->name : QString());
    addRow(form, label, rowOf({value, more}, 0), toolTip);
    const auto field = [&](const char* key, Spelling spelling) {
        return textField(model, keyOfParam(model, path, key), spelling, key);
    };
    if (isExpanded && (entry["min"] || entry["max"])) {
        addRow(form, "slider",
               rowOf({field("min", Spelling::Expression), field("max", Spelling::Expression),
                      field("step", Spelling::Expression)}),
               "Its two ends and its step", true);
    } else if (isExpanded) {
        addRow(form, "slider", rowOf({knobButton(model, name, Knob::Slider), nullptr}), {}, true);
    }
    if (entry["tune"])
        addRow(form, "tune", field("tune", Spelling::List), "The values that Tune tries", true);
    else if (isExpanded)
        addRow(form, "tune", rowOf({knobButton(model, name, Knob::Tuned), nullptr}), {}, true);
    if (isExpanded && !type) {
        QToolButton* remove = textButton("Remove the param", {});
        remove->setAutoRaise(false);
        QObject::connect(remove, &QToolButton::clicked, remove, [&model, path] { model.slot(path).set({}); });
        addRow(form, {}, rowOf({remove, nullptr}));
    }
}

void addNewParamRow(QFormLayout& form, PadModel& model)
{
    QLineEdit* field = searchField("newParam", "name = value");
    field->setAccessibleName("A new param");
    QToolButton* button = iconButton("add", "Add the param (Enter)");
    button->setObjectName("addParam");
    const auto add = [&model, field] {
        if (field->text().trimmed().isEmpty())
            return field->setFocus();
        const QString value = field->text().section('=', 1).trimmed();
        model.edit([&](PadEditor& pad) {
            const QString name = field->text().section('=', 0, 0).trimmed();
            if (!sectionDeclaring(pad.value({}), name).isEmpty())
                throw InputError(phrase("the pad has '%1' already", name));
            addParam(pad, name,
                     value.isEmpty() ? Value::ofNumber(1) : parseTomlValue(value).value_or(Value::ofText(value)));
        });
    };
    QObject::connect(field, &QLineEdit::returnPressed, field, add);
    QObject::connect(button, &QToolButton::clicked, field, add);
    addRow(form, "new param", rowOf({field, button}, 0), "A named number for expressions, sliders and Tune", true);
}

} // namespace kp
