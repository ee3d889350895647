#include "core/pad/PadEditor.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>
#include <random>

namespace kp::test {

class PadEditorTest : public QObject {
    Q_OBJECT

    static QMap<KeyPath, QString> flattened(const Value& value, const KeyPath& path = {})
    {
        if (!value.isTable() && path != KeyPath{"launch"})
            return {{path, toToml(value)}};
        QMap<KeyPath, QString> all;
        for (qsizetype index = 0; index < std::ssize(value.items); ++index)
            all.insert(flattened(value.items[index], path + KeyPath{value.keys.value(index, toText(index))}));
        return all;
    }

private slots:
    void anEditChangesOnlyItsKeyAndKeepsComments()
    {
        const QString original = decodeText(readFile(projectFile("tests/fixtures/every-spelling.toml"), 1 << 20));
        const QList<KeyPath> tables{{"params"},
                                    {"program"},
                                    {"buffers", "inline"},
                                    {"buffers", "inline", "random"},
                                    {"buffers", "empty"},
                                    {"buffers", "other"},
                                    {"buffers", "x"},
                                    {"buffers", "new"},
                                    {"images", "new"},
                                    {"launch", "0"},
                                    {"launch", "0", "args"},
                                    {"launch", "1"},
                                    {"launch", "1", "args"}};
        const QStringList keys{"size", "n", "m", "min", "dotted", "kernel", "a b"};
        const QList<Value> values{{},
                                  {},
                                  Value::ofNumber(0.1),
                                  Value::ofNumber(-7),
                                  Value::ofText("a \"#\" \\ é"),
                                  Value::ofText("two\nlines\n"),
                                  Value::ofList({Value::ofNumber(1), Value::ofText("]")})};
        for (unsigned seed = 0; seed < 100; ++seed) {
            std::mt19937 random(seed);
            PadEditor pad(seed % 2 ? original : QString(original).replace("\n", "\r\n"));
            auto model = flattened(pad.value({}));
            for (int step = 0; step < 20; ++step) {
                KeyPath path = tables[random() % tables.size()];
                path.append(keys[random() % keys.size()]);
                const Value& value = values[random() % values.size()];
                pad.set(path, value);
                if (value)
                    model[path] = toToml(value);
                else
                    model.remove(path);
                QCOMPARE(errorOf([&] { pad.value({}); }), "no error");
                QVERIFY2(flattened(pad.value({})) == model, qPrintable(path.join('.') + '\n' + pad.text()));
                for (const char* comment : {"top", "version", "dots", "the buffers", "braces", "spaced", "éléments",
                                            "many", "more", "first", "end"})
                    KP_CONTAINS(pad.text(), phrase("# %1", comment));
            }
        }
    }

    void launchesMoveWithTheirComments()
    {
        PadEditor pad("# one\n[[launch]]\nkernel = 'a'\n[launch.args]\nn = 1\n\n# two\n[[launch]]\nkernel = 'b'");
        pad.swapWithNext("launch", 0);
        QCOMPARE(pad.text(),
                 "# two\n[[launch]]\nkernel = 'b'\n\n# one\n[[launch]]\nkernel = 'a'\n[launch.args]\nn = 1\n");
        pad.remove({"launch", "1"});
        pad.set(pad.appendTable("launch") + KeyPath{"global"}, Value::ofNumber(4));
        QCOMPARE(pad.text(), "# two\n[[launch]]\nkernel = 'b'\n\n[[launch]]\nglobal = 4\n");
    }
};

KP_SUITE(PadEditorTest)

} // namespace kp::test

#include "PadEditorTest.moc"
