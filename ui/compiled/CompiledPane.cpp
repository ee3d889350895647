#include "ui/compiled/CompiledPane.h"

#include "core/jobs/compiled/OfflineCompilers.h"
#include "core/jobs/reports/CompiledReport.h"
#include "ui/measure/ToolPane.h"
#include "ui/session/StaleNote.h"

namespace kp {
namespace {

constexpr const char* emptyCompiledHint = "When the program builds, what the driver made of it appears here.";

} // namespace

CompiledPane::CompiledPane(Workbench& workbench, EditorTabs& tabs, History& history)
    : m_workbench(workbench), m_history(history), m_listing(new ListingView(tabs)),
      m_pane(new Pane(columnOf({m_kernels, rowOf({m_form}, 0, 3), m_listing}, 2), emptyCompiledHint))
{
    m_kernels->setObjectName("compiledKernels");
    m_form->setObjectName("compiledForm");
    m_matches->setObjectName("listingMatches");
    m_compares->setObjectName("compiledChanges");
    m_compares->setCheckable(true);
    m_target->setEditable(true);
    m_target->addItem("This device", QString());
    for (const auto& [name, title] : wellKnownTargets)
        m_target->addItem(phrase("%1 (%2)", title, name), name);
    auto* stale = new StaleNote("compiled", m_listing);
    fillWith(this, columnOf({rowOf({m_target, m_wanted, m_matches, m_compares}, 1, 2), stale, m_pane}, 2));
    connect(&workbench, &Workbench::finished, this, [this, stale](const Outcome& outcome) {
        const bool isOld =
            outcome.status == Status::BuildFailed && m_workbench.results().program() && target().isEmpty();
        stale->say(isOld ? "From the last text that built" : "");
    });
    // Queued, as asking for the task may change the pad.
    connect(&workbench.results(), &ShownResults::programChanged, this, &CompiledPane::refresh, Qt::QueuedConnection);
    connect(&workbench.devices(), &Devices::choiceChanged, this, &CompiledPane::refresh, Qt::QueuedConnection);
    connect(&history, &History::changed, this, &CompiledPane::refresh, Qt::QueuedConnection);
    connect(m_target, &QComboBox::currentIndexChanged, this, &CompiledPane::refresh, Qt::QueuedConnection);
    connect(m_compares, &QToolButton::toggled, this, &CompiledPane::refresh);
    connect(m_wanted, &QLineEdit::textChanged, this, [this] { search(false); });
    connect(m_wanted, &QLineEdit::returnPressed, this, [this] { search(true); });
    connect(m_kernels, &QTreeWidget::itemClicked, this,
            [this](const QTreeWidgetItem* item) { m_listing->goToKernel(item->text(0)); });
}

void CompiledPane::showEvent(QShowEvent*)
{
    QTimer::singleShot(0, this, &CompiledPane::refresh);
}

/// An entry that the user has typed has no data.
QString CompiledPane::target() const
{
    return m_target->currentData().isValid() ? m_target->currentData().toString()
                                             : m_target->itemText(m_target->currentIndex()).trimmed();
}

void CompiledPane::search(bool skips)
{
    const qsizetype matches = m_listing->search(m_wanted->text(), skips);
    m_matches->setText(m_wanted->text().isEmpty() ? QString() : counted(matches, "match"));
}

void CompiledPane::refresh()
{
    const std::optional<Task> task = isVisible() ? m_workbench.task() : std::nullopt;
    const auto program = m_workbench.results().program();
    const PastRun* pinned = m_history.baseline();
    m_compares->setEnabled(pinned);
    if (!program && (target().isEmpty() || !task)) {
        m_jobs.discard(0, JobThread::Running::Stop);
        m_shown.clear();
        return m_pane->showHint(emptyCompiledHint);
    }

    const PastRun* baseline = m_compares->isChecked() ? pinned : nullptr;
    const QByteArray key = (program ? program->text.source + program->text.options.toUtf8() : QByteArray()) +
                           phrase("%1 %2 %3 %4", m_workbench.devices().chosenId(), target(),
                                  baseline ? baseline->number : 0, program ? 0 : m_workbench.results().edits())
                               .toUtf8();
    if (!task || std::exchange(m_shown, key) == key)
        return;
    if (m_pane->currentIndex() == 0)
        m_pane->showHint("Compiling…");
    m_form->setLine("Compiling…");
    const auto other = baseline ? std::optional(baseline->task()) : std::nullopt;
    const auto work = [this, task, other, gpu = target()](const std::stop_token& stop) {
        Answer answer;
        recordFailure(answer.outcome, [&] {
            answer.outcome = inspectCompiled(m_runner, *task, gpu, {stop}, answer.compiled);
            if (!other || answer.outcome.status != Status::Ok)
                return;
            Compiled before;
            const Outcome theirs =
                inspectCompiled(m_runner, {other->pad, other->files, task->device}, gpu, {stop}, before);
            if (theirs.status != Status::Ok)
                throw InputError("the baseline does not compile: " + theirs.message);
            const QStringList changes = changesBetween(before, answer.compiled);
            answer.changes = changes.isEmpty() ? "as many instructions as the baseline" : changes.join("; ");
            answer.compiled.listing = comparedListing(before.listing, answer.compiled.listing);
        });
        return answer;
    };
    m_jobs.submit(0, JobThread::Running::Drop, work, [this](const Answer& answer) { showAnswer(answer); });
}

void CompiledPane::showAnswer(const Answer& answer)
{
    if (answer.outcome.status != Status::Ok) {
        m_shown.clear();
        return m_pane->showHint("There is nothing to list: " + answer.outcome.message);
    }
    fillList(m_kernels, compiledTable(answer.compiled));
    fitHeight(m_kernels);
    m_kernels->resizeColumnToContents(m_kernels->columnCount() - 1);
    if (m_kernels->header()->length() > width())
        m_kernels->setFixedHeight(m_kernels->height() + style()->pixelMetric(QStyle::PM_ScrollBarExtent));
    m_form->setLine(answer.compiled.form + (answer.changes.isEmpty() ? "" : " · " + answer.changes));
    m_pane->showContent();
    m_listing->showListing(answer.compiled.listing);
    if (!m_wanted->text().isEmpty())
        search(false);
}

} // namespace kp
