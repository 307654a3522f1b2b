#pragma once

#include <reckon/report.hpp>

#include <array>
#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <vector>

namespace reckon::detail {

/// Finds cycles in each bot's decisions. Behaviors are numbered by the caller, across definitions.
class LoopFinder {
public:
    static constexpr std::size_t longest_cycle = 6;

    struct Step {
        std::size_t behavior = 0;
        std::optional<TargetId> target{};
        Time started{};
        StopReason reason = StopReason::interrupted;
    };

    /// How long the last steps have repeated with one period.
    struct Repeat {
        std::uint64_t steps = 0;
        Duration uncounted_time{};
        std::uint64_t stops = 0; ///< In its laps.
        std::uint64_t done = 0;
        bool failed = false;
    };

    /// Decisions that took each other's place. Those that run side by side are in different chains.
    struct Chain {
        std::vector<Step> steps{}; ///< The last `longest_cycle`.
        std::array<Repeat, longest_cycle> repeats{};
        std::optional<std::uint64_t> run{}; ///< Of the last step, while it runs.
        PriorityId priority{};
        bool just_freed = false;
    };

    using Cycle = std::pair<LoopKind, std::vector<std::size_t>>;

    /// What is kept of one bot.
    struct Trail {
        std::vector<Chain> chains{};
        std::set<Cycle> caught_in{};

        /// Follows a clock that stepped.
        void shift(Duration offset) noexcept;
    };

    /// `numbers` has the number of each behavior of the think's definition.
    void add(Trail& trail, const RecordedThink& think, std::span<const std::size_t> numbers);

    /// Of every kind, the most laps first.
    [[nodiscard]] std::vector<Loop> loops(std::span<const BehaviorUse> by_number) const;

private:
    struct Tally {
        std::uint64_t bots = 0;
        std::uint64_t laps = 0;
        Duration time{};
        std::uint64_t longest = 0;
        Example example{};
    };

    void extend(Trail& trail, Chain& chain, const Step& step, BotId bot);
    void count_lap(Trail& trail, std::span<const Step> lap, Repeat& repeat, const Example& example);

    std::map<Cycle, Tally> tallies_;
    std::size_t work_cycles_ = 0; ///< Among the tallies.
};

} // namespace reckon::detail
