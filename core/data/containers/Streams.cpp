#include "core/data/containers/Streams.h"

#include "core/data/InputError.h"

#include <QBuffer>

#include <unistd.h>
#include <zlib.h>

namespace kp {
namespace {

/// zlib counts in 32 bits.
constexpr qint64 largestPiece = 1 << 30;

class PulledDevice : public QIODevice {
public:
    explicit PulledDevice(std::function<qint64(char*, qint64)> pull) : m_pull(std::move(pull))
    {
        QIODevice::open(ReadOnly);
    }
    bool isSequential() const override { return true; }

protected:
    qint64 readData(char* bytes, qint64 size) override
    {
        qint64 done = 0;
        for (qint64 got = 1; done < size && got > 0; done += got)
            got = m_pull(bytes + done, std::min(size - done, largestPiece));
        return done;
    }
    qint64 writeData(const char*, qint64) override { return -1; }

private:
    std::function<qint64(char*, qint64)> m_pull;
};

} // namespace

Array readPulled(const std::function<qint64(char*, qint64)>& pull, const StreamReader& read)
{
    PulledDevice stream(pull);
    Array array = read(stream);
    while (!stream.read(1 << 16).isEmpty()) {
    }
    return array;
}

Array readUnzipped(QFile& file, const StreamReader& read)
{
    lseek(file.handle(), file.pos(), SEEK_SET);
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> zipped(gzdopen(dup(file.handle()), "rb"), gzclose);
    const auto pull = [&](char* bytes, qint64 size) {
        const int got = gzread(zipped.get(), bytes, static_cast<unsigned>(size));
        int error = Z_OK;
        const QString reason = gzerror(zipped.get(), &error);
        if (got < 0 || error != Z_OK)
            throw InputError(phrase("it is damaged or cut short (%1)", reason.section(": ", -1)));
        return got;
    };
    return readPulled(pull, read);
}

void writeZipped(QIODevice& file, const std::function<void(QIODevice&)>& write)
{
    QBuffer plain;
    plain.open(QIODevice::WriteOnly);
    write(plain);
    constexpr int withGzipHeader = 16;
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + withGzipHeader, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(plain.buffer().data());
    QByteArray piece(1 << 16, 0);
    qint64 left = plain.size();
    for (int state = Z_OK; state == Z_OK;) {
        if (stream.avail_in == 0)
            left -= stream.avail_in = std::min(left, largestPiece);
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        state = deflate(&stream, left == 0 ? Z_FINISH : Z_NO_FLUSH);
        file.write(piece.constData(), piece.size() - stream.avail_out);
    }
    deflateEnd(&stream);
}

} // namespace kp
