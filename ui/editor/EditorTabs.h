#pragma once

#include "core/client/BuildLog.h"
#include "core/client/Snapshot.h"
#include "ui/editor/Document.h"

#include <QTabWidget>

namespace kp {

/// The open documents. A kernel and its pad share a tab, which shows the one that was current last.
class EditorTabs : public QTabWidget {
    Q_OBJECT

public:
    EditorTabs();

    QList<Document*> documents() const;
    Document* current() const { return static_cast<Document*>(currentWidget()); }
    /// Null if it is not open.
    Document* find(const QString& path) const;
    /// The pad that shares its tab with a source, or the other way round. Null if there is none.
    Document* partnerOf(const Document* document) const;
    /// To the next tab, or with -1 to the one before.
    void step(int direction);
    /// Finds or opens it, and leaves the current tab as it is. Throws InputError.
    Document* open(const QString& path);
    Document* add(Document* document);
    void remove(Document* document);
    void updateTitles();
    /// Those without unsaved changes, so that what runs is what is shown.
    void reloadChangedFiles();

    /// The text of the documents that differ from the disk.
    FileTexts unsavedFiles() const;
    /// Also in files that are opened later.
    void showProblems(const std::vector<Diagnostic>& problems);

signals:
    void edited(kp::Document* document);
    /// One has been opened, closed, saved or renamed.
    void documentsChanged();
    void added(kp::Document* document);
    /// Its tab is about to be closed, which it is not when the window is.
    void closing(kp::Document* document);
    /// Its file has changed, and so has its text.
    void conflicted(kp::Document* document);

private:
    void showTitles();
    void markProblemsIn(Document* document) const;

    QSet<const Document*> m_shownAsModified;
    std::vector<Diagnostic> m_problems;
};

} // namespace kp
