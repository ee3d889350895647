#pragma once

#include "core/client/BuildLog.h"
#include "core/client/IncludeScan.h"
#include "core/client/Snapshot.h"
#include "core/client/host/HostPrograms.h"
#include "core/protocol/Messages.h"

#include <set>

namespace kp {

/// A program as the driver gets it: one joined text, and copies of its headers under plain names. That is how unsaved
/// text, odd folder names and far machines work. It maps the driver's places back to the real files.
///
/// It has each file that an #include names, whether or not the compiler gets there, which can do no harm: a name
/// that is not found stays as it is, and a file that cannot be read becomes an #error. Where a macro gives the name,
/// `addIncluded` must be told what the preprocessor makes of it.
class SourceMirror {
public:
    struct Define {
        QString name;
        QString text;
        Place place;
    };

    SourceMirror() = default;
    /// Throws InputError for a source that cannot be read.
    SourceMirror(const Pad& pad, const std::vector<Define>& defines, const QStringList& include, const Snapshot& files);

    bool hasComputedIncludes() const { return m_hasComputedTests || !m_computed.empty(); }
    /// Adds the files that macros name in those. False if none is new. Throws InputError.
    bool addIncluded(const std::vector<Inclusion>& inclusions, const Snapshot& files);

    /// Its source ends in a hash of the headers, so that no driver's cache takes it for the same after one has changed.
    Program program(const QString& options) const;
    QByteArray joinedText() const;
    /// The real files that the program is made of.
    QStringList files() const;
    /// Those, as they were read.
    FileTexts texts() const;
    /// Those of a host file among the sources that has several; else none.
    const std::vector<HostProgram>& choices() const { return m_choices; }
    /// The text of the defines, the sources and then the headers.
    QString wholeText() const;

    /// Throws the InputError of a header that could not be read, if the log shows that the compiler got to it.
    void throwIfUnreadableIn(const QString& log) const;
    std::vector<Diagnostic> diagnosticsIn(const QString& log) const;
    /// Where a function is first named.
    Place placeOfSymbol(const QString& symbol) const;
    /// The line of the joined text, and that file's own.
    Place realPlace(const Place& reported) const;
    /// The other way, with a column in bytes. Throws InputError for a place that is not in the program.
    Place mirrorPlace(const Place& real) const;

private:
    struct Part {
        EmbeddedText origin; ///< where it stands; its text is in `bytes`
        QByteArray bytes;
        bool isFile = false;
        int firstLine = 0;   ///< in the joined text
        QString mirrorName;  ///< of a header
        QByteArray mirrored; ///< with the headers' names in its includes
        std::optional<InputError> unreadable;
        std::optional<HostProgram> host; ///< if `bytes` come from the strings of a host file

        /// For a position in `bytes`.
        Place placeAt(qsizetype position) const;
    };

    static Part filePart(const QString& path, const Snapshot& files);
    void takeHostProgram(Part& source, const Value& wanted);
    /// The mirror's name for what that part includes; empty if there is no such file.
    QString headerFor(const IncludeMention& mention, const QString& includer, const Snapshot& files);
    QByteArray withMirroredIncludes(const Part& part, const Snapshot& files);
    /// Makes the header answer to that name too. False if the name is absolute, or is taken.
    bool addAlias(const QString& name, const QString& header);
    void mirrorNewHeaders(const Snapshot& files);
    /// The part that has that place of the compiler's, and the line in it.
    std::pair<Part*, int> partAt(const Place& reported);
    /// The joined ones, then the headers.
    std::vector<Part> allParts() const;

    std::vector<Part> m_parts;
    std::vector<Part> m_headers;
    std::vector<HostProgram> m_choices;
    std::vector<Diagnostic> m_warnings;
    std::size_t m_mirroredHeaders = 0;
    bool m_hasComputedTests = false;
    QStringList m_searched;
    QStringList m_without;
    std::set<std::pair<QString, int>> m_computed; // where a macro gives a name: the mirror name and the compiler's line
    QMap<QString, QString> m_aliases;             // the headers under the names that macros give
};

} // namespace kp
