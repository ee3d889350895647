#pragma once

#include "core/analyzer/instrument/Tree.h"
#include "core/protocol/Profile.h"

namespace kp {

/// Divides the functions of a program that is to be profiled into blocks, whose statements always run together, and
/// fills in the sites with their counters.
class BlockMap {
public:
    /// Where a node stands.
    struct Position {
        int block = 0;
        int branch = ProfileSite::none;
        int function = 0;
        const clang::Stmt* loop = nullptr; ///< the innermost one that repeats it
        bool isShared = false;             ///< in a function that others call
    };

    BlockMap(const FunctionSet& functions, const clang::ASTContext& context, ProfileTable& table);

    /// Null for a constant, and for a node that only the source's spelling has.
    const Position* positionOf(const clang::Stmt& node) const;
    /// The counter of the block that begins with this node.
    std::optional<int> counterAt(const clang::Stmt& node) const;
    /// Gives the index of the new counter. If it is visited often, it gets that many times the usual slots.
    int addCounter(Counter counter, const Position& position, std::uint32_t factor = 1);
    int addSite(ProfileSite::Kind kind, clang::SourceLocation where, int counter, const Position& position);
    /// Once all counters are added: moves the kernels' own slots behind the shared ones, and gives the number of those.
    std::uint32_t finishSlots();

private:
    struct Block {
        Position position;
        const clang::Stmt* start = nullptr; ///< where its counter goes, if it needs one
        int counter = ProfileSite::none;
        int site = ProfileSite::none; ///< the one that gets the work
    };

    Block blockWithin(const Block& outer, const clang::Stmt* start, int branch);
    int addSite(ProfileSite::Kind kind, clang::SourceLocation where, Block& block);
    void addExpression(const clang::Stmt* node, Block& block);
    void addStep(const clang::Stmt* node, Block& block);
    void addLoop(const clang::Stmt& loop, Block& block);
    void addStatement(const clang::Stmt* statement, Block& block);

    const clang::ASTContext& m_context;
    ProfileTable& m_table;
    std::map<const clang::FunctionDecl*, int> m_functions;
    std::map<const clang::Stmt*, Position> m_positions;
    std::map<const clang::Stmt*, int> m_counters;
    std::map<int, std::uint32_t> m_usedSlots; // by a counter's kernel
    int m_blocks = 0;
    std::uint32_t m_slotsInLoops = 1;
};

/// A loop, apart from `do { } while (0)`.
bool repeats(const clang::Stmt& node, const clang::ASTContext& context);

} // namespace kp
