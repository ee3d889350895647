#include "core/pad/PadReader.h"
#include "core/pad/Template.h"
#include "tests/support/Suite.h"

namespace kp::test {

class PadTest : public QObject {
    Q_OBJECT

    static QString valueOfX(const QString& body)
    {
        const Pad pad = readPad("[program]\ncode = ''\n" + body, "/a.pad.toml");
        return toToml(Scope(pad, {}).lookup("x"));
    }

private slots:
    void mistakesGiveTheLineAndAWayOut_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* body, const char* message) { QTest::newRow(message) << body << message; };
        row("[[launch]]\nlokal = 1", "line 4: unknown key 'lokal' in [[launch]]; did you mean 'local'?");
        row("[launch]\nkernel = 'k'", "double brackets");
        row("[params]\nin = 1", "write 'in_'");
        row("[params]\nx = 1\n[buffers.x]", "declared twice");
        row("[params]\nx = n * 2", "quotes");
        row("[buffers.x]\nfill = 1\nvalues = [1]", "both 'fill' and 'values'");
        row("[images.x]\nformat = 'RGBA flaot'", "did you mean 'float'?");
        row("[params]\nx = 'y'\ny = 'x + 1'", "x → y → x");
        row("[params]\nwidth = 1\nx = 'widht'", "line 5: unknown name 'widht'; did you mean 'width'?");
        row("[params]\nx = '(function() while true do end end)()'", "takes too long");
        row("[params]\nx = 'b[0]'\n[buffers.b]\nsize = 2\nfill = 'b[1]'", "cycle");
        row("[params]\nx = 'b[0]'\ni = 1\n[buffers.b]\nsize = 2\nfill = 'i'", "'i' is ambiguous");
        row("[params]\nx = 'b.count'\n[buffers.b]\nsize = '5 / 2'", "2.5 is not a whole number");
    }

    void mistakesGiveTheLineAndAWayOut()
    {
        QFETCH(QString, body);
        QFETCH(QString, message);
        KP_CONTAINS(errorOf([&] { valueOfX(body); }), message);
    }

    void aNewerFormatIsRefused()
    {
        KP_CONTAINS(errorOf([] { readPad("format = 2\nnovel = 1", "/a.pad.toml"); }), "newer");
    }

    void expressions_data()
    {
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("value");
        for (const auto& [expression, value] : {std::pair{"7 / 2", "3.5"},
                                                {"7 // 2", "3"},
                                                {"max(max, 9)", "9"},
                                                {"round_up(1001, 64)", "1024"},
                                                {"ceil_div(-7, 2)", "-3"},
                                                {"2 > 1", "1"},
                                                {"9007199254740993 + 2", "9007199254740995"},
                                                {"v.y + v[2]", "5"},
                                                {"clamp(round(2.5), 0, 9)", "3"},
                                                {"sum(b)", "78"},
                                                {"b[4].y", "12"},
                                                {"b.bytes + b.height", "50"},
                                                {"max(b)", "13"}})
            QTest::newRow(expression) << expression << value;
    }

    void expressions()
    {
        QFETCH(QString, expression);
        QFETCH(QString, value);
        const QString body = "[params]\nx = '%1'\nmax = 5\nv = [1, 2, 3]\n[buffers.b]\ntype = 'int2'\nsize = [3, "
                             "2]\nfill = 'row * 10 + col + lane'";
        QCOMPARE(valueOfX(body.arg(expression)), value);
    }

    void definesAreValidC()
    {
        const Pad pad = readPad("[program]\ncode = ''\n[params]\na = 2.0\nb = 1e30", "/a.pad.toml");
        Scope scope(pad, {});
        QCOMPARE(expandTemplate(Value::ofText("{{{a}}} {a:d} {0.1:f} {b} {3:f}"), scope), "{2.0} 2 0.1f 1.0e+30 3.0f");
        KP_CONTAINS(errorOf([&] { expandTemplate(Value::ofText("{0.5:d}"), scope); }), "whole");
    }
};

KP_SUITE(PadTest)

} // namespace kp::test

#include "PadTest.moc"
