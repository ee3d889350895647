#pragma once

#include "core/client/EnginePool.h"
#include "core/client/SourceMirror.h"

#include <QCache>

namespace kp {

/// Has the analyzer instrument a program, and the device's driver build that copy.
class InstrumentedBuilder {
public:
    explicit InstrumentedBuilder(EnginePool& helpers) : m_helpers(helpers) {}

    /// Replaces the request's program by the copy that its mode needs, and fills in what the engine must know of that.
    /// Throws Failure, and InputError with the reason for a program that cannot be instrumented.
    InstrumentReply apply(RunRequest& run, const Pad& pad, const SourceMirror& mirror, const Target& target,
                          const JobControl& control);

private:
    /// Fills in the request's device and macros.
    std::pair<Program, InstrumentReply> build(InstrumentRequest request, const SourceMirror& mirror,
                                              const Target& target, const JobControl& control);
    InstrumentReply instrument(const InstrumentRequest& request, const SourceMirror& mirror, const JobControl& control);

    EnginePool& m_helpers;
    QCache<QByteArray, InstrumentReply> m_replies{8};         // by the hash of the request
    std::map<QString, QMap<QString, QString>> m_driverMacros; // by device and options
};

} // namespace kp
