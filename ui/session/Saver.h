#pragma once

#include "core/client/JobThread.h"

namespace kp {

/// Writes the files that the user asks for, other than documents, and tells of each failure.
class Saver : public QObject {
    Q_OBJECT

public:
    using Write = std::function<void()>;

    /// `subject` names what is saved, so that a later save of it takes back the news of a failed one.
    void save(const QString& subject, const Write& write);
    /// `done` is called if it succeeds.
    void saveInBackground(const QString& subject, const Write& write, const std::function<void()>& done);
    /// Waits for the saves in the background. False if one of them fails now.
    bool finish();

signals:
    /// The text is empty after a success.
    void alert(const QString& subject, const QString& text);

private:
    JobThread m_jobs;
    int m_saves = 0;
    int m_failures = 0;
};

} // namespace kp
