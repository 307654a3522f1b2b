#pragma once

#include <reckon/internal/trouble_detector.hpp>
#include <reckon/report.hpp>

#include <map>
#include <set>

namespace reckon::detail {

/// Sums the laps of all bots by cycle.
class LoopTally {
public:
    /// The lap was found with the default `TroubleOptions`.
    void add(const Troubles::Lap& lap, const Example& example);

    /// Of every kind, the most laps first. `uses` is indexed by `BehaviorKey`.
    [[nodiscard]] std::vector<Loop> loops(std::span<const BehaviorUse> uses) const;

    /// Without their names, the most laps first.
    [[nodiscard]] std::vector<DitheringBot> dithering(std::span<const BehaviorUse> uses) const;

private:
    struct BotSum {
        std::uint64_t laps = 0;
        Troubles::Lap worst{}; ///< The latest of its longest stretch.
        Example example{};
    };

    struct Sum {
        std::set<BotId> bots{};
        std::uint64_t laps = 0;
        Duration time{};
        std::uint64_t longest = 0;
        Example example{};
    };

    std::map<std::pair<LoopKind, std::vector<BehaviorKey>>, Sum> sums_;
    std::map<BotId, BotSum> bots_;
    std::size_t work_cycles_ = 0; ///< How many of `sums_` are.
};

} // namespace reckon::detail
