#pragma once

#include "ui/session/Workbench.h"

namespace kp {

class KnobActions;

/// One value of the pad, as a widget reads and writes it.
struct Slot {
    std::function<Value()> get;
    std::function<void(const Value&)> set;
    QString name; ///< the widget's object name: "params.n"

    /// Writes `empty` instead of removing the key, so that its row stays while a new value is being typed.
    Slot keeping(const Value& empty) const;
    /// One member of the vector, array or struct that this slot holds, however the pad spells the whole.
    Slot member(const TypePtr& type, std::size_t index) const;
};

/// The active pad's text as the form sees it: plain TOML, so that the form still works while a value is wrong.
class PadModel : public QObject {
    Q_OBJECT

public:
    PadModel(Workbench& workbench, KnobActions& knobs) : m_workbench(workbench), m_knobs(knobs)
    {
        connect(&workbench.results(), &ShownResults::resultChanged, this, &PadModel::resultChanged);
    }

    /// Reads the text again. Gives the reason if it is not TOML.
    QString reload();
    const Value& root() const { return m_root; }
    const Value& at(const KeyPath& path) const;
    const QMap<KeyPath, GuessNote>& guessNotes() const { return m_guessNotes; }
    /// "buffers", "params" and so on; empty if the pad does not declare the name.
    QString sectionOf(const QString& name) const;
    QString padPath() const;
    /// Null if the last run had no such buffer or image.
    const MemoryResult* lastResultOf(const QString& name) const;
    /// Null if the last run had no such param.
    const SliderRange* lastRangeOf(const QString& name) const;

    /// The programs of a host file among the sources, if it has several.
    QStringList embeddedPrograms() const;

    KnobActions& knobs() { return m_knobs; }
    Slot slot(const KeyPath& path);
    void edit(const std::function<void(PadEditor&)>& change) { m_workbench.editPad(change); }
    /// The same, for a caller that reports an InputError itself.
    void editOrThrow(const std::function<void(PadEditor&)>& change);

signals:
    void reloaded();
    void resultChanged();

private:
    Workbench& m_workbench;
    KnobActions& m_knobs;
    Value m_root;
    QMap<KeyPath, GuessNote> m_guessNotes;
};

} // namespace kp
