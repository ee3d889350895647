#include "ui/editor/EditorTabs.h"

#include "ui/Widgets.h"

#include <QFileInfo>

namespace kp {

EditorTabs::EditorTabs()
{
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
    connect(
        this, &QTabWidget::tabBarClicked, this, [this] { current() ? current()->setFocus() : void(); },
        Qt::QueuedConnection);
}

QList<Document*> EditorTabs::documents() const
{
    QList<Document*> all;
    for (int index = 0; index < count(); ++index)
        all.append(static_cast<Document*>(widget(index)));
    return all;
}

Document* EditorTabs::find(const QString& path) const
{
    for (Document* document : documents()) {
        if (document->path() == path ||
            (document->isOnDisk() && QFileInfo::exists(path) && QFileInfo(document->path()) == QFileInfo(path)))
            return document;
    }
    return nullptr;
}

Document* EditorTabs::open(const QString& path)
{
    Document* known = find(path);
    return known ? known : add(Document::open(path));
}

Document* EditorTabs::add(Document* document)
{
    connect(document, &Document::modificationChanged, this, &EditorTabs::updateTitles);
    connect(document, &Document::textChanged, this, [this, document] {
        if (!document->isReplacing())
            emit edited(document);
    });
    markProblemsIn(document);
    emit added(document);
    addTab(document, document->name());
    updateTitles();
    return document;
}

void EditorTabs::remove(Document* document)
{
    if (document->isModified()) // what runs is the file again
        emit edited(document);
    removeTab(indexOf(document));
    delete document;
    emit documentsChanged();
}

void EditorTabs::reloadChangedFiles()
{
    for (Document* document : documents()) {
        if (document->isModified() != tabText(indexOf(document)).endsWith(u'•')) // its file has gone or is back
            updateTitles();
        try {
            if (document->hasChangedOnDisk())
                document->isModified() ? emit conflicted(document) : document->reload();
        } catch (const InputError&) {
            // The tab keeps what it has, and a build that needs the file reports the cause.
        }
    }
}

void EditorTabs::updateTitles()
{
    for (Document* document : documents()) {
        setTabText(indexOf(document), document->name().replace('&', "&&") + (document->isModified() ? " •" : ""));
        setTabToolTip(indexOf(document), plainToolTip(document->isOnDisk() ? document->path() : "Not saved yet"));
    }
    emit documentsChanged();
}

FileTexts EditorTabs::unsavedFiles() const
{
    FileTexts files;
    for (const Document* document : documents()) {
        if (document->isModified() || !document->isOnDisk())
            files[document->path()] = document->bytes();
        if (document->isModified() && QFileInfo::exists(document->path())) // a pad may reach it through a link
            files[QFileInfo(document->path()).canonicalFilePath()] = document->bytes();
    }
    return files;
}

void EditorTabs::markProblemsIn(Document* document) const
{
    std::vector<Diagnostic> own = m_problems;
    std::erase_if(own, [&](const Diagnostic& problem) { return problem.place.file != document->path(); });
    document->showProblems(own);
}

void EditorTabs::showProblems(const std::vector<Diagnostic>& problems)
{
    if (problems.empty() && m_problems.empty())
        return;
    m_problems = problems;
    for (Document* document : documents())
        markProblemsIn(document);
}

} // namespace kp
