#include "core/jobs/debug/Checked.h"
#include "tests/support/Suite.h"

#include <QRandomGenerator>

namespace kp::test {

/// Makes small kernels at random, each without and with one fault. Where Oclgrind is installed, it judges which are
/// faulty, and what the others give. KERNELPAD_SEED and KERNELPAD_ROUNDS choose other and more kernels.
class PlantedFaultTest : public QObject {
    Q_OBJECT

    /// A few statements, which read and change `v`. "«right|wrong»" is where a fault can be planted, and each "#" a
    /// random number from 1 to 7.
    static const QStringList& steps()
    {
        static const QStringList all{
            "v += a[«(i + #) % 32|i + #»];",
            "{ global const int *p = v % 2 ? a : a + #; v += p[«i % 24|i - 8»]; }",
            "v += vload2(«i % 16|i % 17», a).y;",
            "v += get(a + #, «i % 25|i + 1»);",
            "{ int few[4] = {#, #, #, #}; v += few[«i % 4|i % 5»]; }",
            "v += table[«l % 3|l % 4»];",
            "for (int n = 0; n «<|<=» 32; n += 4) v += a[n] % #;",
            "t[l] = v; barrier(LOCAL); v += t[«7 - l|8 - l»]; barrier(LOCAL);",
            "t[l] = v + l; «barrier(LOCAL);|» v += t[(l + #) % 8]; barrier(LOCAL);",
            "t[l] = v; barrier(LOCAL); v += t[(l + #) % 8]; «barrier(LOCAL);|» t[l] = v + 1; barrier(LOCAL);",
            ("t[l] = v; barrier(LOCAL); for (int s = 4; s > 0; s /= 2) { if (l < s) t[l] += t[l + s] + 1; "
             "«barrier(LOCAL);|» } barrier(LOCAL); v += t[0]; barrier(LOCAL);"),
            "g[i] = v + 1; barrier(«GLOBAL|LOCAL»); v += g[i ^ 1]; barrier(GLOBAL);",
            "g[i] = v + 1; barrier(GLOBAL); v += g[«i ^ #|i ^ 8»]; barrier(GLOBAL);",
            "«atomic_add(sum, #)|*sum += #»;",
            "if («l == #|1») g[32 + get_group_id(0)] = i + 1; barrier(GLOBAL);",
            "if («get_group_id(0)|l» % 2) { t[l] = v; barrier(LOCAL); v += t[l]; barrier(LOCAL); }",
            "for (int n = 0; n < 1 + «get_group_id(0)|l» % 3; n++) { v += n; barrier(LOCAL); }",
            "if («get_group_id(0) == 3|i > 28») return; barrier(LOCAL);",
            "{ int x«  = #|»; if (l != #) x = l; v += x; }",
            "{ int few[4]; for (int n = 0; n < «4|3»; n++) few[n] = n; v += few[i % 4]; }",
            "if («1|l != #») u[@][l] = v; barrier(LOCAL); v += u[@][7 - l];",
            ("{ event_t e = async_work_group_copy(t, a + #, «8|9», 0); wait_group_events(1, &e); v += t[l]; "
             "barrier(LOCAL); }")};
        return all;
    }

    /// `faulty` is the index of the step with the fault, or -1.
    static QString kernelOf(const QString& name, const QStringList& chosen, qsizetype faulty)
    {
        static const QRegularExpression choice(R"(«([^|]*)\|([^»]*)»)");
        QString text = phrase("kernel void %1(global const int *a, global int *g, global int *sum, global int *o) {\n"
                              "int i = get_global_id(0), l = get_local_id(0), v = i; local int t[8], u[4][8];\n",
                              name);
        for (qsizetype index = 0; index < chosen.size(); ++index)
            text +=
                QString(chosen[index]).replace(choice, index == faulty ? "\\2" : "\\1").replace('@', toText(index)) +
                " o[i] = v;\n";
        return text + "}\n";
    }

    static QStringList randomSteps(QRandomGenerator& random)
    {
        QStringList chosen;
        while (chosen.size() < 4) {
            QString step = steps()[random.bounded(steps().size())];
            while (step.contains('#'))
                step.replace(step.indexOf('#'), 1, toText(random.bounded(1, 8)));
            chosen.append(step);
        }
        return chosen;
    }

    static Task taskWith(const QString& kernel)
    {
        return taskFor("#define LOCAL CLK_LOCAL_MEM_FENCE\n#define GLOBAL CLK_GLOBAL_MEM_FENCE\nconstant int table[3] "
                       "= {4, 5, 6};\n"
                       "int get(global const int *p, int n) { return p[n]; }\n" +
                           kernel.toUtf8(),
                       "[buffers.a]\nsize = 32\nfill = 'i'\n[buffers.g]\nsize = 36\nfill = 0\n[buffers.sum]\nsize = "
                       "1\nfill = 0\n[buffers.o]\nsize = 32\n"
                       "fill = 0\n[[launch]]\nkernel = 'k'\nglobal = 32\nlocal = 8\n");
    }

private slots:
    void sanitizeAgreesWithOclgrind()
    {
        const bool hasJudge = QFile::exists(oclgrindLibrary);
        Runner simulator(oclgrindWithItsChecks());
        const int first = qEnvironmentVariableIntValue("KERNELPAD_SEED");
        const int count = qEnvironmentVariable("KERNELPAD_ROUNDS", "12").toInt();
        QString wrong;
        for (int seed = first; seed < first + count; ++seed) {
            QRandomGenerator random(seed);
            const QStringList chosen = randomSteps(random);
            for (const qsizetype faulty : {qsizetype{-1}, random.bounded(chosen.size())}) {
                const QString kernel = kernelOf("k", chosen, faulty);
                const Task task = taskWith(kernel);
                const Outcome ours = runChecked(runner(), task, {}, {.sanitizes = true}, {});
                const Outcome judged = hasJudge ? simulator.run(task) : Outcome();
                const bool isFaulty = hasJudge ? judged.driverErrors.contains("Kernel:") : faulty >= 0;
                const bool hasRightValues =
                    isFaulty || !hasJudge || !ours.result || changedMemories(judged, ours).isEmpty();
                if (ours.status != (isFaulty ? Status::Findings : Status::Ok) || !hasRightValues)
                    wrong += phrase("\nseed %1, fault in step %2: %3\n%4%5", seed, faulty, ours.message, kernel,
                                    judged.driverErrors.left(300));
            }
        }
        if (!wrong.isEmpty())
            qInfo().noquote() << wrong;
        QVERIFY(wrong.isEmpty());
    }
};

KP_SUITE(PlantedFaultTest)

} // namespace kp::test

#include "PlantedFaultTest.moc"
