#include "core/jobs/DeviceReport.h"

#include "core/data/Files.h"
#include "core/data/ImageFormat.h"
#include "core/jobs/DeviceSummary.h"

#include <QRegularExpression>

namespace kp {
namespace {

constexpr int reportFormat = 1;

/// `details` holds the labels and decoded texts, so that a report reads the same in a release with another table.
QJsonObject propertiesToJson(const Properties& properties)
{
    QJsonObject values;
    for (const Property& row : properties.rows)
        values[row.name] = toJson(row.value);
    return {{"properties", values},
            {"details", jsonArray(properties.rows, [](const Property& row) {
                 return QJsonObject{{"name", row.name}, {"group", row.group}, {"label", row.label}, {"text", row.text}};
             })}};
}

Properties propertiesFromJson(const QJsonValue& json)
{
    QJsonObject values = json["properties"].toObject();
    Properties properties;
    for (const QJsonValue row : json["details"].toArray()) {
        const QString name = row["name"].toString();
        properties.rows.push_back({name, row["group"].toString(), row["label"].toString(), fromJson(values.take(name)),
                                   row["text"].toString()});
    }
    for (const QString& name : values.keys()) {
        Property row{name, "Other", name, fromJson(values.value(name))};
        row.text = rawText(row);
        properties.rows.push_back(row);
    }
    return properties;
}

QJsonArray formatsToJson(const DeviceDescription& device)
{
    return jsonArray(device.imageFormats, [](const ImageFormatSet& set) {
        return QJsonObject{
            {"kind", set.kind}, {"access", set.access}, {"formats", QJsonArray::fromStringList(set.formats)}};
    });
}

/// The kinds and accesses that have the same formats, together.
std::vector<std::pair<QString, QStringList>> groupedFormats(const DeviceDescription& device)
{
    std::vector<std::pair<QString, QStringList>> groups;
    for (const ImageFormatSet& set : device.imageFormats) {
        const auto same = std::ranges::find(groups, set.formats, &std::pair<QString, QStringList>::second);
        if (same != groups.end())
            same->first += phrase(", %1 %2", set.kind, set.access);
        else if (!set.formats.isEmpty())
            groups.emplace_back(phrase("%1 %2", set.kind, set.access), set.formats);
    }
    return groups;
}

QString rowsToText(const std::vector<Property>& rows, bool isFull)
{
    QString text;
    QString group;
    for (const Property& row : rows) {
        if (isFull && std::exchange(group, row.group) != row.group)
            text += phrase("\n    %1\n", row.group);
        const QString name = row.name.startsWith("CL_") ? phrase("  [%1]", row.name) : QString();
        text += phrase("      %1  %2%3\n", row.label.leftJustified(isFull ? 44 : 16), row.text, name);
    }
    return text;
}

QString formatsToText(const DeviceDescription& device)
{
    QString text;
    for (const auto& [uses, formats] : groupedFormats(device)) {
        text += phrase("\n    Image formats: %1\n", uses);
        for (const QString& order : FormatGrid(formats).orders) {
            const QRegularExpression prefix('^' + QRegularExpression::escape(order) + ' ');
            text += phrase("      %1  %2\n", order.leftJustified(10),
                           formats.filter(prefix).replaceInStrings(prefix, QString()).join(' '));
        }
    }
    return text;
}

QString markdownRow(QStringList cells)
{
    std::ranges::transform(cells, cells.begin(), markdownCell);
    return "| " + cells.join(" | ") + " |\n";
}

QString markdownHeader(const QStringList& cells)
{
    return markdownRow(cells) + QString("|---").repeated(cells.size()) + "|\n";
}

QString formatsToMarkdown(const DeviceDescription& device)
{
    QString text;
    for (const auto& [uses, formats] : groupedFormats(device)) {
        const FormatGrid grid(formats);
        text += phrase("\n### Image formats\n\n%1\n\n", markdownCell(uses)) +
                markdownHeader(QStringList{"Order"} + grid.types);
        for (const QString& order : grid.orders) {
            QStringList cells{order};
            for (const QString& type : grid.types)
                cells.append(formats.contains(order + ' ' + type) ? "✓" : "");
            text += markdownRow(cells);
        }
    }
    return text;
}

QString emptyPlatformText(const ListedPlatform& platform)
{
    return platform.hint().isEmpty() ? "No devices." : phrase("No devices: %1.", platform.hint());
}

} // namespace

FormatGrid::FormatGrid(const QStringList& formats)
{
    for (const QString& format : formats) {
        orders.append(format.section(' ', 0, 0));
        types.append(format.section(' ', 1));
    }
    const auto arrange = [](QStringList& names, const QStringList& known) {
        names.removeDuplicates();
        std::ranges::stable_sort(names, {},
                                 [&](const QString& name) { return static_cast<std::size_t>(known.indexOf(name)); });
    };
    arrange(orders, ImageFormat::orders());
    arrange(types, ImageFormat::types());
}

QString markdownCell(const QString& text)
{
    // An underscore within a word is no emphasis, and escaping it would make every name unreadable.
    static const QRegularExpression special(R"(([\\`*\[\]<>|&~#]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])))");
    return text.simplified().replace(special, R"(\\1)");
}

QJsonObject DeviceReport::toJson() const
{
    QJsonArray platforms;
    const std::vector<Device> all = list.devices();
    auto device = all.begin();
    for (const ListedPlatform& platform : list.platforms) {
        QJsonArray devices;
        for (; std::cmp_less(devices.size(), platform.description.devices.size()); ++device) {
            QJsonObject json = propertiesToJson(device->description.properties);
            json["id"] = device->id;
            json["image_formats"] = formatsToJson(device->description);
            if (peaks.contains(device->key()))
                json["measured"] = peaksToJson(peaks[device->key()]);
            devices.append(json);
        }
        QJsonObject json = propertiesToJson(platform.description.properties);
        json["devices"] = devices;
        json["driver"] = platform.library;
        if (!platform.hint().isEmpty())
            json["hint"] = platform.hint();
        platforms.append(json);
    }
    return {{"format", reportFormat},
            {"status", "ok"},
            {"platforms", platforms},
            {"driver_problems", jsonArray(list.problems, [](const DriverProblem& problem) {
                 return QJsonObject{{"driver", problem.driver}, {"message", problem.message}};
             })}};
}

DeviceReport DeviceReport::read(const QString& path)
{
    QJsonParseError error;
    const QJsonDocument json = QJsonDocument::fromJson(decodeText(readFile(path, 64 << 20)).toUtf8(), &error);
    if (json.isNull())
        throw InputError(phrase("%1 is not JSON: %2 at byte %3", path, error.errorString(), error.offset));
    if (json["format"].toInt() > reportFormat)
        throw InputError(phrase("%1 has format %2, which is newer than this Kernelpad reads (%3)", path,
                                json["format"].toInt(), reportFormat));
    if (!json["platforms"].isArray() || json["format"].toInt() < 1)
        throw InputError(phrase("%1 is not a device report; make one with 'kernelpad devices --json'", path));

    DeviceReport report;
    for (const QJsonValue platform : json["platforms"].toArray()) {
        report.list.platforms.push_back({{propertiesFromJson(platform)}, platform["driver"].toString()});
        PlatformDescription& description = report.list.platforms.back().description;
        for (const QJsonValue device : platform["devices"].toArray()) {
            description.devices.push_back({propertiesFromJson(device)});
            for (const QJsonValue set : device["image_formats"].toArray())
                description.devices.back().imageFormats.push_back(
                    {set["kind"].toString(), set["access"].toString(), set["formats"].toVariant().toStringList()});
            if (device["measured"].isObject())
                report.peaks[Device{{}, description.name(), description.devices.back()}.key()] =
                    peaksFromJson(device["measured"].toObject());
        }
    }
    for (const QJsonValue problem : json["driver_problems"].toArray())
        report.list.problems.push_back({problem["driver"].toString(), problem["message"].toString()});
    return report;
}

QString DeviceReport::toText(bool isFull) const
{
    QString text;
    const std::vector<Device> all = list.devices();
    auto device = all.begin();
    for (const ListedPlatform& platform : list.platforms) {
        const PlatformDescription& description = platform.description;
        text += phrase("%1 (%2)\n", description.name(),
                       description.properties.text("CL_PLATFORM_VERSION").section(' ', 0, 3).trimmed());
        if (description.devices.empty())
            text += "  " + emptyPlatformText(platform) + '\n' +
                    (isFull ? rowsToText(description.properties.rows, true) : QString());
        for (std::size_t index = 0; index < description.devices.size(); ++index, ++device) {
            std::vector<Property> rows = allRows(list, *device, peaks);
            std::erase_if(rows, [&](const Property& row) {
                return !isFull && row.group != "Summary" && row.group != "Measured";
            });
            text += phrase("  %1  %2\n", device->id, device->description.name()) + rowsToText(rows, isFull);
            text += isFull ? formatsToText(device->description) : QString();
        }
        text += '\n';
    }
    for (const DriverProblem& problem : list.problems)
        text += phrase("The driver %1 is unusable: %2\n", problem.driver, problem.message);
    return text;
}

QString DeviceReport::toMarkdown() const
{
    QString text = "# OpenCL devices\n";
    for (const Device& device : list.devices()) {
        text += phrase("\n## %1 %2\n", device.id, markdownCell(device.description.name()));
        QString group;
        for (const Property& row : allRows(list, device, peaks)) {
            const bool isQueried = row.name.startsWith("CL_");
            if (std::exchange(group, row.group) != row.group)
                text += phrase("\n### %1\n\n", markdownCell(group)) +
                        markdownHeader(QStringList{"Property", "Value", "Name"}.first(isQueried ? 3 : 2));
            text += markdownRow(QStringList{row.label, row.text, row.name}.first(isQueried ? 3 : 2));
        }
        text += formatsToMarkdown(device.description);
    }
    for (const ListedPlatform& platform : list.platforms) {
        if (platform.description.devices.empty())
            text += phrase("\n## %1\n\n%2\n", markdownCell(platform.description.name()),
                           markdownCell(emptyPlatformText(platform)));
    }
    for (const DriverProblem& problem : list.problems)
        text += phrase("\n## %1\n\nUnusable: %2\n", markdownCell(problem.driver), markdownCell(problem.message));
    return text;
}

} // namespace kp
