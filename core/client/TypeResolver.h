#pragma once

#include "core/client/EnginePool.h"

#include <QSet>

namespace kp {

/// Finds the layouts of a program's own types. Drivers report those by name only, so the analyzer lays them out,
/// and the device's compiler must then agree on every size and offset.
class TypeResolver {
public:
    explicit TypeResolver(EnginePool& engines) : m_engines(engines) {}

    /// Throws Failure only if it is stopped; any other trouble is a problem of the types concerned.
    TypesReply resolve(const ProgramText& program, const Device& device, const QStringList& names,
                       const Waiting& waiting);

private:
    void confirm(TypesReply& reply, const ProgramText& program, const Device& device, const Waiting& waiting);

    EnginePool& m_engines;

    QByteArray m_lastQuestion;
    TypesReply m_lastReply;
    /// Assertions that have held. An edit that leaves a layout as it is needs no second build.
    QSet<QString> m_confirmed;
};

} // namespace kp
