#include "ui/measure/HistoryFile.h"

#include "core/data/Files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>

namespace kp {
namespace {

constexpr int historyFormat = 1;

Status statusNamed(const QString& name)
{
    for (int status = 0; status <= static_cast<int>(Status::Stopped); ++status) {
        if (statusName(static_cast<Status>(status)) == name)
            return static_cast<Status>(status);
    }
    return Status::RunFailed;
}

/// Takes runs while there is room, and keeps each text once.
class Packer {
public:
    bool add(const StoredRun& run)
    {
        QJsonArray files;
        QByteArrayList fresh;
        QList<QString> packed;
        qint64 bytes = 0;
        for (const QString& path : run.files) {
            const QByteArray text = run.texts[path];
            if (!m_indices.contains(text) && !fresh.contains(text)) {
                fresh.append(text);
                packed.append(qCompress(text).toBase64());
                bytes += packed.back().size() + 3;
            }
            const qsizetype index = m_indices.value(text, m_texts.size() + fresh.indexOf(text));
            files.append(QJsonObject{{"path", path}, {"text", index}, {"moved_to", run.movedTo.value(path)}});
        }
        const QJsonObject entry{{"number", run.number},
                                {"time", run.time.toMSecsSinceEpoch()},
                                {"name", run.name},
                                {"files", files},
                                {"device", run.device},
                                {"status", statusName(run.status)},
                                {"time_ns", static_cast<qint64>(run.durationNs)},
                                {"bench_ns", run.benchNs},
                                {"bench_noise", run.benchNoise},
                                {"change", run.change},
                                {"verdict", run.verdict}};
        bytes += QJsonDocument(entry).toJson(QJsonDocument::Compact).size() + 1;
        if (bytes > m_room)
            return false;
        m_room -= bytes;
        for (qsizetype index = 0; index < fresh.size(); ++index) {
            m_indices[fresh[index]] = m_texts.size();
            m_texts.append(packed[index]);
        }
        m_runs[run.number] = entry;
        return true;
    }

    QJsonObject contents() const
    {
        QJsonArray runs;
        for (const QJsonObject& run : m_runs)
            runs.append(run);
        return {{"format", historyFormat}, {"texts", m_texts}, {"runs", runs}};
    }

private:
    qint64 m_room = HistoryFile::mostBytes - 8192; // less what the pad's path and the keys may take
    QHash<QByteArray, qsizetype> m_indices;
    QJsonArray m_texts;
    QMap<int, QJsonObject> m_runs;
};

} // namespace

QString HistoryFile::folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/history";
}

QString HistoryFile::pathFor(const QString& pad)
{
    return folder() + '/' + QCryptographicHash::hash(pad.toUtf8(), QCryptographicHash::Sha1).toHex() + ".json";
}

HistoryFile HistoryFile::read(const QString& pad)
{
    if (!QFile::exists(pathFor(pad)))
        return {pad};
    const QJsonObject root = QJsonDocument::fromJson(readFile(pathFor(pad), 8 * mostBytes)).object();
    const InputError unreadable(phrase("%1 is damaged, or from a later release", pathFor(pad)));
    if (root["format"] != historyFormat)
        throw InputError(unreadable);
    QByteArrayList texts;
    for (const auto& text : root["texts"].toArray()) {
        const QByteArray packed = QByteArray::fromBase64(text.toString().toLatin1());
        texts.append(qUncompress(packed));
        if (texts.back().isEmpty() && packed != qCompress(QByteArray()))
            throw InputError(unreadable);
    }
    HistoryFile history{pad, {}, root["pinned"].toInt()};
    for (const auto& value : root["runs"].toArray()) {
        const QJsonObject entry = value.toObject();
        StoredRun run{.number = entry["number"].toInt(),
                      .time = QDateTime::fromMSecsSinceEpoch(entry["time"].toInteger()),
                      .name = entry["name"].toString(),
                      .device = entry["device"].toString(),
                      .status = statusNamed(entry["status"].toString()),
                      .durationNs = entry["time_ns"].toInteger(),
                      .benchNs = entry["bench_ns"].toDouble(),
                      .benchNoise = entry["bench_noise"].toDouble(),
                      .change = entry["change"].toString(),
                      .verdict = entry["verdict"].toString()};
        for (const auto& item : entry["files"].toArray()) {
            const QJsonObject file = item.toObject();
            const int index = file["text"].toInt(-1);
            if (index < 0 || index >= texts.size())
                throw InputError(unreadable);
            run.files.append(file["path"].toString());
            run.texts[run.files.back()] = texts[index];
            run.movedTo[run.files.back()] = file["moved_to"].toString();
        }
        if (run.files.isEmpty())
            throw InputError(unreadable);
        run.pad = {run.files.back(), QString::fromUtf8(run.texts[run.files.back()])};
        history.runs.push_back(run);
    }
    return history;
}

void HistoryFile::write() const
{
    Packer packer;
    QStringList lost;
    for (const bool takesChosen : {true, false}) {
        for (std::size_t index = runs.size(); index-- > 0;) {
            const StoredRun& run = runs[index];
            if ((run.number == pinned || !run.name.isEmpty()) != takesChosen || packer.add(run))
                continue;
            if (!takesChosen)
                break;
            lost.append(toText(run.number));
        }
    }
    QJsonObject root = packer.contents();
    root["pad"] = pad;
    root["pinned"] = pinned;
    QDir().mkpath(folder());
    QFile::setPermissions(folder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    writeFile(pathFor(pad), QJsonDocument(root).toJson(QJsonDocument::Compact));

    qint64 total = 0;
    for (const QFileInfo& file : QDir(folder()).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        total += file.size();
        if (total > mostBytesOfAll)
            QFile::remove(file.filePath());
    }
    if (!lost.isEmpty())
        throw InputError(phrase("the %1 for each pad have no room for run %2", bytesText(mostBytes), lost.join(", ")));
}

} // namespace kp
