#pragma once

#include "ui/editor/CodeEditor.h"

#include <QDateTime>
#include <QStringConverter>

namespace kp {

/// A file in the editor. One that was never saved has a path too, by which pads and messages name it.
class Document : public CodeEditor {
public:
    /// Throws InputError.
    static Document* open(const QString& path);
    static Document* draft(const QString& path, const QByteArray& text);
    /// Where the drafts that belong to no folder have their paths.
    static QString untitledFolder();

    const QString& path() const { return m_path; }
    /// Where it was last saved; empty if it never was. This follows later saves, and outlives the tab.
    std::shared_ptr<const QString> savedPath() const { return m_savedPath; }
    QString name() const;
    bool isPad() const;
    bool isOnDisk() const { return m_isOnDisk; }
    bool isUntitled() const { return m_path.startsWith(untitledFolder() + '/') && !m_isOnDisk; }
    /// Whether it is a guessed pad that has none of the user's changes.
    bool isUntouchedGuess() const { return !m_isOnDisk && !isModified() && m_isGuess; }

    /// Replaces the text with what was guessed, which is nothing that closing would lose.
    void setGuess(const QString& text);
    /// Whether closing it would lose text, which it also would once its file has gone.
    bool isModified() const;
    /// Takes the file's change as seen. The text then counts as unsaved, whatever Undo does.
    void keepOwnText(const QDateTime& diskTime);
    /// As `replaceBytes`, for an edited copy of its decoded text. Words that are not UTF-8 keep their bytes.
    void replaceText(const QString& text);
    bool hasChangedOnDisk() const;
    /// When the file that this text is based on was written.
    const QDateTime& diskTime() const { return m_diskTime; }

    bool isScript() const { return m_path.endsWith(".lua", Qt::CaseInsensitive); }
    Place filePlaceAt(long position) const;
    /// As one step of Undo. Throws InputError.
    void reload();
    /// For a draft.
    void rename(const QString& path);
    /// Atomic, and with the byte order mark and encoding that it had. Throws InputError.
    void saveAs(const QString& path);

private:
    friend QStringList sourcesOf(const Document* pad);

    Document(const QString& path, const QByteArray& text);

    QString m_path;
    std::shared_ptr<QString> m_savedPath = std::make_shared<QString>();
    bool m_isOnDisk = false;
    bool m_isGuess = false;
    bool m_differsFromDisk = false;
    QDateTime m_diskTime;
    std::optional<QStringConverter::Encoding> m_markedEncoding;
    mutable std::optional<QStringList> m_sources; // until the text or the path changes
};

/// The absolute paths in a pad's `sources`; none while its text is not TOML.
QStringList sourcesOf(const Document* pad);

} // namespace kp
