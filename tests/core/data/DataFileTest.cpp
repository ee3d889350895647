#include "core/data/formats/DataFile.h"
#include "core/data/Random.h"
#include "tests/support/Suite.h"

#include <QStringEncoder>
#include <random>

namespace kp::test {

class DataFileTest : public QObject {
    Q_OBJECT

    static Array read(const QString& path, const QString& type)
    {
        return readDataFile(path, {.type = ElementType::builtIn(type), .maxBytes = 1 << 26});
    }
    static QString fixture(const QString& name) { return projectFile("tests/fixtures/data/" + name); }

private slots:
    void tablesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("plain") << QByteArray("1.5,2,3\n4,5,6\n");
        QTest::newRow("header, BOM, CRLF") << QByteArray("\xEF\xBB\xBFx,y,z\r\n1.5,2,3\r\n\r\n4,5,6");
        QTest::newRow("decimal commas") << QByteArray("sep=;\nWerte 2024;;\n1,5;2;3\n;;\n4;5;6\n");
        QTest::newRow("title") << QByteArray("Results of 2024-03-01\n\n1.5\t2\t3\n4\t5\t6\n");
        QTest::newRow("numpy") << QByteArray("# a b c\n1.5e+00 2.0e+00 3.0e+00\n  4 5   6 # last\n");
        QTest::newRow("quoted, with a margin") << QByteArray(",\"1.5\",\"2\", \"3\",\r,4,5,+6,\r");
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString("1.5\t2\t3\n4\t5\t6")));
    }

    void tablesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, text);
        const Array table = read(put("t.CSV", text), "float");
        QCOMPARE(numbersOf(table), Numbers({1.5, 2, 3, 4, 5, 6}));
        QCOMPARE(toText(table.extent()), "3×2");
    }

    void badFilesNameThePlaceAndTheCause()
    {
        const auto refusal = [](const char* name, const QByteArray& bytes, const char* type) {
            return errorOf([&] { read(put(name, bytes), type); });
        };
        KP_CONTAINS(refusal("t.csv", "1,2\n3,300\n", "uchar"), "t.csv: line 2, column 2: 300 does not fit");
        KP_CONTAINS(refusal("t.csv", "1,oops\n3,4\n", "float"), "line 1, column 2: 'oops'");
        KP_CONTAINS(refusal("t.csv", "1,2,3\n4,,6\n", "float"), "empty");
        KP_CONTAINS(refusal("t.csv", "1,2\n3,#N/A\n", "float"), "#N/A");
        KP_CONTAINS(refusal("t.tsv", "1,5\t2,5\n", "float"), "ambiguous");
        KP_CONTAINS(refusal("t.csv", "1.234;2,5\n", "float"), "ambiguous");
        KP_CONTAINS(refusal("t.csv", "1,2,3\n4,5,\n7,8,9", "float"), "line 2, column 3");
        KP_CONTAINS(refusal("t.csv", "5%,6%\n1,2", "float"), "'5%'");
        KP_CONTAINS(refusal("t.csv", "Temp\n1,5\n2\n3,25", "float"), "ambiguous");
        KP_CONTAINS(refusal("t.bin", QByteArray(7, 0), "float"), "7 bytes");
        KP_CONTAINS(refusal("t.npy", readFile(fixture("half.npy"), 1000).chopped(1), "float"), "cut short");
        KP_CONTAINS(refusal("t.png", "GIF", "uchar4"), "not a picture");
        KP_CONTAINS(refusal("t.pgm", "P5 999999999 999999999 255 ", "uchar"), "limit");
        KP_CONTAINS(errorOf([] { read(fixture("strings.npy"), "float"); }), "not a numeric");
        KP_CONTAINS(errorOf([] { read(fixture("palette.png"), "float"); }), "colour");
        KP_CONTAINS(errorOf([] { readDataFile(fixture("half.npy"), {.maxBytes = 8}); }), "limit");
    }

    void filesFromNumPyAndPillow()
    {
        for (const char* name : {"fortran.npy", "big-endian.npy", "half.npy"}) {
            QCOMPARE(numbersOf(read(fixture(name), "int")), Numbers({1, 2, 3, 4, 5, 6}));
            QCOMPARE(toText(read(fixture(name), "int").extent()), "3×2");
        }
        QCOMPARE(numbersOf(read(fixture("complex.npy"), "float2")), Numbers({1, 2, 3, 4, 5, 6}));
        QCOMPARE(numbersOf(read(fixture("record.npy"), "float3")), Numbers({1, 2, 3, 4, 5, 6}));
        QCOMPARE(numbersOf(read(fixture("palette.png"), "uchar4")), Numbers({255, 0, 0, 255}));
        QCOMPARE(numbersOf(read(fixture("grey-alpha.png"), "double4")), Numbers({0.2, 0.2, 0.2, 0.4}));
        QCOMPARE(numbersOf(read(fixture("deep.png"), "ushort")), Numbers({256, 257}));
    }

    void partOfAFile()
    {
        QCOMPARE(numbersOf(readDataFile(put("t.txt", "3\n10 20 30\n2\n7 8\n"), {.skip = 1, .take = 3})),
                 Numbers({10, 20, 30}));
        QCOMPARE(numbersOf(readDataFile(put("t.raw", "\1\2\3\4"), {.skip = 1, .take = 2})), Numbers({2, 3}));
    }

    void whatIsWrittenReadsBack()
    {
        const QStringList all{"char", "uchar2", "short3", "ushort", "int4",   "uint",
                              "long", "ulong2", "half",   "float3", "double8"};
        const QMap<QString, QStringList> typesByEnding{{"npy", all},
                                                       {"csv", all},
                                                       {"txt", all},
                                                       {"bin", all},
                                                       {"png", {"uchar", "uchar4", "ushort", "ushort4"}},
                                                       {"tif", {"uchar", "uchar4", "ushort"}},
                                                       {"bmp", {"uchar3"}},
                                                       {"pnm", {"uchar", "ushort", "ushort3"}},
                                                       {"exr", {"half4", "float", "float4"}}};
        std::mt19937 random(1);
        for (const auto& [ending, types] : typesByEnding.asKeyValueRange()) {
            for (int round = 0; round < 30; ++round) {
                const QString type = types[round % types.size()];
                const std::uint64_t width = 2 + random() % 9;
                Array array(ElementType::builtIn(type), Extent(width, 2 + random() % 9));
                const Scalar scalar = array.type().leaves.front().scalar;
                const Number top = scalar.isInteger()
                                       ? Number(UINT64_MAX >> (65 - scalar.bits() - (type[0] == 'u' ? 1 : 0)))
                                       : Number(1000.0);
                fillRandom(array, UniformRandom{type[0] == 'u' ? 0 : -100, top}, random());
                writeDataFile("x." + ending, array);
                const Array back = read("x." + ending, type);
                QVERIFY2(back.count() == array.count() &&
                             std::memcmp(back.data(), array.data(), array.sizeBytes()) == 0,
                         qPrintable(type + " in " + ending));
                QVERIFY(ending == "bin" || back.extent() == array.extent());
            }
        }
    }

    void damagedFilesAreRefusedOrReadButNeverCrash()
    {
        std::mt19937 random(2);
        int refused = 0;
        for (const QString ending : {"npy", "csv", "pnm"}) {
            writeDataFile("x." + ending, Array(ElementType::builtIn("uchar3"), Extent(3, 3)));
            const QByteArray whole = readFile("x." + ending, 1000);
            for (int round = 0; round < 500; ++round) {
                QByteArray bytes = whole.left(round % 4 ? whole.size() : 1 + random() % whole.size());
                bytes[random() % bytes.size()] = "0123456789,;()'\n-\xff"[random() % 18];
                refused +=
                    errorOf([&] { read(put("x." + ending, bytes), "uchar3"); }).startsWith(absolutePath("x.")) ? 1 : 0;
            }
        }
        QVERIFY(refused > 300);
    }
};

KP_SUITE(DataFileTest)

} // namespace kp::test

#include "DataFileTest.moc"
