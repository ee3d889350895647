#include "core/jobs/reports/DeviceReport.h"

#include "core/data/ImageFormat.h"
#include "core/jobs/reports/DeviceSummary.h"

#include <QRegularExpression>

namespace kp {
namespace {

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

QString DeviceReport::toText(bool isFull) const
{
    QString text;
    const std::vector<Device> all = list.devices();
    auto device = all.begin();
    for (const ListedPlatform& platform : list.platforms) {
        const PlatformDescription& description = platform.description;
        text += phrase("%1%2 (%3)\n", description.name(), platform.machine.isEmpty() ? "" : " on " + platform.machine,
                       description.properties.text("CL_PLATFORM_VERSION").section(' ', 0, 3).trimmed());
        if (description.devices.empty())
            text += "  " + emptyPlatformText(platform) + '\n' +
                    (isFull ? rowsToText(description.properties.rows, true) : QString());
        for (std::size_t index = 0; index < description.devices.size(); ++index, ++device) {
            std::vector<Property> rows = allRows(list, *device, peaks);
            std::erase_if(rows, [&](const Property& row) {
                return !isFull && row.group != "Summary" && row.group != "Measured";
            });
            text += phrase("  %1  %2\n", device->id, device->description.title()) + rowsToText(rows, isFull);
            text += isFull ? formatsToText(device->description) : QString();
        }
        text += '\n';
    }
    for (const DriverProblem& problem : list.problems)
        text += phrase("The driver %1%2 is unusable: %3\n", problem.driver,
                       problem.machine.isEmpty() ? "" : " on " + problem.machine, problem.message);
    return text;
}

QString DeviceReport::toMarkdown() const
{
    QString text = "# OpenCL devices\n";
    for (const Device& device : list.devices()) {
        text += phrase("\n## %1 %2\n", device.id, markdownCell(device.description.title()));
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
