#include "core/jobs/devices/PeakStore.h"

#include "core/jobs/reports/JsonWriting.h"

#include <QSettings>

namespace kp {
namespace {

struct PeakField {
    const char* key;
    const char* label;
    const char* unit; ///< null for a time
    double Peaks::*value;
};

constexpr std::array peakFields{
    PeakField{"memory_gb_per_s", "Memory bandwidth", "GB/s", &Peaks::memoryGbPerS},
    PeakField{"float_gflop_per_s", "Float rate", "GFLOP/s", &Peaks::floatGflopPerS},
    PeakField{"double_gflop_per_s", "Double rate", "GFLOP/s", &Peaks::doubleGflopPerS},
    PeakField{"write_gb_per_s", "Host to device", "GB/s", &Peaks::writeGbPerS},
    PeakField{"read_gb_per_s", "Device to host", "GB/s", &Peaks::readGbPerS},
    PeakField{"launch_latency_ns", "Launch latency", nullptr, &Peaks::launchLatencyNs},
};

} // namespace

PeakTable storedPeaks()
{
    QSettings settings;
    settings.beginGroup("peaks");
    PeakTable table;
    for (const QString& key : settings.childKeys())
        table[QString::fromUtf8(QByteArray::fromPercentEncoding(key.toUtf8()))] =
            peaksFromJson(Json::parse(settings.value(key).toString().toStdString(), nullptr, false));
    return table;
}

void storePeaks(const Device& device, const Peaks& peaks)
{
    QSettings().setValue("peaks/" + device.key().toUtf8().toPercentEncoding(),
                         QString::fromUtf8(jsonText(peaksToJson(peaks)).trimmed()));
}

Json peaksToJson(const Peaks& peaks)
{
    Json json;
    for (const PeakField& field : peakFields)
        json[field.key] = nullUnless(peaks.*field.value > 0, peaks.*field.value);
    return json;
}

Peaks peaksFromJson(const Json& json)
{
    Peaks peaks;
    for (const PeakField& field : peakFields)
        peaks.*field.value = fromJson(memberOf(json, field.key)).number.toDouble();
    return peaks;
}

std::vector<Property> peakRows(const Peaks& peaks)
{
    std::vector<Property> rows;
    for (const PeakField& field : peakFields) {
        const double value = peaks.*field.value;
        const QString text = !field.unit
                                 ? durationText(value)
                                 : phrase("%1 %2", QString::number(value, 'f', value < 100 ? 1 : 0), field.unit);
        rows.push_back({field.key, "Measured", field.label, Value::ofNumber(std::round(value * 100) / 100),
                        value > 0 ? text : "not available"});
    }
    return rows;
}

} // namespace kp
