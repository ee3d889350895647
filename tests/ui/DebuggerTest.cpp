#include "ui/step/Debugger.h"
#include "tests/support/WindowSuite.h"
#include "ui/data/ImageView.h"

namespace kp::test {

class DebuggerTest : public WindowSuite {
    Q_OBJECT

    Document& editor() const { return *window->tabs().current(); }
    Stepper& stepper() const { return window->debugger().stepper(); }
    /// The line that has the arrow, from 1.
    int markedLine() const { return editor().markerFindNext(0, 1U << CodeEditor::StepMark) + 1; }
    QString noteOn(int line) const { return window->debugger().marks().noteFor(editor(), line - 1).text; }
    QString workItem() const { return find<QLineEdit>("workItem")->text(); }
    QTreeWidgetItem* rowOf(const QString& name) const
    {
        return find<QTreeWidget>("variables")->findItems(name, Qt::MatchExactly).value(0);
    }
    QString variable(const QString& name) const { return rowOf(name) ? rowOf(name)->text(1) : "out of scope"; }
    QStringList memories() const { return namesOf(window->workbench().results().result()->memories); }

    void use(int key, Qt::KeyboardModifiers modifiers = {})
    {
        press(key, modifiers);
        settle();
    }

    void debugItem(const QString& item)
    {
        press(Qt::Key_F6, Qt::ControlModifier);
        type("workItem", item);
        use(Qt::Key_Return);
    }

    /// With the event for a menu, as the platform sends it.
    static void rightClick(QWidget* widget, const QPoint& point)
    {
        QTest::mouseClick(widget, Qt::RightButton, {}, point);
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget->mapToGlobal(point));
        if (!QApplication::activePopupWidget())
            QApplication::sendEvent(widget, &event);
    }

    void debugWithRightClick(QWidget* widget, const QPoint& point)
    {
        rightClick(widget, point);
        auto* menu = find<QMenu>("elementMenu");
        menu->setActiveAction(menu->actions().back());
        QTest::keyClick(menu, Qt::Key_Return);
        activate(window.get());
        settle();
    }

    void clickMargin(int line, Qt::MouseButton button)
    {
        const QRect start = editor().rectAt(editor().positionOf({{}, line, 1}));
        const QPoint point(editor().marginWidth(0) + 6, start.center().y());
        if (button == Qt::RightButton)
            rightClick(editor().viewport(), point);
        else
            QTest::mouseClick(editor().viewport(), button, {}, point);
    }

    const QByteArray m_summing = "int twice(int v) {\n"
                                 "  int doubled = v * 2;\n"
                                 "  return doubled;\n"
                                 "}\n"
                                 "kernel void k(global const int *a, global int *o) {\n"
                                 "  int i = get_global_id(0);\n"
                                 "  int2 sum = 0;\n"
                                 "  for (int j = 0; j < 3; j++)\n"
                                 "    sum.y += twice(a[i] + j);\n"
                                 "  o[15 - i] = sum.y;\n"
                                 "}\n";
    const QString m_sixteen = "[buffers.a]\nsize = 16\nfill = 'i'\n[buffers.o]\nsize = 16\n[[launch]]\nkernel = "
                              "'k'\nglobal = 16\nlocal = 8\n";

private slots:
    void cleanup() { window.reset(); }

    void aCellLeadsToItsWriterAndBack()
    {
        open(m_summing, m_sixteen);
        run();
        debugWithRightClick(table()->viewport(), table()->cellRect(5, 0).center());
        QCOMPARE(workItem(), "10");
        QCOMPARE(label("groupOfItem"), "Local id 2 in group 1");
        QCOMPARE(markedLine(), 10);
        QCOMPARE(label("nextStep"), "This step sets o[5] = 66");
        QCOMPARE(noteOn(9), "sum = (0, 66)");
        QCOMPARE(variable("o"), "&o[0]");

        clickItem(rowOf("sum"));
        chooseAction("Go Back to Where It Was Last Set");
        QCOMPARE(markedLine(), 9);
        QCOMPARE(variable("sum"), "(0, 42)");
        QCOMPARE(noteOn(9), "i: 10, sum: (0, 42), j: 2");
        press(Qt::Key_F11);
        press(Qt::Key_F10);
        QCOMPARE(markedLine(), 3);
        QVERIFY(rowOf("doubled")->font(1).bold() && !rowOf("v")->font(1).bold());
        QCOMPARE(variable("sum"), "out of scope");
        clickItem(find<QTreeWidget>("calls")->topLevelItem(1));
        QCOMPARE(variable("j"), "2");

        const QPoint name = editor().rectAt(editor().positionOf({{}, 9, 9})).center();
        QHelpEvent hover(QEvent::ToolTip, name, editor().viewport()->mapToGlobal(name));
        QApplication::sendEvent(editor().viewport(), &hover);
        KP_CONTAINS(QToolTip::text(), "sum.y = 42");

        press(Qt::Key_F11, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(markedLine(), 9);
        use(Qt::Key_Down, Qt::AltModifier);
        QCOMPARE(workItem(), "11");
        QCOMPARE(noteOn(9), "i: 11, sum: (0, 46), j: 2");
        QTest::keyClick(find<QSlider>("steps"), Qt::Key_Home);
        QCOMPARE(label("position"), "Step 1 of 20");
        use(Qt::Key_F6, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(markedLine(), 0);
        QVERIFY(!find<QSlider>("steps")->isVisible());
    }

    void aPixelOfALaterFrameIsDebuggedAtItsTime()
    {
        open("kernel void k(write_only image2d_t out, int frame) {\nint2 p = (int2)(get_global_id(0), "
             "get_global_id(1));\n"
             "write_imagef(out, p, (float4)(p.x, p.y, frame, 1));\n}\n",
             "[images.out]\nsize = [32, 16]\nformat = 'RGBA float'\n[[launch]]\nkernel = 'k'\nglobal = [32, 16]\n");
        for (int frame = 0; frame < 3; ++frame)
            use(Qt::Key_F7);
        auto* view = window->findChild<ImageView*>();
        debugWithRightClick(view, view->positionOf({20, 7}).toPoint());
        QCOMPARE(label("nextStep"), "This step sets out[20, 7] = (20, 7, 2, 1)");
    }

    void breakpointsFindAWorkItemAndStopIt()
    {
        open(m_summing, m_sixteen);
        clickMargin(2, Qt::RightButton);
        type("condition", "v == 9");
        press(Qt::Key_Return);
        QCOMPARE(noteOn(2), "stops if v == 9");
        use(Qt::Key_F10, Qt::ControlModifier);
        QCOMPARE(workItem(), "7");
        QCOMPARE(markedLine(), 2);

        clickMargin(8, Qt::LeftButton);
        use(Qt::Key_F10, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(noteOn(8), "j: 2");
        clickMargin(8, Qt::RightButton);
        type("condition", "j == 0");
        press(Qt::Key_Return);
        use(Qt::Key_F10, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(noteOn(8), "j: 0");
        editor().setCursorPosition(9, 0);
        use(Qt::Key_F8, Qt::ControlModifier);
        QCOMPARE(markedLine(), 10);
        use(Qt::Key_F10, Qt::ControlModifier);
        QCOMPARE(label("position"), "The end");
    }

    void runRecordsAgainAfterAnEdit()
    {
        open(m_summing, m_sixteen);
        debugItem("4");
        editor().setFocus();
        editor().setCursorPosition(8, 0);
        for (int pass = 0; pass < 2; ++pass)
            use(Qt::Key_F8, Qt::ControlModifier);
        QCOMPARE(variable("sum"), "(0, 8)");
        editor().insertAt("  sum.x = 1;\n", 7, 0);
        KP_CONTAINS(label("position"), "Old");
        QVERIFY(!find<QTreeWidget>("variables")->isEnabled() && noteOn(10).isEmpty());
        run();
        QTRY_COMPARE_WITH_TIMEOUT(markedLine(), 10, patienceMs);
        QCOMPARE(variable("sum"), "(1, 8)");
    }

    void aMismatchAndAFindingLeadToTheirSteps()
    {
        open("kernel void k(global const int *a, global int *o) {\nint i = get_global_id(0);\nfor (int j = 0; j < 2; "
             "j++)\n"
             "o[i] += j * a[i + j];\n}\n",
             m_sixteen + "[[check]]\nof = 'o'\nequals = 'i == 3 and 0 or i + 1'\n");
        run();
        QTRY_VERIFY_WITH_TIMEOUT(find<QWidget>("Debug the finding")->isVisible(), patienceMs);
        click("Debug the finding");
        settle();
        KP_CONTAINS(label("nextStep"), "work-item 15 reads a[16]");
        QCOMPARE(variable("j"), "1");
        press(Qt::Key_6, Qt::AltModifier);
        click("Debug the mismatch");
        settle();
        QCOMPARE(label("nextStep"), "This step sets o[3] = 4");
    }

    void theFirstNanAndLocalMemoryAreShown()
    {
        open("kernel void k(global const int *a, global float *o) {\nlocal float t[8];\nint l = get_local_id(0);\n"
             "t[l] = a[get_global_id(0)];\nbarrier(CLK_LOCAL_MEM_FENCE);\no[get_global_id(0)] = sqrt(12 - t[7 - "
             "l]);\n}\n",
             m_sixteen);
        use(Qt::Key_F7, Qt::ControlModifier);
        QCOMPARE(label("nextStep"), "This step sets o[8] = nan");
        find<QDockWidget>("Local memory")->raise();
        QTRY_COMPARE(label("barrier"), "Barrier 1 of 1, on line 5");
        QCOMPARE(find<QWidget>("localViewer")->findChild<ArrayTable*>()->cellText(7, 0), "15");
    }

    void watchesGiveATableAndLeaveNothingBehind()
    {
        open(m_summing, m_sixteen);
        editor().setCursorPosition(1, 8);
        use(Qt::Key_F9);
        editor().setCursorPosition(5, 6);
        use(Qt::Key_F9);
        QCOMPARE(label("watched"), "Watching doubled on line 2, i on line 6");
        QTest::keyClick(find<QSpinBox>("group"), Qt::Key_Up);
        settle();
        clickItem(find<QTreeWidget>("memories")->findItems("by pass: doubled", Qt::MatchExactly).at(0));
        QTRY_COMPARE(cell(2, 1), "22");
        debugWithRightClick(table()->viewport(), table()->cellRect(2, 1).center());
        QCOMPARE(workItem(), "9");
        QCOMPARE(label("nextStep"), "This step sets doubled = 22");

        editor().setFocus();
        editor().setCursorPosition(4, 2);
        use(Qt::Key_F9);
        KP_CONTAINS(status(), "inside a function");
        QVERIFY(memories().contains("watch: i"));
        editor().setCursorPosition(1, 8);
        use(Qt::Key_F9);
        QCOMPARE(memories(), (QStringList{"a", "o", "watch: i"}));
        editor().append("broken");
        click("Again");
        settle();
        QCOMPARE(memories(), (QStringList{"a", "o"}));
        click("endWatches");
        QVERIFY(!find<QLabel>("watched")->isVisible());
    }

    /// It also makes the manual's pictures, in the folder KERNELPAD_PICTURES.
    void theManualsWalkFindsThePlantedBug()
    {
        start({projectFile("docs/bugs/highlight.pad.toml")});
        run();
        KP_STATUS(outcome, CheckFailed);
        auto* view = window->findChild<ImageView*>();
        debugWithRightClick(view, view->positionOf({180, 180}).toPoint());
        QCOMPARE(variable("colour"), "(nan, nan, nan)");
        clickItem(rowOf("colour"));
        chooseAction("Go Back to Where It Was Last Set");
        QCOMPARE(markedLine(), 20);
        for (int step = 0; step < 3; ++step)
            press(Qt::Key_F11);
        QCOMPARE(markedLine(), 7);
        QVERIFY(variable("facing").toDouble() < 0);
        savePicture("stepping.png");

        editor().replaceBytes(editor().bytes().replace("= ray.z", "= max(ray.z, 0.0f)"));
        run();
        QTRY_COMPARE_WITH_TIMEOUT(variable("facing"), "0", patienceMs);
        QVERIFY(window->workbench().results().result()->checks.front().passed);

        start({projectFile("kernels/prefix_sum.pad.toml")});
        editor().setCursorPosition(14, 13);
        use(Qt::Key_F9);
        find<QTreeWidget>("memories")
            ->setCurrentItem(find<QTreeWidget>("memories")->findItems("by pass: sum", Qt::MatchExactly).at(0));
        QTRY_COMPARE(cell(2, 3), "–");
        debugWithRightClick(table()->viewport(), table()->cellRect(2, 5).center());
        QCOMPARE(variable("reach"), "4");
        savePicture("passes.png");
    }

    void noTwoCommandsShareAKey()
    {
        start();
        QMap<QString, QString> titles;
        for (const QMenu* menu : window->menuBar()->findChildren<QMenu*>()) {
            for (const QAction* action : menu->actions()) {
                for (const QKeySequence& key : action->shortcuts()) {
                    QCOMPARE(titles.value(key.toString(), action->text()), action->text());
                    titles[key.toString()] = action->text();
                }
            }
        }
        QCOMPARE(titles["Shift+F10"], "Step Over Backwards");
    }
};

KP_SUITE(DebuggerTest)

} // namespace kp::test

#include "DebuggerTest.moc"
