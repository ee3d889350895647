#pragma once

#include "core/data/Files.h"
#include "core/jobs/pads/OpenPad.h"

#include <QTest>

namespace kp::test {

/// Makes a test class known to main(), which runs the one that its first argument names.
bool registerSuite(const QMetaObject& type, QObject* (*make)());
#define KP_SUITE(Class)                                                                                                \
    const bool is##Class##Registered = registerSuite(Class::staticMetaObject, []() -> QObject* { return new (Class); });

/// The window's tests replace this with one that makes a QApplication.
extern QCoreApplication* (*makeApplication)(int& argc, char** argv);

#define KP_CONTAINS(text, part)                                                                                        \
    do {                                                                                                               \
        const auto& searched = QString(text);                                                                          \
        QVERIFY2(searched.contains(part), qPrintable(searched));                                                       \
    } while (false)
#define KP_STATUS(outcome, wanted)                                                                                     \
    do {                                                                                                               \
        const Outcome& judged = (outcome);                                                                             \
        QVERIFY2(judged.status == Status::wanted, qPrintable(statusName(judged.status) + ": " + judged.message));      \
    } while (false)

/// Not every distribution has Oclgrind.
inline const QString oclgrindLibrary = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
#define KP_NEEDS_OCLGRIND()                                                                                            \
    do {                                                                                                               \
        if (!QFile::exists(oclgrindLibrary))                                                                           \
            QSKIP("Oclgrind is not installed");                                                                        \
    } while (false)

/// It writes its reports to standard error.
inline DriverSetup oclgrindWithItsChecks()
{
    return {
        std::vector<Driver>{{oclgrindLibrary, oclgrindLibrary}},
        {{"OCLGRIND_DATA_RACES", "1"}, {"OCLGRIND_UNINITIALIZED", "1"}, {"OCLGRIND_BUILD_OPTIONS", "-cl-opt-disable"}}};
}

/// A source that keeps a compiler's preprocessor busy for minutes.
QByteArray endlessSource();

using Numbers = QList<double>;
Numbers numbersOf(const Array& array);
Numbers numbersOf(const Outcome& outcome, const QString& memory);
/// Those whose bits differ between two results of one pad.
QStringList changedMemories(const Outcome& plain, const Outcome& checked);

/// Records the writer of an element of the plain result's main output, and says what differs from that result. Empty if
/// nothing does, or if the element has no one writer.
QString wrongWriteIn(const Task& task, const RunResult& plain);

/// Into the working directory, which is a fresh one for each suite. Gives the absolute path.
QString put(const QString& name, const QByteArray& bytes);
/// A file of the project, by its path from the top.
QString projectFile(const QString& path);
/// The message of the InputError that `work` throws, after its line; "no error" if it throws none.
QString errorOf(const std::function<void()>& work);

/// Writes a.cl, and gives a task for a pad with that source, and with `body` after `sources` in its [program].
Task taskFor(const QByteArray& code, const QString& body);
/// One for the whole suite, so that its engine stays warm.
Runner& runner();
Outcome runPad(const QByteArray& code, const QString& body);

inline const QByteArray squareKernel = "kernel void square(global const float *x, global float *y, int n) {\n"
                                       "  int i = get_global_id(0);\n  if (i < n) y[i] = x[i] * x[i];\n}\n";
inline const QString squarePad =
    "[params]\nn = 4\n[buffers.x]\nvalues = [1, 2, 3, 4.5]\n[buffers.y]\nsize = \"x.count\"\n"
    "[[launch]]\nkernel = \"square\"\nglobal = \"round_up(n, 8)\"\nlocal = 8\n";
/// Launches `k` once, with a buffer `o` of one element.
inline const QString oneElementPad = "[buffers.o]\nsize = 1\n[[launch]]\nkernel = \"k\"\nglobal = 1\n";

} // namespace kp::test
