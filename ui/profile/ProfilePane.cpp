#include "ui/profile/ProfilePane.h"

#include "core/jobs/reports/ProfileReports.h"
#include "core/jobs/reports/RunReport.h"
#include "ui/Theme.h"

#include <QListWidget>
#include <QSplitter>

namespace kp {

ProfilePane::ProfilePane(Workbench& workbench, EditorTabs& tabs)
    : ToolPane(workbench, "profile"), m_tabs(tabs), m_hints(new QListWidget)
{
    m_lanes->addItem("The GPU's lanes", 0);
    for (const int lanes : {8, 16, 32, 64})
        m_lanes->addItem(phrase("%1 lanes", lanes), lanes);
    m_hints->setObjectName("profileHints");
    m_hints->setWordWrap(true);
    m_hints->setFrameShape(QFrame::NoFrame);
    m_hints->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_hints->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_hints->setResizeMode(QListView::Adjust);
    m_hints->setSpacing(1);
    m_notes->setObjectName("profileNotes");
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_hints);
    splitter->addWidget(m_tree);
    splitter->setStretchFactor(1, 1);
    QToolButton* clearing = iconButton("close", "Take the profile and its margin away");
    clearing->setObjectName("clearProfile");
    compose({m_lanes, clearing}, columnOf({splitter, rowOf({m_notes}, 0, 2)}, 0),
            "Profile counts what each line does, and says why a kernel is slow.");

    connect(clearing, &QToolButton::clicked, this, [this] {
        showProfile(nullptr);
        showEmpty();
    });
    connect(m_lanes, &QComboBox::activated, this, [this] { start(m_other, m_otherTitle); });
    connect(&tabs, &EditorTabs::added, this, &ProfilePane::addHeat);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
        emit accessChosen(m_profile, row ? ProfileTree::accessOf(*row) : -1, row && row->parent());
        if (Document* document = row ? m_tabs.find(ProfileTree::placeOf(*row).file) : nullptr)
            document->reveal(document->positionOf(ProfileTree::placeOf(*row)));
    });
    connect(m_tree, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* row) { emit placeChosen(ProfileTree::placeOf(*row)); });
    const auto placeOf = [this](const QListWidgetItem* item) {
        const auto row = static_cast<std::size_t>(m_hints->row(item));
        return m_profile && row < m_profile->report.hints.size() ? m_profile->report.hints[row].place : Place();
    };
    connect(m_hints, &QListWidget::currentItemChanged, this, [=, this](const QListWidgetItem* item) {
        if (placeOf(item).isKnown())
            m_tree->choose(placeOf(item));
    });
    connect(m_hints, &QListWidget::itemActivated, this,
            [=, this](const QListWidgetItem* item) { emit placeChosen(placeOf(item)); });
}

void ProfilePane::start(const std::optional<Task>& other, const QString& otherTitle)
{
    m_other = other;
    m_otherTitle = otherTitle;
    const auto shown = std::make_shared<ShownProfile>();
    const ProfileOptions options{.lanes = m_lanes->currentData().toInt()};
    const auto work = [shown, other, options](Runner& runner, const Task& task, const JobControl& control) {
        shown->task = task;
        Outcome outcome = profile(runner, task, options, control, shown->report);
        if (!other || shown->report.launches.empty())
            return outcome;
        ProfileReport before;
        const Outcome theirs = profile(runner, {other->pad, other->files, task.device}, options, control, before);
        if (before.launches.empty())
            shown->baselineProblem = placedMessage(theirs);
        else
            shown->change.emplace(before, shown->report);
        return outcome;
    };
    showProfile(nullptr);
    begin(work, [this, shown] { showProfile(shown->report.launches.empty() ? nullptr : shown); });
}

void ProfilePane::addHeat(Document* document)
{
    const auto isInDocument = [&](const ProfiledLine& line) { return line.place.file == document->path(); };
    if (m_profile && std::ranges::any_of(m_profile->report.lines, isInDocument))
        m_heats.append(new HeatMargin(*document, m_profile->report));
}

void ProfilePane::listHints()
{
    const ProfileReport& report = m_profile->report;
    for (const Hint& hint : report.hints) {
        const QString where =
            hint.place.file == report.files.value(0) ? "Line" : QFileInfo(hint.place.file).fileName() + ", line";
        new QListWidgetItem(themedIcon("warning", &Theme::warning),
                            phrase("%1 %2: %3", where, hint.place.line, report.textOf(hint)), m_hints);
    }
    if (report.hints.empty())
        new QListWidgetItem(themedIcon("passed", &Theme::success), "No hints: the model sees no large waste.", m_hints);
    if (m_profile->change || !m_profile->baselineProblem.isEmpty()) {
        const QString changes = m_profile->change ? m_profile->change->sentences.join("; ")
                                                  : "it has no profile: " + m_profile->baselineProblem;
        new QListWidgetItem(themedIcon("pin"), phrase("Against %1: %2.", m_otherTitle, changes), m_hints);
    }
    m_hints->doItemsLayout();
    const int wanted = m_hints->visualItemRect(m_hints->item(m_hints->count() - 1)).bottom() + 6;
    auto* splitter = static_cast<QSplitter*>(m_hints->parentWidget());
    const int height = std::min(wanted, splitter->height() * 2 / 5);
    splitter->setSizes({height, splitter->height() - height});
}

void ProfilePane::showProfile(const std::shared_ptr<const ShownProfile>& profile)
{
    qDeleteAll(std::exchange(m_heats, {}));
    m_profile = profile;
    m_hints->clear();
    m_tree->clear();
    emit accessChosen(profile, -1, false);
    if (!profile)
        return;
    const ProfileReport& report = profile->report;
    QStringList parts{report.summary()};
    std::ranges::transform(report.launches, std::back_inserter(parts), workText);
    showSummary(parts.join(" · "));
    m_notes->setLine(report.notes.join(' '));
    m_tree->fill(report, profile->change ? &*profile->change : nullptr);
    layout()->activate();
    listHints();
    for (Document* document : m_tabs.documents())
        addHeat(document);
}

} // namespace kp
