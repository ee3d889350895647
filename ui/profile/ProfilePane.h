#pragma once

#include "core/jobs/profile/Profiling.h"
#include "ui/measure/ToolPane.h"
#include "ui/profile/HeatMargin.h"
#include "ui/profile/ProfileTree.h"

class QListWidget;

namespace kp {

/// A profile, with what it takes to ask more about it.
struct ShownProfile {
    Task task;
    ProfileReport report;
    std::optional<ProfileChange> change;
    QString baselineProblem;
};

/// The hints and the table of the last profile, and its heat in the editor.
class ProfilePane : public ToolPane {
    Q_OBJECT

public:
    ProfilePane(Workbench& workbench, EditorTabs& tabs);

    /// With another version of the pad, it also tells what has changed since.
    void start(const std::optional<Task>& other, const QString& otherTitle);

signals:
    /// With a null profile when there is none. `access` is -1 for none.
    void accessChosen(const std::shared_ptr<const kp::ShownProfile>& profile, int access, bool wantsPicture);
    void placeChosen(const kp::Place& place);

private:
    void showProfile(const std::shared_ptr<const ShownProfile>& profile);
    void listHints();
    void addHeat(Document* document);

    EditorTabs& m_tabs;
    std::shared_ptr<const ShownProfile> m_profile;
    std::optional<Task> m_other;
    QString m_otherTitle;
    QComboBox* m_lanes = narrowComboBox("profileLanes", "The work-items that run in step");
    QListWidget* m_hints;
    ProfileTree* m_tree = new ProfileTree;
    LineLabel* m_notes = new LineLabel({}, QPalette::PlaceholderText);
    QList<QPointer<HeatMargin>> m_heats;
};

} // namespace kp
