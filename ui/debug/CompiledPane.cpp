#include "ui/debug/CompiledPane.h"

#include "core/client/SourceMirror.h"

#include <QHeaderView>

namespace kp {
namespace {

constexpr const char* emptyCompiledHint = "When the program builds, what the driver made of it appears here.";

} // namespace

CompiledPane::CompiledPane(Workbench& workbench)
    : m_workbench(workbench),
      m_pane(new Pane(columnOf({m_kernels, rowOf({m_form}, 0, 3), m_listing}, 2), emptyCompiledHint))
{
    m_kernels->setObjectName("compiledKernels");
    m_form->setObjectName("compiledForm");
    m_listing->setObjectName("listing");
    m_listing->setLanguageFor({});
    m_listing->setReadOnly(true);
    m_listing->SendScintilla(QsciScintilla::SCI_SETUNDOCOLLECTION, 0L);
    fillWith(this, m_pane);
    // Queued, as asking for the task may change the pad.
    connect(&workbench.results(), &ShownResults::programChanged, this, &CompiledPane::refresh, Qt::QueuedConnection);
    connect(&workbench.devices(), &Devices::choiceChanged, this, &CompiledPane::refresh, Qt::QueuedConnection);
    connect(m_kernels, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
        const QString text = m_listing->text();
        const QRegularExpression head(
            phrase(R"((\.entry |<_pocl_kernel_|<|^define.*@)%1(_workgroup)?(\(|>:))", item->text(0)),
            QRegularExpression::MultilineOption);
        if (const qsizetype at = text.indexOf(head); at >= 0)
            m_listing->setFirstVisibleLine(static_cast<int>(text.first(at).count('\n')));
    });
}

void CompiledPane::showEvent(QShowEvent*)
{
    QTimer::singleShot(0, this, &CompiledPane::refresh);
}

void CompiledPane::refresh()
{
    const std::optional<Task> task = isVisible() ? m_workbench.task() : std::nullopt;
    const auto program = m_workbench.results().program();
    if (!program) {
        m_jobs.discard(0, JobThread::Running::Stop);
        m_shown.clear();
        return m_pane->showHint(emptyCompiledHint);
    }

    const QByteArray key = program->text.source + (m_workbench.devices().chosenId() + program->text.options).toUtf8();
    if (!task || std::exchange(m_shown, key) == key)
        return;
    if (m_pane->currentIndex() == 0)
        m_pane->showHint("Asking the driver…");
    m_form->setLine("Asking the driver…");
    const auto work = [this, task](const std::stop_token& stop) {
        std::pair<Outcome, Compiled> answer;
        recordFailure(answer.first, [&] { answer.first = inspectCompiled(m_runner, *task, {stop}, answer.second); });
        return answer;
    };
    m_jobs.submit(0, JobThread::Running::Drop, work, [this](const std::pair<Outcome, Compiled>& answer) {
        if (answer.first.status == Status::Ok)
            return showCompiled(answer.second);
        m_shown.clear();
        m_pane->showHint("There is nothing to list: " + answer.first.message);
    });
}

void CompiledPane::showCompiled(const Compiled& compiled)
{
    m_kernels->clear();
    for (const auto& [signature, registers, spillBytes] : compiled.kernels) {
        new QTreeWidgetItem(m_kernels,
                            {signature.name, toText(signature.workGroupSize),
                             compiled.tellsLocalMemory || signature.localMemoryBytes > 0
                                 ? bytesText(signature.localMemoryBytes)
                                 : "not told",
                             bytesText(signature.privateMemoryBytes), registers ? toText(*registers) : "not told",
                             spillBytes ? bytesText(*spillBytes) : "not told"});
    }
    fitColumns(m_kernels, 200);
    fitHeight(m_kernels);
    m_form->setLine(compiled.form);
    const int top = m_listing->firstVisibleLine();
    m_listing->setText(compiled.listing);
    m_listing->setFirstVisibleLine(top);
    m_pane->showContent();
}

} // namespace kp
