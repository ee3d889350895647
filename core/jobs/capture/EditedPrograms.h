#pragma once

#include "core/capture/Board.h"
#include "core/client/Runner.h"

#include <set>

namespace kp {

class SharedFolder;

/// The sources that a captured program gets in place of its own, and what the layer says of them.
class EditedPrograms {
public:
    /// `file` is a source, which is built with the program's options, or a pad, which brings its own. Throws InputError
    /// and Failure.
    void add(const QString& kernel, const QString& file, const Snapshot& files, SharedFolder& folder, Runner& runner,
             const JobControl& control);
    void take(const capture::Record& record);
    /// After the program has ended: throws Failure for one that it has not run with, and adds warnings.
    void judge(const SharedFolder& folder, const QStringList& launchedKernels, Outcome& outcome) const;

private:
    struct Edit {
        QString kernel;
        QString file;
        SourceMirror mirror;
        std::set<capture::Replacing> results;
        std::set<std::uint64_t> options; ///< hashes of those that the program has built it with
    };

    std::vector<Edit> m_edits;
};

} // namespace kp
