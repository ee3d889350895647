#include "ui/capture/CaptureWindow.h"

#include "core/jobs/capture/InterceptFolder.h"
#include "core/jobs/reports/RunReport.h"
#include "ui/FileDialogs.h"
#include "ui/Theme.h"

#include <QScrollBar>
#include <QSplitter>

namespace kp {
namespace {

constexpr int captureJob = 0;
constexpr const char* captureHint =
    "Start any program that uses OpenCL. Its kernels appear here by their time, and each "
    "launch can be opened as a pad, with its real data.";

std::vector<capture::Board::Range> rangesOf(const std::vector<std::uint64_t>& numbers)
{
    std::vector<capture::Board::Range> ranges;
    for (const std::uint64_t number : numbers) {
        if (ranges.empty() || ranges.back().last + 1 != number)
            ranges.push_back({number, number});
        ranges.back().last = number;
    }
    return ranges;
}

QString endInWords(const CaptureReport& report)
{
    const Outcome& outcome = report.outcome;
    QStringList sentences{outcome.status == Status::Ok ? "The program has ended" : asSentence(placedMessage(outcome))};
    for (const Diagnostic& diagnostic : outcome.diagnostics)
        sentences += diagnostic.place.isKnown() ? QStringList() : QStringList{asSentence(diagnostic.message)};
    if (report.list.count() > report.list.launches().size())
        sentences.append(phrase("The first %1 launches are listed", amountText(LaunchList::mostListed)));
    return sentences.join(". ") + '.';
}

} // namespace

CaptureWindow::CaptureWindow(Workbench& workbench, QWidget* parent)
    : QWidget(parent, Qt::Window), m_workbench(workbench), m_form(new CaptureForm(m_start)),
      m_tables(new CaptureTables(rowOf({m_next, nullptr}, 1, 4), rowOf({m_open, nullptr}, 1, 4))),
      m_pane(new Pane(m_tables, captureHint))
{
    setWindowTitle("Capture a Program");
    resize(1120, 700);
    m_start->setObjectName("startCapture");
    m_next->setObjectName("saveNext");
    m_next->setToolTip("While the program runs: opens the chosen kernel's next launch as a pad");
    m_open->setObjectName("openLaunch");
    m_status->setObjectName("captureStatus");
    m_output->setObjectName("programOutput");
    m_output->setReadOnly(true);
    m_output->setFont(codeFont());
    m_output->setFrameShape(QFrame::NoFrame);
    m_output->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_output->setMaximumBlockCount(5000);
    m_output->setPlaceholderText("The program's output");
    QToolButton* intercept =
        textButton("Open an Intercept Layer folder…", "Makes a pad of a kernel that Intel's OpenCL "
                                                      "Intercept Layer has captured");
    auto* split = new QSplitter(Qt::Vertical);
    split->addWidget(m_pane);
    split->addWidget(m_output);
    split->setStretchFactor(0, 1);
    split->setSizes({450, 120});
    fillWith(this, columnOf({m_form, split, rowOf({m_status, intercept}, 0, 4)}, 1));
    m_output->setAccessibleName(m_output->placeholderText());
    nameControls(m_tables, "The program's kernels and launches");
    addAction("Close", QKeySequence::Close, this, &QWidget::close);
    addAction("Stop", QKeySequence("Shift+F5"), this, &CaptureWindow::stop);
    m_form->setFocus();
    m_following.setInterval(300);
    showButtons();

    connect(m_start, &QPushButton::clicked, this, [this] { m_isBusy ? stop() : start({}); });
    connect(m_form, &CaptureForm::submitted, this, [this] { start({}); });
    connect(m_next, &QPushButton::clicked, this, &CaptureWindow::saveNext);
    connect(m_open, &QPushButton::clicked, this, &CaptureWindow::openChosen);
    connect(m_tables, &CaptureTables::launchActivated, this, &CaptureWindow::openChosen);
    connect(m_tables, &CaptureTables::choiceChanged, this, &CaptureWindow::showButtons);
    connect(&m_following, &QTimer::timeout, this, &CaptureWindow::follow);
    connect(intercept, &QToolButton::clicked, this, [this] {
        if (const QString path = askWhichFolder(this, "Open a folder of the Intercept Layer"); !path.isEmpty())
            openInterceptFolder(path);
    });
}

JobControl CaptureWindow::controlFor(const std::stop_token& stop)
{
    return {.stop = stop, .onActivity = [this](const QString& text) {
                m_jobs.post([this, text] { m_status->setLine(asSentence(text) + "…"); });
            }};
}

CaptureRequest CaptureWindow::requestFor(const std::vector<std::uint64_t>& launches)
{
    CaptureRequest request = m_form->request();
    request.savesByRule = !launches.empty();
    request.launches = rangesOf(launches);
    for (const std::uint64_t number : launches) // the program may not do the same again
        request.kernelPatterns.append(m_report->list.kernelName(m_report->list.find(number)->kernel));
    request.kernelPatterns.removeDuplicates();
    if (m_form->usesOpenPad()) {
        const std::optional<Task> task = m_workbench.task();
        const std::vector<LaunchSpec> padLaunches = task ? task->pad.read().launches : std::vector<LaunchSpec>();
        if (padLaunches.empty())
            throw InputError("no pad with a launch is open, so there is no kernel to give the program");
        request.replacements = {{padLaunches.front().kernel.text, task->pad.path}};
        request.unsavedFiles = m_workbench.tabs().unsavedFiles();
        request.unsavedFiles[task->pad.path] = task->pad.text.toUtf8();
    }
    return request;
}

void CaptureWindow::start(const std::vector<std::uint64_t>& launches)
{
    if (m_isBusy)
        return;
    CaptureRequest request;
    try {
        request = requestFor(launches);
    } catch (const InputError& error) {
        return m_status->setLine(asSentence(error.message()) + '.');
    }
    m_capture = std::make_shared<Capture>(request);
    m_isBusy = true;
    m_opensNextPad = !launches.empty();
    m_version = 0;
    m_report = std::make_shared<CaptureReport>();
    m_decoder = QStringDecoder(QStringDecoder::System);
    m_output->clear();
    m_tables->restart(std::exchange(m_lastCommand, request.command) == request.command);
    m_pane->showHint("The program has launched no kernel yet.");
    m_status->setLine("The program is running…");
    m_following.start();
    m_jobs.submit(
        captureJob, JobThread::Running::Deliver,
        [this, capture = m_capture](const std::stop_token& stop) { return capture->run(m_runner, controlFor(stop)); },
        [this](const CaptureReport& report) { finish(report); });
}

/// First the program, and at a second time the writing of pads.
void CaptureWindow::stop()
{
    if (m_capture && !std::exchange(m_isEnding, true))
        m_capture->endProgram();
    else
        m_jobs.stop(captureJob);
    if (!m_jobs.isBusy(captureJob)) // it had not begun
        finish({.outcome = {.status = Status::Stopped, .message = "stopped"}});
}

void CaptureWindow::follow()
{
    static const QRegularExpression colours(R"(\x1b\[[0-9;?]*[A-Za-z])");
    if (QString text = m_decoder(m_capture->takeOutput()); !text.isEmpty()) {
        constexpr qsizetype mostAtOnce = 100'000;
        QScrollBar* bar = m_output->verticalScrollBar();
        const bool wasAtEnd = bar->value() == bar->maximum();
        QTextCursor end(m_output->document());
        end.movePosition(QTextCursor::End);
        end.insertText(text.right(mostAtOnce).remove(colours));
        bar->setValue(wasAtEnd ? bar->maximum() : bar->value());
    }
    if (auto report = m_capture->reportIfChanged(m_version))
        showReport(std::move(*report));
}

void CaptureWindow::showReport(CaptureReport report)
{
    const auto before = std::exchange(m_report, std::make_shared<const CaptureReport>(std::move(report)));
    m_tables->setReport(m_report);
    if (m_report->list.count() > 0)
        m_pane->showContent();
    for (const auto& [number, pad] : m_report->pads) {
        if (before->pads.contains(number))
            continue;
        m_status->setLine(phrase("Launch %1 %2%3.", number, pad.path.isEmpty() ? "was not saved" : "is saved",
                                 pad.remark.isEmpty() ? "" : ": " + pad.remark));
        if (!pad.path.isEmpty() && std::exchange(m_opensNextPad, false))
            emit padChosen(pad.path);
    }
}

void CaptureWindow::finish(const CaptureReport& report)
{
    if (!std::exchange(m_isBusy, false))
        return;
    m_following.stop();
    m_isEnding = false;
    if (m_capture) {
        follow();
        m_capture.reset();
        m_pane->showHint(captureHint);
        showReport(report);
    }
    m_status->setLine(endInWords(report));
    showButtons();
}

void CaptureWindow::saveNext()
{
    const std::uint32_t kernel = *m_tables->chosenKernel();
    m_capture->saveNext(kernel);
    m_opensNextPad = true;
    m_status->setLine(phrase("Waiting for the next launch of %1…", m_report->list.kernelName(kernel)));
}

void CaptureWindow::openChosen()
{
    const std::vector<std::uint64_t> launches = m_tables->chosenLaunches();
    if (launches.empty())
        return;
    const auto saved = m_report->pads.find(launches.front());
    if (launches.size() == 1 && saved != m_report->pads.end() && !saved->second.path.isEmpty())
        emit padChosen(saved->second.path);
    else
        start(launches);
}

void CaptureWindow::showButtons()
{
    const std::vector<std::uint64_t> launches = m_tables->chosenLaunches();
    const auto saved = launches.size() == 1 ? m_report->pads.find(launches.front()) : m_report->pads.end();
    const bool hasPad = saved != m_report->pads.end() && !saved->second.path.isEmpty();
    m_start->setText(m_isBusy ? "Stop" : "Start");
    m_start->setIcon(m_isBusy ? themedIcon("stop", &Theme::error) : themedIcon("run", &Theme::success));
    m_next->setEnabled(m_capture && m_tables->chosenKernel());
    m_open->setEnabled(hasPad || (!m_isBusy && !launches.empty()));
    m_open->setText(hasPad                ? "Open its pad"
                    : launches.size() > 1 ? phrase("Run again and save these %1", launches.size())
                                          : "Run again and open this launch");
}

void CaptureWindow::openInterceptFolder(const QString& path)
{
    if (m_isBusy)
        return m_status->setLine("Stop the capture first, or wait for its end.");
    if (!isInterceptFolder(path))
        return m_status->setLine(phrase("%1 has no worksizes.txt, so it is no launch from the Intercept Layer.", path));
    m_isBusy = true;
    showButtons();
    m_status->setLine("Making a pad of " + path + "…");
    const auto work = [this, path, target = m_form->padFolder("intercepted")](const std::stop_token& stop) {
        std::pair<Outcome, SavedPad> result;
        recordFailure(result.first, [&] { result.second = importInterceptFolder(path, target, m_runner, {}, {stop}); });
        return result;
    };
    m_jobs.submit(captureJob, JobThread::Running::Deliver, work, [this](const std::pair<Outcome, SavedPad>& result) {
        const auto& [outcome, pad] = result;
        finish({.outcome = outcome});
        if (pad.path.isEmpty())
            return;
        m_status->setLine(phrase("Wrote %1%2.", pad.path, pad.remark.isEmpty() ? "" : "; " + pad.remark));
        emit padChosen(pad.path);
    });
}

} // namespace kp
