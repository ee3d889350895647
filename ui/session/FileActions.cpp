#include "ui/session/FileActions.h"

#include "core/data/Files.h"
#include "core/jobs/pads/PadEdits.h"
#include "ui/FileDialogs.h"
#include "ui/session/SessionStore.h"

#include <QDir>
#include <QMessageBox>
#include <QSettings>

namespace kp {
namespace {

constexpr int mostRecentFiles = 10;
const QStringList documentFilters{"Kernels and pads (*.cl *.toml *.h *.lua)",
                                  "Host code (*.c *.cc *.cpp *.hpp *.py *.java *.rs *.go *.opencl)", "All files (*)"};

QString alertSubject(const Document* document)
{
    return phrase("document %1", reinterpret_cast<quintptr>(document));
}

/// The data files that a pad names. None if it cannot be read, which its build reports.
QStringList dataFilesOf(const QString& padPath, const QByteArray& text)
{
    QStringList files;
    Outcome ignored;
    recordFailure(ignored, [&] { files = PadSource{padPath, QString::fromUtf8(text)}.read().otherFiles(); });
    return files;
}

/// Whether `to` has those bytes now. A file that is there is never replaced.
bool copyData(const QString& from, const QString& to)
{
    if (QFile::copy(from, to))
        return QFile::setPermissions(to, QFile::permissions(to) | QFile::WriteOwner);
    const QFileInfo source(from);
    return source.isFile() && source.size() == QFileInfo(to).size() && fileHolds(to, readFile(from, source.size()));
}

/// A pad that is not TOML at the moment keeps its text.
void rebase(Document* pad, const QString& newPath, QMap<QString, QString> renamed)
{
    const bool isGuess = pad->isUntouchedGuess();
    Outcome ignored;
    recordFailure(ignored, [&] {
        PadEditor editor(QString::fromUtf8(pad->bytes()));
        // An untitled pad's kept results and pictures go along, as the next untitled one might overwrite them.
        const QString oldStem = pad->name().remove(padEnding) + '.';
        const QFileInfo target(newPath);
        for (const QString& file : pad->isUntitled() ? dataFilesOf(pad->path(), pad->bytes()) : QStringList()) {
            QString name = QFileInfo(file).fileName();
            if (name.startsWith(oldStem))
                name.replace(0, oldStem.size(), target.fileName().remove(padEnding) + '.');
            if (QFileInfo(file).path() == QFileInfo(pad->path()).path() && copyData(file, target.dir().filePath(name)))
                renamed[file] = target.dir().filePath(name);
        }
        rebasePaths(editor, pad->path(), newPath, renamed, pad->isUntitled());
        if (isGuess)
            pad->setGuess(editor.text());
        else
            pad->replaceText(editor.text());
    });
}

/// Windows that are open at once get different ones, so that their untitled pads share no history and no data.
QString claimUntitledFolder(std::optional<QLockFile>& lock)
{
    QDir().mkpath(SessionStore::folder());
    for (int window = 1;; ++window) {
        lock.emplace(phrase("%1/window-%2.lock", QFileInfo(SessionStore::folder()).path(), window)).setStaleLockTime(0);
        if (lock->tryLock() || lock->error() != QLockFile::LockFailedError)
            return window == 1 ? Document::untitledFolder() : phrase("%1/%2", Document::untitledFolder(), window);
    }
}

} // namespace

FileActions::FileActions(EditorTabs& tabs, ActivePad& active, QWidget* dialogParent)
    : m_tabs(tabs), m_active(active), m_dialogParent(dialogParent), m_untitledFolder(claimUntitledFolder(m_claim))
{
    connect(&tabs, &QTabWidget::tabCloseRequested, this, [this](int index) { close(m_tabs.documents().value(index)); });
    startDialogsBeside(recentFiles().value(0));
    connect(&tabs, &QTabWidget::currentChanged, this, [this] {
        if (const Document* current = m_tabs.current(); current && !current->isUntitled())
            startDialogsBeside(current->path());
    });
}

void FileActions::newKernel()
{
    QString path;
    const auto hasItsName = [&](const Document* document) { return document->name() == QFileInfo(path).fileName(); };
    for (int number = 1;
         path.isEmpty() || std::ranges::any_of(m_tabs.documents(), hasItsName) || m_tabs.find(padPathFor(path));
         ++number)
        path = phrase("%1/untitled-%2.cl", m_untitledFolder, number);
    m_tabs.add(Document::draft(path, {}));
    goTo({path});
}

void FileActions::openExample(const QString& name)
{
    const QString stem = m_untitledFolder + '/' + QFileInfo(name).fileName();
    const auto textOf = [&](const QString& ending) { return readFile(":/kernels/" + name + ending, 1 << 20); };
    QDir().mkpath(m_untitledFolder);
    for (const QString& file : dataFilesOf(stem + padEnding, textOf(padEnding)))
        QFile::copy(":/kernels/" + QFileInfo(file).fileName(), file); // the run tells if it is missing
    for (const QString& ending : {QString(".cl"), padEnding}) {
        if (!m_tabs.find(stem + ending))
            m_tabs.add(Document::draft(stem + ending, textOf(ending)));
    }
    goTo({stem + ".cl"});
    dropWelcome();
}

void FileActions::welcome()
{
    openExample("mandelbrot");
    for (Document* document : m_tabs.documents())
        m_welcome.append(document);
}

/// The first example makes way for what the user opens, unless it has been changed.
void FileActions::dropWelcome()
{
    const QList<QPointer<Document>> welcome = std::exchange(m_welcome, {});
    if (std::ranges::all_of(welcome, [this](const Document* document) {
            return document && document != m_tabs.current() && !document->isOnDisk() && !document->isModified();
        })) {
        for (Document* document : welcome)
            m_tabs.remove(document);
    }
}

void FileActions::askAndOpen()
{
    for (const QString& path : askWhichFiles(m_dialogParent, "Open", documentFilters))
        open(path);
}

void FileActions::open(const QString& path)
{
    try {
        Document* document = m_tabs.open(absolutePath(path));
        remember(document->path());
        m_tabs.setCurrentWidget(document);
        m_active.settled();
        QStringList sources = document->isPad() ? sourcesOf(document) : QStringList();
        sources.removeIf([](const QString& source) { return !QFileInfo::exists(source); }); // the build reports those
        for (const QString& source : sources)
            m_tabs.open(source);
        goTo({sources.value(0, document->path())});
        dropWelcome();
    } catch (const InputError& error) {
        emit failed(error.message());
    }
}

void FileActions::goTo(const Place& place)
{
    try {
        if (!place.isKnown())
            return;
        Document* document = m_tabs.open(place.file);
        m_tabs.setCurrentWidget(document);
        document->goTo(place);
    } catch (const InputError& error) {
        emit failed(error.message());
    }
}

QStringList FileActions::recentFiles() const
{
    return QSettings().value("recentFiles").toStringList();
}

void FileActions::remember(const QString& path)
{
    QStringList files = QStringList{path} + recentFiles();
    files.removeDuplicates();
    QSettings().setValue("recentFiles", files.mid(0, mostRecentFiles));
}

void FileActions::moveTo(Document* document, const QString& path)
{
    if (const Document* other = m_tabs.find(path); other && other != document)
        throw InputError(phrase("%1 is open in another tab; close that first", path));
    const QString oldPath = document->path();
    const QByteArray oldText = document->bytes();
    Document* pad = document->isPad() ? nullptr : m_active.padOf(document);
    if (document->isPad() && path != oldPath)
        rebase(document, path, {});
    try {
        document->saveAs(path);
    } catch (const InputError&) {
        document->replaceBytes(oldText);
        throw;
    }
    // A pad that was never saved goes along with its source, unless that would hide one that is there.
    if (pad && !pad->isOnDisk() && path != oldPath) {
        const bool isFree = !QFileInfo::exists(padPathFor(path)) && !m_tabs.find(padPathFor(path));
        rebase(pad, isFree ? padPathFor(path) : pad->path(), {{oldPath, path}});
        if (isFree)
            pad->rename(padPathFor(path));
    }
    m_tabs.updateTitles();
}

bool FileActions::save(Document* document, bool asksForName)
{
    for (const QString& path : document->isPad() ? sourcesOf(document) : QStringList()) {
        if (Document* source = m_tabs.find(path); source && source->isUntitled() && !save(source, true))
            return false;
    }
    QString path = document->path();
    // The dialog asks before it replaces a file that this tab has not seen.
    if (asksForName || document->isUntitled() || document->hasChangedOnDisk() ||
        (!document->isOnDisk() && QFileInfo::exists(path))) {
        const QString proposed = document->isUntitled() ? document->name() : path;
        path = askWhereToSave(m_dialogParent, "Save " + document->name(), proposed, documentFilters);
        if (path.isEmpty())
            return false;
    }
    try {
        moveTo(document, absolutePath(path));
    } catch (const InputError& error) {
        emit alert(alertSubject(document),
                   error.message() + "; the text is still in its tab, and Save As can put it elsewhere");
        return false;
    }
    emit alert(alertSubject(document), {});
    remember(document->path());
    return true;
}

void FileActions::save()
{
    Document* current = m_tabs.current();
    Document* pad = m_active.document();
    const bool isDraft = current && !current->isOnDisk();
    if (!current || ((current->isModified() || isDraft) && !save(current, false)))
        return;
    // The tab of a pad bears its kernel's name.
    if (Document* source = current->isPad() ? m_tabs.partnerOf(current) : nullptr;
        source && source->isModified() && !save(source, false))
        return;
    if (pad && !pad->isUntouchedGuess() && (pad->isModified() || !pad->isOnDisk()))
        save(pad, false);
}

void FileActions::saveAs()
{
    if (m_tabs.current())
        save(m_tabs.current(), true);
}

void FileActions::saveAll()
{
    for (Document* document : m_tabs.documents()) {
        if (document->isModified() && !save(document, false))
            return;
    }
}

bool FileActions::confirmClosing(const QList<Document*>& documents)
{
    QList<Document*> unsaved = documents;
    unsaved.removeIf([](const Document* document) { return !document->isModified(); });
    if (unsaved.isEmpty())
        return true;
    QStringList names;
    for (const Document* document : unsaved)
        names.append(document->name());
    QMessageBox question(QMessageBox::Question, "Unsaved changes", phrase("Save the changes to %1?", names.join(", ")),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, m_dialogParent);
    question.setTextFormat(Qt::PlainText);
    const int answer = question.exec();
    return answer == QMessageBox::Discard ||
           (answer == QMessageBox::Save && std::ranges::all_of(unsaved, [this](Document* document) {
                return !document->isModified() || save(document, false);
            }));
}

void FileActions::close(Document* document)
{
    if (!document)
        return;
    QList<Document*> closing{document};
    if (Document* pad = document->isPad() ? nullptr : m_active.padOf(document); pad && !pad->isOnDisk())
        closing.append(pad);
    if (Document* partner = m_tabs.partnerOf(document); partner && !closing.contains(partner))
        closing.append(partner);
    if (!confirmClosing(closing))
        return;
    for (Document* each : closing) {
        emit alert(alertSubject(each), {});
        m_tabs.remove(each);
    }
    if (m_tabs.count() == 0)
        newKernel();
    m_active.settled();
}

} // namespace kp
