#include "tests/support/Suite.h"

#include "core/client/trace/Inspection.h"
#include "core/jobs/debug/Debug.h"

#include <QDir>
#include <QTemporaryDir>

#include <clocale>

namespace kp::test {
namespace {

std::map<QString, QObject* (*)()>& suites()
{
    static std::map<QString, QObject* (*)()> all;
    return all;
}

std::optional<Runner> sharedRunner;

} // namespace

QCoreApplication* (*makeApplication)(int&, char**) = [](int& argc, char** argv) {
    return new QCoreApplication(argc, argv);
};

bool registerSuite(const QMetaObject& type, QObject* (*make)())
{
    return suites().emplace(QString(type.className()).section(':', -1), make).second;
}

QByteArray endlessSource()
{
    QByteArray source = "#define A0 +0\n";
    for (int level = 1; level <= 12; ++level)
        source += phrase("#define A%1 A%2 A%2\n", level, level - 1).toUtf8();
    return source + "#define B A12 A12 A12 A12 A12 A12 A12 A12\n" +
           QByteArray("#if 1 B B B B\n#endif\n").repeated(20'000) + "kernel void k(global int *o) {}";
}

Numbers numbersOf(const Array& array)
{
    Numbers numbers;
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf)
            numbers.append(array.at(index, leaf).toDouble());
    }
    return numbers;
}

Numbers numbersOf(const Outcome& outcome, const QString& memory)
{
    const MemoryResult* found = outcome.result ? findNamed(outcome.result->memories, memory) : nullptr;
    if (!found)
        qWarning() << "no" << memory << "in the result:" << outcome.message;
    return found ? numbersOf(found->contents) : Numbers();
}

QStringList changedMemories(const Outcome& plain, const Outcome& checked)
{
    QStringList changed;
    for (const MemoryResult& memory : plain.result->memories) {
        const Array& other = findNamed(checked.result->memories, memory.name)->contents;
        if (std::memcmp(memory.contents.data(), other.data(), other.sizeBytes()) != 0)
            changed.append(memory.name);
    }
    return changed;
}

QString wrongWriteIn(const Task& task, const RunResult& plain)
{
    const MemoryResult* output = plain.mainOutput();
    if (!output)
        return {};
    const std::uint64_t index = output->extent.count() * 3 / 7;
    const Debugged debugged =
        debug(runner(), task, {TracedRun{.element = PadElement{output->name, {index}}, .mostSteps = 2'000'000}}, {});
    const std::span element(output->contents.element(index), output->type->sizeBytes);
    const bool mayBeUnwritten =
        !output->initialKey.isEmpty() || std::ranges::count(element, std::byte{}) == std::ssize(element);
    if ((mayBeUnwritten && debugged.outcome.message.contains("no work-item wrote")) ||
        debugged.warnings.join(' ').contains("wrote that element too")) {
        qInfo().noquote() << debugged.outcome.message << debugged.warnings;
        return {};
    }
    if (!debugged.stop || !debugged.warnings.isEmpty())
        return debugged.outcome.message + debugged.warnings.join("; ");
    for (const Assigned& store : assignedBy(*debugged.outcome.recording, *debugged.stop)) {
        const qsizetype first = store.member.isEmpty() ? 0 : output->type->leafNames().indexOf(store.member);
        if (store.name != std::get<TracedRun>(debugged.options.mode).element->memory ||
            std::cmp_not_equal(store.element, index) || first < 0)
            continue;
        const std::vector<Member>& parts = store.value.type().members;
        const TracedValue number = parts.empty() ? store.value : store.value.part(parts.front());
        if (!number.type().members.empty())
            continue;
        const Scalar& stored = output->type->leaves[first].scalar;
        const double shown = output->contents.at(index, first).toDouble();
        const double written =
            stored.isNormalized() ? std::clamp(number.number().toDouble(), 0.0, 1.0) : number.number().toDouble();
        const double slack = stored.isNormalized() ? 1 / stored.normalizedOne()
                             : stored.isInteger()  ? 0
                                                   : 1e-3 * std::abs(shown);
        if (std::abs(written - shown) > slack)
            return phrase("%1 = %2, but the run gave %3", store.title, written, shown);
    }
    return {};
}

QString put(const QString& name, const QByteArray& bytes)
{
    QFileInfo(name).dir().mkpath(".");
    writeScratchFile(name, bytes);
    return absolutePath(name);
}

QString projectFile(const QString& path)
{
    return KERNELPAD_SOURCE_DIR "/" + path;
}

QString errorOf(const std::function<void()>& work)
{
    Outcome outcome{.message = "no error"};
    recordFailure(outcome, work);
    return outcome.place.line > 0 ? phrase("line %1: %2", outcome.place.line, outcome.message) : outcome.message;
}

Task taskFor(const QByteArray& code, const QString& body)
{
    put("a.cl", code);
    return {{absolutePath("a.pad.toml"), "[program]\nsources = [\"a.cl\"]\n" + body}, {}, {}, 120};
}

Runner& runner()
{
    return sharedRunner ? *sharedRunner : sharedRunner.emplace();
}

Outcome runPad(const QByteArray& code, const QString& body)
{
    return runner().run(taskFor(code, body));
}

} // namespace kp::test

int main(int argc, char** argv)
{
    using namespace kp::test;
    if (argc < 2 || !suites().contains(argv[1])) {
        for (const auto& [name, make] : suites())
            qInfo().noquote() << name;
        return 2;
    }
    // PoCL alone and settings of their own, whatever the caller's shell has chosen.
    const QTemporaryDir folder;
    QDir::setCurrent(folder.path());
    for (const char* choice : {"OCL_ICD_FILENAMES", "KERNELPAD_DEVICE", "POCL_DEVICES"})
        qunsetenv(choice);
    if (qEnvironmentVariableIsEmpty("KERNELPAD_TEST_DRIVER"))
        qunsetenv("RUSTICL_ENABLE");
    qputenv("OCL_ICD_VENDORS", qEnvironmentVariable("KERNELPAD_TEST_DRIVER", "/etc/OpenCL/vendors/pocl.icd").toUtf8());
    for (const char* home : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(home, folder.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");

    const QString name = argv[1];
    const std::unique_ptr<QCoreApplication> application(makeApplication(argc, argv));
    QCoreApplication::setOrganizationName("kernelpad");
    QCoreApplication::setApplicationName("kernelpad");
    std::setlocale(LC_NUMERIC, "C");
    const int failures =
        QTest::qExec(std::unique_ptr<QObject>(suites()[name]()).get(), QCoreApplication::arguments().mid(1));
    sharedRunner.reset();
    return failures;
}
