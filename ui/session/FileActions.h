#pragma once

#include "ui/session/ActivePad.h"

#include <QLockFile>
#include <QPointer>

namespace kp {

/// New, open, save and close, with the questions that keep text from being lost.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(EditorTabs& tabs, ActivePad& active, QWidget* dialogParent);

    void newKernel();
    /// As a copy that is not saved yet. The name is the gallery's: "blur", "bugs/race".
    void openExample(const QString& name);
    /// For a window that has nothing else to show.
    void welcome();
    void askAndOpen();
    /// A pad opens with its sources, and shows the first of them.
    void open(const QString& path);
    void goTo(const Place& place);
    QStringList recentFiles() const;

    /// The current document, and the active pad if that was changed, as the form changes it out of sight.
    void save();
    void saveAs();
    /// Save As, once the name is known. Throws InputError.
    void moveTo(Document* document, const QString& path);
    void saveAll();
    void close(Document* document);
    /// Offers to save what is unsaved. False if the user cancels, or a save fails.
    bool confirmClosing(const QList<Document*>& documents);

signals:
    void failed(const QString& message);
    /// A save has failed; with an empty text, that no longer matters.
    void alert(const QString& subject, const QString& text);

private:
    bool save(Document* document, bool asksForName);

    void remember(const QString& path);
    void dropWelcome();

    EditorTabs& m_tabs;
    ActivePad& m_active;
    QWidget* m_dialogParent;
    std::optional<QLockFile> m_claim; ///< on the folder below
    QString m_untitledFolder;
    QList<QPointer<Document>> m_welcome;
};

} // namespace kp
