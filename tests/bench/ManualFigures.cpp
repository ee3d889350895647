#include "tests/support/FarMachine.h"
#include "tests/support/WindowSuite.h"
#include "ui/capture/CaptureWindow.h"
#include "ui/data/DataPanel.h"
#include "ui/debug/Checking.h"
#include "ui/devices/DeviceExplorer.h"

namespace kp::test {

/// Makes the manual's pictures, and runs the commands of its console blocks to write their output below them.
class ManualFigures : public WindowSuite {
    Q_OBJECT

    static QString outputOf(const QString& command)
    {
        constexpr qsizetype mostLines = 36;
        constexpr qsizetype mostLetters = 116;
        QProcess shell;
        shell.setProcessChannelMode(QProcess::MergedChannels);
        shell.start("sh", {"-c", phrase("PATH='%1':$PATH; %2", QCoreApplication::applicationDirPath(), command)});
        shell.waitForFinished(-1);
        if (shell.exitCode() > 1) // findings are what some of them are to show
            qFatal("%s: %s", qPrintable(command), shell.readAll().constData());
        QStringList lines = QString(shell.readAll()).remove(QDir::currentPath() + '/').split('\n');
        while (!lines.isEmpty() && lines.back().isEmpty())
            lines.removeLast();
        if (lines.size() > mostLines)
            lines = lines.first(mostLines / 2) + QStringList{"…"} + lines.last(mostLines / 4);
        QString text;
        for (const QString& line : lines)
            text += (line.size() > mostLetters ? line.left(mostLetters) + "…" : line) + '\n';
        return text;
    }

    void openExample(const QString& name)
    {
        start();
        window->files().openExample(name);
        settle();
        run();
        QTRY_VERIFY_WITH_TIMEOUT(window->checking().state() != Checking::State::UnderWay, patienceMs);
    }

private slots:
    void cleanup() { window.reset(); }

    void outputs()
    {
        static const QRegularExpression block("```console\n([^`]*)```");
        static const QRegularExpression command("^[$] (.*)", QRegularExpression::MultilineOption);
        const FarMachine far;
        QCOMPARE(QProcess::execute("cp", {"-r", projectFile("docs"), projectFile("kernels"), "."}), 0);
        QStringList pages{projectFile("README.md")};
        for (const QFileInfo& page : QDir(projectFile("docs")).entryInfoList({"*.md"}))
            pages.append(page.filePath());
        for (const QString& page : pages) {
            const QString text = decodeText(readFile(page, 1 << 20));
            QString fresh;
            qsizetype copied = 0;
            for (const auto& found : block.globalMatch(text)) {
                fresh += text.mid(copied, found.capturedStart(1) - copied);
                copied = found.capturedEnd(1);
                for (const auto& line : command.globalMatch(found.captured(1)))
                    fresh += line.captured() + '\n' + outputOf(line.captured(1));
            }
            writeFile(page, (fresh + text.mid(copied)).toUtf8());
        }
    }

    void theWindowAndAFinding()
    {
        openExample("blur");
        savePicture("window.png");
        openExample("bugs/overrun");
        savePicture("finding.png");
    }

    void points()
    {
        openExample("n_body");
        type("params.count", "2048");
        click("arrangePlay");
        run();
        window->findChild<DataPanel*>()->choose("bodies");
        QTest::qWait(300);
        choose("pointsColour", "velocity.x");
        savePicture("points.png");
    }

    void theEditor()
    {
        openExample("sobel");
        window->tabs().current()->setFocus();
        press(Qt::Key_Backslash, Qt::ControlModifier);
        Document& editor = *window->tabs().current();
        editor.reveal(editor.bytes().indexOf(";\n") + 1);
        press(Qt::Key_Return);
        QTest::keyClicks(&editor, "get_glo");
        QTRY_VERIFY_WITH_TIMEOUT(find<QTreeWidget>("completions")->isVisible(), patienceMs);
        savePicture("editor.png");
    }

    void theHistory()
    {
        openExample("matmul");
        press(Qt::Key_P, Qt::ControlModifier);
        for (const auto& [tile, work] : {std::pair{8, 2}, {16, 4}, {16, 8}, {32, 16}}) {
            window->workbench().editPad([tile = tile, work = work](PadEditor& pad) {
                pad.set({"params", "tile", "value"}, Value::ofNumber(tile));
                pad.set({"params", "work", "value"}, Value::ofNumber(work));
            });
            run();
            press(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
            settle();
        }
        run();
        QTRY_VERIFY_WITH_TIMEOUT(label("verdict").contains(','), patienceMs);
        press(Qt::Key_8, Qt::AltModifier);
        QTest::qWait(200);
        clickItem(find<QTreeWidget>("history")->topLevelItem(4));
        type("runName", "first");
        savePicture("history.png");
    }

    void theExplorerAndACapture()
    {
        start();
        savePicture("devices.png", window->showExplorer());
        chooseAction("Capture a Program…");
        auto* capture = window->findChild<CaptureWindow*>();
        activate(capture);
        type("captureCommand", "ffmpeg -v error -init_hw_device opencl -f lavfi -i testsrc2=s=1280x720:d=0.2 "
                               "-vf hwupload,avgblur_opencl=8,unsharp_opencl,hwdownload,format=yuv420p -f null -");
        press(Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(!capture->isBusy(), patienceMs);
        savePicture("capture.png", capture);
    }
};

KP_SUITE(ManualFigures)

} // namespace kp::test

#include "ManualFigures.moc"
