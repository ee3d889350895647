#pragma once

#include "core/client/EnginePool.h"

namespace kp {

/// Finds the layouts of a program's own types. Drivers report those by name only, so the analyzer lays them out,
/// and the device's compiler must then agree on every size and offset.
class TypeResolver {
public:
    explicit TypeResolver(EnginePool& engines) : m_engines(engines) {}

    /// Throws Failure only if it is stopped, times out or loses its link; any other trouble is a problem of the types
    /// concerned.
    TypesReply resolve(const Program& program, const Target& target, const QStringList& names,
                       const JobControl& control);

private:
    void confirm(TypesReply& reply, const Program& program, const Target& target, const JobControl& control);

    EnginePool& m_engines;

    QByteArray m_lastQuestion;
    TypesReply m_lastReply;
};

} // namespace kp
