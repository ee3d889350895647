#pragma once

#include <QObject>

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

namespace kp {

/// Does blocking work for the thread that owns it, one job at a time. Jobs are numbered: a new one replaces a waiting
/// one of its kind, and an answer that has become stale is dropped. Destroying it stops the work and waits.
class JobThread {
public:
    /// What happens to a job of the same kind that has already begun.
    enum class Running {
        Deliver, ///< it ends and is answered, so that a stream of requests still gives a stream of results
        Drop,    ///< it ends, and its answer is dropped
        /// Its answer is dropped, and it is told to stop once it has run for 2 s. For work that may hang, but whose
        /// stopping costs more than waiting usually does.
        StopIfSlow,
        Stop, ///< it is told to stop, and its answer is dropped
    };

    /// Called on the owner's thread, in place of `done`, for work of any JobThread that has thrown.
    static inline std::function<void(const QString& message)> onFailure;

    JobThread();
    ~JobThread() { shutDown(); }

    /// `work(stop_token)` runs on the job thread. `done` gets its result on the owner's thread.
    template <class Work, class Done>
    void submit(int kind, Running running, Work work, Done done)
    {
        enqueue(kind, running, [work, done](const std::stop_token& stop) -> std::function<void()> {
            return [result = work(stop), done] { done(result); };
        });
    }

    /// Forgets a waiting job of the kind, and tells a running one to stop. That one is still answered.
    void stop(int kind);
    /// Forgets all jobs of the kind: none of them is answered.
    void discard(int kind, Running running);
    /// Whether an answer of the kind is still to come.
    bool isBusy(int kind) const;
    /// Waits until all jobs are done, and delivers their answers.
    void finish();
    /// Stops the work and waits for it. No job runs and no answer comes after that.
    void shutDown();
    /// For a job: calls the function on the owner's thread.
    void post(const std::function<void()>& function);

private:
    using Body = std::function<std::function<void()>(const std::stop_token&)>;
    struct Job {
        int kind = -1;
        std::uint64_t number = 0;
        Body body;
    };

    void enqueue(int kind, Running running, Body body);
    void forgetWaiting(int kind);
    void stopWhenSlow(int kind);
    void work(const std::stop_token& quit);

    /// Calls one posted function for each event. They pass through a lock of ours, which ThreadSanitizer can see.
    struct Receiver : QObject {
        void customEvent(QEvent* event) override;

        std::mutex mutex;
        std::deque<std::function<void()>> posted;
    };

    Receiver m_receiver;
    std::uint64_t m_lastNumber = 0;
    std::map<std::uint64_t, int> m_expected; // the kinds of the jobs whose answers count; the owner's alone

    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::deque<Job> m_waiting;
    int m_runningKind = -1;
    std::chrono::steady_clock::time_point m_runningSince;
    std::stop_source m_runningStop;
    std::jthread m_thread;
};

} // namespace kp
