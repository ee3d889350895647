#include "core/jobs/capture/ProgramFiles.h"

#include "core/client/CompilerOptions.h"
#include "core/data/Files.h"
#include "core/pad/Template.h"
#include "core/protocol/SpirV.h"

#include <QDir>

namespace kp {
namespace {

const QString headersEnding = "-headers";

/// With the folders in the order in which a compiler searches them, as far as they exist. Of two defines with one
/// name, the last counts.
CompilerOptions optionsOf(const RecordedUnit& unit)
{
    CompilerOptions options;
    options.include.append(unit.givenFolder);
    options.add(unit.options, {}, unit.workingFolder);
    options.include.append(unit.workingFolder);
    options.include.removeAll(QString());
    options.include.removeDuplicates();
    std::vector<SourceMirror::Define> defines;
    for (const SourceMirror::Define& define : options.defines) {
        std::erase_if(defines, [&](const SourceMirror::Define& earlier) { return earlier.name == define.name; });
        defines.push_back(define);
    }
    options.defines = defines;
    return options;
}

QString listLine(const char* key, const QStringList& texts)
{
    std::vector<Value> items;
    for (const QString& text : texts)
        items.push_back(Value::ofText(text));
    return items.empty() ? QString() : phrase("%1 = %2\n", key, toToml(Value::ofList(items)));
}

QString programTable(const QString& firstLine, const CompilerOptions& options)
{
    QString text = "[program]\n" + firstLine + listLine("include", options.include);
    if (!options.others.isEmpty())
        text += phrase("options = %1\n", tomlString(literalTemplate(options.others.join(' '))));
    if (!options.defines.empty())
        text += "\n[program.defines]\n";
    for (const SourceMirror::Define& define : options.defines)
        text += phrase("%1 = %2\n", tomlKey(define.name), tomlString(literalTemplate(define.text)));
    return text;
}

bool isBelow(const QString& path, const QString& folder)
{
    return !folder.isEmpty() && (folder == "/" || (path + '/').startsWith(folder + '/'));
}

/// Whether an #include may have found one of the unit's headers through that folder.
bool leadsToHeader(const QString& folder, const RecordedUnit& unit)
{
    const QStringList paths = unit.headers.keys();
    for (const QByteArray& text : unit.headers.values() + QByteArrayList{unit.source}) {
        for (const IncludeMention& mention : includeMentionsIn(text)) {
            if (mention.name.isEmpty()
                    ? folder != "/" &&
                          std::ranges::any_of(paths, [&](const QString& path) { return isBelow(path, folder); })
                    : !mention.name.startsWith('/') && paths.contains(absolutePath(mention.name, folder)))
                return true;
        }
    }
    return false;
}

/// Where the headers go. Those from the disk keep their paths below the deepest folder that has them all.
class HeaderPlaces {
public:
    explicit HeaderPlaces(const std::vector<RecordedUnit>& units) : m_units(units)
    {
        for (const RecordedUnit& unit : units) {
            QStringList folders = optionsOf(unit).include;
            folders.removeIf([&](const QString& folder) { return !leadsToHeader(folder, unit); });
            m_searched += folders;
            for (const QString& path : unit.headers.keys())
                folders.append(QFileInfo(path).path());
            for (const QString& folder : folders) {
                while (!isBelow(folder, unit.givenFolder) && !isBelow(folder, m_root))
                    m_root = m_root.isEmpty() ? folder : QFileInfo(m_root).path();
            }
        }
        m_searched.removeDuplicates();
    }

    const QStringList& searched() const { return m_searched; }

    QString placeOf(const QString& path, const QString& stem) const
    {
        for (const RecordedUnit& unit : m_units) {
            if (isBelow(path, unit.givenFolder))
                return QDir::cleanPath(stem + headersEnding + "/given/" + path.mid(unit.givenFolder.size()));
        }
        return QDir::cleanPath(stem + headersEnding + '/' + path.mid(m_root.size()));
    }

    /// For a name in an #include, or the text of a define, that is a header's absolute path or the start of one.
    QString relative(const QString& text, const QString& stem) const
    {
        static const QRegularExpression absolute(R"(\A(["<]?)(/[^">]*)([">]?)\z)");
        const auto match = absolute.match(text);
        const QString path = QDir::cleanPath(match.captured(2));
        const auto hasHeaderThere = [&](const RecordedUnit& unit) {
            return std::ranges::any_of(unit.headers.keys(),
                                       [&](const QString& header) { return isBelow(header, path); });
        };
        return match.hasMatch() && isBelow(path, m_root) && std::ranges::any_of(m_units, hasHeaderThere)
                   ? match.captured(1) + placeOf(path, stem) + match.captured(3)
                   : text;
    }

    QByteArray withRelativeIncludes(QByteArray text, const QString& stem) const
    {
        std::vector<IncludeMention> mentions = includeMentionsIn(text);
        std::ranges::reverse(mentions);
        for (const IncludeMention& mention : mentions) {
            if (const QString name = relative(mention.name, stem); name != mention.name)
                text.replace(mention.start, mention.end - mention.start, '"' + name.toUtf8() + '"');
        }
        return text;
    }

private:
    const std::vector<RecordedUnit>& m_units;
    QStringList m_searched;
    QString m_root;
};

/// The defines and other options that all units share, with any option that one of them has.
CompilerOptions sharedOptions(const std::vector<RecordedUnit>& units)
{
    CompilerOptions shared = optionsOf(units.front());
    for (const RecordedUnit& unit : std::span(units).subspan(1)) {
        const CompilerOptions own = optionsOf(unit);
        std::erase_if(shared.defines, [&](const SourceMirror::Define& define) {
            const SourceMirror::Define* same = findNamed(own.defines, define.name);
            return !same || same->text != define.text;
        });
        for (const QString& option : own.others)
            shared.others += shared.others.contains(option) ? QStringList() : QStringList{option};
    }
    return shared;
}

/// A #line would lead messages and steps to a file of the program's makers.
QByteArray withoutLineDirectives(const QByteArray& text)
{
    static const QRegularExpression directive(R"(^[ \t]*#[ \t]*(line[ \t]+)?\d.*)",
                                              QRegularExpression::MultilineOption);
    QString letters = QString::fromLatin1(text);
    for (qsizetype at = 0; (at = letters.indexOf(directive, at)) >= 0;)
        letters.insert(at, "// ");
    return letters.toLatin1();
}

/// Between the defines that only it has. Its own macros end with it too, if another unit follows.
QByteArray unitText(const RecordedUnit& unit, const CompilerOptions& shared, bool isLast)
{
    static const QRegularExpression own(R"(^[ \t]*#[ \t]*define[ \t]+(\w+))", QRegularExpression::MultilineOption);
    QByteArray text = withoutLineDirectives(unit.source);
    for (const auto& match : own.globalMatch(isLast ? QString() : QString::fromLatin1(unit.source))) {
        if (!findNamed(shared.defines, match.captured(1)))
            text += "\n#undef " + match.captured(1).toLatin1();
    }
    for (const SourceMirror::Define& define : optionsOf(unit).defines) {
        if (!findNamed(shared.defines, define.name))
            text = phrase("#define %1 %2\n", define.name, define.text).toUtf8() + text +
                   phrase("\n#undef %1\n", define.name.section('(', 0, 0)).toUtf8();
    }
    return text;
}

/// Writes the files that `filesFor(stem)` gives, unless an earlier launch has had the same, and gives their stem.
QString writeOnce(PadFolder& folder, const QString& wanted, const std::function<FileTexts(const QString&)>& filesFor)
{
    QByteArray hashes;
    QStringList endings;
    const FileTexts files = filesFor({});
    for (const auto& [ending, bytes] : files.asKeyValueRange()) {
        hashes += ending.toUtf8() + hashOf(bytes);
        endings.append(ending.section('/', 0, 0));
    }
    if (!folder.programStems.contains(hashOf(hashes))) {
        const QString stem = folder.freeStem(wanted, endings);
        const FileTexts named = filesFor(stem);
        for (const auto& [name, bytes] : named.asKeyValueRange())
            folder.write(name, bytes);
        folder.programStems[hashOf(hashes)] = stem;
    }
    return folder.programStems[hashOf(hashes)];
}

QString unitName(const QString& stem, std::size_t index)
{
    return index == 0 ? stem + ".cl" : phrase("%1-unit%2.cl", stem, index + 1);
}

} // namespace

void readHeaders(RecordedUnit& unit, Runner& runner, const JobControl& control)
{
    if (includeMentionsIn(unit.source).empty())
        return;
    Outcome outcome;
    recordFailure(outcome, [&] {
        CompilerOptions options = optionsOf(unit);
        options.include.removeIf([](const QString& folder) { return !QFileInfo(folder).isDir(); });
        const PadSource pad{padPathFor(unit.sourcePath), programTable(listLine("sources", {unit.sourcePath}), options)};
        unit.headers = runner.assemble({.pad = pad}, control).mirror.texts();
        unit.headers.remove(unit.sourcePath);
    });
    if (outcome.status == Status::Stopped)
        throw Failure{outcome.status, outcome.message};
    unit.headerProblem = outcome.message;
}

QString writeSources(const std::vector<RecordedUnit>& units, const QString& stem, PadFolder& folder)
{
    const HeaderPlaces places(units);
    CompilerOptions options = sharedOptions(units);
    const QString written = writeOnce(folder, stem, [&](const QString& chosen) {
        FileTexts files;
        for (std::size_t index = 0; index < units.size(); ++index) {
            files[unitName(chosen, index)] =
                places.withRelativeIncludes(unitText(units[index], options, index + 1 == units.size()), chosen);
            for (const auto& [path, text] : units[index].headers.asKeyValueRange())
                files[places.placeOf(path, chosen)] = places.withRelativeIncludes(withoutLineDirectives(text), chosen);
        }
        return files;
    });
    options.include.clear();
    for (const QString& searched : places.searched()) {
        options.include.append(places.placeOf(searched, written));
        QDir().mkpath(folder.pathOf(options.include.back()));
    }
    options.include.removeDuplicates();
    for (SourceMirror::Define& define : options.defines)
        define.text = places.relative(define.text, written);
    QStringList sources;
    for (std::size_t index = 0; index < units.size(); ++index)
        sources.append(unitName(written, index));
    return programTable(listLine("sources", sources), options);
}

QString writeBinary(const RecordedProgram& program, const QString& stem, PadFolder& folder)
{
    const QString ending = isSpirV(program.binary) ? ".spv" : ".bin";
    const QString written = writeOnce(folder, stem, [&](const QString& chosen) {
        return FileTexts{{chosen + ending, program.binary}};
    });
    return programTable(phrase("binary = %1\n", tomlString(written + ending)),
                        {.others = optionsOf({.options = program.options}).others});
}

} // namespace kp
