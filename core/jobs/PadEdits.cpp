#include "core/jobs/PadEdits.h"

#include "core/data/Files.h"
#include "core/data/formats/DataFile.h"
#include "core/pad/guess/GuessedPad.h"

#include <QDir>

namespace kp {
namespace {

constexpr std::uint64_t mostInlineNumbers = 32;

void guessAnew(PadEditor& pad, const KernelSignature& kernel, const ProgramInfo& program)
{
    for (const QString& key : pad.value({}).keys) {
        if (key != "format" && key != "program")
            pad.remove({key});
    }
    addLaunch(pad, guessLaunch(kernel, program.types, program.source));
}

/// Whether the kernel is more likely the launch's own under a new name than a different one.
bool bindsMostArguments(const Value& root, const Value& launch, const KernelSignature& kernel)
{
    const auto isBound = [&](const Argument& argument) {
        const QString name = argument.padName();
        return launch["args"][argument.name] || root["params"][name] || root["buffers"][name] || root["images"][name];
    };
    return 2 * std::ranges::count_if(kernel.args, isBound) > std::ssize(kernel.args);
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

QString followProgram(const QString& text, const ProgramInfo& program, bool isUntouched)
{
    if (program.kernels.empty())
        return text;
    PadEditor pad(text);
    const Value root = pad.value({});
    const std::vector<Value>& launches = root["launch"].items;
    const KernelSignature* own =
        launches.empty() ? nullptr : findNamed(program.kernels, launches.front()["kernel"].text);
    const KernelSignature& first = own ? *own : program.kernels.front();
    if (isUntouched || launches.empty() ||
        (!own && launches.size() == 1 && !bindsMostArguments(root, launches.front(), first))) {
        if (isUntouched || !launches.empty())
            guessAnew(pad, first, program);
        else
            addLaunch(pad, guessLaunch(first, program.types, program.source));
        return pad.text();
    }
    if (!own && launches.size() == 1)
        pad.set({"launch", "0", "kernel"}, Value::ofText(first.name));
    for (int index = 0; index < std::ssize(launches) && !root["host"]; ++index) { // a script may bind arguments itself
        if (const KernelSignature* kernel =
                findNamed(program.kernels, pad.value({"launch", toText(index), "kernel"}).text))
            completeLaunch(pad, index, *kernel, guessLaunch(*kernel, program.types, program.source));
    }
    return pad.text();
}

void changeKernel(PadEditor& pad, int launch, const KernelSignature& kernel, const ProgramInfo& program,
                  bool isUntouched)
{
    if (isUntouched)
        return guessAnew(pad, kernel, program);
    const LaunchGuess guess = guessLaunch(kernel, program.types, program.source);
    pad.set({"launch", toText(launch), "kernel"}, Value::ofText(kernel.name));
    pad.set({"launch", toText(launch), "global"}, guess.global);
    pad.set({"launch", toText(launch), "local"}, guess.local);
    completeLaunch(pad, launch, kernel, guess);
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
    return relative.startsWith("../../../") ? file : relative.isEmpty() ? "." : relative;
}

void rebasePaths(PadEditor& pad, const QString& oldPath, const QString& newPath, const QMap<QString, QString>& renamed)
{
    const Value root = pad.value({});
    std::vector<KeyPath> keys{{"program", "sources"}, {"program", "include"}, {"program", "binary"}, {"host", "file"}};
    for (const char* section : {"buffers", "images", "check"}) {
        for (qsizetype index = 0; index < std::ssize(root[section].items); ++index)
            keys.push_back({section, root[section].keys.value(index, toText(index)), "file"});
    }
    const auto rebase = [&](Value& path) {
        const QString file = absolutePath(path.text, QFileInfo(oldPath).path());
        if (path.isText() && absolutePath(path.text, QFileInfo(newPath).path()) != renamed.value(file, file))
            path.text = pathForPad(renamed.value(file, file), newPath);
    };
    for (const KeyPath& key : keys) {
        const Value before = pad.value(key);
        Value after = before;
        rebase(after);
        std::ranges::for_each(after.items, rebase);
        if (toToml(after) != toToml(before))
            pad.set(key, after);
    }
}

} // namespace kp
