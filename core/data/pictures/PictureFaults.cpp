#include "core/data/pictures/PictureFaults.h"

#include "core/data/Array.h"
#include "core/data/InputError.h"

#include <QtEndian>

#include <csetjmp>
#include <cstdio>

#include <jerror.h>
#include <jpeglib.h>

namespace kp {
namespace {

template <class Integer>
std::int64_t bmpField(QByteArrayView file, qsizetype offset)
{
    if (offset + qsizetype{sizeof(Integer)} > file.size())
        throw InputError("the picture is cut short within its header");
    return qFromLittleEndian<Integer>(file.data() + offset);
}

/// Follows the runs of a compressed BMP file to the code that ends them.
void requireWholeRuns(QByteArrayView runs, std::int64_t bitsPerPixel)
{
    enum Escape { EndOfRow, EndOfPicture, Jump };
    for (qsizetype at = 0; at + 2 <= runs.size(); at += 2) {
        const int code = static_cast<uchar>(runs[at + 1]);
        if (runs[at] != 0 || code == EndOfRow)
            continue;
        if (code == EndOfPicture)
            return;
        at += code == Jump ? 2 : (code * bitsPerPixel + 15) / 16 * 2; // or else that many pixels, in whole words
    }
    throw InputError("the picture is cut short");
}

struct JpegCheck {
    jpeg_decompress_struct decoder{};
    jpeg_error_mgr errors{};
    std::jmp_buf escape{};

    /// The compressed data is read to its end, but only one pixel of each block is computed.
    bool decodes(QByteArrayView file)
    {
        decoder.err = jpeg_std_error(&errors);
        decoder.client_data = this;
        errors.error_exit = leave;
        errors.emit_message = leaveIfPixelsAreLost;
        if (setjmp(escape))
            return false;
        jpeg_create_decompress(&decoder);
        jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(file.data()), file.size());
        jpeg_read_header(&decoder, TRUE);
        decoder.scale_num = 1;
        decoder.scale_denom = DCTSIZE;
        jpeg_start_decompress(&decoder);
        JSAMPARRAY row = decoder.mem->alloc_sarray(reinterpret_cast<j_common_ptr>(&decoder), JPOOL_IMAGE,
                                                   decoder.output_width * decoder.output_components, 1);
        while (decoder.output_scanline < decoder.output_height)
            jpeg_read_scanlines(&decoder, row, 1);
        return true;
    }

    bool isCutShort() const { return errors.msg_code == JWRN_JPEG_EOF || errors.msg_code == JWRN_HIT_MARKER; }

    static void leave(j_common_ptr decoder) { std::longjmp(static_cast<JpegCheck*>(decoder->client_data)->escape, 1); }

    static void leaveIfPixelsAreLost(j_common_ptr decoder, int)
    {
        const int code = decoder->err->msg_code;
        if (static_cast<JpegCheck*>(decoder->client_data)->isCutShort() || code == JWRN_HUFF_BAD_CODE ||
            code == JWRN_MUST_RESYNC)
            leave(decoder);
    }
};

} // namespace

void requireWholeBmp(QByteArrayView file)
{
    constexpr int oldHeaderBytes = 12; // of OS/2, with sizes of 16 bits
    const bool isOld = bmpField<quint32>(file, 14) == oldHeaderBytes;
    const std::int64_t width = std::abs(isOld ? bmpField<qint16>(file, 18) : bmpField<qint32>(file, 18));
    const std::int64_t height = std::abs(isOld ? bmpField<qint16>(file, 20) : bmpField<qint32>(file, 22));
    const std::int64_t bitsPerPixel = bmpField<quint16>(file, isOld ? 24 : 28);
    const std::int64_t compression = isOld ? 0 : bmpField<quint32>(file, 30);
    const std::int64_t start = std::max(bmpField<quint32>(file, 10), 14 + bmpField<quint32>(file, 14));
    const QByteArrayView pixels = file.sliced(std::min<qsizetype>(start, file.size()));

    std::uint64_t neededBytes = 0;
    if (compression == 1 || compression == 2) {
        constexpr int mostPixelsPerByte = 128;
        requireWholeRuns(pixels, bitsPerPixel);
        neededBytes = Extent(width, height).count() / mostPixelsPerByte;
    } else {
        neededBytes = Extent((width * bitsPerPixel + 31) / 32 * 4, height).count();
    }
    if (std::cmp_less(pixels.size(), neededBytes)) {
        throw InputError(phrase("the picture is cut short: its %1 pixels need %2, but it has %3", Extent(width, height),
                                counted(neededBytes, "byte"), pixels.size()));
    }
}

void requireWholeJpeg(QByteArrayView file)
{
    JpegCheck check;
    QString fault;
    if (!check.decodes(file)) {
        std::array<char, JMSG_LENGTH_MAX> reason{};
        check.errors.format_message(reinterpret_cast<j_common_ptr>(&check.decoder), reason.data());
        fault = phrase(check.isCutShort() ? "the picture is cut short (%1)" : "it is damaged (%1)", reason.data());
    }
    jpeg_destroy_decompress(&check.decoder);
    if (!fault.isEmpty())
        throw InputError(fault);
}

} // namespace kp
