#include "core/jobs/pads/PadEdits.h"

#include "core/data/Files.h"
#include "core/data/formats/DataFile.h"
#include "core/pad/guess/GuessedPad.h"
#include "core/pad/lua/LuaText.h"

#include <QDir>
#include <QRegularExpression>

namespace kp {
namespace {

constexpr std::uint64_t mostInlineNumbers = 32;

/// The kernel that is most likely the launch's own under a new name; null if none has most of its arguments.
const KernelSignature* renamedKernel(const Value& root, const Value& launch, const ProgramInfo& program)
{
    const auto shareBound = [&](const KernelSignature& kernel) {
        const auto isBound = [&](const Argument& argument) {
            return launch["args"][argument.name] || !sectionDeclaring(root, argument.padName()).isEmpty();
        };
        const auto bound = static_cast<double>(std::ranges::count_if(kernel.args, isBound));
        return std::pair(bound / std::max<double>(static_cast<double>(kernel.args.size()), 1), bound);
    };
    const KernelSignature& best = *std::ranges::max_element(program.kernels, {}, shareBound);
    return shareBound(best).first > 0.5 ? &best : nullptr;
}

Value inlineValues(const Array& array)
{
    Value list = Value::ofList({});
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf)
            list.items.push_back(
                Value::ofNumber(*Number::parse(array.type().leaves[leaf].scalar.text(array.at(index, leaf)))));
    }
    return list;
}

} // namespace

void guessAnew(PadEditor& pad, const LaunchGuess& guess)
{
    const Value root = pad.value({});
    const QStringList macros = macroParamsOf(root);
    for (const QString& key : root.keys) {
        if (key != "format" && key != "program" && (key != "params" || macros.isEmpty()))
            pad.remove({key});
    }
    for (const QString& param : pad.value({"params"}).keys) {
        if (!macros.contains(param))
            pad.remove({"params", param});
    }
    addLaunch(pad, guess);
}

const KernelSignature& firstKernel(const QString& padText, const ProgramInfo& program)
{
    const KeyPath sources{"program", "sources"};
    if (!guessNotesIn(padText).contains(sources) || PadEditor(padText).value(sources).items.empty())
        return program.kernels.front();
    const QString own = QFileInfo(PadEditor(padText).value(sources).items.back().text).fileName();
    const auto found = std::ranges::find(program.kernels, own, [&](const KernelSignature& kernel) {
        return QFileInfo(program.mirror->placeOfSymbol(kernel.name).file).fileName();
    });
    return found == program.kernels.end() ? program.kernels.front() : *found;
}

QString followProgram(const QString& text, const ProgramInfo& program, AllowedChange allowed, const GuessSource& guess)
{
    if (program.kernels.empty())
        return text;
    PadEditor pad(text);
    const Value root = pad.value({});
    const std::vector<Value>& launches = root["launch"].items;
    const KernelSignature* own =
        launches.empty() ? nullptr : findNamed(program.kernels, launches.front()["kernel"].text);
    if (allowed == AllowedChange::GuessAnew) {
        guessAnew(pad, guess(own ? *own : firstKernel(text, program), true));
    } else if (launches.empty()) {
        addLaunch(pad, guess(firstKernel(text, program), false));
    } else if (!own && launches.size() == 1 && allowed == AllowedChange::Tidy) {
        if (const KernelSignature* renamed = renamedKernel(root, launches.front(), program))
            pad.set({"launch", "0", "kernel"}, Value::ofText(renamed->name));
        else
            guessAnew(pad, guess(firstKernel(text, program), true));
    }
    if (allowed != AllowedChange::Tidy || root["host"]) // a script may bind arguments itself
        return pad.text();
    for (int index = 0; index < std::ssize(launches); ++index) {
        if (const KernelSignature* kernel =
                findNamed(program.kernels, pad.value({"launch", toText(index), "kernel"}).text))
            completeLaunch(pad, index, *kernel, [&] { return guess(*kernel, false); });
    }
    settleUnboundBuffers(pad, program);
    return pad.text();
}

void settleUnboundBuffers(PadEditor& pad, const ProgramInfo& program)
{
    const Value root = pad.value({});
    QStringList bound;
    for (const Value& launch : root["launch"].items) {
        const KernelSignature* kernel = findNamed(program.kernels, launch["kernel"].text);
        if (!kernel || launch["args"].isList())
            return;
        for (const Argument& argument : kernel->args) {
            const Value& given = launch["args"][launch["args"][argument.name] ? argument.name : argument.padName()];
            for (const NameUse& use : argument.kind() == Argument::Kind::Buffer
                                          ? namesIn(given ? given.text : argument.padName())
                                          : std::vector<NameUse>())
                bound.append(use.name);
        }
    }
    for (const QString& name : root["buffers"].keys) {
        const Value& buffer = root["buffers"][name];
        if (bound.contains(name) || buffer["type"] || buffer["file"] || buffer["parent"])
            continue;
        if (buffer["values"] ||
            pad.text().count(QRegularExpression(phrase(R"(\b%1\b)", QRegularExpression::escape(name)))) > 1)
            pad.set({"buffers", name, "type"}, Value::ofText("float"));
        else
            pad.remove({"buffers", name});
    }
}

void changeKernel(PadEditor& pad, int launch, const KernelSignature& kernel, const ProgramInfo& program,
                  const LaunchGuess& guess)
{
    pinGroupSize(pad);
    setKernelAndSizes(pad, launch, guess);
    completeLaunch(pad, launch, kernel, [&] { return guess; });
    settleUnboundBuffers(pad, program);
}

void keepAsExpected(PadEditor& pad, const QString& padPath, const MemoryResult& memory)
{
    const bool isInline = memory.contents.count() * memory.type->leaves.size() <= mostInlineNumbers;
    const QFileInfo padFile(padPath);
    const QString file = phrase("%1.%2.expected.npy", padFile.fileName().remove(padEnding), memory.name);
    if (!isInline) {
        padFile.dir().mkpath(".");
        writeDataFile(padFile.dir().filePath(file), memory.contents);
    }

    const Value name = Value::ofText(memory.name + " as kept");
    const std::vector<Value> checks = pad.value({"check"}).items;
    const auto earlier = std::ranges::find(checks, name.text, [](const Value& check) { return check["name"].text; });
    const KeyPath check =
        earlier != checks.end() ? KeyPath{"check", toText(earlier - checks.begin())} : pad.appendTable("check");
    pad.set(check + KeyPath{"name"}, name);
    pad.set(check + KeyPath{"of"}, Value::ofText(memory.name));
    pad.set(check + KeyPath{"values"}, isInline ? inlineValues(memory.contents) : Value());
    pad.set(check + KeyPath{"file"}, isInline ? Value() : Value::ofText(file));
}

QString pathForPad(const QString& file, const QString& padPath)
{
    const QString relative = QFileInfo(padPath).dir().relativeFilePath(file);
    const bool sharesOnlyRoot = file.section('/', 1, 1) != padPath.section('/', 1, 1);
    return relative.startsWith("../../../") || (relative.startsWith("../") && sharesOnlyRoot) ? file
           : relative.isEmpty()                                                               ? "."
                                                                                              : relative;
}

void rebasePaths(PadEditor& pad, const QString& oldPath, const QString& newPath, const QMap<QString, QString>& renamed,
                 bool isFirstSaving)
{
    const Value root = pad.value({});
    std::vector<KeyPath> keys{{"program", "sources"}, {"program", "include"}, {"program", "binary"}, {"host", "file"}};
    for (const char* section : {"buffers", "images", "check"}) {
        for (qsizetype index = 0; index < std::ssize(root[section].items); ++index)
            keys.push_back({section, root[section].keys.value(index, toText(index)), "file"});
    }
    const auto rebase = [&](Value& path) {
        const QString file = absolutePath(path.text, QFileInfo(oldPath).path());
        if (path.isText() &&
            (isFirstSaving || absolutePath(path.text, QFileInfo(newPath).path()) != renamed.value(file, file)))
            path.text = pathForPad(renamed.value(file, file), newPath);
    };
    for (const KeyPath& key : keys) {
        const Value& before = valueAt(root, key);
        Value after = before;
        rebase(after);
        std::ranges::for_each(after.items, rebase);
        if (toToml(after) != toToml(before))
            pad.set(key, after, guessNotesIn(pad.text())[key]);
    }
}

} // namespace kp
