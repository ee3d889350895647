#include "core/client/host/HostPrograms.h"
#include "core/jobs/debug/Debug.h"
#include "tests/support/Suite.h"

namespace kp::test {

/// Kernels in the strings of host programs.
class HostCodeTest : public QObject {
    Q_OBJECT

    static Task opened(const QString& path, const QString& kernel = {})
    {
        Task task;
        openPad(runner(), task, path, {!kernel.isEmpty(), kernel});
        return task;
    }

private slots:
    /// A tilde stands for a double quote.
    void eachSpellingGivesItsProgram_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("programs");
        const auto row = [](const char* name, const char* file, const char* text, const char* programs) {
            QTest::newRow(name) << file << QString(text).replace('~', '"') << QString(programs).replace('~', '"');
        };
        row("raw", "a.cpp",
            "char c = '~'; // kernel void no() {\nauto s = R~x(kernel void k() { f(~)~); })x~; cl::Kernel kernel(p, "
            "~k~);",
            "s: kernel void k() { f(~)~); }");
        row("quoted", "a.c", "static char s[] = ~kernel vo~ /* ~ */\n ~id k() { p(\\~%d\\\\n\\~);\\x20\\175\\0~;",
            "s: kernel void k() { p(~%d\\n~); }");
        row("continued", "a.c", "#define S ~kernel void \\\r\nk() {}~\r\n", "S: kernel void k() {}");
        row("a list of lines", "a.c",
            "const char *s[] = {~// first~, ~kernel void k() {}~}; build(~kernel void m() {}~, ~-DX~);",
            "s: // first kernel void k() {} | m: kernel void m() {}");
        row("a macro of its own", "a.h",
            "#define Q(x) #x\n#define CODE(x) Q(x)\nchar *s = CODE(\\n#define N 1\\n kernel void k() { f(')', ~)~); /* "
            ") */ });",
            "s: #define N 1 kernel void k() { f(')', ~)~); /* ) */ }");
        row("a macro from a header", "a.cl", "MSTRINGIFY(\n__kernel void k() {}\n);", "k: __kernel void k() {}");
        row("wrapped helpers", "a.opencl", "// note\nR~(\nint f() {}\n)~\nR~(int g() {})~", ": int f() {} int g() {}");
        row("python", "a.txt",
            "import x\n# it's\ns = r'''#define A \\\n1\nkernel void k() {}'''\nt = ('kernel void '\n  ~m() {}~)",
            "s: #define A \\ 1 kernel void k() {} | t: kernel void m() {}");
        row("names in python", "a.py",
            "t = f(1)\nbuild('kernel void k() {}')\nif t: pass\nelse:\n  s = 'kernel void m() {}'",
            "k: kernel void k() {} | s: kernel void m() {}");
        row("formatted", "a.py", "s = f~~~kernel void k({T} x) {{ }}~~~", "s: kernel void k(T x) { }");
        row("java", "A.java",
            "class A { String h = ~int f();~; String s = h + ~kernel void k() {~ + n + ~}~ + ~~~\n  // end~~~; }",
            "s: int f(); kernel void k() { n} // end");
        row("rust", "a.rs", "fn f<'a>(x: &'a u8) {} const S: &'static str = r#~kernel void k() { p(~\\n~); }~#;",
            "S: kernel void k() { p(~\\n~); }");
        row("go", "a.go", "import ~fmt~\nfunc f() { s := `kernel void k() { '\\n'; }`\n s = `kernel void m() {}` }",
            "s: kernel void k() { '\\n'; } | s 2: kernel void m() {}");
        row("OpenCL C", "a.cl", "constant char s[] = ~kernel void no() {}~;\n__kernel __attribute__((x)) void k() {}",
            "");
        row("only words", "a.cpp", "puts(~the kernel is void of meaning (sadly)~);", "");
        row("unfinished", "a.cpp", "auto s = R~(kernel void k() {", "s: kernel void k() {");
    }

    void eachSpellingGivesItsProgram()
    {
        QFETCH(QString, file);
        QFETCH(QString, text);
        QStringList programs;
        for (const HostProgram& program : hostProgramsIn(text.toUtf8(), file))
            programs.append(program.name + ": " + program.text.bytes.simplified());
        QTEST(programs.join(" | "), "programs");
        for (qsizetype length = 0; length < text.size(); ++length) { // as it is being typed
            for (const HostProgram& program : hostProgramsIn(text.left(length).toUtf8(), file))
                QVERIFY(program.placeAt(program.text.bytes.size()).line >= 1);
        }
    }

    void placesAreThoseOfTheHostFile()
    {
        const QByteArray text = "/* é */ const char *s = \"#define N 4\\nkernel void k(global int *o) {\"\n"
                                "/*é*/\"  int d = \\t N;\"\n"
                                "    \"  o[get_global_id(0) + d] = 1; }\";\n";
        const QString path = put("host.c", QByteArray(text).replace("\\t N", "\\t M"));
        const Outcome built = runner().build(opened(path));
        KP_STATUS(built, BuildFailed);
        QCOMPARE(built.place, (Place{path, 2, 20}));

        put("host.c", text);
        const Task task{{absolutePath("a.pad.toml"), "[program]\nsources = 'host.c'\n" + oneElementPad}};
        QCOMPARE(runner().run(task, {CheckedRun()}).findings.at(0).place.line, 3);
        const Debugged debugged =
            debug(runner(), task, {TracedRun{.breakpoints = {{{path, 3}}}, .mostSteps = 100}}, {});
        QVERIFY2(debugged.stop, qPrintable(debugged.outcome.message));
        QCOMPARE(debugged.outcome.recording->siteOf(debugged.stop.value_or(0)).place, (Place{path, 3, 8}));
    }

    void aMacroThatTheHostWouldPassIsExplained()
    {
        KP_CONTAINS(runPad("kernel void k(global REAL *o) {}", oneElementPad).message, "-D REAL=VALUE");
        QVERIFY(!runPad("kernel void k(global flaot *o) {}", oneElementPad).message.contains("-D"));
    }

    void oneOfSeveralProgramsIsChosen()
    {
        const QString path = put("two.py", "slow = 'kernel void a(global int *o) { o[get_global_id(0)] = 1; }'\n"
                                           "fast = 'kernel void b(global int *o) { o[get_global_id(0)] = 2; }'\n");
        const Outcome first = runner().build(opened(path));
        QCOMPARE(namesOf(first.program->kernels), QStringList{"a"});
        KP_CONTAINS(first.diagnostics.at(0).message, "holds the programs slow, fast");
        Task task = opened(path, "b");
        const Outcome second = runner().run(task);
        QCOMPARE(numbersOf(second, "o").at(0), 2);
        QVERIFY(second.diagnostics.empty());
        task.pad.text.replace("\"fast\"", "\"fats\"");
        KP_CONTAINS(runner().run(task).message, "has no program 'fats'; did you mean 'fast'?");
    }
};

KP_SUITE(HostCodeTest)

} // namespace kp::test

#include "HostCodeTest.moc"
