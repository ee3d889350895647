#pragma once

#include "core/client/BuildLog.h"
#include "core/pad/Pad.h"

namespace kp {

/// The editor's text of files, by absolute path. It is used in place of what is on the disk.
using UnsavedFiles = QMap<QString, QByteArray>;

/// A source or a script as UTF-8 or as the bytes it has, without a byte order mark, and with "\n" for line ends.
QByteArray readSource(const QString& path, const UnsavedFiles& unsaved);

/// A program as the driver gets it: one joined text, and private copies of its headers under plain names. That is
/// how unsaved text runs and odd folder names work. It maps the driver's places back to the real files.
class SourceMirror {
public:
    struct Define {
        QString name;
        QString text;
        Place place;
    };

    SourceMirror() = default;
    /// Writes the headers into `folder`, where the helpers work. Throws InputError for a source that cannot be read.
    SourceMirror(const Pad& pad, const std::vector<Define>& defines, const QStringList& include,
                 const UnsavedFiles& unsaved, const QString& folder);

    /// It ends in a hash of the headers, so that no cache can take it for the same program after one has changed.
    const QByteArray& source() const { return m_source; }
    const QString& includeOptions() const { return m_includeOptions; }
    /// The headers as the driver gets them, by name. Throws InputError if a macro chooses one.
    const UnsavedFiles& mirroredHeaders() const;
    /// The real files that the program is made of.
    QStringList files() const;
    /// Those, as they were read.
    UnsavedFiles texts() const;
    /// The text of the defines, the sources and then the headers.
    QString wholeText() const;

    std::vector<Diagnostic> diagnosticsIn(const QString& log) const;
    /// The line of the joined text, and that file's own.
    Place realPlace(const Place& reported) const;
    /// The other way, with a column in bytes. Throws InputError for a place that is not in the program.
    Place mirrorPlace(const Place& real) const;

private:
    struct Part {
        EmbeddedText origin; ///< where it stands; its text is in `bytes`
        QByteArray bytes;
        bool isFile = false;
        int firstLine = 0;  ///< in the joined text
        QString mirrorName; ///< of a header
    };

    static Part filePart(const QString& path, const UnsavedFiles& unsaved);
    QByteArray withMirroredIncludes(const QByteArray& text, const QString& ownFolder, const UnsavedFiles& unsaved);
    /// The joined ones, then the headers.
    std::vector<Part> allParts() const;
    void linkFolders(const QString& folder);
    Place placeOfSymbol(const QString& symbol) const;

    std::vector<Part> m_parts;
    std::vector<Part> m_headers;
    QStringList m_searched;
    bool m_hasComputedIncludes = false;
    QByteArray m_source;
    UnsavedFiles m_mirrored;
    QString m_includeOptions;
};

} // namespace kp
