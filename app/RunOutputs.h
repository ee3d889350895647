#pragma once

#include "app/Invocation.h"

namespace kp {

/// What --print, --save and --trace ask of a run.
class RunOutputs {
public:
    static QList<QCommandLineOption> options();

    /// Throws InputError for a wrong name: now, and not after a long run.
    RunOutputs(Invocation& call, const Task& task);

    /// The buffers and images that must be read back.
    const QStringList& wanted() const { return m_wanted; }
    /// From the invocation's outcome, if that has a result.
    void deliver() const;

private:
    Invocation& m_call;
    QStringList m_wanted;
};

} // namespace kp
