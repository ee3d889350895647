#include "ui/session/Scheduler.h"
#include "tests/support/Suite.h"

namespace kp::test {

class SchedulerTest : public QObject {
    Q_OBJECT

    using Running = JobThread::Running;
    using Work = Scheduler::Work;
    using FollowUp = Scheduler::FollowUp;

    static Scheduler::Clock::time_point at(int milliseconds)
    {
        return Scheduler::Clock::time_point(std::chrono::milliseconds(milliseconds));
    }

private slots:
    void liveRunsOnlyFromTheFirstRunUntilSomethingGoesWrong()
    {
        Scheduler scheduler;
        scheduler.setLive(true);
        QCOMPARE(scheduler.afterEdits(false), FollowUp::Build);
        for (const Status status : {Status::Crashed, Status::Stopped, Status::NoDevice}) {
            scheduler.plan(Work::Run, Cause::User, 1, false, at(0));
            scheduler.noteAnswer(Status::BuildFailed, at(1));
            QCOMPARE(scheduler.afterEdits(false), FollowUp::Run);
            QCOMPARE(scheduler.afterEdits(true), FollowUp::Build);
            scheduler.noteAnswer(status, at(2));
            QCOMPARE(scheduler.afterEdits(false), FollowUp::Build);
        }
    }

    void onlyTypingIsWaitedFor()
    {
        Scheduler scheduler;
        QCOMPARE(scheduler.delayAfterEdit(false), Scheduler::typingPause);
        scheduler.setAnimating(true);
        QCOMPARE(scheduler.delayAfterEdit(false).count(), 0);
        QCOMPARE(scheduler.delayAfterEdit(true), Scheduler::typingPause);
        QCOMPARE(scheduler.afterEdits(false), FollowUp::NextFrame);
        scheduler.plan(Work::Run, Cause::Frame, 1, false, at(0));
        QVERIFY(!scheduler.mayRunUnasked());
    }

    void aRunIsWaitedForUntilItSeemsStuck()
    {
        Scheduler scheduler;
        QVERIFY(!scheduler.plan(Work::Run, Cause::User, 1, false, at(0)).watchesForHang);
        const Scheduler::Plan soon = scheduler.plan(Work::Run, Cause::Edit, 2, true, at(1500));
        QVERIFY(soon.run == Running::Deliver && soon.watchesForHang);
        QVERIFY(scheduler.plan(Work::Run, Cause::Edit, 3, true, at(2100)).run == Running::Stop);
        QVERIFY(scheduler.plan(Work::Run, Cause::Edit, 4, true, at(2200)).run == Running::Deliver);
        scheduler.noteAnswer(Status::Ok, at(4000));
        QVERIFY(scheduler.plan(Work::Run, Cause::Edit, 5, true, at(5000)).run == Running::Deliver);
    }

    void aBuildDisturbsNoRunAndAToolEndsThem()
    {
        Scheduler scheduler;
        const Scheduler::Plan build = scheduler.plan(Work::Build, Cause::Edit, 1, true, at(9000));
        QVERIFY(!build.run && !build.stopsTool);
        const Scheduler::Plan tool = scheduler.plan(Work::Tool, Cause::Tool, 1, true, at(9000));
        QVERIFY(tool.run == Running::Stop && tool.stopsTool && tool.build == Running::Drop);
        QVERIFY(scheduler.plan(Work::Run, Cause::User, 2, false, at(9000)).build == Running::StopIfSlow);
    }
};

KP_SUITE(SchedulerTest)

} // namespace kp::test

#include "SchedulerTest.moc"
