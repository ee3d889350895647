#include "ui/form/CheckRows.h"

#include "ui/Widgets.h"

#include <QMenu>

namespace kp {
namespace {

constexpr qsizetype mostChecksShown = 50;

QStringList memoryNames(const PadModel& model)
{
    return model.root()["buffers"].keys + model.root()["images"].keys;
}

/// The last one that the run wrote, or else the pad's last.
QString likelyOutput(const PadModel& model)
{
    const QStringList names = memoryNames(model);
    const auto written = std::find_if(names.rbegin(), names.rend(), [&](const QString& name) {
        return model.lastResultOf(name) && model.lastResultOf(name)->isWritten;
    });
    return written != names.rend() ? *written : names.value(names.size() - 1);
}

void addRowsOfCheck(QFormLayout& form, PadModel& model, const KeyPath& path)
{
    const Value& check = model.at(path);
    const auto slot = [&](const char* key) { return model.slot(path + KeyPath{key}); };
    const auto needed = [&](const char* key, Spelling spelling, const char* placeholder) {
        return textField(model, slot(key).keeping(spelling == Spelling::List ? Value::ofList({}) : Value::ofText({})),
                         spelling, placeholder);
    };
    QToolButton* remove = iconButton("remove", "Remove this check");
    remove->setObjectName(path.join('.') + ".remove");
    QObject::connect(remove, &QToolButton::clicked, remove, [&model, path] { model.slot(path).set({}); });
    if (check["that"])
        return addRow(form, "that", rowOf({needed("that", Spelling::Text, "max(out) < 1"), remove}, 0),
                      check["name"] ? check["name"].text : "It must be true");
    addRow(form, "of", rowOf({choiceField(model, slot("of"), memoryNames(model)), remove}, 0),
           check["name"] ? check["name"].text : "What is compared");
    if (check["file"])
        addRow(form, "file", needed("file", Spelling::Text, "expected.npy"), "It has the expected contents", true);
    else if (check["values"])
        addRow(form, "values", needed("values", Spelling::List, ""), "The expected numbers", true);
    else
        addRow(form, "equals", needed("equals", Spelling::Expression, "2 * x[i], or a buffer"),
               "A formula of i, col, row, slice and lane, or another buffer", true);
    if (check["exact"])
        addRow(form, {}, flagField(model, slot("exact"), "To the bit"));
    else
        addRow(form, "within",
               rowOf({textField(model, slot("atol"), Spelling::Expression, "atol"),
                      textField(model, slot("rtol"), Spelling::Expression, "rtol")}),
               "The absolute and the relative error that are allowed; with neither, floats get 4 ulp", true);
}

} // namespace

void addCheckRows(QFormLayout& form, PadModel& model)
{
    addHeading(form, "Checks");
    const qsizetype count = std::ssize(model.root()["check"].items);
    for (qsizetype index = 0; index < std::min(count, mostChecksShown); ++index)
        addRowsOfCheck(form, model, {"check", toText(index)});
    if (count > mostChecksShown)
        form.addRow(
            new LineLabel(phrase("and %1 more in the pad's text", count - mostChecksShown), QPalette::PlaceholderText));

    auto* menu = new QMenu(form.parentWidget());
    for (const auto& [title, key] : {std::pair{"A Buffer Equals a Formula", "equals"},
                                     {"A Buffer Equals a File", "file"},
                                     {"A Condition Is True", "that"}}) {
        menu->addAction(title, menu,
                        [&model, key = QString(key)] {
                            const QString output = likelyOutput(model);
                            model.edit([&](PadEditor& pad) {
                                const KeyPath check = pad.appendTable("check");
                                pad.set(check + KeyPath{"of"}, key == "that" ? Value() : Value::ofText(output));
                                pad.set(check + KeyPath{key},
                                        Value::ofText(key == "that"   ? phrase("min(%1) >= 0", output)
                                                      : key == "file" ? "expected.npy"
                                                                      : "0"));
                            });
                        })
            ->setEnabled(!memoryNames(model).isEmpty());
    }
    QToolButton* add = menuButton("Add a check", menu);
    add->setAutoRaise(false);
    addRow(form, {}, rowOf({add, nullptr}));
}

} // namespace kp
