#include "ui/form/ProgramRows.h"

#include "core/jobs/pads/Pipeline.h"
#include "ui/FileDialogs.h"
#include "ui/Widgets.h"

#include <QDir>
#include <QPushButton>

namespace kp {
namespace {

std::vector<Value> itemsOf(const Value& texts)
{
    return texts.isText() ? std::vector{texts} : texts.items;
}

/// Asks for the first header that is left out, and adds the folder from which its #include finds it.
void locateHeader(PadModel& model, QWidget* parent)
{
    std::vector<Value> missing = itemsOf(model.at({"program", "without"}));
    if (missing.empty())
        return;
    const QString name = missing.front().text;
    const QString file = askWhichFile(parent->window(), "Where is " + name + '?', {},
                                      {phrase("%1 (%1)", QFileInfo(name).fileName()), "All files (*)"});
    if (file.isEmpty())
        return;
    model.edit([&](PadEditor& pad) {
        if (!file.endsWith('/' + name))
            throw InputError(phrase("the program includes \"%1\", and %2 does not end in that", name, file));
        std::vector<Value> folders = itemsOf(pad.value({"program", "include"}));
        folders.push_back(Value::ofText(pathForPad(QDir::cleanPath(file.chopped(name.size())), model.padPath())));
        pad.set({"program", "include"}, Value::ofList(folders));
        missing.erase(missing.begin());
        pad.set({"program", "without"}, missing.empty() ? Value() : Value::ofList(missing));
    });
}

QToolButton* locateButton(PadModel& model)
{
    QToolButton* button = textButton("Locate…", "Find the header, and add its folder");
    button->setObjectName("program.locate");
    QObject::connect(button, &QToolButton::clicked, button, [&model, button] { locateHeader(model, button); });
    return button;
}

} // namespace

void addProgramRows(QFormLayout& form, PadModel& model, const std::function<void(const Place&)>& show)
{
    addHeading(form, "Program");
    const auto slot = [&](const char* key) { return model.slot({"program", key}); };
    addRow(form, "sources", textField(model, slot("sources"), Spelling::Paths), "Files, joined in this order");
    if (const QStringList programs = model.embeddedPrograms(); !programs.isEmpty())
        addRow(form, "embedded", choiceField(model, slot("embedded"), programs, "the first"),
               "Which of the programs in the host file");
    addRow(form, "include", textField(model, slot("include"), Spelling::Paths, "folders"), "Folders for #include");
    if (model.root()["program"]["without"])
        addRow(form, "without", rowOf({textField(model, slot("without"), Spelling::Paths), locateButton(model)}, 0),
               "Headers that count as empty while they are not found");
    addRow(form, "options", textField(model, slot("options"), Spelling::Text, "-D N=4 -cl-fast-relaxed-math"),
           "Compiler options; {expression} is replaced");
    for (const QString& name : model.root()["program"]["defines"].keys)
        addRow(form, name,
               textField(model, model.slot({"program", "defines", name}).keeping(Value::ofText({})), Spelling::Text),
               "#define " + name, true);

    auto* script = new QPushButton(model.root()["host"] ? "Edit the script" : "Add a script");
    script->setObjectName("host");
    QObject::connect(script, &QPushButton::clicked, script, [&model, show] {
        if (!model.root()["host"])
            model.slot({"host", "script"}).set(Value::ofText(scriptRunningEachLaunch(model.root())));
        const Value& host = model.root()["host"];
        show(host["file"] ? Place{QFileInfo(model.padPath()).dir().filePath(host["file"].text)}
                          : Place{model.padPath(), host["script"].place.line + 1});
    });
    addRow(form, "host", script, "A Lua script for loops, swaps and copies, in place of running each launch once");
}

} // namespace kp
