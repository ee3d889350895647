#pragma once

#include "core/client/Outcome.h"
#include "core/jobs/capture/BufferShape.h"
#include "core/jobs/capture/PadFolder.h"
#include "core/jobs/capture/PadMemories.h"

namespace kp {

/// The text of a recorded launch's pad, after its [program].
class RecordedPad {
public:
    /// Writes the data files. Without a built program that names the kernel's arguments, they go by position. Throws
    /// InputError if a pad cannot bind one of them.
    RecordedPad(const RecordedLaunch& launch, const ProgramInfo* program, const PadFolder& folder);

    QString text() const;
    /// For an output that a replay has shown to vary, by up to that much. Floats that only differ in their rounding get
    /// a tolerance, and then this is true.
    bool allowVariation(const QString& memory, double largestError);

private:
    QString freeName(QString wanted);
    Value bind(const RecordedArgument& given, const Argument* declared, const QString& name, const TypePtr& type);
    Value bindValue(const RecordedArgument& given, const QString& name, const TypePtr& type);
    void addMemory(const PadMemory& memory, const PadFolder& folder);

    struct Check {
        PadMemory memory;
        QString expected;
        QString tolerance = "exact = true\n";
    };

    const RecordedLaunch& m_launch;
    QStringList m_names;
    PadMemories m_memories;
    ShapeClues m_clues;
    Value m_args;
    QString m_params;
    QString m_tables;
    std::vector<Check> m_checks;
};

} // namespace kp
