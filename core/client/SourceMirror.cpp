#include "core/client/SourceMirror.h"

#include "core/data/Files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>
#include <QStringConverter>
#include <QUuid>

namespace kp {
namespace {

constexpr std::uint64_t maxSourceBytes = 64 << 20;
constexpr std::size_t maxHeaders = 4096;

QString folderOf(const QString& path)
{
    return QFileInfo(path).path();
}

QByteArray lineOf(const QByteArray& text, int line)
{
    qsizetype start = 0;
    while (--line > 0 && (start = text.indexOf('\n', start) + 1) > 0) {
    }
    return line > 0 ? QByteArray() : text.mid(start, text.indexOf('\n', start) - start);
}

} // namespace

QByteArray readSource(const QString& path, const UnsavedFiles& unsaved)
{
    const QString key = unsaved.contains(path) ? path : QFileInfo(path).canonicalFilePath();
    QByteArray bytes = unsaved.contains(key) ? unsaved[key] : readFile(path, maxSourceBytes);
    if (bytes.startsWith("\xEF\xBB\xBF"))
        bytes.remove(0, 3);
    else if (QStringConverter::encodingForData(bytes))
        bytes = decodeText(bytes).toUtf8();
    if (bytes.contains('\0'))
        throw InputError(phrase("%1 is not text: it has a zero byte at offset %2", path, bytes.indexOf('\0')));
    return bytes.replace("\r\n", "\n").replace('\r', '\n');
}

SourceMirror::SourceMirror(const Pad& pad, const std::vector<Define>& defines, const QStringList& include,
                           const UnsavedFiles& unsaved, const QString& folder)
{
    // Lines of source rather than -D options, which no two drivers quote alike.
    for (const Define& define : defines)
        m_parts.push_back(
            {{.start = define.place},
             phrase("#define %1 %2", define.name, QString(define.text).replace('\n', ' ').replace('\r', ' '))
                 .toUtf8()});
    for (const Value& source : pad.program.sources) {
        m_parts.push_back(blame(source.place, {}, [&] { return filePart(source.text, unsaved); }));
        m_searched.append(folderOf(source.text));
    }
    if (pad.program.code.start.isKnown())
        m_parts.push_back({pad.program.code, pad.program.code.text.toUtf8()});
    m_searched += include + QStringList{folderOf(pad.path)};
    m_searched.removeDuplicates();

    for (Part& part : m_parts) {
        part.firstLine = static_cast<int>(m_source.count('\n')) + 1;
        m_source +=
            withMirroredIncludes(part.bytes, folderOf(part.isFile ? part.origin.start.file : pad.path), unsaved) + '\n';
    }
    QCryptographicHash hash(QCryptographicHash::Sha1);
    for (std::size_t index = 0; index < m_headers.size(); ++index) { // NOLINT(modernize-loop-convert): the list grows
        const Part header = m_headers[index];
        const QByteArray text = withMirroredIncludes(header.bytes, folderOf(header.origin.start.file), unsaved);
        writeScratchFile(folder + '/' + header.mirrorName, text);
        m_mirrored[header.mirrorName] = text;
        hash.addData(header.mirrorName.toUtf8() + '\0' + text + '\0');
    }
    m_includeOptions = "-I.";
    if (m_hasComputedIncludes) {
        linkFolders(folder);
        hash.addData(QUuid::createUuid().toByteArray()); // what they include is unknown, so nothing may be cached
    }
    m_source += "// " + hash.result().toHex();
}

SourceMirror::Part SourceMirror::filePart(const QString& path, const UnsavedFiles& unsaved)
{
    // Not within the braces: GCC 12 destroys a nested aggregate twice if a later initialiser throws.
    const QByteArray bytes = readSource(path, unsaved);
    return {{{}, {path, 1, 1}, true}, bytes, true};
}

QByteArray SourceMirror::withMirroredIncludes(const QByteArray& text, const QString& ownFolder,
                                              const UnsavedFiles& unsaved)
{
    // Latin-1 keeps each byte one character, whatever the file's encoding is.
    static const QRegularExpression directive(R"(^[ \t]*#[ \t]*include\b[ \t]*("[^"\n]+"|<[^>\n]+>)?|__has_include)",
                                              QRegularExpression::MultilineOption);
    QByteArray rewritten;
    qsizetype copied = 0;
    for (const auto& match : directive.globalMatch(QString::fromLatin1(text))) {
        m_hasComputedIncludes |= !match.hasCaptured(1);
        if (!match.hasCaptured(1))
            continue;
        const QString name = QString::fromUtf8(match.captured(1).toLatin1()).mid(1).chopped(1).replace('\\', '/');
        for (const QString& folder :
             match.captured(1).startsWith('"') ? QStringList{ownFolder} + m_searched : m_searched) {
            const QFileInfo file(QDir(folder).filePath(name));
            const QString path = unsaved.contains(absolutePath(name, folder)) || !file.isFile() ||
                                         QFileInfo(absolutePath(name, folder)) == file
                                     ? absolutePath(name, folder)
                                     : file.canonicalFilePath(); // ".." after a link
            if (!unsaved.contains(path) && !file.isFile())
                continue;
            auto header = std::ranges::find(m_headers, path, [](const Part& part) { return part.origin.start.file; });
            if (header == m_headers.end()) {
                if (m_headers.size() == maxHeaders)
                    throw InputError(phrase("the program includes more than %1 files", maxHeaders));
                static const QRegularExpression odd("[^A-Za-z0-9_.]");
                header = m_headers.insert(header, filePart(path, unsaved));
                header->mirrorName =
                    phrase("header%1_%2", m_headers.size() - 1, file.fileName().replace(odd, "_").right(100));
            }
            rewritten += text.mid(copied, match.capturedStart(1) - copied) + '"' + header->mirrorName.toLatin1() + '"';
            copied = match.capturedEnd(1);
            break;
        }
    }
    return rewritten + text.mid(copied);
}

/// For `#include MACRO`, the compiler must search the real folders. Links give them paths without spaces.
void SourceMirror::linkFolders(const QString& folder)
{
    for (const Part& header : m_headers)
        m_searched.append(folderOf(header.origin.start.file));
    m_searched.removeDuplicates();
    for (qsizetype index = 0; index < m_searched.size(); ++index) {
        const QString link = phrase("%1/folder%2", folder, index);
        QFile::remove(link);
        QFile::link(m_searched[index], link);
        m_includeOptions += phrase(" -Ifolder%1", index);
    }
}

const UnsavedFiles& SourceMirror::mirroredHeaders() const
{
    if (m_hasComputedIncludes)
        throw InputError("the program includes a file through a macro, so its files are unknown; name it in quotes");
    return m_mirrored;
}

std::vector<SourceMirror::Part> SourceMirror::allParts() const
{
    std::vector<Part> parts = m_parts;
    parts.insert(parts.end(), m_headers.begin(), m_headers.end());
    return parts;
}

QStringList SourceMirror::files() const
{
    QStringList paths;
    for (const Part& part : allParts())
        paths += part.isFile ? QStringList{part.origin.start.file} : QStringList();
    return paths;
}

UnsavedFiles SourceMirror::texts() const
{
    UnsavedFiles texts;
    for (const Part& part : allParts()) {
        if (part.isFile)
            texts[part.origin.start.file] = part.bytes;
    }
    return texts;
}

QString SourceMirror::wholeText() const
{
    QByteArray text;
    for (const Part& part : allParts())
        text += part.bytes + '\n';
    return QString::fromUtf8(text);
}

Place SourceMirror::realPlace(const Place& reported) const
{
    const auto placeIn = [&](const Part& part, int line) {
        const int lines = static_cast<int>(part.bytes.count('\n')) + (part.bytes.endsWith('\n') ? 0 : 1);
        if (line > lines) // an error at the end of the text
            return part.origin.placeOf(
                lines, static_cast<int>(QString::fromUtf8(lineOf(part.bytes + '\n', lines)).size()) + 1);
        const auto characters =
            QString::fromUtf8(lineOf(part.bytes + '\n', line).left(reported.column - 1)).toUcs4().size();
        return part.origin.start.isKnown()
                   ? part.origin.placeOf(line, reported.column > 0 ? static_cast<int>(characters) + 1 : 0)
                   : Place();
    };
    const QString name = QFileInfo(reported.file).fileName();
    if (const auto header = std::ranges::find(m_headers, name, &Part::mirrorName); header != m_headers.end())
        return placeIn(*header, reported.line);

    static const QRegularExpression linked(R"(^(?:\./)?folder(\d+)/(.*)$)");
    if (const auto match = linked.match(reported.file); match.hasMatch())
        return {absolutePath(match.captured(2), m_searched.value(match.captured(1).toInt())), reported.line,
                reported.column};

    // What each driver calls the text that it was given. Any other name is a real file, or is from a #line.
    static const QRegularExpression joined(
        R"(^(input\.cl|\d+|<(kernel|source|stdin|program source)>|tempfile_\w+\.cl|CompileSource|OCL\w+\.cl)$)");
    if (!name.contains(joined) || m_parts.empty())
        return reported;
    const auto after = std::ranges::upper_bound(m_parts, std::max(reported.line, 1), {}, &Part::firstLine);
    return placeIn(*std::prev(after), std::max(reported.line, 1) - std::prev(after)->firstLine + 1);
}

Place SourceMirror::mirrorPlace(const Place& real) const
{
    for (const Part& part : allParts()) {
        const Place& start = part.origin.start;
        const int line = real.line - start.line + 1;
        const bool isCode = part.isFile || !part.origin.text.isEmpty();
        if (!isCode ||
            (start.file != real.file &&
             !(QFileInfo::exists(real.file) && QFileInfo(start.file) == QFileInfo(real.file))) ||
            line < 1 || line > (part.origin.keepsLines ? part.bytes.count('\n') + 1 : 1))
            continue;
        const QByteArray text = lineOf(part.bytes + '\n', line);
        int bytes = 0;
        for (int left = real.column - (line == 1 ? start.column : 1); left > 0 && bytes < text.size(); --left) {
            while (++bytes < text.size() && (text[bytes] & 0xC0) == 0x80) {
            }
        }
        return !part.mirrorName.isEmpty() ? Place{"./" + part.mirrorName, line, bytes + 1}
                                          : Place{"input.cl", part.firstLine + line - 1, bytes + 1};
    }
    throw InputError("this text is not part of the pad's program");
}

Place SourceMirror::placeOfSymbol(const QString& symbol) const
{
    const QRegularExpression call(phrase(R"(\b%1\s*\()", symbol));
    for (const Part& part : allParts()) {
        const QString text = QString::fromUtf8(part.bytes);
        if (const qsizetype at = text.indexOf(call); at >= 0)
            return part.origin.placeOf(static_cast<int>(text.first(at).count('\n')) + 1,
                                       static_cast<int>(at - text.first(at).lastIndexOf('\n')));
    }
    return {};
}

std::vector<Diagnostic> SourceMirror::diagnosticsIn(const QString& log) const
{
    std::vector<Diagnostic> diagnostics = parseBuildLog(log);
    for (Diagnostic& diagnostic : diagnostics) {
        diagnostic.place =
            diagnostic.missingSymbol.isEmpty() ? realPlace(diagnostic.place) : placeOfSymbol(diagnostic.missingSymbol);
        for (const Part& header : m_headers)
            diagnostic.message.replace("./" + header.mirrorName, header.mirrorName)
                .replace(header.mirrorName, QFileInfo(header.origin.start.file).fileName());
    }
    return diagnostics;
}

} // namespace kp
