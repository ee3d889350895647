#include "tests/support/WindowSuite.h"
#include "ui/profile/HeatMargin.h"

namespace kp::test {

/// The profile and the compiled code, in the window.
class ProfilingTest : public WindowSuite {
    Q_OBJECT

    Document& editor() const { return *window->tabs().current(); }
    QTreeWidgetItem* row(const QString& list, int index) const { return find<QTreeWidget>(list)->topLevelItem(index); }
    QString hint(int index) const { return find<QListWidget>("profileHints")->item(index)->text(); }

    void profile()
    {
        press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(window->workbench().isBusy());
        settle();
    }

    void clickHint(int index)
    {
        auto* hints = find<QListWidget>("profileHints");
        hints->scrollToItem(hints->item(index));
        QTest::mouseClick(hints->viewport(), Qt::LeftButton, {}, hints->visualItemRect(hints->item(index)).center());
    }

    static QByteArray strided(int stride)
    {
        return phrase("kernel void k(global float *a, global float *o) {\n  int i = get_global_id(0);\n"
                      "  float x = a[i * %1];\n  o[i] = x * x;\n}\n",
                      stride)
            .toUtf8();
    }

    const QString m_pad =
        "[buffers.a]\nsize = 65536\n[buffers.o]\nsize = 1024\n[[launch]]\nkernel = 'k'\nglobal = 1024\nlocal = 64\n";

private slots:
    void cleanup() { window.reset(); }

    void theTransposesLeadFromHintToPicture()
    {
        start({projectFile("kernels/three_transposes.pad.toml")});
        window->resize(1500, 900);
        profile();
        KP_CONTAINS(label("profileSummary"), "2 hints · naive reads 1 MiB, writes 1 MiB");
        KP_CONTAINS(label("profileNotes"), "a model of a GPU with");
        KP_CONTAINS(hint(0), QRegularExpression("^Line 12: .*touches 32 sectors where 4 would do"));
        QCOMPARE(row("profileTable", 0)->text(0), "12");
        clickHint(0);
        QVERIFY(find<QWidget>("requestPicture")->isVisible());
        KP_CONTAINS(label("accessTitle"), "The write of by_naive in line 12");
        KP_CONTAINS(label("accessCaption"), "touch 32 sectors; 4 would do");

        type("touchingItem", "3, 0");
        press(Qt::Key_Return);
        settle();
        KP_CONTAINS(label("touchedSummary"), "reads none and writes 4 elements (1536, 1544, 1552, 1560)");
        type("touchingItem", "512");
        press(Qt::Key_Return);
        settle();
        KP_CONTAINS(label("touchedSummary"), "There is no such work-item");
        QVERIFY(!find<QWidget>("touchMap")->isVisible());

        clickHint(1);
        KP_CONTAINS(label("accessCaption"), "32 times as long");
        profile();
        clickHint(1);
        savePicture("profile.png");
    }

    void theTableSortsByNumbersAndTheHeatFollowsItsLines()
    {
        open(strided(16), m_pad);
        profile();
        auto* table = find<QTreeWidget>("profileTable");
        QCOMPARE(row("profileTable", 0)->child(0)->text(5), "32 (4 would do)");
        table->sortByColumn(5, Qt::AscendingOrder); // as text, 32 would come before 4
        QCOMPARE(row("profileTable", 2)->text(0), "3");

        const QPointer heat = find<HeatMargin>("heatMargin");
        QVERIFY(editor().marginWidth(3) > 0);
        KP_CONTAINS(heat->toolTipAt(2), "1,024 executions, with 100% of the lanes active");
        editor().insertAt("\n\n", 1, 0);
        KP_CONTAINS(heat->toolTipAt(4), QRegularExpression("(?s)32 sectors.*before your last change"));
        click("clearProfile");
        QVERIFY(!heat);
        QCOMPARE(editor().marginWidth(3), 0);
    }

    void aBaselineShowsWhatAnEditChanged()
    {
        open(strided(16), m_pad);
        run();
        press(Qt::Key_P, Qt::ControlModifier);
        paste(strided(1));
        profile();
        KP_CONTAINS(hint(0), "No hints");
        KP_CONTAINS(hint(1),
                    QRegularExpression("Against run 1: .*32 → 4 sectors per request; a hint is gone: uncoalesced"));
        QCOMPARE(find<QTreeWidget>("profileTable")->findItems("32 → 4", Qt::MatchRecursive, 5).size(), 1);
    }

    void aProfileCanBeStoppedAndTellsOfAFailure()
    {
        open("kernel void k(global int *o) { o[0] = missing; }", oneElementPad);
        profile();
        KP_STATUS(outcome, BuildFailed);
        paste(endlessSource());
        press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        press(Qt::Key_F5, Qt::ShiftModifier);
        settle();
        QVERIFY(!find<QWidget>("profileTable")->isVisible());
    }

    void theCompiledPaneListsCodeAndMemory()
    {
        open("kernel void k(global int *o) { local int l[100]; l[o[0]] = 1; barrier(CLK_LOCAL_MEM_FENCE); o[0] = l[0]; "
             "}",
             oneElementPad);
        press(Qt::Key_9, Qt::AltModifier);
        QTRY_VERIFY_WITH_TIMEOUT(row("compiledKernels", 0), patienceMs);
        const bool isHidden = runner().deviceFor({}).description.has(Quirk::HidesLocalMemory);
        QMap<QString, QString> figures;
        for (int column = 0; column < row("compiledKernels", 0)->columnCount(); ++column)
            figures[find<QTreeWidget>("compiledKernels")->headerItem()->text(column)] =
                row("compiledKernels", 0)->text(column);
        KP_CONTAINS(figures["Local"], QRegularExpression(isHidden ? "^$" : "^40[04] bytes")); // NVIDIA adds 4
        KP_CONTAINS(find<QsciScintilla>("listing")->text(), QRegularExpression("_pocl_kernel_k|entry k"));
        QCOMPARE(figures["Registers"].toInt() > 0, label("compiledForm") == "PTX");
    }

    void theListingAndTheSourceLeadToEachOther()
    {
        const QByteArray code = "kernel void k(global float *a, global int *o) {\n  a[get_global_id(0)] *= a[1];\n"
                                "  o[get_global_id(0)] ^= o[2];\n}\n";
        open(code, m_pad);
        run();
        press(Qt::Key_P, Qt::ControlModifier);
        press(Qt::Key_9, Qt::AltModifier);
        auto* listing = find<CodeEditor>("listing");
        const auto marked = [&](int marker) {
            QString text;
            for (int line = 0; line < listing->lines(); ++line)
                text += listing->markersAtLine(line) >> marker & 1 ? listing->text(line) : QString();
            return text;
        };
        QTRY_VERIFY_WITH_TIMEOUT(listing->isVisible(), patienceMs);
        editor().setFocus();
        editor().setCursorPosition(2, 4);
        QTRY_VERIFY(marked(CodeEditor::LinkedMark).contains("xor"));
        QVERIFY(!marked(CodeEditor::LinkedMark).contains("mulss"));

        type("listingSearch", label("compiledForm") == "PTX" ? "mul.f32" : "mulss");
        KP_CONTAINS(label("listingMatches"), QRegularExpression("^[1-9]\\d* match"));
        listing->setFocus();
        press(Qt::Key_Home);
        QTRY_COMPARE(editor().placeAt(editor().caret()).line, 2);
        QVERIFY(listing->hasFocus());

        paste(QByteArray(code).replace('^', '|'));
        run();
        click("compiledChanges");
        QTRY_VERIFY_WITH_TIMEOUT(marked(CodeEditor::RemovedMark).contains("xor"), patienceMs);
        QVERIFY(!marked(CodeEditor::AddedMark).isEmpty());

        choose("compiledTarget", "AMD Radeon RX 6800 (gfx1030)");
        QTRY_VERIFY_WITH_TIMEOUT(!listing->isVisible() || label("compiledForm").startsWith("AMD"), patienceMs);
        if (!listing->isVisible())
            QSKIP("AMD's compiler is not installed");
        KP_CONTAINS(marked(CodeEditor::AddedMark), "v_or_b32");
    }
};

KP_SUITE(ProfilingTest)

} // namespace kp::test

#include "ProfilingTest.moc"
