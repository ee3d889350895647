#include "tests/support/Suite.h"

namespace kp::test {

class PipelineTest : public QObject {
    Q_OBJECT

    static Outcome runScript(const QString& script)
    {
        return runPad("kernel void add(global int *a, int by) { a[get_global_id(0)] += by; }",
                      "[host]\nscript = \"\"\"\n" + script +
                          "\"\"\"\n"
                          "[params]\n"
                          "by = 1\n"
                          "[buffers]\n"
                          "a = { size = [3, 2], fill = 'i' }\n"
                          "b = { type = 'int', values = [10, 20] }\n"
                          "v = { type = 'float2', size = 2 }\n"
                          "whole = { type = 'int', size = 256 }\n"
                          "part = { parent = 'whole', offset = 128, size = 2 }\n"
                          "[images]\n"
                          "picture = { size = [2, 2], format = 'R signed_int32' }\n"
                          "[[launch]]\n"
                          "kernel = 'add'\n"
                          "global = 'a.count'\n");
    }

private slots:
    void scriptsMoveData_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<Numbers>("a");
        const auto row = [](const char* script, const Numbers& a) { QTest::newRow(script) << script << a; };
        row("for t = 1, 3 do run('add', { by = t }) end", {6, 7, 8, 9, 10, 11});
        row("repeat run('add') until a[0] == 4", {4, 5, 6, 7, 8, 9});
        row("a[1] = 50 run('add') a[2] = a[1] + 1", {1, 51, 52, 4, 5, 6});
        row("swap(a, b) run('add')", {11, 21});
        row("for name in pairs(mouse) do a[({x = 0, y = 1, down = 2})[name]] = 9 end", {9, 9, 9, 3, 4, 5});
        row("for i, n in ipairs(b) do a[i] = n end for i, n in ipairs({7}) do a[i + 1] = n end", {10, 20, 7, 3, 4, 5});
        row("v[0] = {8, 9} for i, n in pairs(v[0]) do a[i] = n end for _, n in pairs({k = 7}) do a[5] = n end",
            {8, 9, 2, 3, 4, 7});
        row("run('add', { a = b }) copy(b, a, { to = 3 })", {0, 1, 2, 11, 21, 5});
        row("fill(a, 7) fill(b, 'i') copy(b, a)", {0, 1, 7, 7, 7, 7});
        row("copy(a, a, { to = 1, size = 5 })", {0, 0, 1, 2, 3, 4});
        row("copy(a, picture, { from = {1, 0}, size = {2, 2} }) copy(picture, a, { size = {2, 1}, from = {0, 1} })",
            {4, 5, 2, 3, 4, 5});
        row("v[1] = {8, 9} local old = v[1] v[1].x = 1 a[0] = old.x a[1] = v[1].x a[2] = v[1][1]", {8, 1, 9, 3, 4, 5});
        row("run('add', { a = part }) a[0] = whole[128] + whole.initial[128] + whole[127]", {1, 1, 2, 3, 4, 5});
    }

    void scriptsMoveData()
    {
        QFETCH(QString, script);
        QFETCH(Numbers, a);
        QCOMPARE(numbersOf(runScript(script), "a"), a);
    }

    void scriptErrorsGiveTheirLineInThePad_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("message");
        for (const auto& [script, message] : {std::pair{"io.open('x', 'w')", "'io' is not available"},
                                              {"load('return 1')", "not available"},
                                              {"a[6] = 1", "index 6 is outside 'a'"},
                                              {"run('ad')", "did you mean 'add'?"},
                                              {"x = = 1", "unexpected symbol"},
                                              {"print(bye)", "unknown name 'bye'"},
                                              {"swap(a, v)", "equal types"},
                                              {"swap(a, whole)", "sub-buffer"},
                                              {"copy(a, b)", "do not fit"},
                                              {"error('mine')", "mine"}})
            QTest::newRow(script) << script << message;
    }

    void scriptErrorsGiveTheirLineInThePad()
    {
        QFETCH(QString, script);
        QFETCH(QString, message);
        const Outcome outcome = runScript("print('before', 1.5)\n" + script);
        KP_STATUS(outcome, BadInput);
        KP_CONTAINS(outcome.message, message);
        QCOMPARE(outcome.place.line, 6);
        QVERIFY(script.contains("= =") || outcome.printed == "before\t1.5\n");
    }

    void aScriptsMemoryIsCapped()
    {
        KP_CONTAINS(runScript("local s = 'x' while true do s = s .. s end").message, "at most 256 MiB");
    }

    void aLoopIsNotWaitedForLaunchByLaunch()
    {
        const Outcome outcome = runScript("for t = 1, 500 do run('add') end");
        QCOMPARE(numbersOf(outcome, "a")[0], 500);
        std::vector<CommandEvent> events = outcome.result->events;
        std::erase_if(events, [](const CommandEvent& event) { return event.command != CommandKind::Kernel; });
        QCOMPARE(events.size(), 500U);
        const auto overlaps = [](const CommandEvent& one, const CommandEvent& next) {
            return next.timesNs->front() < one.timesNs->back();
        };
        QVERIFY(std::ranges::adjacent_find(events, overlaps) != events.end());
    }

    void framesKeepOnlyWhatAsksForIt()
    {
        const Task task = taskFor(
            "kernel void k(global int *o, global int *fresh, int frame) { o[0] += frame; fresh[0]++; }",
            "[buffers.fresh]\nsize = 1\n" + QString(oneElementPad).replace("size = 1", "size = 1\nkeep = true"));
        for (int round = 0; round < 2; ++round) {
            const Outcome outcome = runner().run(task, {.frames = 5});
            QCOMPARE(numbersOf(outcome, "o") + numbersOf(outcome, "fresh"), Numbers({10, 1}));
        }
    }
};

KP_SUITE(PipelineTest)

} // namespace kp::test

#include "PipelineTest.moc"
