#include "tests/support/WindowSuite.h"
#include "ui/data/ImageView.h"

namespace kp::test {

class MainLoopTest : public WindowSuite {
    Q_OBJECT

private slots:
    void cleanup() { window.reset(); }

    void theExampleIsBuiltButRunsOnlyOnF5()
    {
        start();
        QVERIFY(window->workbench().results().program() && !window->workbench().results().result());
        run();
        KP_CONTAINS(status(), "1 check passed");
        QVERIFY(find<ImageView>("image")->isVisible());
    }

    void aPastedKernelRunsWithOneKey()
    {
        start();
        paste("kernel void ramp(global int *out, int n) {\n  int i = get_global_id(0);\n  if (i < n) out[i] = 3 * i + "
              "1;\n}");
        run();
        QVERIFY(table()->isVisible());
        QCOMPARE(cell(0) + ' ' + cell(1023), "1 3070");
        table()->setFocus();
        press(Qt::Key_End);
        press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "3070\n");
        press(Qt::Key_7, Qt::AltModifier);
        QCOMPARE(find<QTableView>("events")->model()->index(1, 0).data(), "ramp");
    }

    void aClickOnAnErrorLandsOnItsLineInAHeader()
    {
        put("h.h", "\n\nint f(void) { return nope; }\n");
        start({put("e.cl", "#include \"h.h\"\nkernel void k(global int *o) { o[0] = f(); }")});
        run();
        clickItem(find<QTreeWidget>("problems")->topLevelItem(0));
        Document* header = window->tabs().current();
        int line = 0;
        int column = 0;
        header->getCursorPosition(&line, &column);
        QCOMPARE(phrase("%1:%2:%3", header->name(), line + 1, column + 1), "h.h:3:22");
        QVERIFY(header->markersAtLine(2) != 0);
        click("showRawLog");
        KP_CONTAINS(find<QPlainTextEdit>("rawLog")->toPlainText(), "nope");

        paste("int f(void) { return 42; }"); // never saved
        run();
        QCOMPARE(cell(0), "42");
        QCOMPARE(header->markersAtLine(0), 0U);
    }

    void stopAndACrashKeepTheTextAndTheLastResult()
    {
        start();
        paste("kernel void k(global int *o) { o[0] = 7; printf(\"seven\\n\"); }");
        run();
        QTRY_COMPARE(find<QTableView>("output")->model()->index(0, 0).data(), "seven");

        paste("kernel void k(global volatile int *o) { for (;;) o[0] += 1; }");
        press(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(status().contains("Running the launch"), patienceMs);
        press(Qt::Key_F5, Qt::ShiftModifier);
        QTRY_VERIFY_WITH_TIMEOUT(outcome.status == Status::Stopped, 1000);

        paste("kernel void k(global int *o) { o[1L << 42] = 1; }");
        run();
        KP_CONTAINS(status(), "crashed");
        KP_CONTAINS(window->tabs().current()->text(), "1L << 42");
        QVERIFY(cell(0) == "7" && find<QLabel>("stale")->isVisible());

        paste("kernel void k(global int *o) { o[0] = 8; }");
        run();
        QVERIFY(cell(0) == "8" && !find<QLabel>("stale")->isVisible());
    }

    void aDroppedPictureIsFilteredAndShown()
    {
        QImage picture(3, 2, QImage::Format_RGB32);
        picture.fill(Qt::black);
        picture.setPixel(2, 1, qRgb(200, 100, 50));
        picture.save("in.png");
        start({put("invert.cl", "kernel void k(read_only image2d_t in, write_only image2d_t out) { int2 p = "
                                "(int2)(get_global_id(0), get_global_id(1));\n"
                                "write_imagef(out, p, (float4)(1 - read_imagef(in, p).xyz, 1)); }")});
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(absolutePath("in.png"))});
        QDragEnterEvent enter({4, 4}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QDropEvent drop({4, 4}, Qt::CopyAction, &file, Qt::LeftButton, {});
        for (QEvent* event : std::initializer_list<QEvent*>{&enter, &drop})
            QApplication::sendEvent(find<QComboBox>("images.in_.contents"), event);
        run();
        auto* view = find<ImageView>("image");
        QCOMPARE(view->grab().toImage().pixel(view->positionOf({2, 1}).toPoint()), qRgb(55, 155, 205));
        QCOMPARE(view->grab().toImage().pixel(view->positionOf({0, 0}).toPoint()), qRgb(255, 255, 255));
    }

    void savingKeepsUntouchedBytesAndSavesTheFormsChanges()
    {
        const QByteArray original = "\xEF\xBB\xBF// caf\xe9\r\n" + QByteArray(squareKernel).replace("\n", "\r\n");
        start({put("s.cl", original)});
        type("params.n", "5");
        window->tabs().current()->setFocus();
        press(Qt::Key_End, Qt::ControlModifier);
        QTest::keyClicks(window->tabs().current(), "// x");
        press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readFile("s.cl", 1000), original + "// x");
        KP_CONTAINS(readFile("s.pad.toml", 1000), "n = 5");
        QVERIFY(window->files().recentFiles().contains(absolutePath("s.cl")));
    }

    void aFileChangedOutsideIsShownAsItRuns()
    {
        start({put("o.cl", "kernel void k(global int *o) { o[0] = 1; }")});
        put("o.cl", "kernel void k(global int *o) { o[0] = 2; }");
        run();
        QCOMPARE(cell(0), "2");
        KP_CONTAINS(window->tabs().current()->text(), "= 2");
    }
};

KP_SUITE(MainLoopTest)

} // namespace kp::test

#include "MainLoopTest.moc"
