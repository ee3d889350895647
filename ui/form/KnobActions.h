#pragma once

#include "core/jobs/pads/Knobs.h"
#include "ui/editor/EditorArea.h"
#include "ui/session/Workbench.h"

#include <QLineEdit>

namespace kp {

/// A field of the form whose numbers can be varied.
class NumberField : public QLineEdit {
public:
    std::function<void(Knob)> vary; ///< null for a field without numbers

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
};

/// "Make a Slider" and "Tune This", for the number or the macro at the caret of the form or of a source.
class KnobActions : public QObject {
    Q_OBJECT

public:
    KnobActions(Workbench& workbench, EditorArea& area);

    void addCommands(QMenu* menu);
    /// `edit` changes the pad as one step of Undo, and gives the param that has the knob. It may throw InputError.
    void apply(Knob knob, const std::function<QString()>& edit, bool tunesAtOnce = false);
    /// Starts Tune, unless that would search local sizes which a macro fixes. Then it offers to tune the macro.
    void tuneOrAdvise();

signals:
    void tuneRequested();
    void liveRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void varyInSource(Document& document, Knob knob, const std::function<std::optional<SourceKnob>()>& find,
                      bool tunesAtOnce = false);
    void varyAtCaret(Document& document, Knob knob);
    void tieSizes(Knob knob, const QString& param, bool tunesAtOnce);
    void report(Knob knob, const QString& param, bool haveSizesFollowed);

    Workbench& m_workbench;
    EditorArea& m_area;
    NoticeBar* m_notice = new NoticeBar("knobNotice", &Theme::accent);
};

} // namespace kp
