#include "ui/form/Fields.h"

#include "core/pad/Scope.h"
#include "core/pad/TomlValues.h"
#include "core/pad/lua/LuaText.h"
#include "ui/Widgets.h"
#include "ui/form/KnobActions.h"

#include <QCheckBox>
#include <QRegularExpression>
#include <QSlider>
#include <QWheelEvent>

namespace kp {
namespace {

template <class Widget>
class WheelShy : public Widget {
public:
    WheelShy() { this->setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override
    {
        if (this->hasFocus())
            Widget::wheelEvent(event);
        else
            event->ignore();
    }
};

QString shown(const Value& value, Spelling spelling)
{
    if (!(value.isText() || value.isList()))
        return toToml(value);
    QStringList items;
    for (const Value& item : value.items)
        items.append(item.isText() ? item.text : toToml(item));
    return value.isText() ? value.text
                          : items.join(spelling == Spelling::Size   ? " × "
                                       : spelling == Spelling::Text ? " "
                                                                    : ", ");
}

/// At the commas that are outside all brackets.
QStringList splitItems(const QString& text)
{
    QStringList items{QString()};
    int depth = 0;
    for (const QChar c : text) {
        depth += QStringView(u"([{").contains(c) ? 1 : QStringView(u")]}").contains(c) ? -1 : 0;
        if (depth == 0 && (c == ',' || c == u'×'))
            items.append(QString());
        else
            items.back() += c;
    }
    std::ranges::transform(items, items.begin(), [](const QString& item) { return item.trimmed(); });
    items.removeAll(QString());
    return items;
}

Value parsed(QString text, Spelling spelling)
{
    if (spelling == Spelling::Text || text.trimmed().isEmpty())
        return text.isEmpty() || spelling != Spelling::Text ? Value() : Value::ofText(text);
    static const QRegularExpression times(R"((?<=\d)x(?=\d)(?<!\b0x)| x )"); // few keyboards have ×
    Value list = Value::ofList({});
    for (const QString& item : splitItems(spelling == Spelling::Size ? text.replace(times, "×") : text))
        list.items.push_back(spelling == Spelling::Paths || item.contains('#')
                                 ? Value::ofText(item)
                                 : parseTomlValue(item).value_or(Value::ofText(item)));
    const bool isList = spelling == Spelling::List || spelling == Spelling::Paths;
    return list.items.size() == 1 && !isList ? list.items.front() : list;
}

/// Calls `refresh` now, and whenever the pad changes while the widget lives.
void follow(PadModel& model, QWidget* widget, const QString& name, const std::function<void()>& refresh)
{
    widget->setObjectName(name);
    widget->setAccessibleName(QString(name).replace('.', ' '));
    QObject::connect(&model, &PadModel::reloaded, widget, refresh);
    refresh();
}

/// Bounds that use more than the other params, such as a buffer or the device, are as the last run found them.
SliderRange sliderRange(const PadModel& model, const KeyPath& path)
{
    Pad pad;
    const Value& params = model.root()["params"];
    for (qsizetype index = 0; index < params.keys.size(); ++index) {
        const Value& param = params.items[index];
        pad.params.push_back({params.keys[index], param.isTable() ? param["value"] : param});
    }
    const Value& param = model.at(path);
    Scope scope(pad, {});
    try {
        return SliderRange::of({path.back(), param["value"], param["min"], param["max"], param["step"]}, scope);
    } catch (const InputError&) {
        const SliderRange* last = model.lastRangeOf(path.back());
        SliderRange range = last ? *last : SliderRange();
        if (param["value"].isNumeric())
            range.value = param["value"].number.toDouble();
        return range;
    }
}

/// For a number in that slot: "x_size" for "buffers.x.size".
QString paramNameFor(const Slot& slot)
{
    static const QRegularExpression section(
        R"(\A(launch\.\d+(\.args)?|check\.\d+|program(\.defines)?|\w+)\.|\.value\b)");
    const QString name = QString(slot.name).remove(section).replace('.', '_');
    return name == "local" || name == "global" ? name + "_size" : name;
}

/// The param that the field stands for, or that is named at the cursor. For a number there, one is added.
QString paramAtCursor(PadModel& model, const QLineEdit& field, const Slot& slot, Spelling spelling)
{
    const KeyPath path = slot.name.split('.');
    if (path.front() == "params" && path.value(2, "value") == "value" && path.size() <= 3 && slot.get().isNumeric())
        return path[1];
    QString text = field.text();
    const qsizetype cursor = field.hasSelectedText() ? field.selectionStart() : field.cursorPosition();
    const std::vector<NumberInText> numbers = numbersIn(text);
    std::vector<NameUse> names = namesIn(text);
    std::erase_if(names, [&](const NameUse& use) { return !model.root()["params"][use.name]; });
    const auto isMeant = [&](qsizetype start, qsizetype length) {
        return numbers.size() + names.size() == 1 || (start <= cursor && cursor <= start + length);
    };
    for (const NameUse& use : names) {
        if (isMeant(use.position, use.name.size()))
            return use.name;
    }
    for (const NumberInText& number : numbers) {
        if (!isMeant(number.start, number.length))
            continue;
        QString param;
        model.editOrThrow(
            [&](PadEditor& pad) { param = addParam(pad, paramNameFor(slot), Value::ofNumber(number.number)); });
        text.replace(number.start, number.length, spelling == Spelling::Text ? number.templateOf(param) : param);
        slot.set(parsed(text, spelling));
        return param;
    }
    throw InputError("put the cursor on a number or a param in this field");
}

} // namespace

QLineEdit* textField(PadModel& model, const Slot& slot, Spelling spelling, const QString& placeholder)
{
    auto* field = new NumberField;
    if (spelling == Spelling::Expression || spelling == Spelling::Size || slot.name.startsWith("program.defines.") ||
        slot.name == "program.options") {
        field->vary = [=, &model](Knob knob) {
            model.knobs().apply(knob, [&] {
                QString param = paramAtCursor(model, *field, slot, spelling);
                model.editOrThrow([&](PadEditor& pad) { addKnob(pad, param, knob); });
                return param;
            });
        };
    }
    field->setPlaceholderText(placeholder);
    field->setMaxLength(std::numeric_limits<int>::max());
    field->setMinimumWidth(32);
    field->setAcceptDrops(false); // a dropped file is for the row
    follow(model, field, slot.name, [=] {
        // What is being typed stays as it is typed, as long as it means what the pad has.
        const Value value = slot.get();
        const bool isBeingTyped =
            field->hasFocus() &&
            (field->text().isEmpty() ? field->isModified() : toToml(parsed(field->text(), spelling)) == toToml(value));
        if (!isBeingTyped && field->text() != shown(value, spelling)) {
            field->setText(shown(value, spelling));
            field->setCursorPosition(0);
        }
    });
    QObject::connect(field, &QLineEdit::textEdited, field,
                     [=](const QString& text) { slot.set(parsed(text, spelling)); });
    return field;
}

QComboBox* formComboBox()
{
    auto* box = new WheelShy<QComboBox>;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(4);
    box->setMaxVisibleItems(24);
    return box;
}

QComboBox* choiceField(PadModel& model, const Slot& slot, const QStringList& words, const QString& absentLabel)
{
    QComboBox* box = formComboBox();
    box->addItems(absentLabel.isEmpty() ? words : QStringList{absentLabel} + words);
    follow(model, box, slot.name, [=] {
        const Value value = slot.get();
        const QString text = shown(value, Spelling::Text);
        if (value && box->findText(text, Qt::MatchFixedString) < 0)
            box->addItem(text);
        box->setCurrentIndex(value ? box->findText(text, Qt::MatchFixedString) : 0);
    });
    QObject::connect(box, &QComboBox::activated, box, [=](int index) {
        slot.set(index == 0 && !absentLabel.isEmpty() ? Value() : Value::ofText(box->itemText(index)));
    });
    return box;
}

QWidget* flagField(PadModel& model, const Slot& slot, const QString& label)
{
    auto* box = new QCheckBox(label);
    follow(model, box, slot.name, [=] { box->setChecked(slot.get().number == 1); });
    QObject::connect(box, &QCheckBox::clicked, box,
                     [=](bool isOn) { slot.set(isOn ? Value::ofBoolean(true) : Value()); });
    return box;
}

QWidget* sliderField(PadModel& model, const KeyPath& param)
{
    const Slot slot = model.slot(param + KeyPath{"value"});
    auto* slider = new WheelShy<QSlider>;
    slider->setOrientation(Qt::Horizontal);
    const auto refresh = [=, &model] {
        const SliderRange range = sliderRange(model, param);
        const QSignalBlocker quiet(slider);
        slider->setEnabled(range.steps > 0);
        slider->setRange(0, range.steps);
        slider->setSingleStep(std::max(1, range.steps / 200));
        slider->setPageStep(std::max(1, range.steps / 10));
        slider->setValue(range.position());
    };
    follow(model, slider, param.join('.') + ".slider", refresh);
    QObject::connect(&model, &PadModel::resultChanged, slider, [=, &model] {
        if (std::ranges::any_of(model.at(param).items, &Value::isText))
            refresh();
    });
    QObject::connect(slider, &QSlider::valueChanged, slider, [=, &model](int position) {
        if (const SliderRange range = sliderRange(model, param); range.steps > 0)
            slot.set(Value::ofNumber(range.valueAt(position)));
    });
    QLineEdit* number = textField(model, slot.keeping(Value::ofText({})), Spelling::Expression);
    number->setFixedWidth(number->fontMetrics().horizontalAdvance("00000.00"));
    return rowOf({slider, number}, 0);
}

void addRow(QFormLayout& form, const QString& label, QWidget* field, const QString& toolTip, bool isMinor)
{
    auto* title = new QLabel;
    title->setTextFormat(Qt::PlainText);
    title->setText(title->fontMetrics().elidedText(label, Qt::ElideMiddle, 110));
    title->setToolTip(plainToolTip(toolTip.isEmpty() ? label : toolTip));
    title->setForegroundRole(isMinor ? QPalette::PlaceholderText : QPalette::WindowText);
    title->setIndent(isMinor ? 10 : 0);
    form.addRow(title, field);
}

void addHeading(QFormLayout& form, const QString& title)
{
    auto* heading = new QLabel(title);
    QFont font = heading->font();
    font.setBold(true);
    heading->setFont(font);
    heading->setContentsMargins(0, 8, 0, 0);
    form.addRow(heading);
}

} // namespace kp
