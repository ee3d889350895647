#include "ui/session/Saver.h"

#include "core/protocol/Attempt.h"

namespace kp {
namespace {

QString failureOf(const Saver::Write& write)
{
    return attempt(write).value_or(Failure()).message;
}

} // namespace

void Saver::save(const QString& subject, const Write& write)
{
    emit alert(subject, failureOf(write));
}

void Saver::saveInBackground(const QString& subject, const Write& write, const std::function<void()>& done)
{
    // Each is a kind of its own, so that none replaces another.
    m_jobs.submit(
        m_saves++, JobThread::Running::Deliver, [write](const std::stop_token&) { return failureOf(write); },
        [this, subject, done](const QString& failure) {
            emit alert(subject, failure);
            if (failure.isEmpty())
                done();
            else
                ++m_failures;
        });
}

bool Saver::finish()
{
    const int before = m_failures;
    m_jobs.finish();
    return m_failures == before;
}

} // namespace kp
