#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <vector>

namespace kp {

/// Chooses the groups of a launch to count, the same ones each time. The first and the last are always among them and
/// stand for themselves, as they often do other work. The rest are drawn at random, and stand for all between.
class GroupSample {
public:
    GroupSample(std::uint64_t groups, std::uint64_t seed) : m_groups(groups), m_random(seed) {}

    /// The numbers of up to that many further groups, in order.
    std::vector<std::uint64_t> draw(std::uint64_t count);
    /// The work that a group has turned out to do.
    void note(std::uint64_t group, double work);

    bool isEdge(std::uint64_t group) const { return group == 0 || group + 1 == m_groups; }
    std::uint64_t drawn() const { return m_drawn; }
    bool isWhole() const { return m_drawn == m_groups; }
    // These two go by the groups that were noted.
    /// For how many groups each of those between the edges stands.
    double weight() const;
    double work() const { return m_edgeWork + weight() * m_work; }
    /// The standard error of the launch's work, as a share of it.
    double error() const;

private:
    std::uint64_t m_groups;
    std::mt19937_64 m_random;
    std::uint64_t m_drawn = 0;
    std::map<std::uint64_t, std::uint64_t> m_swapped; // the part of a shuffle that differs from counting up
    double m_noted = 0;                               // the groups between the edges whose work is known
    double m_edgeWork = 0;
    double m_work = 0;
    double m_squares = 0;
};

} // namespace kp
