#include "core/jobs/reports/DeviceSummary.h"

#include "core/jobs/reports/ExtensionNotes.h"

#include <set>

namespace kp {

Property summaryRow(const QString& label, const QString& text)
{
    return {"summary/" + label, "Summary", label, Value::ofText({}), text};
}

std::vector<Property> summaryRows(const Device& device)
{
    const DeviceDescription& description = device.description;
    const auto text = [&](const char* name) {
        return description.properties.text(phrase("CL_DEVICE_%1", name)).simplified();
    };
    QStringList precisions{"float"};
    if (description.extensions().contains("cl_khr_fp16"))
        precisions.prepend("half");
    if (description.extensions().contains("cl_khr_fp64"))
        precisions.append("double");
    const bool hasImages = description.properties.number("CL_DEVICE_IMAGE_SUPPORT");

    std::vector<Property> rows;
    const auto add = [&](const QString& label, const QString& value) { rows.push_back(summaryRow(label, value)); };
    add("Kind", description.isSimulator() ? "simulator"
                : description.isGpu()     ? "GPU"
                : description.isCpu()     ? "CPU"
                                          : "accelerator");
    if (!device.machine.isEmpty())
        add("Machine", device.machine);
    add("Driver", phrase("%1 %2", device.platformName, description.properties.text("CL_DRIVER_VERSION")));
    add("Version", phrase("%1, %2", text("VERSION").section(' ', 0, 1), text("OPENCL_C_VERSION").section(' ', 0, 2)));
    add("Compute", phrase("%1 at %2", counted(description.properties.number("CL_DEVICE_MAX_COMPUTE_UNITS"), "unit"),
                          text("MAX_CLOCK_FREQUENCY")));
    add("Memory", phrase("%1, at most %2 at once", text("GLOBAL_MEM_SIZE"), text("MAX_MEM_ALLOC_SIZE")));
    add("Work-group", phrase("%1 items, %2 local memory", text("MAX_WORK_GROUP_SIZE"), text("LOCAL_MEM_SIZE")));
    add("Precision", precisions.join(", "));
    add("Images", hasImages
                      ? phrase("up to %1×%2", text("IMAGE2D_MAX_WIDTH").section(' ', 0, 0), text("IMAGE2D_MAX_HEIGHT"))
                      : "none");
    if (description.has(Quirk::ResetsOnLongKernels))
        add("Time limit", "a kernel that runs for some seconds can freeze the desktop, and makes the GPU reset");
    if (description.has(Quirk::HidesArgumentTypes))
        add("Note", "this driver does not tell the types of arguments, so pads cannot run on it");
    return rows;
}

std::vector<Property> allRows(const DeviceList& list, const Device& device, const PeakTable& peaks)
{
    std::vector<Property> rows = summaryRows(device);
    const auto append = [&](const std::vector<Property>& more) { rows.insert(rows.end(), more.begin(), more.end()); };
    if (peaks.contains(device.key()))
        append(peakRows(peaks[device.key()]));
    append(device.description.properties.rows);
    append(list.platforms.at(device.listedPlatform).description.properties.rows);
    for (const auto& [group, names] : {std::pair{"Extensions", device.description.extensions()},
                                       {"OpenCL C features", device.description.features()}}) {
        for (const QString& name : std::set(names.begin(), names.end()))
            rows.push_back({name, group, name, Value::ofText({}),
                            extensionNote(name).isEmpty() ? "present" : extensionNote(name)});
    }
    return rows;
}

QString rawText(const Property& row)
{
    if (row.value.isText())
        return row.value.text;
    return row.value.kind == Value::Kind::Boolean ? (row.value.number.bits() ? "CL_TRUE" : "CL_FALSE")
                                                  : toToml(row.value);
}

} // namespace kp
