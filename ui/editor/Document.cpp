#include "ui/editor/Document.h"

#include "core/client/Outcome.h"
#include "core/data/Files.h"
#include "core/pad/Pad.h"
#include "core/pad/TomlValues.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace kp {
namespace {

constexpr std::uint64_t maxDocumentBytes = 64 << 20;
constexpr QByteArrayView utf8Mark("\xEF\xBB\xBF");

} // namespace

Document::Document(const QString& path, const QByteArray& text)
{
    connect(this, &QsciScintilla::textChanged, this, [this] { m_sources.reset(); });
    rename(path);
    setEolMode(text.contains("\r\n") ? EolWindows : text.contains('\r') && !text.contains('\n') ? EolMac : EolUnix);
    replaceBytes(text);
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    setModified(false);
}

Document* Document::open(const QString& path)
{
    QByteArray text = readFile(path, maxDocumentBytes);
    const auto encoding = QStringConverter::encodingForData(text);
    if (encoding)
        text = encoding == QStringConverter::Utf8 ? text.mid(utf8Mark.size()) : decodeText(text).toUtf8();
    if (text.contains('\0'))
        throw InputError(phrase("%1 is not text; to use it as data, drop it on an argument in the launch form", path));
    auto* document = new Document(path, text);
    document->m_isOnDisk = true;
    document->m_diskTime = QFileInfo(path).lastModified();
    document->m_markedEncoding = encoding;
    return document;
}

Document* Document::draft(const QString& path, const QByteArray& text)
{
    return new Document(path, text);
}

QString Document::untitledFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/untitled";
}

QString Document::name() const
{
    return QFileInfo(m_path).fileName();
}

bool Document::isPad() const
{
    return isPadPath(m_path);
}

Place Document::filePlaceAt(long position) const
{
    Place place = placeAt(position);
    place.file = m_path;
    return place;
}

void Document::setGuess(const QString& text)
{
    m_isGuess = true;
    replaceBytes(text.toUtf8());
    setModified(false);
}

bool Document::isModified() const
{
    return CodeEditor::isModified() || m_differsFromDisk || (m_isOnDisk && !QFileInfo::exists(m_path));
}

void Document::keepOwnText(const QDateTime& diskTime)
{
    m_diskTime = diskTime;
    m_differsFromDisk = true;
}

void Document::replaceText(const QString& text)
{
    QByteArray wanted = text.toUtf8();
    qsizetype at = 0;
    for (const QByteArray& word : bytes().isValidUtf8() ? QByteArrayList() : bytes().simplified().split(' ')) {
        const QByteArray decoded = QString::fromUtf8(word).toUtf8();
        if (const qsizetype found = decoded == word ? -1 : wanted.indexOf(decoded, at); found >= 0) {
            wanted.replace(found, decoded.size(), word);
            at = found + word.size();
        }
    }
    replaceBytes(wanted);
}

bool Document::hasChangedOnDisk() const
{
    return m_isOnDisk && QFileInfo::exists(m_path) && QFileInfo(m_path).lastModified() != m_diskTime;
}

void Document::reload()
{
    const std::unique_ptr<Document> fresh(open(m_path));
    m_diskTime = fresh->m_diskTime;
    m_differsFromDisk = false;
    m_markedEncoding = fresh->m_markedEncoding;
    setEolMode(fresh->eolMode());
    replaceBytes(fresh->bytes());
    setModified(false);
}

void Document::rename(const QString& path)
{
    m_path = path;
    m_sources.reset();
    setAccessibleName(name());
    setLanguageFor(path);
}

void Document::saveAs(const QString& path)
{
    QByteArray text = bytes();
    if (m_markedEncoding == QStringConverter::Utf8)
        text.prepend(utf8Mark);
    else if (m_markedEncoding)
        text = QStringEncoder(*m_markedEncoding, QStringConverter::Flag::WriteBom)(QString::fromUtf8(text));
    writeFile(path, text);
    *m_savedPath = path;
    m_differsFromDisk = false;
    m_diskTime = QFileInfo(path).lastModified();
    m_isOnDisk = true;
    if (path != m_path)
        rename(path);
    setModified(false);
}

QStringList sourcesOf(const Document* pad)
{
    if (pad->m_sources)
        return *pad->m_sources;
    QStringList& paths = pad->m_sources.emplace();
    Outcome ignored; // the build reports it
    recordFailure(ignored, [&] {
        const Value sources = parseToml(QString::fromUtf8(pad->bytes()), {})["program"]["sources"];
        for (const Value& source : sources.isText() ? std::vector{sources} : sources.items)
            paths.append(absolutePath(source.text, QFileInfo(pad->path()).path()));
    });
    return paths;
}

} // namespace kp
