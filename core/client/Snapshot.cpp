#include "core/client/Snapshot.h"

#include "core/data/Files.h"

#include <QDir>
#include <QStringConverter>

#include <mutex>

namespace kp {
namespace {

constexpr std::uint64_t maxSourceBytes = 64 << 20;
constexpr std::uint64_t maxBinaryBytes = 1 << 30;

/// Remembers what `ask` gives or throws for each question.
template <class Answer>
class Memo {
public:
    template <class Ask>
    Answer get(const QString& question, Ask ask)
    {
        const std::lock_guard lock(m_mutex);
        if (!m_answers.contains(question)) {
            try {
                m_answers.emplace(question, ask());
            } catch (const InputError& error) {
                m_answers.emplace(question, error);
            }
        }
        if (const auto* error = std::get_if<InputError>(&m_answers.at(question)))
            throw InputError(*error);
        return std::get<Answer>(m_answers.at(question));
    }

private:
    std::mutex m_mutex;
    std::map<QString, std::variant<Answer, InputError>> m_answers;
};

} // namespace

struct Snapshot::Answers {
    FileTexts unsaved;
    Memo<QByteArray> texts;
    Memo<QByteArray> binaries;
    Memo<Blob> data;
    Memo<bool> folders;
    Memo<QString> headers;
};

QByteArray plainText(QByteArray bytes)
{
    if (bytes.startsWith("\xEF\xBB\xBF"))
        bytes.remove(0, 3);
    else if (QStringConverter::encodingForData(bytes))
        bytes = decodeText(bytes).toUtf8();
    return bytes.contains('\r') ? bytes.replace("\r\n", "\n").replace('\r', '\n') : bytes;
}

Snapshot::Snapshot(const FileTexts& unsaved) : m_answers(std::make_shared<Answers>())
{
    m_answers->unsaved = unsaved;
}

QByteArray Snapshot::text(const QString& path) const
{
    return m_answers->texts.get(path, [&] {
        const FileTexts& unsaved = m_answers->unsaved;
        const QString key = unsaved.contains(path) ? path : QFileInfo(path).canonicalFilePath();
        QByteArray bytes = plainText(unsaved.contains(key) ? unsaved[key] : readFile(path, maxSourceBytes));
        if (bytes.contains('\0'))
            throw InputError(phrase("%1 is not text: it has a zero byte at offset %2", path, bytes.indexOf('\0')));
        return bytes;
    });
}

QByteArray Snapshot::binary(const QString& path) const
{
    return m_answers->binaries.get(path, [&] { return readFile(path, maxBinaryBytes); });
}

Blob Snapshot::data(const QString& path) const
{
    return m_answers->data.get(path, [&] { return Blob::ofUsersFile(path); });
}

BlobSource Snapshot::dataSource() const
{
    return BlobSource([copy = *this](const QString& path) { return copy.data(path); });
}

bool Snapshot::isFolder(const QString& path) const
{
    return m_answers->folders.get(path, [&] { return QFileInfo(path).isDir(); });
}

QString Snapshot::findHeader(const QString& name, const QString& folder) const
{
    const QString spelled = QDir(folder).filePath(name);
    return m_answers->headers.get(spelled, [&] {
        QString plain = absolutePath(name, folder);
        if (m_answers->unsaved.contains(plain))
            return plain;
        const QFileInfo file(spelled);
        if (!file.isFile())
            return QString();
        return QFileInfo(plain) == file ? plain : file.canonicalFilePath(); // they differ for ".." after a link
    });
}

} // namespace kp
