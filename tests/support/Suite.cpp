#include "tests/support/Suite.h"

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
    capture(outcome, work);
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
    for (const char* choice : {"OCL_ICD_FILENAMES", "KERNELPAD_DEVICE", "POCL_DEVICES", "RUSTICL_ENABLE"})
        qunsetenv(choice);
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
