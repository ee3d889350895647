#pragma once

#include "core/capture/Board.h"
#include "core/protocol/RunResult.h"

#include <map>

namespace kp {

/// What the layer has reported of a program's commands. The lists stop growing at a limit, and the totals do not.
class LaunchList {
public:
    static constexpr std::size_t mostListed = 100'000;

    struct Launch {
        std::uint64_t number = 0;
        std::uint32_t kernel = 0;
        Extent global;
        Extent local; ///< a count of 0 if the driver chose
        std::optional<std::int64_t> timeNs;
    };
    struct Total {
        std::uint32_t kernel = 0;
        std::uint64_t count = 0;
        std::uint64_t timed = 0;
        std::int64_t timeNs = 0;
    };
    struct Timeline {
        RunResult run;                      ///< only its events
        std::vector<std::uint64_t> numbers; ///< of each event's launch; 0 for a transfer
    };

    /// Takes the records of launches and transfers, and lists a launch that is to be saved beyond the limit too.
    void take(const capture::Record& record, const capture::Board& board);

    /// By their numbers.
    const std::vector<Launch>& launches() const { return m_launches; }
    const Launch* find(std::uint64_t number) const;
    /// The costliest first.
    std::vector<Total> totals() const;
    const QString& kernelName(std::uint32_t kernel) const { return m_names.at(kernel); }
    std::uint64_t count() const { return m_count; }
    /// Changes with each record.
    std::uint64_t version() const { return m_version; }
    Timeline timeline() const;

private:
    void addLaunch(const capture::Record& record);

    std::vector<Launch> m_launches;
    std::vector<capture::Record> m_finished;
    std::vector<capture::Record> m_recent; // of those beyond the limit, in case they are saved
    std::map<std::uint32_t, Total> m_totals;
    std::map<std::uint32_t, QString> m_names;
    std::uint64_t m_count = 0;
    std::uint64_t m_version = 0;
};

} // namespace kp
