#include "app/RunOutputs.h"

#include "core/data/Files.h"
#include "core/data/formats/DataFile.h"
#include "core/jobs/reports/MeasureReports.h"
#include "core/jobs/reports/RunReport.h"
#include "core/pad/lua/LuaText.h"

namespace kp {
namespace {

QString contentsText(const QString& name, const Array& array)
{
    const std::uint64_t perLine = array.extent().dimensions > 1 ? array.extent().width() : 8;
    QString text = name + ":\n";
    for (std::uint64_t index = 0; index < array.count(); ++index)
        text += array.elementText(index) + ((index + 1) % perLine == 0 || index + 1 == array.count() ? '\n' : ' ');
    return text + '\n';
}

} // namespace

QList<QCommandLineOption> RunOutputs::options()
{
    return {{"save", "Writes final contents; the ending chooses the format.", "NAME=FILE"},
            {"print", "Prints final contents.", "NAME"},
            {"trace", "Writes the commands' times in Chrome's trace format.", "FILE"}};
}

RunOutputs::RunOutputs(Invocation& call, const Task& task) : m_call(call), m_wanted(call.parser.values("print"))
{
    QMap<QString, QString> savedIn;
    for (const auto& [name, file] : call.pairs("save")) {
        const QString path = absolutePath(file);
        if (savedIn.value(path, name) != name && !path.startsWith("/dev/"))
            throw InputError(phrase("--save gives %1 to both '%2' and '%3'; each needs a file of its own", file,
                                    savedIn[path], name));
        savedIn[path] = name;
        m_wanted.append(name);
    }
    const QStringList known = namesOf(task.pad.read().memories);
    for (QString& name : m_wanted) {
        name = padNameFor(name);
        if (!known.contains(name))
            throw InputError(phrase("the pad has no buffer or image '%1'%2", name, suggestion(name, known)));
    }
}

void RunOutputs::deliver() const
{
    const auto result = m_call.outcome.result;
    if (!result)
        return;
    const auto contentsOf = [&](const QString& name) {
        return findNamed(result->memories, padNameFor(name))->contents;
    };
    Json data = Json::object();
    QString text;
    for (const QString& name : m_call.parser.values("print")) {
        if (m_call.wantsJson)
            data[name.toStdString()] = scalarsToJson(contentsOf(name));
        else
            text += contentsText(name, contentsOf(name));
    }
    m_call.extraJson["data"] = std::move(data);
    m_call.text.prepend(text);
    for (const auto& [name, file] : m_call.pairs("save"))
        writeDataFile(file, contentsOf(name), name);
    for (const QString& file : m_call.parser.values("trace"))
        writeFile(file, chromeTrace(*result));
}

} // namespace kp
