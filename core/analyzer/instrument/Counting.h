#pragma once

#include "core/analyzer/instrument/BlockMap.h"
#include "core/analyzer/instrument/Rewriter.h"

namespace kp {

/// Makes a checked program count its blocks and its accesses. resources/device/profile.cl says how.
class Counting : public Analysis {
public:
    /// What an access is, and where it goes as text for the device.
    struct Counted {
        Counter counter;
        const clang::Expr* through; ///< the pointer or the image; null for a variable
        QString bounds;
        QString offset;
    };

    Counting(Rewriter& rewriter, const FunctionSet& functions, ProfileTable& table)
        : m_rewriter(rewriter), m_table(table), m_map(functions, rewriter.context(), table)
    {
    }

    QString rewrite(const clang::Stmt& node, const Next& next) override;
    bool wants(const clang::Stmt& node) const override;
    QStringList parametersOf(const clang::FunctionDecl& function, bool isEntry) override;
    QStringList argumentsOf(const clang::CallExpr& call) override;

    /// The statement that counts an access of the node in hand. Empty for private memory.
    QString counting(const clang::Stmt& node, const Counted& access);
    /// After the rewriting. Gives the value for KPX_SHARED_SLOTS.
    std::uint32_t finish() { return m_map.finishSlots(); }

private:
    bool mayChangeObject(const clang::Expr* through) const;
    QString keyOf(const clang::Stmt* loop) const;
    QString slotsOf(int counter, const clang::Stmt* loop) const;
    QString preceded(const clang::Stmt& node, const QString& first, const QString& text) const;
    /// The loop whose passes begin with this node; else null.
    const clang::Stmt* loopBegunBy(const clang::Stmt& node) const;

    Rewriter& m_rewriter;
    ProfileTable& m_table;
    BlockMap m_map;
    BlockMap::Position m_position; // of the node in hand
    std::map<const clang::Stmt*, int> m_loops;
    std::map<const clang::FunctionDecl*, int> m_calls;
};

/// Whether its groups cannot share out their work among themselves, so that each does the same without the others.
bool hasIndependentGroups(const clang::FunctionDecl& kernel);

} // namespace kp
