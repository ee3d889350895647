#include "tests/support/WindowSuite.h"

#include <QProcess>
#include <QToolTip>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexer.h>
#include <csignal>

namespace kp::test {

class EditorTest : public WindowSuite {
    Q_OBJECT

    Document& editor() const { return *window->tabs().current(); }

    void moveTo(const QByteArray& text, int offset = 0)
    {
        editor().setFocus();
        editor().SendScintilla(QsciScintilla::SCI_GOTOPOS, static_cast<long>(editor().bytes().indexOf(text) + offset));
    }

    void typeText(const QString& text) const { QTest::keyClicks(&editor(), text); }

    QStringList offered() const
    {
        const auto* list = find<QTreeWidget>("completions");
        QStringList words;
        for (int row = 0; list->isVisible() && row < list->topLevelItemCount(); ++row)
            words.append(list->topLevelItem(row)->text(0));
        return words;
    }

    void openBodies()
    {
        put("body.h",
            "typedef struct { char tag; float3 position; } Body;\nfloat pull(Body b, float mass)\n{ return mass; }\n");
        start({put("b.cl", "#include \"body.h\"\nkernel void first(global Body *bodies, global float *out)\n{\n    "
                           "out[0] = mad(1.0f, 2.0f, pull(bodies[0], 1.0f));\n    //\n}\nkernel void second() {}\n")});
    }

private slots:
    void textThatWasStoredInFormatOneIsRecovered()
    {
        put(SessionStore::folder() + "/old.json", readFile(projectFile("tests/fixtures/session-1.json"), 1000));
        restart();
        QCOMPARE(window->tabs().current()->text(), "// one\n// two\n");
        QVERIFY(window->tabs().current()->isModified());
    }

    void cleanup() { window.reset(); }

    void noKeyHasTwoMeanings()
    {
        start();
        QSet<QKeySequence> keys;
        for (const QAction* action : window->findChildren<QAction*>()) {
            for (const QKeySequence& key :
                 action->shortcutContext() == Qt::WindowShortcut || action->text().contains('&')
                     ? action->shortcuts()
                     : QList<QKeySequence>()) {
                QVERIFY2(!keys.contains(key), qPrintable(key.toString()));
                keys.insert(key);
                QVERIFY2(action->text().contains(QRegularExpression("^&(Un|Re)do")) ||
                             !editor().standardCommands()->boundTo(key[0].toCombined()),
                         qPrintable(key.toString()));
            }
        }
        QVERIFY(keys.size() > 40);
    }

    void anErrorIsMarkedWhileNoBuildCanRun()
    {
        open("kernel void k(global volatile int *o) {\n  while (!o[0]) {}\n}\n", oneElementPad);
        press(Qt::Key_F5);
        moveTo("{}", 1);
        typeText("o[0] = nonsense;");
        QTRY_VERIFY_WITH_TIMEOUT(editor().messagesAt(1).simplified().contains("undeclared identifier 'nonsense'"),
                                 patienceMs);
        QVERIFY(window->workbench().isBusy());
        press(Qt::Key_F5, Qt::ShiftModifier);
        settle();
        paste("kernel void k(global int *o) {\n}");
        QTRY_COMPARE_WITH_TIMEOUT(editor().messagesAt(1) + editor().messagesAt(0), QString(), patienceMs);
    }

    void errorsOfThePadAndItsScriptAreMarked()
    {
        put("host.lua", "run('k')\n");
        open("kernel void k(global int *o) {}", oneElementPad + "[host]\nfile = 'host.lua'\n");
        run();
        window->files().open("host.lua");
        QCOMPARE(QString(editor().lexer()->language()), "Lua");
        paste("run('k')\nfor = 1\n");
        QTRY_VERIFY_WITH_TIMEOUT(editor().messagesAt(1).contains("expected"), patienceMs);
        window->tabs().setCurrentWidget(window->workbench().activePad().document());
        paste(padText().replace("format = 1", "format = 1\nparms = 2"));
        QTRY_VERIFY_WITH_TIMEOUT(editor().messagesAt(1).contains("params"), patienceMs);
    }

    void completesBuiltInsOwnNamesFieldsAndSwizzles()
    {
        openBodies();
        moveTo("//");
        for (const auto& [typed, word] :
             {std::pair{"bod", "bodies"}, {"->", "position"}, {".xy", "xyz"}, {" = get_global_s", "get_global_size"}}) {
            typeText(typed);
            QTRY_VERIFY2_WITH_TIMEOUT(offered().contains(word), qPrintable(offered().join(' ')), patienceMs);
            for (qsizetype steps = offered().indexOf(word); steps > 0; --steps)
                press(Qt::Key_Down);
            press(Qt::Key_Tab);
        }
        QCOMPARE(editor().text(4).trimmed(), "bodies->position.xyz = get_global_size//");
        typeText("(0); pull(*bodies, ");
        QTRY_VERIFY2_WITH_TIMEOUT(label("signature").contains("<u>float mass</u>"), qPrintable(label("signature")),
                                  patienceMs);
        typeText("clamp(");
        QTRY_VERIFY2_WITH_TIMEOUT(label("signature").contains("clamp(<b>"), qPrintable(label("signature")), patienceMs);
    }

    void hoverExplainsAStructAndABuiltIn()
    {
        openBodies();
        const QPoint point = editor().rectAt(editor().bytes().indexOf("Body") + 1).center();
        QHelpEvent hover(QEvent::ToolTip, point, editor().viewport()->mapToGlobal(point));
        QApplication::sendEvent(editor().viewport(), &hover);
        QTRY_VERIFY_WITH_TIMEOUT(QToolTip::text().contains("32 bytes"), patienceMs);
        KP_CONTAINS(QToolTip::text().simplified(), "16 16 float3 position");

        moveTo("mad", 1);
        press(Qt::Key_F1);
        QTRY_VERIFY2_WITH_TIMEOUT(QToolTip::text().contains("float mad("), qPrintable(QToolTip::text()), patienceMs);
    }

    void goesToADefinitionInAHeaderAndBack()
    {
        openBodies();
        moveTo("pull", 2);
        press(Qt::Key_F12);
        QTRY_COMPARE_WITH_TIMEOUT(editor().name(), "body.h", patienceMs);
        QCOMPARE(editor().placeAt(editor().caret()).line, 2);
        press(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(editor().name(), "b.cl");
        emit find<QMenu>("kernelList")->aboutToShow();
        chooseAction("second");
        QTRY_COMPARE_WITH_TIMEOUT(editor().placeAt(editor().caret()).line, 7, patienceMs);
    }

    void findsReplacesAndGoesToALine()
    {
        start({put("f.cl", "int a;\r\nint ab; // \xe9\r\nint A;\r\n")});
        press(Qt::Key_H, Qt::ControlModifier);
        type("find", "a");
        QCOMPARE(label("matches"), "1 of 3");
        press(Qt::Key_Return);
        QCOMPARE(label("matches"), "2 of 3");
        type("replacement", "aa");
        click("Replace all");
        QCOMPARE(editor().bytes(), "int aa;\r\nint aab; // \xe9\r\nint aa;\r\n");
        press(Qt::Key_G, Qt::ControlModifier);
        type("line", "3");
        press(Qt::Key_Return);
        QCOMPARE(editor().placeAt(editor().caret()).line, 3);
        press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!editor().isModified());
    }

    void commentsIndentsFoldsAndFormats()
    {
        const QByteArray code = "kernel void k()\n{\nint a=1;\n}\n";
        start({put("c.cl", code)});
        moveTo("int");
        press(Qt::Key_Slash, Qt::ControlModifier);
        QCOMPARE(editor().text(2), "// int a=1;\n");
        press(Qt::Key_Slash, Qt::ControlModifier);
        QCOMPARE(editor().bytes(), code);
        press(Qt::Key_Period, Qt::ControlModifier);
        QVERIFY(!editor().SendScintilla(QsciScintilla::SCI_GETLINEVISIBLE, 2));
        press(Qt::Key_Period, Qt::ControlModifier);
        press(Qt::Key_M, Qt::ControlModifier);
        QCOMPARE(editor().placeAt(editor().caret()).line, 4);
        press(Qt::Key_I, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_COMPARE_WITH_TIMEOUT(editor().text(2), "    int a = 1;\n", patienceMs);
        moveTo("1;", 2);
        press(Qt::Key_Return);
        typeText("b");
        QCOMPARE(editor().text(3), "    b\n");

        const int height = editor().textHeight(0);
        press(Qt::Key_Equal, Qt::ControlModifier);
        QCOMPARE_GT(editor().textHeight(0), height);
        press(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(editor().textHeight(0), height);
    }

    void typedCodeIsIndented_data()
    {
        QTest::addColumn<QString>("lineEnd");
        QTest::newRow("Unix") << "\n";
        QTest::newRow("Windows") << "\r\n";
    }

    void typedCodeIsIndented()
    {
        QFETCH(QString, lineEnd);
        const QStringList lines{"kernel void k(int a)",
                                "{",
                                "    if (a) return;",
                                "    for (;;) // {",
                                "        if (a)",
                                "            a++;",
                                "    if (a) {",
                                "        a = '}';",
                                "    } else",
                                "        a--;",
                                "    while (a)",
                                "    {",
                                "        a--;",
                                "    }",
                                "}"};
        start({put("i.cl", lineEnd.toUtf8())});
        moveTo(lineEnd.toUtf8());
        for (const QString& line : lines) {
            typeText(line.trimmed());
            press(Qt::Key_Escape);
            press(Qt::Key_Return);
        }
        QCOMPARE(editor().text(), lines.join(lineEnd) + lineEnd + lineEnd);
        for (const auto& [line, column] : {std::pair{5, 0}, {6, 12}}) {
            editor().setCursorPosition(line, column);
            press(Qt::Key_Return);
            QCOMPARE(editor().text(line + 1), lines[5] + lineEnd);
        }
    }

    void aMessageWaitsWhileAWordIsCompleted()
    {
        openBodies();
        moveTo("//");
        typeText("bod");
        QTRY_VERIFY_WITH_TIMEOUT(offered().contains("bodies") && editor().markersAtLine(4) != 0, patienceMs);
        QCOMPARE(editor().messagesAt(4), "");
        press(Qt::Key_Escape);
        KP_CONTAINS(editor().messagesAt(4), "'bod'");
    }

    void aLineWithAnErrorAndAWarningLooksLikeAnError()
    {
        CodeEditor code;
        code.setText("one\ntwo\nthree\n");
        std::vector<Diagnostic> problems;
        using enum Diagnostic::Severity;
        for (const auto& [line, severity] : {std::pair{1, Error}, {2, Warning}, {3, Error}, {3, Warning}})
            problems.push_back({severity, {"a.cl", line, 1}, "why"});
        code.showProblems(problems);
        const auto style = [&](int line) { return code.SendScintilla(QsciScintilla::SCI_ANNOTATIONGETSTYLE, line); };
        QVERIFY(style(0) != style(1));
        QCOMPARE(style(2), style(0));
        QVERIFY(code.markersAtLine(0) > code.markersAtLine(1)); // and so on top
    }

    void theKernelSnippetsRunAsTheyAre()
    {
        start();
        for (const char* name : {"kernel1d", "kernel2d", "kernelimage", "kernelsum"}) {
            press(Qt::Key_N, Qt::ControlModifier);
            settle();
            typeText(QString(name).chopped(1));
            QTRY_VERIFY2_WITH_TIMEOUT(offered().contains(name), name, patienceMs);
            press(Qt::Key_Tab);
            run();
            KP_STATUS(outcome, Ok);
        }
    }

    void aFileChangedOnBothSidesAsks()
    {
        start({put("both.cl", "// first\n")});
        paste("// mine\n");
        put("both.cl", "// theirs\n");
        QTRY_VERIFY(find<QWidget>("fileNotice")->isVisible());
        QCOMPARE(editor().text(), "// mine\n");
        click("fileNotice.Reload");
        QCOMPARE(editor().text(), "// theirs\n");
        editor().undo();
        QCOMPARE(editor().text(), "// mine\n");
    }

    void aFailedSaveSaysWhyAndKeepsTheText()
    {
        start({put("gone/s.cl", "// first\n")});
        paste("// mine\n");
        QVERIFY(QDir("gone").removeRecursively());
        put("gone", "now a file");
        press(Qt::Key_S, Qt::ControlModifier);
        KP_CONTAINS(label("alert.text"), "still in its tab");
        QVERIFY(editor().isModified());
    }

    void theLastCopyOfADeletedFileIsUnsaved()
    {
        start({put("deleted.cl", "// last")});
        QVERIFY(QFile::remove("deleted.cl"));
        QTRY_COMPARE(window->tabs().tabText(window->tabs().currentIndex()), "deleted.cl •");
        press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readFile("deleted.cl", 100), "// last");
    }

    void textThatWasKeptIsUnsavedEvenAfterUndo()
    {
        start({put("mine.cl", "// first\n")});
        paste("// mine\n");
        put("mine.cl", "// theirs\n");
        QTRY_VERIFY(find<QWidget>("fileNotice")->isVisible());
        click("fileNotice.Keep mine");
        editor().undo();
        QCOMPARE(window->tabs().unsavedFiles().value(editor().path()), "// first\n");
    }

    void theFormKeepsBytesThatAreNotUtf8()
    {
        start({put("latin.cl", squareKernel)});
        Document* pad = window->workbench().activePad().document();
        pad->replaceBytes("# \xb5s\n[params]\nn = 1 # \xe1s\n");
        window->workbench().editPad([](PadEditor& text) { text.set({"params", "n"}, Value::ofNumber(2)); });
        QCOMPARE(pad->bytes(), "# \xb5s\n[params]\nn = 2 # \xe1s\n");
    }

    void aPatternSeesOnlyTheOriginalText()
    {
        start({put("p.cl", "aab\nab\n")});
        press(Qt::Key_H, Qt::ControlModifier);
        click(".*");
        type("find", "^(a)");
        click("Replace all");
        QCOMPARE(editor().text(), "ab\nb\n");
        type("find", "(b)$");
        type("replacement", "\\1\\1");
        click("Replace all");
        QCOMPARE(editor().text(), "abb\nbb\n");
    }

    void tabsAndLayoutComeBack()
    {
        start({put("one.cl", "\n\n// here\n"), put("two.cl", "")});
        window->files().open("one.cl");
        moveTo("here");
        find<QDockWidget>("Checks")->close();
        window->close();
        restart();
        QCOMPARE(editor().name(), "one.cl");
        QCOMPARE(editor().placeAt(editor().caret()).line, 3);
        QVERIFY(window->tabs().find(absolutePath("two.cl")));
        QVERIFY(find<QDockWidget>("Checks")->isHidden());
        QSettings().remove("window");
    }

    /// The other half of the next test, in a process of its own.
    void typesAndIsKilled()
    {
        if (!qEnvironmentVariableIsSet("KERNELPAD_TEST_VICTIM"))
            QSKIP("unsavedTextSurvivesKill9 runs it");
        qputenv("XDG_DATA_HOME", qgetenv("KERNELPAD_TEST_VICTIM"));
        start({qEnvironmentVariable("KERNELPAD_TEST_FILE")});
        paste("// changed é");
        press(Qt::Key_N, Qt::ControlModifier);
        paste("// untitled");
        QTRY_VERIFY(
            std::ranges::any_of(QDir(SessionStore::folder()).entryInfoList({"*.json"}), [](const QFileInfo& file) {
                return readFile(file.filePath(), 1 << 20).contains(QByteArray("// untitled").toBase64());
            }));
        QCOMPARE(std::raise(SIGKILL), 0);
    }

    void unsavedTextSurvivesKill9()
    {
        const QString path = put("kept.cl", "// saved");
        QProcess victim;
        victim.setEnvironment(QProcess::systemEnvironment()
                              << "KERNELPAD_TEST_VICTIM=" + qEnvironmentVariable("XDG_DATA_HOME")
                              << "KERNELPAD_TEST_FILE=" + path);
        victim.start(QCoreApplication::applicationFilePath(), {"EditorTest", "typesAndIsKilled"});
        QVERIFY(victim.waitForFinished(patienceMs));
        QCOMPARE(victim.exitStatus(), QProcess::CrashExit);
        for (int deaths = 0; deaths < 2; ++deaths) { // a window that is never closed has died too
            restart();
            QCOMPARE(editor().text(), "// untitled");
            QCOMPARE(window->tabs().find(path)->text(), "// changed é");
            KP_CONTAINS(label("fileNotice.text"), "kept.cl");
        }
        QCOMPARE(readFile(path, 100), "// saved");
    }
};

KP_SUITE(EditorTest)

} // namespace kp::test

#include "EditorTest.moc"
