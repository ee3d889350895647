#include "core/data/formats/DataFile.h"
#include "core/data/Random.h"
#include "tests/support/Processes.h"
#include "tests/support/Suite.h"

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
    void badFilesNameThePlaceAndTheCause()
    {
        const auto refusal = [](const char* name, const QByteArray& bytes, const char* type) {
            return errorOf([&] { read(put(name, bytes), type); });
        };
        KP_CONTAINS(refusal("t.csv", "1,2\n3,300\n", "uchar"), "t.csv: line 2, column 2: 300 does not fit");
        KP_CONTAINS(refusal("t.bin", QByteArray(7, 0), "float"), "7 bytes");
        KP_CONTAINS(refusal("t.npy", readFile(fixture("half.npy"), 1000).chopped(1), "float"), "cut short");
        KP_CONTAINS(refusal("t.png", "GIF", "uchar4"), "not a picture");
        KP_CONTAINS(refusal("t.pgm", "P5 999999999 999999999 255 ", "uchar"), "limit");
        KP_CONTAINS(errorOf([] { read(fixture("strings.npy"), "float"); }), "not a numeric");
        KP_CONTAINS(errorOf([] { read(fixture("palette.png"), "float"); }), "colour");
        KP_CONTAINS(errorOf([] { readDataFile(fixture("half.npy"), {.maxBytes = 8}); }), "limit");
    }

    void aFiniteNumberNeverBecomesInfinite()
    {
        Array huge(ElementType::builtIn("double"), Extent(1, 1));
        huge.set(0, 0, 1e300);
        for (const char* name : {"huge.npy", "huge.csv"}) {
            writeDataFile(name, huge);
            KP_CONTAINS(errorOf([&] { read(name, "float"); }), "does not fit in float");
            QCOMPARE(numbersOf(readDataFile(name, {})), Numbers{1e300});
        }
        KP_CONTAINS(errorOf([&] { writeDataFile("huge.exr", huge); }), "does not fit in float");
        KP_CONTAINS(errorOf([] { read(put("t.csv", "70000"), "half"); }), "does not fit in half");
        QVERIFY(std::isinf(numbersOf(read(put("t.csv", "inf"), "float")).front()));
    }

    void aFailedWriteGivesTheSystemsReasonAndKeepsTheOldFile()
    {
        Array noise(ElementType::builtIn("uchar4"), Extent(200, 200));
        fillRandom(noise, UniformRandom{0, 255}, 1);
        for (const QString ending : {"npy", "csv", "png", "jpg", "bmp", "tif", "pnm", "exr", "bin"}) {
            const QString path = put("old." + ending, "old");
            const FileSizeLimit limit(1000);
            KP_CONTAINS(errorOf([&] { writeDataFile(path, noise); }), "File too large");
            QCOMPARE(readFile(path, 100), "old");
        }
    }

    void sizesThatWouldReadAlikeAreExact()
    {
        QVERIFY(QFile::resize(put("big", {}), (64 << 20) + 1));
        KP_CONTAINS(errorOf([] { readFile("big", 64 << 20); }), "has 67108865 bytes, and the limit is 67108864 bytes");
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
