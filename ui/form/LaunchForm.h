#pragma once

#include "ui/Widgets.h"
#include "ui/form/Fields.h"

#include <QScrollArea>

namespace kp {

class LaunchFlows;

/// The form for the active pad. It holds no values: its widgets edit the pad's text and follow it.
class LaunchForm : public QWidget {
    Q_OBJECT

public:
    LaunchForm(Workbench& workbench, LaunchFlows& flows, KnobActions& knobs);

    void revealFirstSlider();

signals:
    void placeChosen(const kp::Place& place);
    void kernelChosen(const QString& name);

protected:
    /// Tab goes round within the form.
    bool focusNextPrevChild(bool isNext) override;

private:
    void refresh();
    /// Changes when other widgets are needed, but not when only a value changes, so that typing is not disturbed.
    QString structure() const;
    void rebuild();

    void addLaunchRows(QFormLayout& form);
    void addArgumentRows(QFormLayout& form, const Argument& argument, QStringList& shown);
    void addOtherRows(QFormLayout& form, const QStringList& shown);
    void addDeclaredRows(QFormLayout& form, const QString& name, const Argument* argument);
    QWidget* bindingField(const Argument& argument);

    KeyPath launchPath() const { return {"launch", toText(m_launch)}; }
    KeyPath argumentPath(const Argument& argument) const;
    /// The param, buffer, image or sampler that the argument takes; empty if it takes anything else.
    QString boundName(const Argument& argument) const;
    const KernelSignature* kernel() const;
    QStringList deviceFormats(const QString& kind) const;

    void addNextLaunch();
    void addLaunchOf(const KernelSignature& kernel);
    void removeLaunch();
    void moveLaunch(int step);

    Workbench& m_workbench;
    LaunchFlows& m_flows;
    PadModel m_model;
    QScrollArea* m_scroll = new QScrollArea;
    Pane* m_pane;
    QTimer m_rebuild;
    QString m_structure;
    QList<KeyPath> m_marked; // the doubtful guesses that the rows were made with
    int m_launch = 0;
    QStringList m_expanded;
    QString m_wanted; // part of the names that are shown, of very many
};

} // namespace kp
