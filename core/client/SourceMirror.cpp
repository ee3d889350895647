#include "core/client/SourceMirror.h"

#include <QDir>
#include <QRegularExpression>

namespace kp {
namespace {

constexpr std::size_t maxHeaders = 4096;
/// An include folder from which a name may climb with "..", and still stay among the helper's own files.
constexpr QLatin1String deepFolder("up/up/up/up/up/up/up/up");

QString folderOf(const QString& path)
{
    return QFileInfo(path).path();
}

/// The end of the text if it has no such line.
qsizetype startOfLine(const QByteArray& text, int line)
{
    qsizetype start = 0;
    while (--line > 0 && (start = text.indexOf('\n', start) + 1) > 0) {
    }
    return line > 0 ? text.size() : start;
}

QByteArray lineOf(const QByteArray& text, int line)
{
    const qsizetype start = startOfLine(text, line);
    return text.mid(start, text.indexOf('\n', start) - start);
}

int lineAt(const QByteArray& text, qsizetype offset)
{
    return static_cast<int>(QByteArrayView(text).first(offset).count('\n')) + 1;
}

/// The lines keep their numbers.
void replaceMention(QByteArray& text, const IncludeMention& mention, const QString& name)
{
    const qsizetype length = mention.end - mention.start;
    const qsizetype lineEnds = QByteArrayView(text).sliced(mention.start, length).count('\n');
    text.replace(mention.start, length, '"' + name.toLatin1() + '"' + QByteArray(lineEnds, '\n'));
}

const QString emptyHeader = "left_out.h";

QByteArray unreadableMark(const QString& mirrorName)
{
    return "cannot_read_" + mirrorName.toLatin1().split('_').front() + '_';
}

} // namespace

SourceMirror::SourceMirror(const Pad& pad, const std::vector<Define>& defines, const QStringList& include,
                           const Snapshot& files)
    : m_without(pad.program.without)
{
    // Lines of source rather than -D options, which no two drivers quote alike.
    for (const Define& define : defines)
        m_parts.push_back(
            {{.start = define.place},
             phrase("#define %1 %2", define.name, QString(define.text).replace('\n', ' ').replace('\r', ' '))
                 .toUtf8()});
    for (const Value& source : pad.program.sources) {
        m_parts.push_back(blame(source.place, {}, [&] { return filePart(source.text, files); }));
        takeHostProgram(m_parts.back(), pad.program.embedded);
        m_searched.append(folderOf(source.text));
    }
    if (pad.program.code.start.isKnown())
        m_parts.push_back({pad.program.code, pad.program.code.text.toUtf8()});
    m_searched += include + QStringList{folderOf(pad.path)};
    m_searched.removeDuplicates();

    int line = 1;
    for (Part& part : m_parts) {
        part.firstLine = std::exchange(line, line + lineAt(part.bytes, part.bytes.size()));
        part.mirrored = withMirroredIncludes(part, files);
    }
    mirrorNewHeaders(files);
}

SourceMirror::Part SourceMirror::filePart(const QString& path, const Snapshot& files)
{
    // Not within the braces: GCC 12 destroys a nested aggregate twice if a later initialiser throws.
    const QByteArray bytes = files.text(path);
    return {{{}, {path, 1, 1}, true}, bytes, true};
}

void SourceMirror::takeHostProgram(Part& source, const Value& wanted)
{
    const std::vector<HostProgram> programs = hostProgramsIn(source.bytes, source.origin.start.file);
    if (programs.empty())
        return;
    const HostProgram* chosen = programs.size() > 1 && wanted ? findNamed(programs, wanted.text) : &programs.front();
    if (!chosen)
        throw InputError(phrase("%1 has no program '%2'%3", QFileInfo(source.origin.start.file).fileName(), wanted.text,
                                suggestion(wanted.text, namesOf(programs))),
                         wanted.place);
    source.host = *chosen;
    source.bytes = chosen->text.bytes;
    if (programs.size() == 1)
        return;
    m_choices = programs;
    if (!wanted)
        m_warnings.push_back(
            {Diagnostic::Severity::Warning, source.placeAt(0),
             phrase("this file holds the programs %1, and the first is used; choose one with 'embedded' "
                    "in the pad's [program], or with --kernel",
                    namesOf(programs).join(", "))});
}

Place SourceMirror::Part::placeAt(qsizetype position) const
{
    if (host) {
        const Place place = host->placeAt(position);
        return {origin.start.file, place.line, place.column};
    }
    const QByteArray before = bytes.left(position);
    return origin.placeOf(
        lineAt(before, before.size()),
        static_cast<int>(QString::fromUtf8(before.mid(before.lastIndexOf('\n') + 1)).toUcs4().size()) + 1);
}

void SourceMirror::mirrorNewHeaders(const Snapshot& files)
{
    for (; m_mirroredHeaders < m_headers.size(); ++m_mirroredHeaders) {
        const Part header = m_headers[m_mirroredHeaders]; // a copy, as the list grows
        const QByteArray text = withMirroredIncludes(header, files);
        m_headers[m_mirroredHeaders].mirrored =
            header.unreadable ? "#error " + unreadableMark(header.mirrorName) : text;
    }
}

QString SourceMirror::headerFor(const IncludeMention& mention, const QString& includer, const Snapshot& files)
{
    const bool looksBeside = !mention.isAngled && !includer.isEmpty();
    for (const QString& folder : looksBeside ? QStringList{folderOf(includer)} + m_searched : m_searched) {
        const QString path = files.findHeader(mention.name, folder);
        if (path.isEmpty())
            continue;
        const auto known = std::ranges::find(m_headers, path, [](const Part& part) { return part.origin.start.file; });
        if (known != m_headers.end())
            return known->mirrorName;
        if (m_headers.size() == maxHeaders)
            throw InputError(phrase("the program includes more than %1 files", maxHeaders));
        Part header{{{}, {path, 1, 1}, true}};
        try {
            header = filePart(path, files);
        } catch (const InputError& error) {
            header.unreadable = error;
        }
        static const QRegularExpression odd("[^A-Za-z0-9_.]");
        header.mirrorName =
            phrase("header%1_%2", m_headers.size(), QFileInfo(path).fileName().replace(odd, "_").right(100));
        return m_headers.emplace_back(header).mirrorName;
    }
    return m_without.contains(mention.name) && !mention.isTest ? emptyHeader : QString();
}

QByteArray SourceMirror::withMirroredIncludes(const Part& part, const Snapshot& files)
{
    QByteArray text = part.bytes;
    for (IncludeMention mention : includeMentionsIn(part.bytes)) {
        if (mention.name.isEmpty()) {
            m_hasComputedTests |= mention.isTest;
            if (!mention.isTest)
                m_computed.emplace(part.mirrorName,
                                   lineAt(part.bytes, mention.start) + std::max(part.firstLine - 1, 0));
            continue;
        }
        const QString header = headerFor(mention, part.origin.start.file, files);
        mention.start += text.size() - part.bytes.size();
        mention.end += text.size() - part.bytes.size();
        if (!header.isEmpty())
            replaceMention(text, mention, header);
    }
    return text;
}

std::pair<SourceMirror::Part*, int> SourceMirror::partAt(const Place& reported)
{
    const QString name = QFileInfo(reported.file).fileName();
    if (const auto header = std::ranges::find(m_headers, name, &Part::mirrorName); header != m_headers.end())
        return {&*header, reported.line};
    if (name != "input.cl" || reported.line < 1)
        return {};
    Part& part = *std::prev(std::ranges::upper_bound(m_parts, reported.line, {}, &Part::firstLine));
    return {&part, reported.line - part.firstLine + 1};
}

bool SourceMirror::addAlias(const QString& name, const QString& header)
{
    static const QRegularExpression climbing(R"(^(\.\./)+)");
    const QString path = name.contains(climbing) ? QDir::cleanPath(deepFolder + '/' + name) : name;
    if (!isHeaderName(QString(name).remove(climbing)) || !isHeaderName(path) || m_aliases.value(path, header) != header)
        return false;
    m_aliases[path] = header;
    return true;
}

bool SourceMirror::addIncluded(const std::vector<Inclusion>& inclusions, const Snapshot& files)
{
    const auto size = [this] { return std::tuple{m_aliases.size(), m_headers.size(), m_computed.size()}; };
    const auto before = size();
    for (const Inclusion& inclusion : inclusions) {
        const Part* includer = partAt(inclusion.place).first;
        const std::pair directive{includer ? includer->mirrorName : QString(), inclusion.place.line};
        if (!includer || !(inclusion.isTest || m_computed.contains(directive)))
            continue;
        const QString header = headerFor({.name = inclusion.name}, QString(includer->origin.start.file), files);
        // The driver may see other macros than the analyzer, so it is best left to expand the name itself.
        if (header.isEmpty() || addAlias(inclusion.name, header))
            continue;
        const auto isRival = [&](const Inclusion& other) {
            return other.place == inclusion.place && other.name != inclusion.name;
        };
        if (inclusion.isTest || std::ranges::any_of(inclusions, isRival))
            throw InputError(
                phrase("a macro names the file %1 here, which cannot be passed on; give it a name of its own "
                       "from an include folder",
                       inclusion.name),
                realPlace(inclusion.place));
        const auto [part, line] = partAt(inclusion.place);
        for (const IncludeMention& mention : includeMentionsIn(part->mirrored)) {
            if (lineAt(part->mirrored, mention.start) == line)
                replaceMention(part->mirrored, mention, header);
        }
        m_computed.erase(directive);
    }
    // For the branches that only the driver takes.
    for (const Part& part : allParts()) {
        for (const QString& name : namesInDefines(part.bytes)) {
            if (const QString header = headerFor({.name = name}, part.origin.start.file, files); !header.isEmpty())
                addAlias(name, header);
        }
    }
    mirrorNewHeaders(files);
    return size() != before;
}

QByteArray SourceMirror::joinedText() const
{
    QByteArray text;
    for (const Part& part : m_parts)
        text += part.mirrored + '\n';
    return text;
}

Program SourceMirror::program(const QString& options) const
{
    Program program{joinedText(), "-I. " + options};
    for (const Part& header : m_headers)
        program.headers[header.mirrorName] = header.mirrored;
    for (const auto& [alias, header] : m_aliases.asKeyValueRange())
        program.headers[alias] = "#include <" + header.toLatin1() + ">\n";
    if (!m_without.isEmpty())
        program.headers[emptyHeader] = {};
    if (!m_aliases.isEmpty()) {
        program.headers[deepFolder + "/empty.h"] = {};
        program.options.prepend("-I" + deepFolder + ' ');
    }
    QByteArray hashes;
    for (const auto& [name, text] : std::as_const(program.headers).asKeyValueRange())
        hashes += name.toUtf8() + hashOf(text);
    program.source += "// " + hashOf(hashes);
    program.options = program.options.trimmed();
    return program;
}

void SourceMirror::throwIfUnreadableIn(const QString& log) const
{
    for (const Part& header : m_headers) {
        if (header.unreadable && log.contains(unreadableMark(header.mirrorName)))
            throw InputError(*header.unreadable);
    }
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

FileTexts SourceMirror::texts() const
{
    FileTexts texts;
    for (const Part& part : allParts()) {
        if (part.isFile)
            texts[part.origin.start.file] = part.host ? part.host->file : part.bytes;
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
        if (part.host) {
            const Place place = part.placeAt(startOfLine(part.bytes, line) + std::max(reported.column - 1, 0));
            return Place{place.file, place.line, reported.column > 0 ? place.column : 0};
        }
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
        if (const qsizetype at = part.host && start.file == real.file ? part.host->positionOf(real) : -1; at >= 0)
            return {"input.cl", part.firstLine + lineAt(part.bytes, at) - 1,
                    static_cast<int>(at - part.bytes.left(at).lastIndexOf('\n'))};
        const bool isCode = !part.host && (part.isFile || !part.origin.text.isEmpty());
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
        if (part.mirrorName.isEmpty())
            return {"input.cl", part.firstLine + line - 1, bytes + 1};
        return {"./" + part.mirrorName, line, bytes + 1};
    }
    throw InputError("this text is not part of the pad's program");
}

Place SourceMirror::placeOfSymbol(const QString& symbol) const
{
    const QRegularExpression call(phrase(R"(\b%1\s*\()", symbol));
    for (const Part& part : allParts()) {
        const QString text = QString::fromUtf8(part.bytes);
        if (const qsizetype at = text.indexOf(call); at >= 0)
            return part.placeAt(text.first(at).toUtf8().size());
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
    diagnostics.insert(diagnostics.end(), m_warnings.begin(), m_warnings.end());
    return diagnostics;
}

} // namespace kp
