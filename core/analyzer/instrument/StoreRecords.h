#pragma once

#include "core/analyzer/instrument/StepMap.h"

namespace kp {

/// Makes the statements that record a store in a traced program. They follow the store.
class StoreRecords {
public:
    /// Bytes of a variable that has the stored value.
    struct Source {
        QString name;
        clang::QualType type; ///< may be null for a struct or an array
        std::uint64_t sizeBytes = 0;
        std::uint64_t skippedBytes = 0;
    };

    StoreRecords(StepMap& map, const clang::ASTContext& context, bool marksNans)
        : m_map(map), m_context(context), m_marksNans(marksNans)
    {
    }

    StepMap& map() const { return m_map; }
    /// By which records name it.
    std::uint32_t numberOf(const clang::VarDecl& variable) const
    {
        return Trace::firstVariable + m_map.indexOf(variable);
    }

    QString ofVariable(const clang::VarDecl& variable, const QString& offset, const Source& source) const;
    /// For all of a pointer variable or an image.
    QString ofPointer(const clang::VarDecl& variable, const QString& value, const QString& bounds) const;
    QString throughPointer(const QString& bounds, const QString& offset, const Source& source) const;
    /// Empty unless NaNs are looked for, and the type has floats.
    QString markingNan(const QString& value, clang::QualType type) const;

private:
    QString valueRecord(const QString& number, const QString& offset, const Source& source) const;

    StepMap& m_map;
    const clang::ASTContext& m_context;
    bool m_marksNans;
};

} // namespace kp
