#include "tests/support/WindowSuite.h"

namespace kp::test {

class LayoutTest : public WindowSuite {
    Q_OBJECT

    QStringList offeredPanels() const
    {
        QStringList titles;
        for (const QDockWidget* dock : window->findChildren<QDockWidget*>())
            titles += dock->isHidden() ? QStringList() : QStringList{dock->windowTitle()};
        titles.sort();
        return titles;
    }

    QStringList tabTitles() const
    {
        QStringList titles;
        for (int index = 0; index < window->tabs().count(); ++index)
            titles += window->tabs().isTabVisible(index) ? QStringList{window->tabs().tabText(index)} : QStringList();
        return titles;
    }

private slots:
    void cleanup() { window.reset(); }

    void eachArrangementFitsASmallScreenAndKeepsItsChanges()
    {
        start();
        run();
        for (const char* title : {"Debug", "Optimise", "Play", "Write"}) {
            click(phrase("arrange%1", title));
            QVERIFY2(window->minimumSizeHint().width() <= 1350 && window->minimumSizeHint().height() <= 690, title);
            for (const QTabBar* bar : window->findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
                if (bar->isVisible() && window->rect().intersects(bar->geometry()))
                    QVERIFY2(bar->sizeHint().width() <= bar->width(), title);
            }
        }
        QCOMPARE(offeredPanels(), QStringList({"Build log", "Checks", "Data", "Launch", "Output"}));
        find<QDockWidget>("Checks")->close();
        press(Qt::Key_8, Qt::AltModifier);
        QVERIFY(offeredPanels().contains("Tune") && find<QTreeWidget>("history")->isVisible());
        QVERIFY(window->close());
        restart();
        QVERIFY(offeredPanels().contains("Tune"));
        press(Qt::Key_1, Qt::ControlModifier | Qt::AltModifier);
        QCOMPARE(offeredPanels(), QStringList({"Build log", "Data", "Launch", "Output"}));
    }

    void noPanelMakesTheWindowGrow()
    {
        start();
        run();
        window->resize(1366, 720);
        for (const char* title : {"Optimise", "Debug", "Play", "Write"}) {
            click(phrase("arrange%1", title));
            for (QDockWidget* dock : window->findChildren<QDockWidget*>()) {
                QVERIFY2(window->height() == 720 && window->width() == 1366, qPrintable(title + dock->windowTitle()));
                dock->show();
                dock->raise();
                QCoreApplication::processEvents();
            }
        }
    }

    void aKernelAndItsPadShareATab()
    {
        open(squareKernel, squarePad);
        window->files().open(put("b.cl", squareKernel));
        settle();
        QCOMPARE(tabTitles(), QStringList({"a.cl", "b.cl"}));
        press(Qt::Key_PageDown, Qt::ControlModifier);
        settle();
        type("params.n", "3");
        click("Pad");
        QCOMPARE(window->tabs().current()->name(), "a.pad.toml");
        QCOMPARE(tabTitles(), QStringList({"a.cl •", "b.cl"}));
        press(Qt::Key_S, Qt::ControlModifier);
        press(Qt::Key_W, Qt::ControlModifier);
        settle();
        QCOMPARE(tabTitles(), QStringList{"b.cl"});
        QCOMPARE(window->tabs().count(), 2);
    }

    void bothHalvesOfASplitCanBeTypedIn()
    {
        open(squareKernel, squarePad);
        Document* source = window->tabs().current();
        press(Qt::Key_Backslash, Qt::ControlModifier);
        auto* other = find<CodeEditor>("secondEditor");
        QCOMPARE(other->text(), padText());
        QTest::qWait(20);
        const QPoint corner = other->mapTo(window.get(), QPoint());
        QTest::mouseClick(other->viewport(), Qt::LeftButton, {}, other->rectAt(0).center() - QPoint(2, 0));
        QTRY_VERIFY(window->tabs().current()->isPad());
        QTRY_VERIFY((window->tabs().current()->mapTo(window.get(), QPoint()) - corner).manhattanLength() < 8);
        QTest::keyClicks(QApplication::focusWidget(), "#");
        QVERIFY(padText().startsWith("#format"));
        source->append("// more");
        QCOMPARE(other->text(), source->text());
    }

    void aSplitKeepsTheLineEndsAndThePadsSideSavesBoth()
    {
        open("kernel void k(global int *o) { *o = 1; }\r\n",
             "[buffers.o]\nsize = 1\n[[launch]]\nkernel = 'k'\nglobal = 1\n");
        Document* source = window->tabs().current();
        source->append("// more");
        click("Pad");
        press(Qt::Key_Backslash, Qt::ControlModifier);
        QCOMPARE(source->eolMode(), QsciScintilla::EolWindows);
        press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(readFile("a.cl", 1000).endsWith("// more"));
    }

    void thePaletteFindsAndRunsACommand()
    {
        start();
        press(Qt::Key_J, Qt::ControlModifier);
        QTest::keyClicks(find<QLineEdit>("command"), "kernel new");
        QCOMPARE(find<QTreeWidget>("commands")->topLevelItem(0)->text(2), "Ctrl+N");
        QTest::keyClick(find<QLineEdit>("command"), Qt::Key_Return);
        QTRY_COMPARE(window->tabs().current()->name(), "untitled-1.cl");
    }

    void helpOpensEachPageOfTheManual()
    {
        start();
        chooseAction("Keyboard");
        auto* text = find<QTextBrowser>("manual");
        QVERIFY(text->toPlainText().startsWith("The window") && text->verticalScrollBar()->value() > 0);
        auto* pages = find<QListWidget>("manualPages");
        QCOMPARE(pages->count(), QDir(projectFile("docs")).entryList({"*.md"}).size() + 1);
        QTest::keyClicks(find<QLineEdit>("manualSearch"), "splitmix64");
        QCOMPARE(text->textCursor().selectedText(), "SplitMix64");
    }

    void diagnosticsTellOfTheDeviceAndOfAFailureButNotOfTheSource()
    {
        open("kernel void k(global int *o) { int secret = 1; o[0] = secret; }", oneElementPad + "local = 7\n");
        run();
        chooseAction("Copy Diagnostics");
        const QString text = QApplication::clipboard()->text();
        KP_CONTAINS(text, window->workbench().devices().chosen()->title() + " (chosen)");
        KP_CONTAINS(text, "kernelpad.helpers: a run ended as bad_input");
        QVERIFY(!text.contains("secret"));
    }

    void tabWalksThroughTheFormAndStaysInIt()
    {
        open(squareKernel, squarePad);
        run();
        press(Qt::Key_1, Qt::AltModifier);
        const QWidget* form = find<QDockWidget>("Launch");
        QStringList names;
        do {
            QVERIFY2(form->isAncestorOf(QApplication::focusWidget()) && names.size() < 100,
                     qPrintable(names.join(' ')));
            names.append(QApplication::focusWidget()->objectName());
            press(Qt::Key_Tab);
        } while (QApplication::focusWidget()->objectName() != "launches");
        KP_CONTAINS(names.join(' '),
                    "launch.0.global launch.0.local launch.0.offset buffers.x.contents buffers.x.more");
    }

    void everyControlHasANameAndNoKeyHasTwoUses()
    {
        start();
        run();
        for (const char* view : {"Table", "Plot", "Statistics", "Points", "Image", "Device Explorer", "Manual",
                                 "Capture a Program…", "Examples…"})
            chooseAction(view);
        QStringList nameless;
        for (QWidget* control : window->findChildren<QWidget*>()) {
            const QWidget* parent = control->parentWidget();
            const bool isPart = qobject_cast<const QComboBox*>(parent) ||
                                qobject_cast<const QAbstractSpinBox*>(parent) ||
                                control->window()->windowType() == Qt::Popup || control->objectName().startsWith("qt_");
            const bool isSpare = parent == window.get() && control->inherits("QTabBar") && control->isHidden();
            if ((control->focusPolicy() & Qt::TabFocus) && !isPart && !isSpare && !control->focusProxy() &&
                QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name).isEmpty())
                nameless.append(phrase("%1 %2 in %3", control->metaObject()->className(), control->objectName(),
                                       control->window()->windowTitle()));
        }
        QVERIFY2(nameless.isEmpty(), qPrintable(nameless.join(", ")));

        QMap<QString, QString> uses;
        for (const QMenu* menu : window->menuBar()->findChildren<QMenu*>()) {
            for (const QAction* action : menu->actions()) {
                for (const QKeySequence& key : action->shortcuts()) {
                    QCOMPARE(uses.value(key.toString(), action->text()), action->text());
                    uses[key.toString()] = action->text();
                }
            }
        }
    }

    void theExplorerSaysWhatADeviceLacks()
    {
        start();
        press(Qt::Key_F4);
        auto* properties = find<QTreeWidget>("properties");
        const QStringList has = window->workbench().devices().chosen()->description.extensions();
        for (const auto& [word, name] : {std::pair{"fp16", "cl_khr_fp16"},
                                         {"half", "cl_khr_fp16"},
                                         {"fp64", "cl_khr_fp64"},
                                         {"egl", "cl_khr_egl_image"}}) {
            find<QLineEdit>("search")->setText(word);
            const QList<QTreeWidgetItem*> rows = properties->findItems(name, Qt::MatchExactly | Qt::MatchRecursive);
            QCOMPARE(rows.size(), 1);
            QCOMPARE(rows.front()->text(1) == "not supported", !has.contains(name));
        }
    }
};

KP_SUITE(LayoutTest)

} // namespace kp::test

#include "LayoutTest.moc"
