#include "core/data/Random.h"
#include "core/data/formats/DataFile.h"
#include "tests/support/Suite.h"

#include <QImage>
#include <QtEndian>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <tiffio.h>

namespace kp::test {

class PictureFileTest : public QObject {
    Q_OBJECT

    static constexpr int width = 19;
    static constexpr int height = 18;
    static constexpr int tileSide = 16;

    static Array read(const QString& path, const QString& type)
    {
        return readDataFile(path, {.type = ElementType::builtIn(type)});
    }

    static std::uint32_t sampleAt(int x, int y, int channel) { return 7 * x + 200 * y + channel; }

    /// The samples of a row from `left` on, each with its highest bit first, as a big-endian TIFF has them.
    static QByteArray packedRow(int left, int count, int y, const QList<int>& channels, int bits)
    {
        QByteArray row((count * channels.size() * bits + 7) / 8, 0);
        qsizetype at = 0;
        for (int x = left; x < left + count; ++x) {
            for (const int channel : channels) {
                for (int bit = bits - 1; bit >= 0; --bit, ++at)
                    row[at / 8] = static_cast<char>(row[at / 8] | (sampleAt(x, y, channel) >> bit & 1) << (7 - at % 8));
            }
        }
        return row;
    }

    static void writeTiff(const char* path, int bits, bool isTiled, bool hasPlanes)
    {
        TIFF* tiff = TIFFOpen(path, "wb");
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, width);
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
        TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 3);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
        TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, hasPlanes ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
        TIFFSetField(tiff, isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, tileSide);
        if (isTiled)
            TIFFSetField(tiff, TIFFTAG_TILEWIDTH, tileSide);
        const int partWidth = isTiled ? tileSide : width;
        std::uint32_t part = 0;
        for (const QList<int>& channels : hasPlanes ? QList<QList<int>>{{0}, {1}, {2}} : QList<QList<int>>{{0, 1, 2}}) {
            for (int top = 0; top < height; top += tileSide) {
                for (int left = 0; left < width; left += partWidth) {
                    QByteArray bytes;
                    for (int y = top; y < (isTiled ? top + tileSide : std::min(top + tileSide, height)); ++y)
                        bytes += packedRow(left, partWidth, y, channels, bits);
                    (isTiled ? TIFFWriteRawTile : TIFFWriteRawStrip)(tiff, part++, bytes.data(), bytes.size());
                }
            }
        }
        TIFFClose(tiff);
    }

    static QByteArray noise(const QString& ending)
    {
        Array array(ElementType::builtIn("uchar3"), Extent(64, 64));
        fillRandom(array, UniformRandom{0, 255}, 1);
        writeDataFile("noise." + ending, array);
        return readFile("noise." + ending, 1 << 20);
    }

private slots:
    void everyLayoutOfATiff()
    {
        Numbers wanted;
        for (int index = 0; index < width * height * 3; ++index)
            wanted.append(sampleAt(index / 3 % width, index / 3 / width, index % 3));
        for (const int bits : {12, 14, 16, 24, 32}) {
            for (const bool isTiled : {false, true}) {
                for (const bool hasPlanes : {false, true}) {
                    writeTiff("t.tif", bits, isTiled, hasPlanes);
                    QVERIFY2(numbersOf(read("t.tif", "uint3")) == wanted,
                             qPrintable(phrase("%1 bits, tiled %2, planes %3", bits, isTiled, hasPlanes)));
                }
            }
        }
        writeTiff("misnamed.png", 12, false, true);
        QCOMPARE(numbersOf(read("misnamed.png", "double3"))[1], 1.0 / 4095);
    }

    void aPictureThatIsCutShortIsRefused()
    {
        for (const QString ending : {"bmp", "jpg", "png", "tif", "ppm", "exr"}) {
            const QByteArray whole = noise(ending);
            for (const qsizetype size : {whole.size() / 2, whole.size() * 9 / 10})
                KP_CONTAINS(errorOf([&] { read(put("cut." + ending, whole.left(size)), "float4"); }),
                            QRegularExpression("cut short|damaged"));
        }
    }

    void aTinyFileCannotClaimAHugePicture()
    {
        QByteArray bmp = noise("bmp");
        for (const int offset : {18, 22})
            qToLittleEndian<qint32>(16000, bmp.data() + offset);
        KP_CONTAINS(errorOf([&] { read(put("huge.bmp", bmp), "uchar4"); }), "cut short");
        QByteArray jpeg = noise("jpg");
        for (const int offset : {5, 7})
            qToBigEndian<quint16>(16000, jpeg.data() + jpeg.indexOf("\xff\xc0") + offset);
        KP_CONTAINS(errorOf([&] { read(put("huge.jpg", jpeg), "uchar4"); }), "cut short");
    }

    void exrKeepsLargeIntegers()
    {
        std::uint32_t id = 4'000'000'001;
        float fraction = 0.1F;
        Imf::Header header(1, 1);
        Imf::FrameBuffer frame;
        for (const char* name : {"R", "G", "B"}) {
            const bool isId = *name == 'G';
            const Imf::PixelType type = isId ? Imf::UINT : Imf::FLOAT;
            header.channels().insert(name, Imf::Channel(type));
            frame.insert(
                name, Imf::Slice(type, isId ? reinterpret_cast<char*>(&id) : reinterpret_cast<char*>(&fraction), 4, 4));
        }
        {
            Imf::OutputFile file("mixed.exr", header);
            file.setFrameBuffer(frame);
            file.writePixels(1);
        }
        QCOMPARE(numbersOf(read("mixed.exr", "double4")), Numbers({fraction, 4'000'000'001, fraction, 1}));

        Array ids(ElementType::builtIn("uint"), Extent(1, 1));
        ids.set(0, 0, id);
        writeDataFile("ids.exr", ids);
        QCOMPARE(read("ids.exr", "uint").at(0).bits(), id);
    }

    void aPngIsTurnedAsItsExifSays()
    {
        QImage stored(3, 2, QImage::Format_Grayscale8);
        for (int index = 0; index < 6; ++index)
            stored.scanLine(index / 3)[index % 3] = index + 1;
        stored.save("stored.png");
        const QList<Numbers> seen{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
                                  {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
        for (int orientation = 1; orientation <= 8; ++orientation) {
            // Its checksum is left at zero, which PNG readers forgive in a chunk that they do not need.
            const QByteArray chunk = QByteArray::fromHex(
                phrase("0000001a 65584966 4d4d002a00000008 0001 0112 0003 00000001 000%1 0000 00000000 00000000",
                       orientation)
                    .toLatin1());
            constexpr qsizetype afterHeader = 33;
            const Array picture =
                read(put("turned.png", readFile("stored.png", 1000).insert(afterHeader, chunk)), "uchar");
            QCOMPARE(numbersOf(picture), seen[orientation - 1]);
            QCOMPARE(picture.extent().width(), orientation > 4 ? 2U : 3U);
        }
    }
};

KP_SUITE(PictureFileTest)

} // namespace kp::test

#include "PictureFileTest.moc"
