#include "core/jobs/reports/CompiledReport.h"

#include "core/jobs/reports/JsonWriting.h"

#include <QFileInfo>

namespace kp {

Json compiledToJson(const Compiled& compiled)
{
    const auto told = [](std::optional<std::uint64_t> figure) { return figure ? Json(*figure) : Json(); };
    const auto kernelToJson = [&](const Compiled::Kernel& kernel) {
        return Json{{"name", kernel.name},
                    {"registers", told(kernel.registers)},
                    {"spill_bytes", told(kernel.spillBytes)},
                    {"local_memory_bytes", told(kernel.localBytes)},
                    {"private_memory_bytes", told(kernel.privateBytes)},
                    {"remark", kernel.remark}};
    };
    const auto lineToJson = [](const ListingLine& line) {
        Json json{{"text", line.text},
                  {"file", nullUnless(line.place.isKnown(), line.place.file)},
                  {"line", nullUnless(line.place.isKnown(), line.place.line)}};
        if (line.change != ListingLine::Change::None)
            json["change"] = line.change == ListingLine::Change::Added ? "added" : "removed";
        return json;
    };
    return {{"form", compiled.form},
            {"kernels", jsonArray(compiled.kernels, kernelToJson)},
            {"lines", jsonArray(compiled.listing, lineToJson)}};
}

QList<QStringList> compiledTable(const Compiled& compiled)
{
    const auto number = [](std::optional<std::uint64_t> figure) { return figure ? toText(*figure) : "not told"; };
    const auto bytes = [](std::optional<std::uint64_t> figure) { return figure ? bytesText(*figure) : "not told"; };
    QList<QStringList> rows{{"Kernel", "Registers", "Spilled", "Local", "Private", "Largest group", ""}};
    for (const Compiled::Kernel& kernel : compiled.kernels)
        rows.append({kernel.name, number(kernel.registers), bytes(kernel.spillBytes), bytes(kernel.localBytes),
                     bytes(kernel.privateBytes), number(kernel.largestGroup), kernel.remark});
    for (qsizetype column = rows.front().size() - 1; column > 0; --column) {
        const auto isBlank = [&](const QStringList& row) { return row[column].isEmpty() || row[column] == "not told"; };
        if (std::all_of(rows.begin() + 1, rows.end(), isBlank))
            std::ranges::for_each(rows, [&](QStringList& row) { row.removeAt(column); });
    }
    return rows;
}

QString compiledToText(const Compiled& compiled)
{
    QString text = alignedRows(compiledTable(compiled)) + compiled.form + ".\n";
    Place last;
    for (const ListingLine& line : compiled.listing) {
        if (line.place.isKnown() && std::exchange(last, line.place) != line.place)
            text += phrase("  // %1:%2\n", QFileInfo(line.place.file).fileName(), line.place.line);
        text += std::array{"  ", "+ ", "- "}[static_cast<int>(line.change)] + line.text + '\n';
    }
    return text;
}

} // namespace kp
