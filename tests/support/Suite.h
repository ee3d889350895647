#pragma once

#include "core/data/Files.h"
#include "core/jobs/OpenPad.h"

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
    QVERIFY2((outcome).status == Status::wanted, qPrintable(statusName((outcome).status) + ": " + (outcome).message))

using Numbers = QList<double>;
Numbers numbersOf(const Array& array);
Numbers numbersOf(const Outcome& outcome, const QString& memory);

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
