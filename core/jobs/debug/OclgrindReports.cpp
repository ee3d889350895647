#include "core/jobs/debug/OclgrindReports.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace kp {
namespace {

struct ReportKind {
    const char* title; ///< a pattern for the report's first line
    const char* kind;
    const char*
        words; ///< with %i for the work-item, %j for a second one, %m for the memory, and %1... from the pattern
};

constexpr ReportKind reportKinds[] = {
    {R"(^Invalid (read|write) of size)", "out_of_bounds", "%i %1s %m"},
    {R"(^Index \((-?\d+)\) exceeds static array size \((\d+)\))", "out_of_bounds",
     "%i uses index %1 of an array of %2"},
    {R"(^Invalid (read|write) \w+ (\w+-only) buffer)", "invalid_access", "%i %1s a %2 buffer"},
    {R"(not aligned|^Unaligned)", "invalid_access", "%i uses a pointer that is not aligned for its type"},
    {R"(^Write-write data race)", "data_race", "%i and %j both write %m, in no fixed order"},
    {R"(^Read-write data race)", "data_race",
     "%i and %j race for %m: one reads it and one writes it, in no fixed order"},
    {R"(divergence detected \(barrier)", "barrier_divergence", "not all work-items of %i reach this barrier together"},
    {R"(divergence detected)", "barrier_divergence", "not all work-items of %i make the same asynchronous copy"},
    {R"(without waiting for events)", "barrier_divergence", "%i ends without waiting for an asynchronous copy"},
    {R"(^Uninitialized value written)", "uninitialized", "%i writes an uninitialised value to %m"},
    {R"(^Controlflow depends)", "uninitialized", "%i uses an uninitialised value in a condition or a call"},
    {R"([Uu]ninitialized)", "uninitialized", "%i uses an uninitialised index or address"},
    {R"(^(.*))", "invalid_access", "%i: %1"},
};

const QRegularExpression harmlessConversion(R"(@_Z\d+convert_(float4_rtn|u?int\d?_sat_rtn))");

class ReportReader {
public:
    ReportReader(const Pad& pad, const std::function<Place(const Place&)>& realPlace)
        : m_pad(pad), m_realPlace(realPlace)
    {
    }

    /// A line that is not indented, with the indented ones after it.
    void read(const QString& block)
    {
        const QStringList words = block.section('\n', 0, 0).split(' ');
        if (words.front() == "kernelpad-launch") {
            m_launch = words.back().toUInt() < m_pad.launches.size() ? &m_pad.launches[words.back().toUInt()] : nullptr;
            m_buffers.clear();
        } else if (words.front() == "kernelpad-memory") {
            m_buffers.push_back({words.value(1).toLongLong(), std::max(words.value(2).toLongLong(), 1LL),
                                 words.value(3).toULongLong(), words.mid(4).join(' ')});
        } else if (block.startsWith("OCLGRIND FATAL ERROR")) {
            m_reports.failure = m_reports.failure.isEmpty() ? block.section('\n', 1, 1).trimmed() : m_reports.failure;
        } else if (block.contains("suppressing further errors") || block.startsWith("[Cut off")) {
            m_reports.isCutOff = true;
        } else if (m_launch && block.contains("\tKernel:") && !block.contains(harmlessConversion)) {
            readFinding(block);
        }
    }

    OclgrindReports finish()
    {
        // What a bad read or a race gives is uninitialised, and an index outside an array is also a bad access.
        const auto follows = [all = m_reports.findings](const Finding& finding) {
            const bool isAddress = finding.kind == "out_of_bounds" && !finding.message.contains("uses index");
            return std::ranges::any_of(all, [&](const Finding& cause) {
                return cause.place.file == finding.place.file && cause.place.line == finding.place.line &&
                       (finding.kind == "uninitialized"
                            ? cause.kind == "out_of_bounds" || cause.kind == "data_race"
                            : isAddress && cause.place == finding.place && cause.message.contains("uses index"));
            });
        };
        std::erase_if(m_reports.findings, follows);
        for (Finding& finding : m_reports.findings)
            finding.message += finding.repeats > 1 ? phrase(" (and %1 more like it)", finding.repeats - 1) : QString();
        return m_reports;
    }

private:
    struct Buffer {
        std::int64_t address;
        std::int64_t elementBytes;
        std::uint64_t count;
        QString name;
    };

    /// The top bits of an address number the allocation, and a negative offset borrows from them.
    QString describeMemory(const QString& title, Finding& finding) const
    {
        static const QRegularExpression pattern(R"((\w+) memory address (0x[0-9a-f]+))");
        const auto match = pattern.match(title);
        const auto address = static_cast<std::int64_t>(match.captured(2).toULongLong(nullptr, 16));
        const int indexBits = match.captured(1) == "private" ? 32 : 16;
        const std::int64_t offset = address << indexBits >> indexBits;
        const bool isOutside = finding.kind == "out_of_bounds";
        if (match.hasMatch() && address == offset)
            return "through a null pointer";
        const auto buffer = std::ranges::find(m_buffers, address - offset, &Buffer::address);
        if (match.captured(1) == "local" || match.captured(1) == "private")
            return phrase(isOutside ? "outside a %1 array, at its byte %2" : "byte %2 of a %1 array", match.captured(1),
                          offset);
        if (buffer == m_buffers.end())
            return isOutside ? "outside an image or a constant array" : "a pixel of an image";
        finding.buffer = buffer->name;
        finding.element = (offset < 0 ? offset - buffer->elementBytes + 1 : offset) / buffer->elementBytes;
        return phrase("element %1 of '%2'%3", *finding.element, buffer->name,
                      isOutside ? phrase(", which has %1", counted(buffer->count, "element")) : QString());
    }

    static QStringList entitiesIn(const QString& block)
    {
        static const QRegularExpression entity(
            R"((?:[Ee]ntity: *(Global|Group)|Work-group: *)\((\d+(?:,\d+)*?)(?:,0)*\))");
        QStringList entities;
        for (const auto& match : entity.globalMatch(block)) {
            const QString id = match.captured(2).replace(",", ", ");
            entities.append((match.captured(1) == "Global" ? "work-item " : "group ") +
                            (id.contains(',') ? '(' + id + ')' : id));
        }
        return entities;
    }

    void readFinding(const QString& block)
    {
        static const QRegularExpression at(R"(At line (\d+) \(column (\d+)\) of (.*):)");
        static const auto patterns = [] {
            QList<QRegularExpression> all;
            for (const ReportKind& kind : reportKinds)
                all.emplace_back(kind.title);
            return all;
        }();
        const QString title = block.section('\n', 0, 0);
        const auto row = std::ranges::find_if(patterns, [&](const auto& pattern) { return title.contains(pattern); });
        const ReportKind& kind = reportKinds[row - patterns.begin()];
        const QStringList captures = row->match(title).capturedTexts();

        Finding finding{kind.kind};
        const QString memory = describeMemory(title, finding);
        QList<Place> places;
        QStringList lines;
        for (const auto& match : at.globalMatch(block)) {
            places.append({match.captured(3), match.captured(1).toInt(), match.captured(2).toInt()});
            lines.append(match.captured(3) + ':' + match.captured(1));
        }
        lines.sort();
        const QString key = phrase("%1 %2 %3 %4 %5", kind.words, title.contains("Invalid read"), finding.buffer,
                                   lines.join(' '), m_launch->name);
        if (const auto [known, isNew] = m_known.try_emplace(key, m_reports.findings.size()); !isNew)
            return void(++m_reports.findings[known->second].repeats);

        const QStringList entities = entitiesIn(block);
        finding.place = places.isEmpty() ? m_launch->place : m_realPlace(places.front());
        finding.message = QString(kind.words)
                              .replace("%i", entities.value(0, "a work-item"))
                              .replace("%j", entities.value(1, "another"))
                              .replace("%1", captures.value(1))
                              .replace("%2", captures.value(2))
                              .replace("%m", memory);
        if (lines.size() > 1 && lines.front() != lines.back()) {
            const Place other = m_realPlace(places.back());
            finding.message += phrase("; the other is at %1:%2", QFileInfo(other.file).fileName(), other.line);
        }
        if (m_pad.launches.size() > 1)
            finding.message.prepend(phrase("in launch '%1', ", m_launch->name));
        m_reports.findings.push_back(finding);
    }

    const Pad& m_pad;
    const std::function<Place(const Place&)>& m_realPlace;
    const LaunchSpec* m_launch = nullptr;
    std::vector<Buffer> m_buffers;
    std::map<QString, std::size_t> m_known;
    OclgrindReports m_reports;
};

} // namespace

QMap<QString, QString> OclgrindReports::imageMacros()
{
    QMap<QString, QString> macros;
    for (const auto& [function, conversion] : {std::pair{"read_imagef", "float4"},
                                               {"read_imagei", "int4_sat"},
                                               {"read_imageui", "uint4_sat"},
                                               {"get_image_width", "int_sat"},
                                               {"get_image_height", "int_sat"},
                                               {"get_image_depth", "int_sat"},
                                               {"get_image_channel_order", "int_sat"},
                                               {"get_image_channel_data_type", "int_sat"}})
        macros[phrase("%1(...)", function)] = phrase("convert_%2_rtn(%1(__VA_ARGS__))", function, conversion);
    macros["get_image_array_size(image)"] = "((size_t)convert_int_sat_rtn(get_image_array_size(image)))";
    macros["get_image_dim(image)"] = // int2 or int4
        "({ __typeof__(get_image_dim(image)) kernelpad_size = get_image_dim(image); "
        "for (int kernelpad_axis = 0; kernelpad_axis < vec_step(kernelpad_size); kernelpad_axis++) "
        "((int *)&kernelpad_size)[kernelpad_axis] = convert_int_sat_rtn(((int *)&kernelpad_size)[kernelpad_axis]); "
        "kernelpad_size; })";
    return macros;
}

OclgrindReports OclgrindReports::parse(const QString& log, const Pad& pad,
                                       const std::function<Place(const Place&)>& realPlace)
{
    ReportReader reader(pad, realPlace);
    QString block;
    for (const QString& line : (log + "\nend").split('\n', Qt::SkipEmptyParts)) {
        const bool isCause = block.startsWith("OCLGRIND FATAL ERROR") && block.count('\n') == 1;
        if (!line.startsWith('\t') && !isCause)
            reader.read(std::exchange(block, {}));
        block += line + '\n';
    }
    return reader.finish();
}

} // namespace kp
