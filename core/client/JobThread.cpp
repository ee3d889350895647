#include "core/client/JobThread.h"

#include "core/protocol/Attempt.h"

#include <QCoreApplication>
#include <QTimer>

#include <algorithm>

namespace kp {

JobThread::JobThread() : m_thread([this](const std::stop_token& quit) { work(quit); }) {}

void JobThread::shutDown()
{
    {
        const std::lock_guard lock(m_mutex);
        m_waiting.clear();
        m_runningStop.request_stop();
    }
    m_thread = {};
    m_expected.clear();
    QCoreApplication::removePostedEvents(&m_receiver);
    m_receiver.posted.clear();
}

void JobThread::finish()
{
    {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, [this] { return m_waiting.empty() && m_runningKind < 0; });
    }
    QCoreApplication::sendPostedEvents(&m_receiver);
}

void JobThread::stopWhenSlow(int kind)
{
    using namespace std::chrono;
    constexpr milliseconds patience = 2s;
    const std::lock_guard lock(m_mutex);
    if (m_runningKind != kind)
        return;
    const milliseconds left = patience - duration_cast<milliseconds>(steady_clock::now() - m_runningSince);
    QTimer::singleShot(std::max(left, 0ms), &m_receiver, [stop = m_runningStop]() mutable { stop.request_stop(); });
}

void JobThread::forgetWaiting(int kind)
{
    const auto waiting = std::ranges::find(m_waiting, kind, &Job::kind);
    if (waiting != m_waiting.end()) {
        m_expected.erase(waiting->number);
        m_waiting.erase(waiting);
    }
}

void JobThread::stop(int kind)
{
    const std::lock_guard lock(m_mutex);
    forgetWaiting(kind);
    if (m_runningKind == kind)
        m_runningStop.request_stop();
}

void JobThread::discard(int kind, Running running)
{
    if (running == Running::Stop)
        stop(kind);
    if (running == Running::StopIfSlow)
        stopWhenSlow(kind);
    const std::lock_guard lock(m_mutex);
    forgetWaiting(kind);
    if (running != Running::Deliver)
        std::erase_if(m_expected, [&](const auto& entry) { return entry.second == kind; });
}

void JobThread::enqueue(int kind, Running running, Body body)
{
    discard(kind, running);
    m_expected[++m_lastNumber] = kind;
    const std::lock_guard lock(m_mutex);
    m_waiting.push_back({kind, m_lastNumber, std::move(body)});
    m_wake.notify_all();
}

bool JobThread::isBusy(int kind) const
{
    return std::ranges::any_of(m_expected, [&](const auto& entry) { return entry.second == kind; });
}

void JobThread::post(const std::function<void()>& function)
{
    const std::lock_guard lock(m_receiver.mutex);
    m_receiver.posted.push_back(function);
    QCoreApplication::postEvent(&m_receiver, new QEvent(QEvent::User));
}

void JobThread::Receiver::customEvent(QEvent*)
{
    std::unique_lock lock(mutex);
    const std::function<void()> function = std::move(posted.front());
    posted.pop_front();
    lock.unlock();
    function();
}

void JobThread::work(const std::stop_token& quit)
{
    std::unique_lock lock(m_mutex);
    while (m_wake.wait(lock, quit, [this] { return !m_waiting.empty(); })) {
        const Job job = std::move(m_waiting.front());
        m_waiting.pop_front();
        m_runningKind = job.kind;
        m_runningStop = {};
        m_runningSince = std::chrono::steady_clock::now();
        const std::stop_token stop = m_runningStop.get_token();
        lock.unlock();
        std::function<void()> deliver;
        if (const std::optional<Failure> failure = attempt([&] { deliver = job.body(stop); })) {
            deliver = [message = failure->message] {
                if (onFailure)
                    onFailure(message);
            };
        }
        post([this, number = job.number, deliver = std::move(deliver)] {
            if (m_expected.erase(number))
                deliver();
        });
        lock.lock();
        m_runningKind = -1;
        m_wake.notify_all();
    }
}

} // namespace kp
