#include "ui/form/GuessMarks.h"

#include "ui/Theme.h"
#include "ui/Widgets.h"

namespace kp {
namespace {

QList<KeyPath> doubtsOf(const PadModel& model)
{
    QList<KeyPath> paths = model.guessNotes().keys();
    paths.removeIf([&](const KeyPath& path) { return !model.guessNotes()[path].isDoubtful; });
    return paths;
}

/// The fields that show the value or its parts.
QList<QWidget*> fieldsFor(QWidget* row, const KeyPath& path)
{
    const QString name = path.join('.');
    QList<QWidget*> fields = row->findChildren<QWidget*>() << row;
    fields.removeIf([&](QWidget* field) { return !(field->objectName() + '.').startsWith(name + '.'); });
    return fields;
}

/// A warning sign and a text that wraps.
QWidget* doubtRow(QLabel* text)
{
    auto* sign = new QLabel;
    sign->setPixmap(themedIcon("warning").pixmap(14));
    sign->setAlignment(Qt::AlignTop);
    return rowOf({sign, text}, 1);
}

} // namespace

QList<KeyPath> markGuesses(QFormLayout& form, PadModel& model)
{
    for (const auto& [key, note] : model.guessNotes().asKeyValueRange()) {
        const KeyPath path = key;
        int last = -1;
        for (int row = 0; row < form.rowCount(); ++row) {
            const QLayoutItem* item = form.itemAt(row, QFormLayout::FieldRole);
            for (QWidget* field : item && item->widget() ? fieldsFor(item->widget(), path) : QList<QWidget*>()) {
                field->setToolTip(plainToolTip("Guessed: " + note.reason));
                last = row;
                QObject::connect(&model, &PadModel::reloaded, field, [&model, field, path] {
                    if (!model.guessNotes().contains(path))
                        field->setToolTip({});
                });
            }
        }
        if (last < 0 || !note.isDoubtful)
            continue;
        QLabel* text = wrappedLabel(asSentence(note.reason) + '.');
        text->setObjectName("doubt:" + path.join('.'));
        text->setForegroundRole(QPalette::PlaceholderText);
        QWidget* row = doubtRow(text);
        form.insertRow(last + 1, row);
        QObject::connect(&model, &PadModel::reloaded, row,
                         [&model, &form, row, path] { form.setRowVisible(row, model.guessNotes().contains(path)); });
    }

    QLabel* summary = wrappedLabel({});
    summary->setObjectName("doubts");
    QWidget* row = doubtRow(summary);
    form.insertRow(0, row);
    const auto count = [&model, &form, row, summary] {
        const qsizetype doubts = doubtsOf(model).size();
        summary->setText(doubts == 1 ? "Please check the guess that is marked below."
                                     : phrase("Please check the %1 guesses that are marked below.", doubts));
        form.setRowVisible(row, doubts > 0);
    };
    count();
    QObject::connect(&model, &PadModel::reloaded, row, count);
    return doubtsOf(model);
}

bool hasUnmarkedDoubts(const PadModel& model, const QList<KeyPath>& marked)
{
    return std::ranges::any_of(doubtsOf(model), [&](const KeyPath& path) { return !marked.contains(path); });
}

} // namespace kp
