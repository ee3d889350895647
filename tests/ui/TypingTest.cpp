#include "tests/support/WindowSuite.h"
#include "ui/assist/PadHelp.h"

namespace kp::test {

class TypingTest : public WindowSuite {
    Q_OBJECT

    Document& editor() const { return *window->tabs().current(); }

    void typeText(const QString& text)
    {
        for (const QChar letter : text) {
            press(Qt::Key_Escape); // which closes the completions
            letter == '\n' ? press(Qt::Key_Return) : QTest::keyClicks(&editor(), letter);
        }
    }

    void rename(const QByteArray& at, const QString& name)
    {
        editor().setFocus();
        editor().reveal(editor().bytes().indexOf(at));
        press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        type("newName", name);
        const QString before = status();
        press(Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(!find<QLineEdit>("newName")->isVisible() ||
                                     (status() != before && status().startsWith("Nothing")),
                                 patienceMs);
        settle();
    }

    static QStringList offered(const QString& text)
    {
        QStringList words;
        for (const Completion& completion : padCompletions(QString(text).remove('$'), text.indexOf('$'), {"blur"}))
            words.append(completion.text);
        return words;
    }

private slots:
    void cleanup() { window.reset(); }

    void bracketsCloseThemselvesAndAreTypedOver()
    {
        start({put("a.cl", "")});
        typeText("void f(int a[2]) {\nprintf(\"(\\\"");
        QCOMPARE(editor().text(), "void f(int a[2]) {\n    printf(\"(\\\"\")\n}");
        typeText("\"); // (\n}\n(");
        press(Qt::Key_Backspace);
        QCOMPARE(editor().text(), "void f(int a[2]) {\n    printf(\"(\\\"\"); // (\n}\n");
        editor().setCursorPosition(0, 5);
        typeText("(");
        QVERIFY(editor().text().startsWith("void (f(int"));
    }

    void typingChangesEachSelectedOccurrence()
    {
        start({put("a.cl", "int n, nn = n + n;")});
        editor().setCursorPosition(0, 4);
        for (int times = 0; times < 2; ++times)
            press(Qt::Key_D, Qt::ControlModifier);
        QTest::keyClicks(&editor(), "size");
        QCOMPARE(editor().text(), "int size, nn = size + n;");
    }

    void renamingFollowsScopesHeadersAndThePad()
    {
        put("h.h", "#define ONE 1\n#define TWO (ONE + ONE)\nint twice(int n);\n");
        open("#include \"h.h\"\nint twice(int n) { return TWO * n * ONE; }\n"
             "kernel void k(global int *o, int n) { /* n */ o[0] = twice(n); { int n = 5; o[0] += n; } }\n",
             "[params]\nn = 3\n" + oneElementPad);
        rename("n) { /*", "o");
        KP_CONTAINS(status(), "'o' is in use there already");
        rename("n) { /*", "count");
        rename("twice(count", "doubled");
        rename("ONE", "UNIT");
        rename("k(global", "main_k");
        QCOMPARE(editor().text(), "#include \"h.h\"\nint doubled(int n) { return TWO * n * UNIT; }\n"
                                  "kernel void main_k(global int *o, int count) { /* n */ o[0] = doubled(count); { int "
                                  "n = 5; o[0] += n; } }\n");
        QCOMPARE(window->tabs().find(absolutePath("h.h"))->text(),
                 "#define UNIT 1\n#define TWO (UNIT + UNIT)\nint doubled(int n);\n");
        run();
        QCOMPARE(cell(0), "11");
    }

    void renamingLooksIntoMacros()
    {
        open("#define SQUARE(v) ((v) * (v))\n#define MORE (gain * 2)\nconstant int gain = 10;\n"
             "kernel void k(global int *o) { int t = 3; { int t = 5; o[0] = SQUARE(t + 1) + MORE; } o[0] += SQUARE(t); "
             "}\n",
             oneElementPad);
        rename("t = 5", "gain");
        KP_CONTAINS(status(), "a macro uses the name 'gain'");
        rename("t = 5", "v");
        rename("t); }", "outer");
        KP_CONTAINS(editor().text(), "outer = 3; { int v = 5; o[0] = SQUARE(v + 1) + MORE; } o[0] += SQUARE(outer); }");
        run();
        QCOMPARE(cell(0), "65");
    }

    void renamingSaysWhatItCouldNotTell()
    {
        open("kernel void k(global int *o) {\n  int v = 1;\n#if 0\n  v++;\n#endif\n  o[0] = v + get_global_id(0);\n}\n",
             oneElementPad);
        rename("v = 1", "w");
        KP_CONTAINS(label("fileNotice.text"), "a.cl:4");
        rename("get_global_id", "id");
        KP_CONTAINS(status(), "does not declare");
    }

    void aPadsKeysAreCompletedAndExplained()
    {
        QVERIFY(offered("[buffers.x]\nsize = [1,\n2]\n$").contains("keep"));
        QVERIFY(offered("[buffers]\nx = { random = { min = 1, $").contains("stddev"));
        QVERIFY(offered("[images]\nx.random.$").contains("seed"));
        QVERIFY(offered("[program]\ncode = '''\n[host]\n'''\n$").contains("defines"));
        QVERIFY(offered("[params]\nn = 1\n[[$").contains("launch"));
        QCOMPARE(offered("[[launch]]\nkernel = \"$"), QStringList{"blur"});
        QCOMPARE(offered("[samplers.s]\nfilter = $"), QStringList({"\"nearest\"", "\"linear\""}));
        QVERIFY(offered("[[launch]]\nglobal = '2 * $'\n[params]\nlater = 1").contains("later"));
        QCOMPARE(offered("[params]\n$") + offered("[host]\n# $"), QStringList());
        KP_CONTAINS(padKeyExplanation("[[check]]\natol = 1", 10), "absolute error");

        open(squareKernel, squarePad);
        click("Pad");
        press(Qt::Key_End, Qt::ControlModifier);
        QTest::keyClicks(&editor(), "refe");
        press(Qt::Key_Tab);
        QVERIFY(padText().endsWith("\nreference"));
    }
};

KP_SUITE(TypingTest)

} // namespace kp::test

#include "TypingTest.moc"
