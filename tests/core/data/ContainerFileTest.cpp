#include "core/data/Random.h"
#include "core/data/formats/DataFile.h"
#include "tests/support/Suite.h"

#include <QProcess>
#include <QRegularExpression>

#include <cstring>
#include <random>

namespace kp::test {

/// Archives, volumes, sound and matrices. The samples are written by Python's own modules and NumPy.
class ContainerFileTest : public QObject {
    Q_OBJECT

    static void python(const QString& code)
    {
        QProcess process;
        process.start("/usr/bin/python3", {"-c", "import gzip, struct, wave, numpy as np\n" + code});
        QVERIFY2(process.waitForFinished() && process.exitCode() == 0, process.readAllStandardError().constData());
    }

    /// "2×1: 1 2", or the error.
    static QString read(const QString& path, const QString& type, const QString& array = {})
    {
        try {
            const Array got = readDataFile(
                path,
                {.type = type.isEmpty() ? nullptr : ElementType::builtIn(type), .array = array, .maxBytes = 1 << 20});
            QStringList numbers;
            for (const double number : numbersOf(got))
                numbers.append(toText(number));
            return phrase("%1: %2", got.extent(), numbers.join(' '));
        } catch (const InputError& error) {
            return error.message();
        }
    }

private slots:
    void archivesGiveTheirMembers()
    {
        python("np.savez('one.npz', np.arange(3.0))\n"
               "np.savez_compressed('two.npz', x=np.asfortranarray([[1, 2, 3], [4, 5, 6]], '>i2'), y=['text'])");
        QCOMPARE(read("one.npz", "float"), "3: 0 1 2");
        QCOMPARE(read("two.npz", {}, "x"), "3×2: 1 2 3 4 5 6");
        KP_CONTAINS(read("two.npz", "int"), "the arrays x, y; choose one, as in array = \"x\"");
        KP_CONTAINS(read("two.npz", "int", "z"), "no array 'z'");
        KP_CONTAINS(read("two.npz", "int", "y"), "not a numeric one");
        KP_CONTAINS(read(put("a.csv", "1"), "int", "y"), "'array' is for");
        QByteArray bytes = readFile("one.npz", 1000);
        bytes[bytes.indexOf("\xf0\x3f")] = 0;
        KP_CONTAINS(read(put("bad.npz", bytes), "float"), "damaged");
        writeDataFile("out.npz", readDataFile("one.npz", {}), "v");
        python("assert np.load('out.npz')['v'].tolist() == [0, 1, 2]");
    }

    void niftiIsReadInBothVersionsAndOrders()
    {
        python("def one(order, slope, sizes):\n"
               "    h = bytearray(368)\n"
               "    for form, at, values in (('i', 0, [348]), ('8h', 40, sizes), ('2h', 70, [4, 16]), ('3f', 108, "
               "[368, slope, -10]), ('4s', 344, [b'n+1'])):\n"
               "        struct.pack_into(order + form, h, at, *values)\n"
               "    return bytes(h) + np.arange(8, dtype=order + 'i2').tobytes()\n"
               "open('plain.nii', 'wb').write(one('<', 0, [4, 4, 1, 2, 1, 1, 1, 1]))\n"
               "open('scaled.NII.GZ', 'wb').write(gzip.compress(one('>', 0.5, [3, 2, 2, 2, 1, 1, 1, 1])))\n"
               "h = bytearray(544)\n"
               "struct.pack_into('<i8shh8q', h, 0, 540, b'n+2\\0\\r\\n\\x1a\\n', 2, 8, 2, 2, 1, 1, 1, 1, 1, 1)\n"
               "struct.pack_into('<q', h, 168, 544)\n"
               "open('second.nii', 'wb').write(h + bytes([7, 9]))");
        QCOMPARE(read("plain.nii", "short"), "4×1×2: 0 1 2 3 4 5 6 7");
        KP_CONTAINS(read("plain.nii", "short4"), "1 number at each point, but short4 has 4");
        QCOMPARE(read("scaled.NII.GZ", {}), "2×2×2: -10 -9.5 -9 -8.5 -8 -7.5 -7 -6.5");
        QCOMPARE(read("second.nii", {}), "2×1: 7 9");
        KP_CONTAINS(read(put("cut.nii", readFile("plain.nii", 1000).chopped(1)), {}), "cut short");
        KP_CONTAINS(read(put("cut.nii.gz", readFile("scaled.NII.GZ", 1000).chopped(5)), {}), "cut short");
    }

    void nrrdIsReadInItsEncodings()
    {
        const auto nrrd = [](const QByteArray& fields, const QByteArray& data) {
            return put("a.nrrd", "NRRD0005\r\n# note\r\nkey:=type: x\r\n" + fields + "\n\n" + data);
        };
        const QByteArray shorts = "type: Unsigned Short\ndimension: 2\nsizes: 2 1\n";
        QCOMPARE(read(nrrd(shorts + "endian: big\nencoding: raw", "\1\2\3\4"), {}), "2×1: 258 772");
        QCOMPARE(read(nrrd(shorts + "encoding: ASCII", "5\n6\n"), "float"), "2×1: 5 6");
        QCOMPARE(read(nrrd("type: uchar\ndimension: 2\nsizes: 3 1\nkinds: RGB-color space\nencoding: raw", "\1\2\3"),
                      "uchar3"),
                 "1: 1 2 3");
        KP_CONTAINS(read(nrrd(shorts + "encoding: raw", "1234"), {}), "little-endian or big-endian");
        KP_CONTAINS(read(nrrd(shorts + "endian: big\nencoding: gzip", "1234"), {}), "not compressed");
        KP_CONTAINS(read(nrrd(shorts + "endian: big\nencoding: bzip2", "1234"), {}), "convert it to raw or gzip");
        KP_CONTAINS(read(nrrd(shorts + "data file: other.raw", ""), {}), "does not follow its header");
    }

    void soundIsScaledOnlyForFloats()
    {
        python("for name, width, data in (('a', 2, np.array([0, 16384, -32768, 8192], '<i2').tobytes()), ('b', 3, "
               "bytes([0, 0, 64, 255, 255, 255]))):\n"
               "    with wave.open(name + '.wav', 'wb') as w:\n"
               "        w.setparams((2, width, 8000, 0, 'NONE', '')); w.writeframes(data)");
        QCOMPARE(read("a.wav", "float2"), "2: 0 0.5 -1 0.25");
        QCOMPARE(read("a.wav", "short"), "2×2: 0 16384 -32768 8192");
        QCOMPARE(readDataFile("b.wav", {ElementType::builtIn("int2")}).elementText(0), "(4194304, -1)");
        KP_CONTAINS(read("a.wav", "float4"), "2 numbers at each point");
        KP_CONTAINS(read(put("cut.wav", readFile("a.wav", 100).chopped(4)), "float"), "cut short");
        const Array loud = readDataFile(put("a.csv", "0.5\n2\n"), {ElementType::builtIn("float")});
        KP_CONTAINS(errorOf([&] { writeDataFile("a.flac", loud); }), "FLAC has only -1 to 1");
        writeDataFile("a.flac", readDataFile("a.wav", {ElementType::builtIn("float2")}));
        QCOMPARE(read("a.flac", "float2"), "2: 0 0.5 -1 0.25");
    }

    void matricesAreDenseOrCompressed()
    {
        const auto matrix = [](const QByteArray& kind, const QByteArray& rest) {
            return put("m.mtx", "%%MatrixMarket matrix " + kind + "\r\n% note\n\n" + rest);
        };
        const QString sparse = matrix("Coordinate Real General", "2 3 4\n2 3 1D1\n1 2 5\n\n2 1 0\n1 2 +1\n");
        QCOMPARE(read(sparse, "float"), "3×2: 0 6 0 0 0 10");
        QCOMPARE(read(sparse, {}, "indptr"), "3: 0 1 3");
        QCOMPARE(read(sparse, {}, "indices"), "3: 1 0 2");
        QCOMPARE(read(sparse, {}, "data"), "3: 6 0 10");
        QCOMPARE(read(matrix("array integer general", "2 2\n1\n2\n3\n4\n"), "int"), "2×2: 1 3 2 4");
        QCOMPARE(read(matrix("array real symmetric", "2 2\n1\n2\n3\n"), "int"), "2×2: 1 2 2 3");
        QCOMPARE(read(matrix("array real skew-symmetric", "3 3\n1\n2\n3\n"), "int"), "3×3: 0 -1 -2 1 0 -3 2 3 0");
        QCOMPARE(read(matrix("coordinate pattern symmetric", "2 2 1\n2 1"), "int"), "2×2: 0 1 1 0");
        QCOMPARE(read(matrix("coordinate complex hermitian", "2 2 1\n2 1 3 4"), "float2", "data"), "2: 3 -4 3 4");
        KP_CONTAINS(read(matrix("coordinate real general", "2 2 2\n1 1 1\n"), {}), "1 of its 2 entries");
        KP_CONTAINS(read(matrix("coordinate real general", "2 2 1\n0 1 1\n"), {}),
                    "line 5: 0 is not a whole number from 1 to 2");
        KP_CONTAINS(read(matrix("coordinate real general", "90000 90000 1\n1 1 1\n"), {}), "gives CSR");
    }

    void whatIsSavedIsReadBackAndDamageNeverCrashes()
    {
        std::mt19937 random(3);
        const std::tuple<const char*, const char*, Extent> rows[] = {
            {"npz", "float3", {4, 3, 2}},   {"nii", "short", {4, 3, 2}},  {"nii.gz", "uchar3", {4, 3, 2}},
            {"nrrd", "double2", {4, 3, 2}}, {"tif", "float", {4, 3, 2}},  {"tif", "ushort4", {4, 3, 2}},
            {"wav", "float2", Extent(9)},   {"flac", "short", Extent(9)}, {"mtx", "double", {4, 3}},
            {"mtx.gz", "float2", {4, 3}}};
        for (const auto& [ending, type, extent] : rows) {
            Array array(ElementType::builtIn(type), extent);
            fillRandom(array, UniformRandom{}, random());
            const QString path = phrase("x.%1", ending);
            writeDataFile(path, array);
            const Array back = readDataFile(path, {array.typePtr()});
            QVERIFY2(back.extent() == extent && std::memcmp(back.data(), array.data(), array.sizeBytes()) == 0, ending);
            const QByteArray whole = readFile(path, 1 << 20);
            for (int round = 0; round < 200; ++round) {
                QByteArray bytes = whole.left(round % 4 ? whole.size() : 1 + random() % whole.size());
                bytes[random() % bytes.size()] = static_cast<char>(random());
                QVERIFY(!read(put(path, bytes), type).isEmpty());
            }
        }
    }

    void aForeignContainerIsRefusedUnlessItsBytesAreWanted()
    {
        for (const char* name : {"d.h5", "d.bin"})
            KP_CONTAINS(read(put(name, "\x89HDF\r\n\x1a\n"), "float"),
                        QRegularExpression("HDF5 file; .*h5py, or set raw = true"));
        KP_CONTAINS(read(put("scan", QByteArray(128, 0) + "DICM"), "float"), "DICOM");
        KP_CONTAINS(errorOf([] { writeDataFile("o.MAT", Array(ElementType::builtIn("int"), Extent(1))); }),
                    "MATLAB file, which is not supported");
        QVERIFY(!QFile::exists("o.MAT"));
        put("d.wav", "\x89HDF");
        const auto loaded = [](const QString& keys) {
            return runPad("kernel void k(global uchar *o) {}",
                          "[buffers.o]\n" + keys + "\n[[launch]]\nkernel = 'k'\nglobal = 1");
        };
        KP_STATUS(loaded("file = 'd.h5'"), BadInput);
        QCOMPARE(numbersOf(loaded("file = 'd.h5'\nraw = true"), "o").size(), 8);
        QCOMPARE(numbersOf(loaded("file = 'd.h5'\ntake = 1"), "o"), Numbers{0x89});
        QCOMPARE(numbersOf(loaded("file = 'd.wav'\nskip = 3"), "o"), Numbers{'F'});
    }

    void padsChooseArraysAndPages()
    {
        python("np.savez('two.npz', x=[1, 2], y=[3, 4])");
        for (const auto& [name, first] : {std::pair("x", 1), {"y", 3}}) { // in one engine, which must not mix them up
            const Outcome outcome =
                runPad("kernel void k(global int *o) { o[0] += 2; o[1] += 2; }",
                       phrase("[buffers.o]\nfile = 'two.npz'\narray = '%1'\n[[launch]]\nkernel = 'k'\nglobal = 1\n"
                              "[[check]]\nof = 'o'\nfile = 'two.npz'\narray = 'y'",
                              name));
            QCOMPARE(numbersOf(outcome, "o").at(0), first + 2);
            QCOMPARE(outcome.status, first == 1 ? Status::Ok : Status::CheckFailed);
        }
        Array volume(ElementType::builtIn("uchar"), Extent(2, 2, 2));
        volume.set(7, 0, 255);
        for (const auto& [file, last] : {std::pair("v.tif", 1), {"v.nrrd", 255}}) {
            writeDataFile(file, volume);
            const Outcome outcome = runPad("kernel void k(read_only image3d_t v, global float *o) { o[0] = "
                                           "read_imagef(v, (int4)(1, 1, 1, 0)).x; }",
                                           phrase("[images.v]\nfile = '%1'\n", file) + oneElementPad);
            QCOMPARE(numbersOf(outcome, "o"), Numbers{static_cast<double>(last)});
        }
        KP_STATUS(runPad("kernel void k(read_only image2d_t v, global float *o) {}",
                         "[images.v]\nfile = 'v.tif'\n" + oneElementPad),
                  Ok);
    }
};

KP_SUITE(ContainerFileTest)

} // namespace kp::test

#include "ContainerFileTest.moc"
