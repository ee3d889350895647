#include "ui/session/SessionStore.h"

#include "core/client/Outcome.h"
#include "core/data/Files.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace kp {
namespace {

constexpr int sessionFormat = 1;

Outcome writeSession(const QString& path, const QByteArray& bytes)
{
    Outcome outcome;
    recordFailure(outcome, [&] { writeFile(path, bytes); });
    return outcome;
}

} // namespace

QString SessionStore::folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/sessions";
}

SessionStore::SessionStore(EditorTabs& tabs)
    : m_tabs(tabs), m_path(phrase("%1/%2.json", folder(), QUuid::createUuid().toString(QUuid::Id128).left(12))),
      m_lock(m_path + ".lock")
{
    QDir().mkpath(folder());
    QFile::setPermissions(folder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    m_lock.tryLock();
    m_soon.setSingleShot(true);
    m_soon.setInterval(400);
    connect(&m_soon, &QTimer::timeout, this, &SessionStore::write);
    m_retry.setSingleShot(true);
    m_retry.setInterval(3000);
    connect(&m_retry, &QTimer::timeout, this, &SessionStore::write);
    const auto schedule = [this] {
        if (!m_soon.isActive()) // steady typing must not put it off
            m_soon.start();
    };
    connect(&tabs, &EditorTabs::edited, this, schedule);
    connect(&tabs, &EditorTabs::documentsChanged, this, schedule);
    connect(&tabs, &EditorTabs::currentChanged, this, schedule);
}

QByteArray SessionStore::describe(bool withText, bool hasQuit) const
{
    QJsonArray tabs;
    for (const Document* document : m_tabs.documents()) {
        if (!document->isOnDisk() && (!withText || document->isUntouchedGuess()))
            continue;
        QJsonObject tab{{"path", document->path()},
                        {"line", document->placeAt(document->caret()).line},
                        {"current", document == m_tabs.current()}};
        if (withText && (document->isModified() || !document->isOnDisk())) {
            tab["text"] = QString(document->bytes().toBase64());
            tab["modified"] = document->isModified();
            tab["disk_time"] = document->isOnDisk() ? document->diskTime().toMSecsSinceEpoch() : QJsonValue();
        }
        tabs.append(tab);
    }
    return QJsonDocument(QJsonObject{{"format", sessionFormat}, {"tabs", tabs}, {"quit", hasQuit}}).toJson();
}

void SessionStore::write()
{
    if (!m_jobs)
        return;
    m_jobs->submit(
        0, JobThread::Running::Deliver,
        [path = m_path, bytes = describe(true)](const std::stop_token&) { return writeSession(path, bytes); },
        [this](const Outcome& outcome) {
            const bool hasFailed = outcome.status != Status::Ok;
            if (hasFailed)
                m_retry.start();
            if (std::exchange(m_lastFailure, outcome.message) != outcome.message)
                emit alert("recovery", hasFailed ? "unsaved text would not survive a crash: " + outcome.message : "");
        });
}

bool SessionStore::closeKeepingText()
{
    if (std::ranges::none_of(m_tabs.documents(), &Document::isModified)) {
        close();
        return true;
    }
    m_jobs.reset();
    if (writeSession(m_path, describe(true, true)).status == Status::Ok)
        return true;
    m_jobs.emplace();
    return false;
}

void SessionStore::close()
{
    m_jobs.reset();
    writeSession(m_path, describe(false));
}

Document* SessionStore::reopen(const QJsonObject& tab, const QString& spareFolder)
{
    QString path = tab["path"].toString();
    Document* document = m_tabs.find(path);
    const bool isTaken = document && (document->isModified() || !document->isOnDisk());
    Outcome ignored; // a file that has gone leaves a tab only if there is text for it
    if (!document && (!tab.contains("text") || !tab["disk_time"].isNull()))
        recordFailure(ignored, [&] { document = m_tabs.open(path); });
    if (!tab.contains("text"))
        return document;

    const QByteArray text = QByteArray::fromBase64(tab["text"].toString().toLatin1());
    if (isTaken) // by another window's version of it
        path = spareFolder + '/' + QFileInfo(path).fileName();
    if (!document || isTaken)
        document = m_tabs.add(Document::draft(path, tab["modified"].toBool() ? QByteArray() : text));
    else if (document->bytes() != text)
        document->keepOwnText(QDateTime::fromMSecsSinceEpoch(tab["disk_time"].toInteger()));
    document->replaceBytes(text);
    return document;
}

QStringList SessionStore::restore(bool wantsTabs)
{
    QStringList recovered;
    std::vector<std::pair<QString, std::unique_ptr<QLockFile>>> taken;
    for (const QFileInfo& file : QDir(folder()).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto lock = std::make_unique<QLockFile>(file.filePath() + ".lock");
        lock->setStaleLockTime(0); // stale only when its process has gone
        QJsonObject session;
        Outcome unreadable;
        if (lock->tryLock())
            recordFailure(unreadable,
                          [&] { session = QJsonDocument::fromJson(readFile(file.filePath(), 1 << 30)).object(); });
        if (session["format"] != sessionFormat) // in use, damaged or from a later release: it stays as it is
            continue;
        const QJsonArray tabs = session["tabs"].toArray();
        const bool hasUnsaved =
            std::any_of(tabs.begin(), tabs.end(), [](const QJsonValue& tab) { return tab["modified"].toBool(); });
        const QJsonArray wanted = std::exchange(wantsTabs, false) || hasUnsaved ? tabs : QJsonArray();
        const QString spareFolder = Document::untitledFolder() + '/' + file.baseName();
        const auto isUntitled = [](const QJsonValue& tab) {
            return tab["path"].toString().startsWith(Document::untitledFolder() + '/');
        };
        // They move together, or a pad would name the other window's kernel.
        const bool movesUntitled = std::any_of(wanted.begin(), wanted.end(), [&](const QJsonValue& tab) {
            return isUntitled(tab) && m_tabs.find(tab["path"].toString());
        });
        for (const auto& entry : wanted) {
            QJsonObject tab = entry.toObject();
            if (movesUntitled && isUntitled(tab))
                tab["path"] = spareFolder + '/' + QFileInfo(tab["path"].toString()).fileName();
            Document* document = reopen(tab, spareFolder);
            if (!document)
                continue;
            recovered += tab["modified"].toBool() && document->isModified() && !session["quit"].toBool()
                             ? QStringList{document->name()}
                             : QStringList();
            document->goTo({{}, tab["line"].toInt()});
            if (tab["current"].toBool())
                m_tabs.setCurrentWidget(document);
        }
        taken.emplace_back(file.filePath(), std::move(lock));
    }
    // Theirs go only when ours has their text.
    if (!taken.empty() && writeSession(m_path, describe(true)).status == Status::Ok) {
        for (const auto& [path, lock] : taken)
            QFile::remove(path);
    }
    return recovered;
}

} // namespace kp
