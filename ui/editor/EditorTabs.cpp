#include "ui/editor/EditorTabs.h"

#include "core/pad/Pad.h"
#include "ui/Widgets.h"

#include <QFileInfo>
#include <QTabBar>

namespace kp {

EditorTabs::EditorTabs()
{
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
    connect(
        this, &QTabWidget::tabBarClicked, this, [this] { current() ? current()->setFocus() : void(); },
        Qt::QueuedConnection);
    connect(this, &QTabWidget::currentChanged, this, &EditorTabs::showTitles);
    tabBar()->setAccessibleName("Open files");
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

Document* EditorTabs::partnerOf(const Document* document) const
{
    const QList<Document*> all = documents();
    const auto named = [&](const QString& path) {
        const auto found = std::ranges::find(all, path, &Document::path);
        return found == all.end() ? nullptr : *found;
    };
    // The source of a pad's own name comes first, then its last one, as helpers stand before the kernel.
    const auto sourceOf = [&](const Document* pad) {
        Document* source = nullptr;
        for (const QString& path : sourcesOf(pad))
            source = named(path) && !named(path)->isPad() && !named(padPathFor(path)) ? named(path) : source;
        const auto own = std::ranges::find_if(all, [&](const Document* each) {
            return !each->isPad() && padPathFor(each->path()) == pad->path() && !each->isScript() &&
                   (sourcesOf(pad).isEmpty() || sourcesOf(pad).contains(each->path()));
        });
        return own == all.end() ? source : *own;
    };
    const Document* source = !document ? nullptr : document->isPad() ? sourceOf(document) : document;
    const auto pad = std::ranges::find_if(
        all, [&](const Document* each) { return source && each->isPad() && sourceOf(each) == source; });
    if (pad == all.end())
        return nullptr;
    return !document->isPad() ? *pad : *pad == document ? sourceOf(document) : nullptr;
}

void EditorTabs::step(int direction)
{
    int index = currentIndex();
    do
        index = (index + count() + direction) % count();
    while (!isTabVisible(index));
    setCurrentIndex(index);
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
    emit closing(document);
    removeTab(indexOf(document));
    m_shownAsModified.remove(document);
    delete document;
    updateTitles();
}

void EditorTabs::reloadChangedFiles()
{
    for (Document* document : documents()) {
        if (document->isModified() != m_shownAsModified.contains(document)) // its file has gone or is back
            updateTitles();
        try {
            if (document->hasChangedOnDisk())
                document->isModified() ? emit conflicted(document) : document->reload();
        } catch (const InputError&) {
            // The tab keeps what it has, and a build that needs the file reports the cause.
        }
    }
}

void EditorTabs::showTitles()
{
    for (Document* document : documents()) {
        const Document* partner = partnerOf(document);
        const int index = indexOf(document);
        const int other = indexOf(partner);
        const bool isBehind =
            partner && document != current() && (partner == current() || (document->isPad() && isTabVisible(other)));
        if (isBehind && isTabVisible(index))
            tabBar()->setTabVisible(index, false);
        if (!isTabVisible(index) && (!partner || document == current()))
            tabBar()->setTabVisible(index, true);
        const Document* titled = partner && document->isPad() ? partner : document;
        const bool isModified = document->isModified() || (partner && partner->isModified());
        setTabText(index, titled->name().replace('&', "&&") + (isModified ? " •" : ""));
        setTabToolTip(index, plainToolTip(document->isOnDisk() ? document->path() : "Not saved yet"));
        if (document->isModified())
            m_shownAsModified.insert(document);
        else
            m_shownAsModified.remove(document);
    }
    // Side by side, so that the tab stays in its place whichever of the two it shows. Qt scrolls wrongly if the
    // last tab is a hidden one.
    for (const Document* document : documents()) {
        const int index = indexOf(document);
        if (const int other = indexOf(partnerOf(document));
            other >= 0 && !isTabVisible(index) && (std::abs(index - other) > 1 || index == count() - 1))
            tabBar()->moveTab(index, index < other ? other - 1 : other);
    }
}

void EditorTabs::updateTitles()
{
    showTitles();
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
