#include "ui/form/MemoryRows.h"

#include "core/data/formats/DataFile.h"
#include "core/pad/guess/GuessedPad.h"
#include "ui/FileDialogs.h"
#include "ui/Widgets.h"

#include <QDir>
#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>

namespace kp {
namespace {

struct ContentsKind {
    const char* key;
    const char* label;
};

constexpr std::array contentsKinds{ContentsKind{"", "Zeros"},        ContentsKind{"fill", "Formula"},
                                   ContentsKind{"values", "Values"}, ContentsKind{"random", "Random"},
                                   ContentsKind{"file", "File"},     ContentsKind{"parent", "Part of a buffer"}};

/// Lets a file be dropped on a widget.
class FileDrop : public QObject {
public:
    FileDrop(QWidget* target, std::function<void(const QString&)> use) : QObject(target), m_use(std::move(use))
    {
        target->setAcceptDrops(true);
        target->installEventFilter(this);
    }

    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
            return false;
        auto* drop = static_cast<QDropEvent*>(event);
        const QString file = drop->mimeData()->urls().value(0).toLocalFile();
        if (file.isEmpty())
            return false;
        drop->acceptProposedAction();
        if (event->type() == QEvent::Drop)
            m_use(file);
        return true;
    }

private:
    std::function<void(const QString&)> m_use;
};

/// Data brings its own size, and the other kinds need one.
void setContents(PadModel& model, const KeyPath& path, const QString& key, const Value& value)
{
    const Value before = model.at(path);
    const MemoryResult* last = model.lastResultOf(path.back());
    model.edit([&](PadEditor& pad) {
        pad.set(path + KeyPath{key.isEmpty() ? "fill" : key}, value);
        for (const QString& other :
             choices::contents + choices::filePart + QStringList{"parent", "offset", "undefined"}) {
            if (other != key)
                pad.remove(path + KeyPath{other});
        }
        if (key == "file" || key == "values") {
            const bool leads = key == "file" && std::ranges::any_of(before["size"].items, [&](const Value& axis) {
                                   return axis.isNumeric() || axis.text.startsWith(path.back() + '.');
                               });
            const GuessNote note = model.guessNotes()[path + KeyPath{"size"}];
            pad.set(path + KeyPath{"size"},
                    leads && !note.reason.isEmpty() ? sizeForAnyFile(path.back(), before["size"]) : Value(), note);
            if (key == "file" && path.front() == "images")
                fitImagesToPicture(pad, QFileInfo(model.padPath()).dir().absoluteFilePath(value.text));
        } else if ((!before["size"] || (before["file"] && toToml(before["size"]).contains(path.back() + '.'))) &&
                   key != "parent") {
            Value size = Value::ofList({});
            const Extent extent = last                       ? last->initialExtent
                                  : path.front() == "images" ? Extent(256, 256)
                                                             : Extent(1024);
            for (int axis = 0; axis < extent.dimensions; ++axis)
                size.items.push_back(Value::ofNumber(extent.axes[axis]));
            pad.set(path + KeyPath{"size"}, size.items.size() == 1 ? size.items.front() : size);
        }
    });
}

void useFile(PadModel& model, const KeyPath& path, const QString& file)
{
    setContents(model, path, "file", Value::ofText(pathForPad(file, model.padPath())));
}

void askForFile(PadModel& model, const KeyPath& path, QWidget* parent)
{
    const QFileInfo present(QFileInfo(model.padPath()).dir(), model.at(path)["file"].text);
    const QString file =
        askWhichFile(parent->window(), "Data for " + path.back(), present.isFile() ? present.filePath() : QString(),
                     QStringList{"All files (*)"} + dataFileFilters());
    if (!file.isEmpty())
        useFile(model, path, file);
}

QComboBox* contentsChooser(PadModel& model, const KeyPath& path)
{
    QComboBox* box = formComboBox();
    box->setObjectName(path.join('.') + ".contents");
    box->setAccessibleName("The contents of " + path.back());
    for (const ContentsKind& kind :
         std::span(contentsKinds).first(contentsKinds.size() - (path.front() == "images" ? 1 : 0)))
        box->addItem(kind.label, QString(kind.key));
    const int present = box->findData(contentsKeyOf(model.at(path)));
    box->setCurrentIndex(present);
    QObject::connect(box, &QComboBox::activated, box, [=, &model](int index) {
        const QString key = box->itemData(index).toString();
        box->setCurrentIndex(present); // until the pad has changed
        QStringList others = model.root()["buffers"].keys;
        others.removeAll(path.back());
        const QMap<QString, Value> starts{
            {"fill", Value::ofText(path.front() == "images" ? "(col // 16 + row // 16) % 2" : "i")},
            {"values", Value::ofList({Value::ofNumber(1), Value::ofNumber(2), Value::ofNumber(3), Value::ofNumber(4)})},
            {"random", Value::emptyTable()},
            {"parent", Value::ofText(others.value(0))}};
        if (key == "file")
            askForFile(model, path, box);
        else if (index != present)
            setContents(model, path, key, starts.value(key));
    });
    return box;
}

} // namespace

QString contentsKeyOf(const Value& memory)
{
    const auto found =
        std::ranges::find_if(contentsKinds, [&](const ContentsKind& kind) { return bool(memory[kind.key]); });
    return found == contentsKinds.end() ? "" : found->key;
}

void MemoryRows::addTo(QFormLayout& form, PadModel& model) const
{
    const int firstRow = form.rowCount();
    const bool isImage = path.front() == "images";
    const QString key = contentsKeyOf(model.at(path));
    const auto slot = [&](const KeyPath& rest) { return model.slot(path + rest); };
    const auto field = [&](const KeyPath& rest, const QString& placeholder) {
        return textField(model, slot(rest), Spelling::Expression, placeholder);
    };
    const auto add = [&](const QString& title, QWidget* widget, const QString& help = {}) {
        addRow(form, title, widget, help, true);
    };

    QToolButton* more = iconButton(isExpanded ? "up" : "down", isExpanded ? "Fewer settings" : "More settings");
    more->setObjectName(path.join('.') + ".more");
    QObject::connect(more, &QToolButton::clicked, more, toggleExpanded);
    addRow(form, label, rowOf({contentsChooser(model, path), more}, 0),
           toolTip + "\nDrop a data file or a picture here.");

    if (key == "fill") {
        add("formula", textField(model, slot({key}).keeping(Value::ofText({})), Spelling::Expression),
            "Of i, col, row, slice and lane; one per component with commas");
    } else if (key == "values") {
        add("values", textField(model, slot({key}).keeping(Value::ofList({})), Spelling::List));
    } else if (key == "random") {
        const bool isNormal = model.at(path + KeyPath{key, "mean"}) || model.at(path + KeyPath{key, "stddev"});
        add(isNormal ? "normal" : "range", isNormal
                                               ? rowOf({field({key, "mean"}, "mean"), field({key, "stddev"}, "stddev")})
                                               : rowOf({field({key, "min"}, "min"), field({key, "max"}, "max")}));
    } else if (key == "file") {
        QToolButton* browse = iconButton("open", "Choose a file");
        QObject::connect(browse, &QToolButton::clicked, browse,
                         [&model, browse, path = path] { askForFile(model, path, browse); });
        add("file", rowOf({textField(model, slot({key}).keeping(Value::ofText({})), Spelling::Text), browse}, 0));
    } else if (key == "parent") {
        add("parent",
            rowOf({choiceField(model, slot({key}), model.root()["buffers"].keys), field({"offset"}, "offset")}));
    }
    add("size",
        textField(model, slot({"size"}), Spelling::Size, key == "file" || key == "values" ? "as the data" : "elements"),
        "Elements, or width × height × depth");

    if (isExpanded) {
        if (binding)
            add("bound to", binding);
        if (isImage) {
            add("format",
                choiceField(model, slot({"format"}), formats, key == "file" ? "as the file" : "RGBA float (default)"));
            add("kind", choiceField(model, slot({"kind"}), choices::imageKind, "as the argument"));
        } else {
            add("type", textField(model, slot({"type"}), Spelling::Text, "as the argument"));
        }
        if (key == "random")
            add("seed", field({key, "seed"}, "from the name"));
        if (key == "file") {
            add("array", textField(model, slot({"array"}), Spelling::Text, "if there are several"),
                "A member of an .npz file, or indptr, indices or data of an .mtx file");
            add("part", rowOf({field({"skip"}, "skip"), field({"take"}, "take")}),
                "In bytes for raw files, and in numbers for text");
            add({}, flagField(model, slot({"raw"}), "Read its bytes"), "Whatever the file's format");
        }
        add("access", choiceField(model, slot({"access"}), choices::access));
        add("memory", choiceField(model, slot({"memory"}), choices::memory));
        add({}, flagField(model, slot({"keep"}), "Keep between frames"));
        if (!isImage && key.isEmpty())
            add({}, flagField(model, slot({"undefined"}), "Undefined until written"),
                "Sanitize reports a read of an element that nothing has written");
    } else {
        delete binding;
    }
    for (int row = firstRow; row < form.rowCount(); ++row) {
        for (const auto role : {QFormLayout::LabelRole, QFormLayout::FieldRole})
            new FileDrop(form.itemAt(row, role)->widget(),
                         [&model, path = path](const QString& file) { useFile(model, path, file); });
    }
}

} // namespace kp
