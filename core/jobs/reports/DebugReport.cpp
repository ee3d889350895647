#include "core/jobs/reports/DebugReport.h"

#include "core/client/trace/Inspection.h"
#include "core/jobs/reports/JsonWriting.h"

#include <QFileInfo>

namespace kp {
namespace {

Json tracedToJson(const TracedValue& value)
{
    using Shape = ElementType::Shape;
    const ElementType& type = value.type();
    if (const Pointee* pointee = value.pointee()) {
        Json pointer{{"buffer", nullUnless(!pointee->name.isEmpty(), pointee->name)},
                     {"element", nullUnless(!pointee->name.isEmpty(), pointee->element)}};
        if (pointee->byte != 0)
            pointer["byte"] = pointee->byte;
        return pointer;
    }
    if (type.shape == Shape::Scalar)
        return value.isSet() ? toJson(value.number()) : Json();
    if (type.shape == Shape::Vector || type.shape == Shape::Array)
        return jsonArray(type.members, [&](const Member& member) { return tracedToJson(value.part(member)); });
    Json object = Json::object();
    for (const Member& member : type.members)
        object[member.name.toStdString()] = tracedToJson(value.part(member));
    return object;
}

Json stepToJson(const Recording& recording, std::size_t step)
{
    const StepSite& site = recording.siteOf(step);
    Json json{{"file", site.place.file},
              {"line", site.place.line},
              {"column", site.place.column},
              {"function", recording.table().functions[site.function]},
              {"depth", recording.steps()[step].depth},
              {"changes", Json::object()},
              {"writes", Json::array()}};
    for (const Assigned& assigned : assignedBy(recording, step)) {
        if (assigned.kind == Assigned::Kind::Argument || assigned.kind == Assigned::Kind::Variable) {
            json[assigned.kind == Assigned::Kind::Argument ? "arguments" : "changes"][assigned.title.toStdString()] =
                tracedToJson(assigned.value);
            continue;
        }
        Json write{{"buffer", assigned.name}, {"element", assigned.element}, {"value", tracedToJson(assigned.value)}};
        if (!assigned.member.isEmpty())
            write["member"] = assigned.member;
        json[assigned.kind == Assigned::Kind::PadMemory ? "writes" : "local_writes"].push_back(write);
    }
    for (const StepFault& fault : faultsOf(recording, step))
        json["faults"].push_back({{"kind", kindName(fault.kind)}, {"message", fault.message}});
    return json;
}

QString listOf(const std::vector<Assigned>& all, bool wantsArguments)
{
    QStringList texts;
    for (const Assigned& assigned : all) {
        if ((assigned.kind == Assigned::Kind::Argument) == wantsArguments)
            texts.append(assigned.title + " = " + assigned.value.text());
    }
    return texts.join(", ");
}

/// By site.
QStringList sourceTextsOf(const Recording& recording, const FileTexts& files)
{
    constexpr qsizetype longest = 44;
    QMap<QString, QStringList> lines;
    QStringList texts;
    for (const StepSite& site : recording.table().steps) {
        const Place& place = site.place;
        if (!lines.contains(place.file))
            lines[place.file] = QString::fromUtf8(files.value(place.file)).split('\n');
        const QString text = lines[place.file]
                                 .value(place.line - 1)
                                 .mid(place.column - 1, site.endColumn > 0 ? site.endColumn - place.column : -1)
                                 .simplified();
        texts.append(text.size() > longest ? text.left(longest - 1) + u'…' : text);
    }
    return texts;
}

/// A row for each pass, and in it the index of each work-item's value.
struct GroupValues {
    const MemoryResult* memory = nullptr;
    std::vector<std::vector<std::uint64_t>> rows;
    std::vector<WorkItem> items;

    bool has(std::uint64_t index) const
    {
        return index < memory->presence.count() && memory->presence.data()[index] != std::byte{};
    }
};

GroupValues groupValuesOf(const WatchReport& watch, const RunResult& result)
{
    const MemoryResult* table = findNamed(result.memories, watch.tableName());
    GroupValues values{table ? table : findNamed(result.memories, watch.valuesName())};
    if (!values.memory)
        return values;
    const Extent& extent = values.memory->extent;
    values.rows.resize(table ? extent.height() : 1);
    for (std::uint64_t column = 0; column < std::min(watch.local.count(), extent.count()); ++column) {
        const WorkItem item = values.items.emplace_back(watch.itemInColumn(column));
        const auto along = [&](int axis) { return item[axis] - watch.first.item[axis]; };
        for (std::uint64_t row = 0; row < values.rows.size(); ++row)
            values.rows[row].push_back(table ? row * extent.width() + column
                                             : along(0) + extent.width() * (along(1) + extent.height() * along(2)));
    }
    return values;
}

} // namespace

QString assignedText(const Recording& recording, std::size_t step)
{
    return listOf(assignedBy(recording, step), false);
}

Json recordingToJson(const Debugged& debugged)
{
    const Recording& recording = *debugged.outcome.recording;
    Json steps = Json::array();
    for (std::size_t step = 0; step < recording.size(); ++step)
        steps.push_back(stepToJson(recording, step));
    Json report{{"work_item", recording.item().item},
                {"launch", recording.launchName()},
                {"occurrence", recording.item().occurrence},
                {"stop", nullUnless(debugged.stop.has_value(), debugged.stop.value_or(0))},
                {"truncated", recording.isCut()},
                {"step_limit", recording.mostSteps()}};
    report["steps"] = std::move(steps);
    return report;
}

QString recordingToText(const Debugged& debugged, const FileTexts& files)
{
    const Recording& recording = *debugged.outcome.recording;
    const QStringList sources = sourceTextsOf(recording, files);
    QList<QStringList> rows{{"", "Step", "Place", "Code", "Values"}};
    for (std::size_t index = 0; index < recording.size(); ++index) {
        const Recording::Step& step = recording.steps()[index];
        const StepSite& site = recording.siteOf(index);
        const QString indent(2 * static_cast<qsizetype>(step.depth), ' ');
        const std::vector<Assigned> assigned = assignedBy(recording, index);
        if (const QString arguments = listOf(assigned, true); !arguments.isEmpty())
            rows.append({"", "", "", indent + recording.table().functions[site.function] + "()", arguments});
        rows.append({index == debugged.stop ? ">" : "", toText(index + 1),
                     phrase("%1:%2", QFileInfo(site.place.file).fileName(), site.place.line),
                     indent + sources[step.site], listOf(assigned, false)});
        for (const StepFault& fault : faultsOf(recording, index))
            rows.append({"!", "", "", "", fault.message});
    }
    return alignedRows(rows);
}

Json watchesToJson(const RunResult& result)
{
    return jsonArray(result.watches, [&](const WatchReport& watch) {
        const GroupValues values = groupValuesOf(watch, result);
        const auto cell = [&](std::uint64_t index) {
            if (!values.has(index))
                return Json();
            const Array& array = values.memory->contents;
            const std::byte* bytes = array.element(index);
            const std::size_t size = array.type().sizeBytes;
            return tracedToJson({array.typePtr(), std::make_shared<TracedValue::Storage>(TracedValue::Storage{
                                                      {bytes, bytes + size}, std::vector<bool>(size, true)})});
        };
        return Json{{"expression", watch.title},
                    {"file", watch.place.file},
                    {"line", watch.place.line},
                    {"work_items", values.items},
                    {"passes", jsonArray(values.rows, [&](const auto& row) { return jsonArray(row, cell); })},
                    {"truncated", watch.isTableCut}};
    });
}

QString watchesToText(const RunResult& result)
{
    QString text;
    for (const WatchReport& watch : result.watches) {
        const GroupValues values = groupValuesOf(watch, result);
        if (!values.memory) {
            text += phrase("%1 on line %2 was not recorded: %3 can get there.\n\n", watch.title, watch.place.line,
                           counted(watch.runs, "launch"));
            continue;
        }
        QList<QStringList> rows{{"Work-item"}};
        for (std::size_t pass = 0; pass < values.rows.size(); ++pass)
            rows.front().append(phrase("Pass %1", pass + 1));
        for (std::size_t column = 0; column < values.items.size(); ++column) {
            rows.append({workItemText(values.items[column])});
            for (const std::vector<std::uint64_t>& row : values.rows)
                rows.back().append(values.has(row[column]) ? values.memory->contents.elementText(row[column]) : "-");
        }
        text += phrase("%1 on line %2%3:\n", watch.title, watch.place.line,
                       watch.isTableCut ? ", in its first passes" : "") +
                alignedRows(rows);
    }
    return text;
}

} // namespace kp
