// A device report as JSON, in both directions.
#include "core/data/Files.h"
#include "core/jobs/reports/DeviceReport.h"
#include "core/jobs/reports/DeviceSummary.h"
#include "core/jobs/reports/JsonWriting.h"
#include "core/pad/Pad.h"

namespace kp {
namespace {

constexpr int reportFormat = 1;
constexpr std::uint64_t maxReportBytes = 64 << 20;

/// `details` holds the labels and decoded texts, so that a report reads the same in a release with another table.
Json propertiesToJson(const Properties& properties)
{
    Json values = Json::object();
    for (const Property& row : properties.rows)
        values[row.name.toStdString()] = toJson(row.value);
    const auto detailsOf = [](const Property& row) {
        return Json{{"name", row.name}, {"group", row.group}, {"label", row.label}, {"text", row.text}};
    };
    return {{"properties", values}, {"details", jsonArray(properties.rows, detailsOf)}};
}

Properties propertiesFromJson(const Json& json)
{
    const Json& values = memberOf(json, "properties");
    Properties properties;
    for (const Json& row : memberOf(json, "details")) {
        const QString name = textOf(row, "name");
        properties.rows.push_back({name, textOf(row, "group"), textOf(row, "label"),
                                   fromJson(memberOf(values, qUtf8Printable(name))), textOf(row, "text")});
    }
    for (const auto& entry : values.items()) {
        Property row{toText(entry.key()), "Other", toText(entry.key()), fromJson(entry.value())};
        row.text = rawText(row);
        if (!findNamed(properties.rows, row.name))
            properties.rows.push_back(row);
    }
    return properties;
}

Json formatsToJson(const DeviceDescription& device)
{
    return jsonArray(device.imageFormats, [](const ImageFormatSet& set) {
        return Json{{"kind", set.kind}, {"access", set.access}, {"formats", jsonArray(set.formats, std::identity())}};
    });
}

DeviceDescription deviceFromJson(const Json& json)
{
    DeviceDescription device{propertiesFromJson(json)};
    for (const Json& set : memberOf(json, "image_formats")) {
        device.imageFormats.push_back({textOf(set, "kind"), textOf(set, "access")});
        for (const Json& format : memberOf(set, "formats"))
            device.imageFormats.back().formats.append(fromJson(format).text);
    }
    return device;
}

} // namespace

Json DeviceReport::toJson() const
{
    Json platforms = Json::array();
    const std::vector<Device> all = list.devices();
    auto device = all.begin();
    for (const ListedPlatform& platform : list.platforms) {
        Json devices = Json::array();
        for (; devices.size() < platform.description.devices.size(); ++device) {
            Json json = propertiesToJson(device->description.properties);
            json["id"] = device->id;
            json["image_formats"] = formatsToJson(device->description);
            if (peaks.contains(device->key()))
                json["measured"] = peaksToJson(peaks[device->key()]);
            devices.push_back(json);
        }
        Json json = propertiesToJson(platform.description.properties);
        json["devices"] = devices;
        json["driver"] = platform.library;
        if (!platform.machine.isEmpty())
            json["machine"] = platform.machine;
        if (!platform.hint().isEmpty())
            json["hint"] = platform.hint();
        platforms.push_back(json);
    }
    const auto problemToJson = [](const DriverProblem& problem) {
        Json json{{"driver", problem.driver}, {"message", problem.message}};
        if (!problem.machine.isEmpty())
            json["machine"] = problem.machine;
        return json;
    };
    return {{"format", reportFormat},
            {"status", "ok"},
            {"platforms", platforms},
            {"driver_problems", jsonArray(list.problems, problemToJson)}};
}

QByteArray DeviceReport::toJsonText() const
{
    return jsonText(toJson(), JsonLayout::Indented);
}

DeviceReport DeviceReport::read(const QString& path)
{
    Json json;
    try {
        json = Json::parse(decodeText(readFile(path, maxReportBytes)).toStdString());
    } catch (const Json::exception& error) {
        throw InputError(phrase("%1 is not JSON: %2", path, QString(error.what()).section("] ", 1)));
    }
    const double format = fromJson(memberOf(json, "format")).number.toDouble();
    if (format > reportFormat)
        throw InputError(
            phrase("%1 has format %2, which is newer than this Kernelpad reads (%3)", path, format, reportFormat));
    if (!memberOf(json, "platforms").is_array() || format < 1)
        throw InputError(phrase("%1 is not a device report; make one with 'kernelpad devices --json'", path));

    DeviceReport report;
    for (const Json& platform : memberOf(json, "platforms")) {
        report.list.platforms.push_back(
            {{propertiesFromJson(platform)}, textOf(platform, "driver"), 0, textOf(platform, "machine")});
        PlatformDescription& description = report.list.platforms.back().description;
        for (const Json& device : memberOf(platform, "devices")) {
            description.devices.push_back(deviceFromJson(device));
            if (const Json& measured = memberOf(device, "measured"); measured.is_object())
                report.peaks[report.list.devices().back().key()] = peaksFromJson(measured);
        }
    }
    for (const Json& problem : memberOf(json, "driver_problems"))
        report.list.problems.push_back(
            {textOf(problem, "driver"), textOf(problem, "message"), false, textOf(problem, "machine")});
    return report;
}

} // namespace kp
